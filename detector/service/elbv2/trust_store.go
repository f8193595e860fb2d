package elbv2

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func trustStore() detector.Type {
	list := func(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
		return describeTrustStores(ctx, s, nil)
	}
	return detector.Type{
		Name: "aws_lb_trust_store", Noun: "trust store",
		Key:      []detector.Field{{Name: "name", Prefix: "name_prefix"}},
		OnCreate: detector.Fails, Error: "DuplicateTrustStoreName",
		Actions: reads("DescribeTrustStores", "DescribeTags"),
		Lookup: detector.ListOrAsk(list, func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			return detector.First(describeTrustStores(ctx, s, k.List("name")))
		}),
		Details: addTags,
		Twins:   detector.Shared(list),
	}
}

func describeTrustStores(ctx context.Context, s *awsclient.Scope, names []string) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewDescribeTrustStoresPaginator(client(s), &sdk.DescribeTrustStoresInput{Names: names}),
		func(page *sdk.DescribeTrustStoresOutput) []types.TrustStore { return page.TrustStores })
	return detector.Objects(found, func(t types.TrustStore) *detector.Object {
		return byARN(t.TrustStoreArn, detector.Attrs{"name": t.Name})
	}), detector.Unless(err, "TrustStoreNotFound")
}
