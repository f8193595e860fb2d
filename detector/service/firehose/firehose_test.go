package firehose

import (
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/firehose"
	"github.com/aws/aws-sdk-go-v2/service/firehose/types"

	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/mocks"
)

func TestLookups(t *testing.T) {
	const streamType = "aws_kinesis_firehose_delivery_stream"
	live := func(source *types.SourceDescription, to types.DestinationDescription) func(*mocks.Account) {
		return typetest.All(
			typetest.Reply[sdk.ListTagsForDeliveryStreamInput](&sdk.ListTagsForDeliveryStreamOutput{}),
			typetest.Reply[sdk.DescribeDeliveryStreamInput](&sdk.DescribeDeliveryStreamOutput{DeliveryStreamDescription: &types.DeliveryStreamDescription{
				DeliveryStreamARN: new("stream-arn"), Source: source, Destinations: []types.DestinationDescription{to},
			}}))
	}
	planned := typetest.V{"name": "clicks", "destination": "extended_s3", "kinesis_source_configuration": []typetest.V{}}
	none := typetest.Fail[sdk.DescribeDeliveryStreamInput]("ResourceNotFoundException")
	fromKinesis := &types.SourceDescription{
		KinesisStreamSourceDescription: &types.KinesisStreamSourceDescription{KinesisStreamARN: new("source-arn")},
	}
	typetest.Lookups(t, Types(), []typetest.Lookup{
		{Type: streamType, Values: planned, ImportID: "stream-arn", Taken: live(nil, types.DestinationDescription{}), Free: none},
		{Name: "other source", Type: streamType, Values: planned, ImportID: "stream-arn", Unsafe: true,
			Taken: live(fromKinesis, types.DestinationDescription{}), Free: none},
		{Name: "other destination", Type: streamType, Values: planned, ImportID: "stream-arn", Unsafe: true, Free: none,
			Taken: live(nil, types.DestinationDescription{SplunkDestinationDescription: &types.SplunkDestinationDescription{}})},
	})
}
