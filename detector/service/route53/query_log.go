package route53

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func queryLog() detector.Type {
	return detector.Type{
		Name: "aws_route53_query_log", Noun: "query logging configuration", Scope: detector.AccountWide,
		Key:      []detector.Field{inZone("zone_id")},
		OnCreate: detector.Fails, Error: "QueryLoggingConfigAlreadyExists",
		Actions: reads("ListQueryLoggingConfigs"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			out, err := client(s).ListQueryLoggingConfigs(ctx, &sdk.ListQueryLoggingConfigsInput{HostedZoneId: k.Ptr("zone_id")})
			if err != nil || len(out.QueryLoggingConfigs) == 0 {
				return nil, detector.Unless(err, "NoSuchHostedZone")
			}
			config := out.QueryLoggingConfigs[0]
			return withID(aws.ToString(config.Id), detector.Attrs{"cloudwatch_log_group_arn": config.CloudWatchLogsLogGroupArn}), nil
		}),
		Compare: []detector.Attribute{
			{Name: "cloudwatch_log_group_arn", Replaces: true, Normalize: func(arn string) string { return strings.TrimSuffix(arn, ":*") }},
		},
	}
}
