package servicediscovery

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func instance() detector.Type {
	return detector.Type{
		Name: instanceType, Noun: "Cloud Map instance",
		Key:      []detector.Field{{Name: "service_id", Parents: []string{serviceType}, ParentAttribute: "id"}, {Name: "instance_id"}},
		OnCreate: detector.Overwrites,
		Actions:  reads("ListInstances"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			rows, err := awsclient.Collect(ctx, instancePages(s, k.Get("service_id")),
				func(page *sdk.ListInstancesOutput) []types.InstanceSummary { return page.Instances })
			return detector.Objects(rows, func(row types.InstanceSummary) *detector.Object {
				return &detector.Object{
					ImportID: k.Get("service_id") + "/" + aws.ToString(row.Id),
					Attrs:    detector.Attrs{"service_id": k.Get("service_id"), "instance_id": row.Id},
				}
			}), detector.Unless(err, "ServiceNotFound")
		}, "service_id"),
	}
}

func instancePages(s *awsclient.Scope, service string) *sdk.ListInstancesPaginator {
	return sdk.NewListInstancesPaginator(client(s), &sdk.ListInstancesInput{ServiceId: &service, MaxResults: new(pageSize)})
}
