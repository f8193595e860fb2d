package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfclash/tfclash/detector/plan"
)

func TestADeletedResourceIsNotOfAnotherAccountsProvider(t *testing.T) {
	const document = `{"format_version": "1.2",
		"resource_changes": [{"address": "aws_iam_role.old", "type": "aws_iam_role", "change": {"actions": ["delete"], "before": {"arn": %q}}}],
		"configuration": {"provider_config": {
			"aws": {"name": "aws"},
			"aws.dns": {"name": "aws", "expressions": {"assume_role": [{"role_arn": {"constant_value": "arn:aws:iam::222222222222:role/dns"}}]}}}}}`
	for arn, want := range map[string]string{
		"arn:aws:iam::111111111111:role/old": "aws",
		"arn:aws:iam::222222222222:role/old": "aws.*",
		"arn:aws:s3:::old":                   "aws.*",
	} {
		p, err := plan.Read(strings.NewReader(fmt.Sprintf(document, arn)))
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Resources[0].Provider.Name; got != want {
			t.Errorf("%s: got %s, want %s", arn, got, want)
		}
	}
}
