package elbv2

import (
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/mocks"
)

const (
	prefix      = "arn:aws:elasticloadbalancing:us-east-1:123456789012:"
	lbARN       = prefix + "loadbalancer/app/shop/1"
	groupARN    = prefix + "targetgroup/web/1"
	listenerARN = prefix + "listener/app/shop/1/2"
)

func liveBalancer(kind types.LoadBalancerTypeEnum) func(*mocks.Account) {
	return typetest.Reply[sdk.DescribeLoadBalancersInput](&sdk.DescribeLoadBalancersOutput{LoadBalancers: []types.LoadBalancer{{
		LoadBalancerName: new("shop"), LoadBalancerArn: new(lbARN), Type: kind,
		AvailabilityZones: []types.AvailabilityZone{{SubnetId: new("subnet-a")}, {SubnetId: new("subnet-b")}},
	}}})
}

func liveGroup() func(*mocks.Account) {
	return typetest.Reply[sdk.DescribeTargetGroupsInput](&sdk.DescribeTargetGroupsOutput{TargetGroups: []types.TargetGroup{
		{TargetGroupName: new("web"), TargetGroupArn: new(groupARN), Port: new(int32(80)), Protocol: "HTTP"},
	}})
}

func liveListener(port int32) func(*mocks.Account) {
	return typetest.Reply[sdk.DescribeListenersInput](&sdk.DescribeListenersOutput{Listeners: []types.Listener{{ListenerArn: new(listenerARN), Port: &port}}})
}

func liveRule(priority string) func(*mocks.Account) {
	return typetest.Reply[sdk.DescribeRulesInput](&sdk.DescribeRulesOutput{Rules: []types.Rule{{RuleArn: new("rule-arn"), Priority: &priority}}})
}

func liveCertificate(isDefault bool) func(*mocks.Account) {
	return typetest.Reply[sdk.DescribeListenerCertificatesInput](&sdk.DescribeListenerCertificatesOutput{
		Certificates: []types.Certificate{{CertificateArn: new("cert-arn"), IsDefault: &isDefault}},
	})
}

func liveTarget(port int32, state types.TargetHealthStateEnum) func(*mocks.Account) {
	return typetest.All(liveGroup(), typetest.Reply[sdk.DescribeTargetHealthInput](&sdk.DescribeTargetHealthOutput{
		TargetHealthDescriptions: []types.TargetHealthDescription{
			{Target: &types.TargetDescription{Id: new("i-1"), Port: &port}, TargetHealth: &types.TargetHealth{State: state}},
		},
	}))
}

func TestLookups(t *testing.T) {
	tagged := func(live func(*mocks.Account)) func(*mocks.Account) {
		return typetest.All(live, typetest.Reply[sdk.DescribeTagsInput](&sdk.DescribeTagsOutput{}))
	}
	const generated = "web20260102030405060700000001"
	prefixed := typetest.V{"name": typetest.Computed{}, "name_prefix": "web"}
	noBalancer := typetest.Fail[sdk.DescribeLoadBalancersInput]("LoadBalancerNotFound")
	noGroup := typetest.Fail[sdk.DescribeTargetGroupsInput]("TargetGroupNotFound")
	typetest.Lookups(t, Types(), []typetest.Lookup{
		{Type: "aws_alb", Values: typetest.V{"name": "shop"}, ImportID: lbARN, Taken: tagged(liveBalancer("application")), Free: noBalancer},
		{Name: "adopted by an old provider", Type: loadBalancerType, Values: typetest.V{"name": "shop"}, ProviderVersion: "5.11.0",
			Kind: detector.Takeover, ImportID: lbARN, Taken: tagged(liveBalancer("application")), Free: noBalancer},
		{Name: "NLB loses a subnet", Type: loadBalancerType, Values: typetest.V{"name": "shop", "load_balancer_type": "network", "subnets": []string{"subnet-a"}},
			ImportID: lbARN, Unsafe: true, Taken: tagged(liveBalancer("network")), Free: noBalancer},
		{Type: targetGroupType, Values: typetest.V{"name": "web", "port": 80, "protocol": "HTTP"}, ImportID: groupARN, Taken: tagged(liveGroup()), Free: noGroup},
		{Name: "other port", Type: targetGroupType, Values: typetest.V{"name": "web", "port": 81}, ImportID: groupARN, Unsafe: true, Taken: tagged(liveGroup()), Free: noGroup},
		{Name: "twin", Type: loadBalancerType, Values: prefixed, Kind: detector.Twin, ImportID: lbARN, Free: liveBalancer("application"),
			Taken: tagged(typetest.Reply[sdk.DescribeLoadBalancersInput](&sdk.DescribeLoadBalancersOutput{
				LoadBalancers: []types.LoadBalancer{{LoadBalancerName: new(generated), LoadBalancerArn: new(lbARN)}},
			}))},
		{Name: "twin", Type: targetGroupType, Values: prefixed, Kind: detector.Twin, ImportID: groupARN, Free: liveGroup(),
			Taken: tagged(typetest.Reply[sdk.DescribeTargetGroupsInput](&sdk.DescribeTargetGroupsOutput{
				TargetGroups: []types.TargetGroup{{TargetGroupName: new(generated), TargetGroupArn: new(groupARN)}},
			}))},
		{Name: "twin", Type: "aws_lb_trust_store", Values: prefixed, Kind: detector.Twin, ImportID: "store-arn",
			Free: typetest.Reply[sdk.DescribeTrustStoresInput](&sdk.DescribeTrustStoresOutput{}),
			Taken: tagged(typetest.Reply[sdk.DescribeTrustStoresInput](&sdk.DescribeTrustStoresOutput{
				TrustStores: []types.TrustStore{{Name: new(generated), TrustStoreArn: new("store-arn")}},
			}))},
		{Type: listenerType, Values: typetest.V{"load_balancer_arn": lbARN, "port": 80}, ImportID: listenerARN, Taken: tagged(liveListener(80)), Free: liveListener(81)},
		{Type: listenerRuleType, Values: typetest.V{"listener_arn": listenerARN, "priority": 10}, ImportID: "rule-arn", Taken: tagged(liveRule("10")), Free: liveRule("default")},
		{Type: "aws_lb_listener_certificate", Values: typetest.V{"listener_arn": listenerARN, "certificate_arn": "cert-arn"},
			ImportID: listenerARN + "_cert-arn", Taken: liveCertificate(false), Free: liveCertificate(true)},
		{Type: "aws_lb_trust_store", Values: typetest.V{"name": "partners"}, ImportID: "store-arn",
			Taken: tagged(typetest.Reply[sdk.DescribeTrustStoresInput](&sdk.DescribeTrustStoresOutput{
				TrustStores: []types.TrustStore{{Name: new("partners"), TrustStoreArn: new("store-arn")}},
			})),
			Free: typetest.Fail[sdk.DescribeTrustStoresInput]("TrustStoreNotFound")},
		{Type: "aws_lb_target_group_attachment", Values: typetest.V{"target_group_arn": groupARN, "target_id": "i-1", "port": 8080},
			ImportID: groupARN + ",i-1,8080", Taken: liveTarget(8080, "healthy"), Free: liveTarget(8080, "draining")},
		{Name: "the group's port", Type: "aws_lb_target_group_attachment", Values: typetest.V{"target_group_arn": groupARN, "target_id": "i-1"},
			ImportID: groupARN + ",i-1", Taken: liveTarget(80, "healthy"), Free: liveTarget(8080, "healthy")},
	})
}
