package kinesis

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/internal/ask"
)

func consumer() detector.Type {
	return detector.Type{
		Name: consumerType, Noun: "stream consumer",
		Key:      []detector.Field{ask.Under("stream_arn", streamType, "arn"), {Name: "name"}},
		OnCreate: detector.Fails, Error: "ResourceInUseException",
		Actions: reads("ListStreamConsumers"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			return ask.Pages(ctx, sdk.NewListStreamConsumersPaginator(client(s), &sdk.ListStreamConsumersInput{StreamARN: k.Ptr("stream_arn")}),
				func(page *sdk.ListStreamConsumersOutput) []types.Consumer { return page.Consumers },
				func(c types.Consumer) *detector.Object {
					return ask.InStatus(c.ConsumerStatus, ask.ByARN(c.ConsumerARN, detector.Attrs{
						"stream_arn": k.Get("stream_arn"), "name": c.ConsumerName,
					}))
				}, notFound)
		}, "stream_arn"),
	}
}
