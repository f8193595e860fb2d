package wafv2

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/wafv2"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func loggingConfiguration() detector.Type {
	return detector.Type{
		Name: "aws_wafv2_web_acl_logging_configuration", Noun: "logging configuration",
		Key:      []detector.Field{{Name: "resource_arn", Parents: []string{webACLType}, ParentAttribute: "arn"}},
		OnCreate: detector.Overwrites,
		Actions:  reads("GetLoggingConfiguration"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			out, err := client(s).GetLoggingConfiguration(ctx, &sdk.GetLoggingConfigurationInput{ResourceArn: k.Ptr("resource_arn")})
			if err != nil || out.LoggingConfiguration == nil {
				return nil, detector.Unless(err, notFound)
			}
			acl := k.Get("resource_arn")
			o := &detector.Object{ImportID: acl, Attrs: detector.Attrs{"id": acl, "log_destination_configs": out.LoggingConfiguration.LogDestinationConfigs}}
			if out.LoggingConfiguration.ManagedByFirewallManager {
				o.Outcome, o.NoImport = detector.Fails, "Firewall Manager manages it. Change the logging in its policy."
			}
			return o, nil
		}),
		Compare: detector.Fixed("log_destination_configs"),
		Rules:   []detector.Rule{logDestination()},
	}
}
