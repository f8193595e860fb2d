package logs

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func metricFilter() detector.Type {
	return detector.Type{
		Name: "aws_cloudwatch_log_metric_filter", Noun: "metric filter",
		Key:      []detector.Field{groupField(), {Name: "name"}},
		OnCreate: detector.Overwrites,
		Actions:  reads("DescribeMetricFilters"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			in := &sdk.DescribeMetricFiltersInput{LogGroupName: k.Ptr("log_group_name")}
			filters, err := awsclient.Collect(ctx, sdk.NewDescribeMetricFiltersPaginator(client(s), in),
				func(page *sdk.DescribeMetricFiltersOutput) []types.MetricFilter { return page.MetricFilters })
			return detector.Objects(filters, func(f types.MetricFilter) *detector.Object {
				return inGroup(k, ":", f.FilterName, detector.Attrs{"pattern": f.FilterPattern})
			}), unlessAbsent(err)
		}, "log_group_name"),
		Compare: []detector.Attribute{{Name: "pattern", Normalize: strings.TrimSpace}},
	}
}

func subscriptionFilter() detector.Type {
	return detector.Type{
		Name: "aws_cloudwatch_log_subscription_filter", Noun: "subscription filter",
		Key:      []detector.Field{groupField(), {Name: "name"}},
		OnCreate: detector.Overwrites,
		Actions:  reads("DescribeSubscriptionFilters"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			in := &sdk.DescribeSubscriptionFiltersInput{LogGroupName: k.Ptr("log_group_name")}
			filters, err := awsclient.Collect(ctx, sdk.NewDescribeSubscriptionFiltersPaginator(client(s), in),
				func(page *sdk.DescribeSubscriptionFiltersOutput) []types.SubscriptionFilter {
					return page.SubscriptionFilters
				})
			return detector.Objects(filters, func(f types.SubscriptionFilter) *detector.Object {
				return inGroup(k, "|", f.FilterName, detector.Attrs{"destination_arn": f.DestinationArn, "filter_pattern": f.FilterPattern})
			}), unlessAbsent(err)
		}, "log_group_name"),
		Compare: append(detector.Fixed("destination_arn"), detector.Updatable("filter_pattern")...),
	}
}
