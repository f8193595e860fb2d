package autoscaling

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// member completes a type whose objects have a name within their group, and are made by a Put that overwrites.
// Their state's id is that bare name, which other groups may use too, so the objects do not state it.
func member[Row any](
	t detector.Type, nameField string,
	list func(ctx context.Context, c *sdk.Client, group *string) ([]Row, error), convert func(Row) (name *string, attrs detector.Attrs),
) detector.Type {
	t.Key, t.OnCreate = []detector.Field{inGroup(), {Name: nameField}}, detector.Overwrites
	t.Lookup = detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
		rows, err := list(ctx, client(s), k.Ptr(groupField))
		return detector.Objects(rows, func(row Row) *detector.Object {
			name, attrs := convert(row)
			attrs[groupField], attrs[nameField] = k.Get(groupField), name
			return &detector.Object{ImportID: k.Get(groupField) + "/" + aws.ToString(name), Attrs: attrs}
		}), unlessNoGroup(err)
	}, groupField)
	return t
}

func policy() detector.Type {
	return member(detector.Type{
		Name: "aws_autoscaling_policy", Noun: "scaling policy",
		Actions: reads("DescribePolicies"),
		Compare: append(detector.Updatable("adjustment_type", "scaling_adjustment", "target_tracking_configuration.0.target_value"),
			detector.Attribute{Name: "policy_type", Default: "SimpleScaling"}),
	}, "name", func(ctx context.Context, c *sdk.Client, group *string) ([]types.ScalingPolicy, error) {
		return awsclient.Collect(ctx, sdk.NewDescribePoliciesPaginator(c, &sdk.DescribePoliciesInput{AutoScalingGroupName: group}),
			func(page *sdk.DescribePoliciesOutput) []types.ScalingPolicy { return page.ScalingPolicies })
	}, func(p types.ScalingPolicy) (*string, detector.Attrs) {
		var tracking []detector.Attrs
		if c := p.TargetTrackingConfiguration; c != nil {
			tracking = []detector.Attrs{{"target_value": c.TargetValue}}
		}
		return p.PolicyName, detector.Attrs{
			"arn": p.PolicyARN, "policy_type": p.PolicyType, "adjustment_type": p.AdjustmentType, "scaling_adjustment": p.ScalingAdjustment,
			"target_tracking_configuration": tracking,
		}
	})
}

func schedule() detector.Type {
	// The provider spells a size that the action leaves alone as -1.
	size := func(n *int32) int32 {
		if n == nil {
			return -1
		}
		return *n
	}
	return member(detector.Type{
		Name: "aws_autoscaling_schedule", Noun: "scheduled action",
		Actions: reads("DescribeScheduledActions"),
		Compare: detector.Updatable("recurrence", "time_zone", "min_size", "max_size", "desired_capacity"),
	}, "scheduled_action_name", func(ctx context.Context, c *sdk.Client, group *string) ([]types.ScheduledUpdateGroupAction, error) {
		in := &sdk.DescribeScheduledActionsInput{AutoScalingGroupName: group, MaxRecords: new(pageSize)}
		return awsclient.Collect(ctx, sdk.NewDescribeScheduledActionsPaginator(c, in),
			func(page *sdk.DescribeScheduledActionsOutput) []types.ScheduledUpdateGroupAction {
				return page.ScheduledUpdateGroupActions
			})
	}, func(a types.ScheduledUpdateGroupAction) (*string, detector.Attrs) {
		return a.ScheduledActionName, detector.Attrs{
			"arn": a.ScheduledActionARN, "recurrence": a.Recurrence, "time_zone": a.TimeZone,
			"min_size": size(a.MinSize), "max_size": size(a.MaxSize), "desired_capacity": size(a.DesiredCapacity),
		}
	})
}

func lifecycleHook() detector.Type {
	return member(detector.Type{
		Name: "aws_autoscaling_lifecycle_hook", Noun: "lifecycle hook",
		Actions: reads("DescribeLifecycleHooks"),
		Compare: append(detector.Updatable("lifecycle_transition", "default_result", "notification_target_arn", "role_arn"),
			detector.Attribute{Name: "heartbeat_timeout", Default: "3600"}),
	}, "name", func(ctx context.Context, c *sdk.Client, group *string) ([]types.LifecycleHook, error) {
		out, err := c.DescribeLifecycleHooks(ctx, &sdk.DescribeLifecycleHooksInput{AutoScalingGroupName: group})
		if err != nil {
			return nil, err
		}
		return out.LifecycleHooks, nil
	}, func(h types.LifecycleHook) (*string, detector.Attrs) {
		return h.LifecycleHookName, detector.Attrs{
			"lifecycle_transition": h.LifecycleTransition, "default_result": h.DefaultResult, "heartbeat_timeout": h.HeartbeatTimeout,
			"notification_target_arn": h.NotificationTargetARN, "role_arn": h.RoleARN,
		}
	})
}
