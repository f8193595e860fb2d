package elbv2

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func targetGroup() detector.Type {
	list := func(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
		return describeTargetGroups(ctx, s, &sdk.DescribeTargetGroupsInput{PageSize: new(pageSize)})
	}
	return detector.Type{
		Name: targetGroupType, Aliases: []string{"aws_alb_target_group"}, Noun: "target group",
		Key:      uniqueName(),
		OnCreate: detector.Fails, Error: "ELBv2 Target Group already exists",
		Actions: reads("DescribeTargetGroups", "DescribeTags"),
		Lookup: detector.ListOrAsk(list, func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			return detector.First(describeTargetGroups(ctx, s, &sdk.DescribeTargetGroupsInput{Names: k.List("name")}))
		}),
		Details: func(ctx context.Context, s *awsclient.Scope, k detector.Key, found *detector.Object) error {
			adoptedBefore("4.50", k, found)
			return addTags(ctx, s, k, found)
		},
		Read: func(ctx context.Context, s *awsclient.Scope, reference string) (*detector.Object, error) {
			if !isARN(reference, "targetgroup") {
				return nil, detector.ErrUnrecognized
			}
			return detector.First(describeTargetGroups(ctx, s, &sdk.DescribeTargetGroupsInput{TargetGroupArns: []string{reference}}))
		},
		Twins: detector.Shared(list),
		Compare: slices.Concat(
			[]detector.Attribute{
				{Name: "protocol", Replaces: true, Normalize: strings.ToUpper},
				{Name: "target_type", Replaces: true, Default: "instance"},
				{Name: "protocol_version", Replaces: true, Default: "HTTP1", Normalize: strings.ToUpper},
				{Name: "ip_address_type", Replaces: true, Default: "ipv4"},
			},
			detector.Fixed("name", "port", "vpc_id"),
			detector.Updatable("health_check.0.path", "health_check.0.interval"),
		),
	}
}

func describeTargetGroups(ctx context.Context, s *awsclient.Scope, in *sdk.DescribeTargetGroupsInput) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewDescribeTargetGroupsPaginator(client(s), in),
		func(page *sdk.DescribeTargetGroupsOutput) []types.TargetGroup { return page.TargetGroups })
	return detector.Objects(found, func(g types.TargetGroup) *detector.Object {
		return byARN(g.TargetGroupArn, detector.Attrs{
			"name": g.TargetGroupName, "port": g.Port, "protocol": g.Protocol, "protocol_version": g.ProtocolVersion, "vpc_id": g.VpcId,
			"target_type": g.TargetType, "ip_address_type": g.IpAddressType, "load_balancer_arns": g.LoadBalancerArns,
			"health_check": []detector.Attrs{{"path": g.HealthCheckPath, "interval": g.HealthCheckIntervalSeconds}},
		})
	}), detector.Unless(err, "TargetGroupNotFound")
}
