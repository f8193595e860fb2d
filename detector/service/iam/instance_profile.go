package iam

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func instanceProfile() detector.Type {
	return detector.Type{
		Name: "aws_iam_instance_profile", Noun: "instance profile",
		Key: uniqueName(), IDs: []string{"arn", "id", "name"},
		OnCreate: detector.Fails, Error: alreadyExists,
		Actions: reads("GetInstanceProfile", "ListInstanceProfiles"),
		Lookup:  detector.ListOrAsk(listInstanceProfiles, getter(getInstanceProfile).find),
		Details: getter(getInstanceProfile).complete,
		Twins:   detector.Shared(listInstanceProfiles),
		Compare: []detector.Attribute{{Name: "name", Replaces: true}, path(true), {Name: "role"}},
	}
}

func listInstanceProfiles(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewListInstanceProfilesPaginator(client(s), &sdk.ListInstanceProfilesInput{MaxItems: new(pageSize)}),
		func(page *sdk.ListInstanceProfilesOutput) []types.InstanceProfile { return page.InstanceProfiles })
	return detector.Objects(found, instanceProfileObject), err
}

func getInstanceProfile(ctx context.Context, s *awsclient.Scope, name string) (*detector.Object, error) {
	out, err := client(s).GetInstanceProfile(ctx, &sdk.GetInstanceProfileInput{InstanceProfileName: &name})
	if err != nil {
		return nil, unlessAbsent(err)
	}
	o := instanceProfileObject(*out.InstanceProfile)
	o.Tags = tags(out.InstanceProfile.Tags)
	return o, nil
}

func instanceProfileObject(p types.InstanceProfile) *detector.Object {
	var role *string
	if len(p.Roles) > 0 {
		role = p.Roles[0].RoleName
	}
	return named(p.InstanceProfileName, p.Arn, p.Path, detector.Attrs{"role": role})
}
