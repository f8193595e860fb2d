package main

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/examples/internal/simulated"
	"github.com/tfclash/tfclash/mocks"
)

func TestGate(t *testing.T) {
	empty, denying := mocks.New(t), mocks.New(t)
	mocks.Reply[ecs.DescribeClustersInput](empty, &ecs.DescribeClustersOutput{})
	denying.FailAll("AccessDenied")
	for _, test := range []struct {
		account *mocks.Account
		status  int
		says    string
	}{
		{empty, 0, "No problems found"},
		{simulated.Account(), 1, "terraform import aws_ecs_cluster.shop shop"},
		{denying, 3, "ecs:DescribeClusters"},
	} {
		var out strings.Builder
		status, err := gate(t.Context(), &out, awsclient.New(test.account.Config()), "../plan.json")
		if err != nil || status != test.status || !strings.Contains(out.String(), test.says) {
			t.Errorf("got status %d (%v), want %d and %q in:\n%s", status, err, test.status, test.says, &out)
		}
	}
}

func TestGateNeedsAPlan(t *testing.T) {
	for _, paths := range [][]string{nil, {"missing.json"}, {"../main.tf"}} {
		if _, err := run(true, paths); err == nil {
			t.Errorf("%q passed", paths)
		}
	}
}
