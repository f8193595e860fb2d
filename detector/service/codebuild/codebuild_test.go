package codebuild

import (
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/codebuild"
	"github.com/aws/aws-sdk-go-v2/service/codebuild/types"

	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/mocks"
)

func TestLookups(t *testing.T) {
	live := func(name string, hook *types.Webhook) func(*mocks.Account) {
		return typetest.Reply[sdk.BatchGetProjectsInput](&sdk.BatchGetProjectsOutput{
			Projects: []types.Project{{Name: &name, Arn: new("project-arn"), Webhook: hook}},
		})
	}
	typetest.Lookups(t, Types(), []typetest.Lookup{
		{Type: projectType, Values: typetest.V{"name": "shop"}, ImportID: "project-arn", Taken: live("shop", nil),
			Free: typetest.Reply[sdk.BatchGetProjectsInput](&sdk.BatchGetProjectsOutput{ProjectsNotFound: []string{"shop"}})},
		{Type: "aws_codebuild_webhook", Values: typetest.V{"project_name": "shop"}, ImportID: "shop",
			Taken: live("shop", &types.Webhook{}), Free: live("shop", nil)},
	})
}
