package elbv2

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

func listener() detector.Type {
	return detector.Type{
		Name: listenerType, Aliases: []string{"aws_alb_listener"}, Noun: "listener",
		// A Gateway Load Balancer has one listener, with no port.
		Key: []detector.Field{
			under("load_balancer_arn", loadBalancerType),
			{Name: "port", Optional: true, Normalize: func(port string) string { return strings.TrimLeft(port, "0") }},
		},
		OnCreate: detector.Adopts, Error: "DuplicateListener",
		Actions: reads("DescribeListeners", "DescribeTags"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			return describeListeners(ctx, s, &sdk.DescribeListenersInput{LoadBalancerArn: k.Ptr("load_balancer_arn"), PageSize: new(pageSize)})
		}, "load_balancer_arn"),
		Details: func(ctx context.Context, s *awsclient.Scope, k detector.Key, found *detector.Object) error {
			if protocol := k.Planned.Get("protocol"); protocol.Set() && !strings.EqualFold(protocol.Text(), plan.ValueOf(found.Attrs["protocol"]).Text()) {
				found.Outcome = detector.Fails
			}
			return addTags(ctx, s, k, found)
		},
		Read: func(ctx context.Context, s *awsclient.Scope, reference string) (*detector.Object, error) {
			if !isARN(reference, "listener") {
				return nil, detector.ErrUnrecognized
			}
			return detector.First(describeListeners(ctx, s, &sdk.DescribeListenersInput{ListenerArns: []string{reference}}))
		},
		Compare: append(detector.Updatable("ssl_policy", "certificate_arn"), detector.Attribute{Name: "protocol", Normalize: strings.ToUpper}),
	}
}

func describeListeners(ctx context.Context, s *awsclient.Scope, in *sdk.DescribeListenersInput) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewDescribeListenersPaginator(client(s), in),
		func(page *sdk.DescribeListenersOutput) []types.Listener { return page.Listeners })
	return detector.Objects(found, func(l types.Listener) *detector.Object {
		var certificate *string
		if len(l.Certificates) > 0 {
			certificate = l.Certificates[0].CertificateArn
		}
		return byARN(l.ListenerArn, detector.Attrs{
			"load_balancer_arn": l.LoadBalancerArn, "port": l.Port, "protocol": l.Protocol, "ssl_policy": l.SslPolicy, "certificate_arn": certificate,
		})
	}), detector.Unless(err, "LoadBalancerNotFound", "ListenerNotFound")
}
