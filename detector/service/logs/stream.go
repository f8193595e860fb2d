package logs

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func stream() detector.Type {
	return detector.Type{
		Name: "aws_cloudwatch_log_stream", Noun: "log stream",
		Key:      []detector.Field{groupField(), {Name: "name"}},
		OnCreate: detector.Fails, Error: alreadyExists,
		Actions: reads("DescribeLogStreams"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			in := &sdk.DescribeLogStreamsInput{LogGroupName: k.Ptr("log_group_name"), LogStreamNamePrefix: k.Ptr("name")}
			streams, err := firstRows(ctx, sdk.NewDescribeLogStreamsPaginator(client(s), in),
				func(page *sdk.DescribeLogStreamsOutput) []types.LogStream { return page.LogStreams })
			for _, live := range streams {
				if aws.ToString(live.LogStreamName) == k.Get("name") {
					return inGroup(k, ":", live.LogStreamName, detector.Attrs{"arn": live.Arn}), nil
				}
			}
			return nil, err
		}),
	}
}

// inGroup returns an object that is imported by its group's name and its own. It has no id, as the state's is not unique.
func inGroup(k detector.Key, separator string, name *string, attrs detector.Attrs) *detector.Object {
	attrs["name"], attrs["log_group_name"] = name, k.Get("log_group_name")
	return &detector.Object{ImportID: k.Get("log_group_name") + separator + aws.ToString(name), Attrs: attrs}
}
