package apprunner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/apprunner"
	"github.com/aws/aws-sdk-go-v2/service/apprunner/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func service() detector.Type {
	return detector.Type{
		Name: serviceType, Noun: "App Runner service",
		Key:      []detector.Field{{Name: "service_name"}},
		OnCreate: detector.Fails, Error: "Service with the provided name already exists",
		Actions: reads("ListServices", "DescribeService", "ListTagsForResource"),
		Lookup:  byName("service_name", listServices),
		Details: func(ctx context.Context, s *awsclient.Scope, k detector.Key, found *detector.Object) error {
			return cmp.Or(addTags(ctx, s, k, found), addSettings(ctx, s, found))
		},
		Compare: slices.Concat(
			[]detector.Attribute{
				{Name: "encryption_configuration.0.kms_key", Replaces: true, Default: "none"},
				{Name: "instance_configuration.0.cpu", Normalize: inUnits},
				{Name: "instance_configuration.0.memory", Normalize: inUnits},
			},
			detector.Updatable("source_configuration.0.auto_deployments_enabled", "source_configuration.0.image_repository.0.image_identifier",
				"source_configuration.0.code_repository.0.repository_url", "instance_configuration.0.instance_role_arn"),
		),
	}
}

// listServices keeps every status but DELETED: a failed or paused service still holds its name.
func listServices(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewListServicesPaginator(client(s), &sdk.ListServicesInput{MaxResults: new(int32(20))}),
		func(page *sdk.ListServicesOutput) []types.ServiceSummary { return page.ServiceSummaryList })
	return detector.Objects(found, func(row types.ServiceSummary) *detector.Object {
		if is(row.Status, "DELETED") {
			return nil
		}
		o := byARN(row.ServiceArn, detector.Attrs{"service_name": row.ServiceName})
		if is(row.Status, "CREATE_FAILED") || is(row.Status, "DELETE_FAILED") {
			o.Advice = fmt.Sprintf("The live service is %s, so deleting it may be the simpler way.", row.Status)
		}
		return o
	}), err
}

func addSettings(ctx context.Context, s *awsclient.Scope, found *detector.Object) error {
	out, err := client(s).DescribeService(ctx, &sdk.DescribeServiceInput{ServiceArn: &found.ImportID})
	if err != nil || out.Service == nil {
		return err
	}
	var encryption []detector.Attrs
	if c := out.Service.EncryptionConfiguration; c != nil {
		encryption = []detector.Attrs{{"kms_key": c.KmsKey}}
	}
	found.Attrs["encryption_configuration"] = encryption
	if c := out.Service.InstanceConfiguration; c != nil {
		found.Attrs["instance_configuration"] = []detector.Attrs{{"cpu": c.Cpu, "memory": c.Memory, "instance_role_arn": c.InstanceRoleArn}}
	}
	if c := out.Service.SourceConfiguration; c != nil {
		var image, code []detector.Attrs
		if c.ImageRepository != nil {
			image = []detector.Attrs{{"image_identifier": c.ImageRepository.ImageIdentifier}}
		}
		if c.CodeRepository != nil {
			code = []detector.Attrs{{"repository_url": c.CodeRepository.RepositoryUrl}}
		}
		found.Attrs["source_configuration"] = []detector.Attrs{{"auto_deployments_enabled": c.AutoDeploymentsEnabled, "image_repository": image, "code_repository": code}}
	}
	return nil
}

// inUnits turns "0.5 vCPU" and "2 GB" into the numbers that the API returns.
func inUnits(size string) string {
	amount, _, hasUnit := strings.Cut(size, " ")
	if n, err := strconv.ParseFloat(amount, 64); hasUnit && err == nil {
		return strconv.Itoa(int(n * 1024))
	}
	return size
}
