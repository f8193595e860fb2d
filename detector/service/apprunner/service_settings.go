package apprunner

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/apprunner"
	"github.com/aws/aws-sdk-go-v2/service/apprunner/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// settingsOf describes a service. It leaves out the environment, so that no value of it can reach a report.
func settingsOf(ctx context.Context, s *awsclient.Scope, id string) (detector.Attrs, error) {
	out, err := client(s).DescribeService(ctx, &sdk.DescribeServiceInput{ServiceArn: &id})
	if err != nil || out.Service == nil {
		return nil, err
	}
	live := out.Service
	attrs := detector.Attrs{"encryption_configuration": nil, "observability_configuration": nil}
	if c := live.EncryptionConfiguration; c != nil {
		attrs["encryption_configuration"] = []detector.Attrs{{"kms_key": c.KmsKey}}
	}
	if c := live.ObservabilityConfiguration; c != nil {
		attrs["observability_configuration"] = []detector.Attrs{{"observability_configuration_arn": c.ObservabilityConfigurationArn}}
	}
	if c := live.AutoScalingConfigurationSummary; c != nil {
		attrs[autoScalingPath] = c.AutoScalingConfigurationArn
	}
	if c := live.InstanceConfiguration; c != nil {
		attrs["instance_configuration"] = []detector.Attrs{{"cpu": c.Cpu, "memory": c.Memory, "instance_role_arn": c.InstanceRoleArn}}
	}
	if c := live.HealthCheckConfiguration; c != nil {
		attrs["health_check_configuration"] = []detector.Attrs{{
			"protocol": c.Protocol, "path": c.Path, "interval": c.Interval, "timeout": c.Timeout,
			"healthy_threshold": c.HealthyThreshold, "unhealthy_threshold": c.UnhealthyThreshold,
		}}
	}
	if c := live.NetworkConfiguration; c != nil {
		attrs["network_configuration"] = []detector.Attrs{networkAttrs(c)}
	}
	if c := live.SourceConfiguration; c != nil {
		attrs[sourceBlock] = []detector.Attrs{sourceAttrs(c)}
	}
	return attrs, nil
}

func networkAttrs(c *types.NetworkConfiguration) detector.Attrs {
	attrs := detector.Attrs{}
	if egress := c.EgressConfiguration; egress != nil {
		attrs["egress_configuration"] = []detector.Attrs{{"vpc_connector_arn": egress.VpcConnectorArn}}
	}
	if ingress := c.IngressConfiguration; ingress != nil {
		attrs["ingress_configuration"] = []detector.Attrs{{"is_publicly_accessible": ingress.IsPubliclyAccessible}}
	}
	return attrs
}

func sourceAttrs(c *types.SourceConfiguration) detector.Attrs {
	var image, code, authentication []detector.Attrs
	if c.ImageRepository != nil {
		image = []detector.Attrs{{"image_identifier": c.ImageRepository.ImageIdentifier}}
	}
	if c.CodeRepository != nil {
		code = []detector.Attrs{{"repository_url": c.CodeRepository.RepositoryUrl}}
	}
	if a := c.AuthenticationConfiguration; a != nil {
		authentication = []detector.Attrs{{"access_role_arn": a.AccessRoleArn, "connection_arn": a.ConnectionArn}}
	}
	return detector.Attrs{
		"auto_deployments_enabled": c.AutoDeploymentsEnabled, "image_repository": image, "code_repository": code,
		"authentication_configuration": authentication,
	}
}
