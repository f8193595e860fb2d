// Package simulated is the mocked account that the examples check when they are given -simulate.
package simulated

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/tfclash/tfclash/mocks"
)

// Account returns an account that holds one ECS cluster, named shop. Any call but DescribeClusters is a failed look-up.
func Account() *mocks.Account {
	account := mocks.New(nil)
	mocks.On(account, func(ctx context.Context, in *ecs.DescribeClustersInput) (*ecs.DescribeClustersOutput, error) {
		out := &ecs.DescribeClustersOutput{}
		if slices.Contains(in.Clusters, "shop") {
			arn := "arn:aws:ecs:" + mocks.RegionOf(ctx) + ":" + mocks.AccountID + ":cluster/shop"
			out.Clusters = []types.Cluster{{ClusterName: new("shop"), ClusterArn: &arn, Status: new("ACTIVE")}}
		}
		return out, nil
	})
	return account
}
