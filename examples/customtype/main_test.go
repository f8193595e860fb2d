package main

import (
	"os"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/glue"
	"github.com/google/go-cmp/cmp"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/mocks"
)

func TestRegistry(t *testing.T) {
	denying := account()
	mocks.Fail[glue.GetRegistryInput](denying, "AccessDeniedException")
	const cluster, houseRule = "aws_ecs_cluster.shop silent-takeover shop", "aws_glue_registry.scratch acme-registry-described"
	for a, want := range map[*mocks.Account][]string{
		account(): {cluster, "aws_glue_registry.events name-taken arn:aws:glue:us-east-1:123456789012:registry/events", houseRule},
		denying:   {cluster, houseRule, "aws_glue_registry.events denied", "aws_glue_registry.scratch denied"},
	} {
		file, err := os.Open("../plan.json")
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		rep, err := check(t.Context(), file, awsclient.New(a.Config()))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range rep.Findings {
			line := f.Address + " " + f.Rule
			if f.Import != nil {
				line += " " + f.Import.ID
			}
			got = append(got, line)
		}
		for _, u := range rep.Unchecked {
			got = append(got, u.Address+" "+string(u.Reason))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
