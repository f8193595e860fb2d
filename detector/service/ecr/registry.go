package ecr

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// registrySetting is a setting of which a registry has one. get returns the registry's ID if the setting has been made.
func registrySetting(name, noun, operation string, get func(context.Context, *sdk.Client) (*string, error)) detector.Type {
	return detector.Type{
		Name: name, Noun: noun,
		OnCreate: detector.Overwrites,
		Actions:  reads(operation),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, _ detector.Key) (*detector.Object, error) {
			registry, err := get(ctx, client(s))
			if registry == nil {
				return nil, err
			}
			return &detector.Object{ImportID: *registry, Attrs: detector.Attrs{"id": registry}}, nil
		}),
	}
}

func registryPolicy() detector.Type {
	return registrySetting("aws_ecr_registry_policy", "registry policy", "GetRegistryPolicy",
		func(ctx context.Context, c *sdk.Client) (*string, error) {
			out, err := c.GetRegistryPolicy(ctx, &sdk.GetRegistryPolicyInput{})
			if err != nil {
				return nil, detector.Unless(err, "RegistryPolicyNotFound")
			}
			return out.RegistryId, nil
		})
}

func scanningConfiguration() detector.Type {
	return registrySetting("aws_ecr_registry_scanning_configuration", "registry scanning configuration", "GetRegistryScanningConfiguration",
		func(ctx context.Context, c *sdk.Client) (*string, error) {
			out, err := c.GetRegistryScanningConfiguration(ctx, &sdk.GetRegistryScanningConfigurationInput{})
			if err != nil {
				return nil, err
			}
			if live := out.ScanningConfiguration; live == nil || live.ScanType != types.ScanTypeEnhanced && len(live.Rules) == 0 {
				return nil, nil
			}
			return out.RegistryId, nil
		})
}

func replicationConfiguration() detector.Type {
	return registrySetting("aws_ecr_replication_configuration", "registry replication configuration", "DescribeRegistry",
		func(ctx context.Context, c *sdk.Client) (*string, error) {
			out, err := c.DescribeRegistry(ctx, &sdk.DescribeRegistryInput{})
			if err != nil || out.ReplicationConfiguration == nil || len(out.ReplicationConfiguration.Rules) == 0 {
				return nil, err
			}
			return out.RegistryId, nil
		})
}
