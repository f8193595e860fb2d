package ecs

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func clusterCapacityProviders() detector.Type {
	return detector.Type{
		Name: providerListType, Noun: "capacity provider list",
		Key:      []detector.Field{inCluster("cluster_name")},
		OnCreate: detector.Overwrites,
		Actions:  reads("DescribeClusters"),
		Lookup: detector.Batched(100, func(ctx context.Context, s *awsclient.Scope, keys []detector.Key) ([]*detector.Object, error) {
			found, err := describeClusters(ctx, s, detector.Values(keys, "cluster_name")...)
			return detector.Objects(found, func(c types.Cluster) *detector.Object {
				if len(c.CapacityProviders)+len(c.DefaultCapacityProviderStrategy) == 0 {
					return nil
				}
				return &detector.Object{
					ImportID: aws.ToString(c.ClusterName),
					Tags:     tags(c.Tags),
					Attrs:    detector.Attrs{"cluster_name": c.ClusterName, "id": c.ClusterName, "capacity_providers": c.CapacityProviders},
				}
			}), err
		}),
		Compare: detector.Updatable("capacity_providers"),
		Rules:   providerListRules(),
	}
}
