package iam

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func group() detector.Type {
	return detector.Type{
		Name: groupType, Noun: "IAM group",
		Key:      []detector.Field{{Name: "name", Fold: true}},
		OnCreate: detector.Fails, Error: alreadyExists,
		Actions: reads("GetGroup", "ListGroups"),
		Lookup: detector.ListOrAsk(listGroups, func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			out, err := client(s).GetGroup(ctx, &sdk.GetGroupInput{GroupName: k.Ptr("name"), MaxItems: new(int32(1))})
			if err != nil {
				return nil, unlessAbsent(err)
			}
			return groupObject(*out.Group), nil
		}),
		Compare: append(detector.Updatable("name"), path(false)),
		Rules:   []detector.Rule{nameLength(128), groupInUse()},
	}
}

func listGroups(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewListGroupsPaginator(client(s), &sdk.ListGroupsInput{MaxItems: new(pageSize)}),
		func(page *sdk.ListGroupsOutput) []types.Group { return page.Groups })
	return detector.Objects(found, groupObject), err
}

func groupObject(g types.Group) *detector.Object {
	return named(g.GroupName, g.Arn, g.Path, detector.Attrs{})
}
