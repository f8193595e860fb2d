package elbv2

import (
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

func loadBalancer() detector.Type {
	list := func(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
		return describeLoadBalancers(ctx, s, &sdk.DescribeLoadBalancersInput{PageSize: new(pageSize)})
	}
	return detector.Type{
		Name: loadBalancerType, Aliases: []string{"aws_alb"}, Noun: "load balancer",
		Key:      uniqueName(),
		OnCreate: detector.Fails, Error: "ELBv2 Load Balancer already exists",
		Actions: reads("DescribeLoadBalancers", "DescribeTags"),
		// One missing name fails a whole call, so names are never batched.
		Lookup: detector.ListOrAsk(list, func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			return detector.First(describeLoadBalancers(ctx, s, &sdk.DescribeLoadBalancersInput{Names: k.List("name")}))
		}),
		Details: func(ctx context.Context, s *awsclient.Scope, k detector.Key, found *detector.Object) error {
			adoptedBefore("5.12", k, found)
			found.Unsafe = networkTrap(k.Planned, plan.ValueOf(found.Attrs))
			return addTags(ctx, s, k, found)
		},
		Read: func(ctx context.Context, s *awsclient.Scope, reference string) (*detector.Object, error) {
			if !isARN(reference, "loadbalancer") {
				return nil, detector.ErrUnrecognized
			}
			return detector.First(describeLoadBalancers(ctx, s, &sdk.DescribeLoadBalancersInput{LoadBalancerArns: []string{reference}}))
		},
		Twins: detector.Shared(list),
		Compare: slices.Concat(
			[]detector.Attribute{{Name: "load_balancer_type", Replaces: true, Default: "application"}},
			detector.Fixed("internal", "customer_owned_ipv4_pool"),
			detector.Updatable("subnets", "security_groups", "ip_address_type"),
		),
	}
}

func describeLoadBalancers(ctx context.Context, s *awsclient.Scope, in *sdk.DescribeLoadBalancersInput) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewDescribeLoadBalancersPaginator(client(s), in),
		func(page *sdk.DescribeLoadBalancersOutput) []types.LoadBalancer { return page.LoadBalancers })
	return detector.Objects(found, func(lb types.LoadBalancer) *detector.Object {
		var subnets []*string
		for _, zone := range lb.AvailabilityZones {
			subnets = append(subnets, zone.SubnetId)
		}
		attrs := detector.Attrs{
			"name": lb.LoadBalancerName, "load_balancer_type": lb.Type, "internal": lb.Scheme == types.LoadBalancerSchemeEnumInternal,
			"vpc_id": lb.VpcId, "subnets": subnets, "security_groups": lb.SecurityGroups, "customer_owned_ipv4_pool": lb.CustomerOwnedIpv4Pool,
		}
		if lb.IpAddressType != "" {
			attrs["ip_address_type"] = lb.IpAddressType
		}
		return byARN(lb.LoadBalancerArn, attrs)
	}), detector.Unless(err, "LoadBalancerNotFound")
}

// networkTrap names the changes that the provider makes in place for an ALB, and by replacement for other types.
func networkTrap(planned, live plan.Value) string {
	if live.Get("load_balancer_type").Is("application", "") {
		return ""
	}
	groups := planned.Get("security_groups")
	if !groups.Omitted() && groups.Empty() != live.Get("security_groups").Empty() {
		return "Only one side has security groups, and adding the first or removing the last replaces a network load balancer."
	}
	wanted := planned.Get("subnets").Texts()
	pending := !planned.Get("subnets").WhollyKnown() && !planned.Get("subnets").Omitted()
	for _, mapping := range planned.Get("subnet_mapping").List() {
		wanted, pending = append(wanted, mapping.Get("subnet_id").Text()), pending || !mapping.Get("subnet_id").Known()
	}
	if pending {
		return "Its subnets are not known until apply, and other subnets than the live ones can replace it."
	}
	if len(wanted) > 0 && slices.ContainsFunc(live.Get("subnets").Texts(), func(subnet string) bool { return !slices.Contains(wanted, subnet) }) {
		return "The plan lacks one of its subnets, and removing a subnet can replace it."
	}
	return ""
}
