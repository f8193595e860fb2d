package autoscaling

import (
	"cmp"
	"context"
	"slices"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// groupOf describes a key's group once, and returns nil if there is none.
func groupOf(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
	return awsclient.Memo(s, groupType+" "+k.Get(groupField), func() (*detector.Object, error) {
		return detector.First(describeGroups(ctx, s, k.Get(groupField)))
	})
}

func groupTag() detector.Type {
	const keyField = "tag.0.key"
	return detector.Type{
		Name: "aws_autoscaling_group_tag", Noun: "Auto Scaling group tag",
		Key:      []detector.Field{inGroup(), {Name: keyField}},
		OnCreate: detector.Overwrites,
		Actions:  reads("DescribeAutoScalingGroups"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			g, err := groupOf(ctx, s, k)
			if g == nil {
				return nil, err
			}
			if _, tagged := g.Tags[k.Get(keyField)]; !tagged {
				return nil, nil
			}
			id := k.Get(groupField) + "," + k.Get(keyField)
			return &detector.Object{ImportID: id, Attrs: detector.Attrs{"id": id}}, nil
		}),
	}
}

func attachment() detector.Type {
	targetGroup := func(name string) detector.Field {
		return detector.Field{Name: name, Parents: []string{"aws_lb_target_group"}, ParentAttribute: "arn", Optional: true}
	}
	return detector.Type{
		Name: "aws_autoscaling_attachment", Noun: "Auto Scaling attachment",
		Key: []detector.Field{
			inGroup(), targetGroup("lb_target_group_arn"), targetGroup("alb_target_group_arn"), // The second is the name before provider 5.
			{Name: "elb", Parents: []string{"aws_elb"}, ParentAttribute: "name", Optional: true},
		},
		OnCreate: detector.Links,
		Actions:  reads("DescribeAutoScalingGroups"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			g, err := groupOf(ctx, s, k)
			if g == nil {
				return nil, err
			}
			attached := slices.Concat(plan.ValueOf(g.Attrs["target_group_arns"]).Texts(), plan.ValueOf(g.Attrs["load_balancers"]).Texts())
			if !slices.Contains(attached, cmp.Or(k.Get("lb_target_group_arn"), k.Get("alb_target_group_arn"), k.Get("elb"))) {
				return nil, nil
			}
			return &detector.Object{NoImport: "The provider cannot import it. Attaching it again does no harm if no other state has it."}, nil
		}),
	}
}
