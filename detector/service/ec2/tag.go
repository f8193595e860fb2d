package ec2

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func tag() detector.Type {
	return detector.Type{
		Name: "aws_ec2_tag", Noun: "EC2 tag",
		Key: []detector.Field{
			under("resource_id", vpcType, subnetType, securityGroupType, routeTableType, instanceType, transitAttachmentType), {Name: "key"},
		},
		OnCreate: detector.Overwrites,
		Actions:  reads("DescribeTags"),
		Lookup:   describer(describeTags).lookup("resource_id", "resource-id"),
		Details:  whenSame("value", detector.Links),
		Compare:  detector.Updatable("value"),
	}
}

func describeTags(ctx context.Context, s *awsclient.Scope, filters []types.Filter) ([]*detector.Object, error) {
	rows, err := awsclient.Collect(ctx, sdk.NewDescribeTagsPaginator(client(s), &sdk.DescribeTagsInput{Filters: filters, MaxResults: new(pageSize)}),
		func(page *sdk.DescribeTagsOutput) []types.TagDescription { return page.Tags })
	return detector.Objects(rows, func(t types.TagDescription) *detector.Object {
		return byID(new(aws.ToString(t.ResourceId)+","+aws.ToString(t.Key)), nil,
			detector.Attrs{"resource_id": t.ResourceId, "key": t.Key, "value": t.Value})
	}), err
}
