package ecs

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/service/internal/arns"
)

const (
	serviceType = "aws_ecs_service"
	expressType = "aws_ecs_express_gateway_service"
)

func service() detector.Type {
	return detector.Type{
		Name: serviceType, Noun: "ECS service",
		Key:      []detector.Field{inCluster("cluster"), {Name: "name"}},
		Pool:     serviceType,
		OnCreate: detector.Fails, Error: "Creation of service was not idempotent",
		Actions: reads("DescribeServices"),
		Lookup:  lookUpServices("name", serviceObject),
		Details: func(_ context.Context, _ *awsclient.Scope, k detector.Key, found *detector.Object) error {
			found.Unsafe = importTrap(k, plan.ValueOf(found.Attrs))
			return nil
		},
		Compare: slices.Concat(
			[]detector.Attribute{
				{Name: "scheduling_strategy", Replaces: true, Default: "REPLICA"},
				{Name: "deployment_controller.0.type", Default: "ECS"},
				{Name: "task_definition", Normalize: func(text string) string { return cmp.Or(arns.Segment(text, 1), text) }},
			},
			detector.Fixed("launch_type"),
			detector.Updatable("desired_count", "enable_execute_command", "health_check_grace_period_seconds",
				"network_configuration.0.subnets", "network_configuration.0.assign_public_ip"),
		),
	}
}

// lookUpServices uses DescribeServices, as ListServices hides the DRAINING ones, which still hold their names.
func lookUpServices(nameField string, convert func(cluster string, live types.Service) *detector.Object) detector.Lookup {
	return detector.Batched(10, func(ctx context.Context, s *awsclient.Scope, keys []detector.Key) ([]*detector.Object, error) {
		out, err := client(s).DescribeServices(ctx, &sdk.DescribeServicesInput{
			Cluster: keys[0].Ptr("cluster"), Services: detector.Values(keys, nameField), Include: []types.ServiceField{types.ServiceFieldTags},
		})
		if err != nil {
			return nil, detector.Unless(err, "ClusterNotFoundException")
		}
		return detector.Objects(out.Services, func(live types.Service) *detector.Object {
			status := aws.ToString(live.Status)
			if status == "INACTIVE" {
				return nil
			}
			o := convert(keys[0].Get("cluster"), live)
			if o.Tags = tags(live.Tags); status == "DRAINING" {
				o.NoImport = "It is draining after a delete, and cannot be imported. Wait until it is INACTIVE, then apply."
			}
			return o
		}), unexplained(out.Failures)
	}, "cluster")
}

func serviceObject(cluster string, live types.Service) *detector.Object {
	var controller, network, strategy []detector.Attrs
	if c := live.DeploymentController; c != nil {
		controller = []detector.Attrs{{"type": c.Type}}
	}
	if c := live.NetworkConfiguration; c != nil && c.AwsvpcConfiguration != nil {
		network = []detector.Attrs{{"subnets": c.AwsvpcConfiguration.Subnets, "assign_public_ip": c.AwsvpcConfiguration.AssignPublicIp == types.AssignPublicIpEnabled}}
	}
	for _, item := range live.CapacityProviderStrategy {
		strategy = append(strategy, detector.Attrs{"capacity_provider": item.CapacityProvider})
	}
	o := &detector.Object{
		ImportID: cluster + "/" + aws.ToString(live.ServiceName),
		Attrs: detector.Attrs{
			"name": live.ServiceName, "arn": live.ServiceArn, "id": live.ServiceArn, "launch_type": live.LaunchType,
			"scheduling_strategy": live.SchedulingStrategy, "deployment_controller": controller, "task_definition": live.TaskDefinition,
			"desired_count": live.DesiredCount, "enable_execute_command": live.EnableExecuteCommand, "network_configuration": network,
			"health_check_grace_period_seconds": live.HealthCheckGracePeriodSeconds, "capacity_provider_strategy": strategy,
		},
	}
	if live.SchedulingStrategy == types.SchedulingStrategyDaemon {
		delete(o.Attrs, "desired_count") // It follows the number of instances.
	}
	if live.ResourceManagementType == types.ResourceManagementTypeEcs {
		o.NoImport = "The live one is an Express Mode service, which this type cannot manage. Change the name."
	}
	return o
}

// importTrap names the replacements after an import that depend on spelling, or on the provider's version.
func importTrap(k detector.Key, live plan.Value) string {
	cluster := k.Planned.Get("cluster")
	if cluster.Set() && !arn.IsARN(cluster.Text()) || !cluster.Known() && cluster.RefersTo("aws_ecs_cluster", "name") {
		return "An import records the cluster's ARN while the configuration gives its name, so Terraform would replace the service. Set cluster to the ARN first."
	}
	controller := func(v plan.Value) string { return cmp.Or(v.Get("deployment_controller.0.type").Text(), "ECS") }
	if k.Planned.Get("deployment_controller").WhollyKnown() && controller(k.Planned) != controller(live) && k.ProviderIs(">= 6.4") != detector.Yes {
		return "The deployment controller differs, which makes older providers replace the service."
	}
	planned := k.Planned.Get("capacity_provider_strategy")
	if planned.Known() && planned.Empty() != live.Get("capacity_provider_strategy").Empty() && k.ProviderIs(">= 6") != detector.Yes {
		return "Only one side has a capacity provider strategy, which makes providers before 6 replace the service."
	}
	return ""
}
