package apigateway

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigateway"
	"github.com/aws/aws-sdk-go-v2/service/apigateway/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/internal/apigw"
)

const domainType = "aws_api_gateway_domain_name"

// A public name is unique across the accounts of a region, but a listing shows only this account's.
func domainName() detector.Type {
	return detector.Type{
		Name: domainType, Noun: "custom domain name",
		Key:  []detector.Field{{Name: "domain_name", Fold: true}},
		Pool: apigw.DomainPool,
		Claims: func(k detector.Key) []detector.Claim {
			claim := detector.Claim{Pool: apigw.DomainPool, Name: strings.ToLower(k.Get("domain_name"))}
			if k.Planned.Get("endpoint_configuration.0.types.0").Is("PRIVATE") {
				claim.Pool = "private " + claim.Pool
			}
			return []detector.Claim{claim}
		},
		OnCreate: detector.Fails, Error: apigw.DomainTaken,
		Actions: reads("GetDomainNames"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
			found, err := awsclient.Collect(ctx, sdk.NewGetDomainNamesPaginator(client(s), &sdk.GetDomainNamesInput{Limit: new(pageSize)}),
				func(page *sdk.GetDomainNamesOutput) []types.DomainName { return page.Items })
			return detector.Objects(found, domainObject), err
		}),
		Compare: append(detector.Fixed("domain_name"),
			detector.Updatable("certificate_arn", "regional_certificate_arn", "security_policy", "endpoint_configuration.0.types")...),
	}
}

func domainObject(d types.DomainName) *detector.Object {
	o := &detector.Object{ImportID: aws.ToString(d.DomainName), Tags: d.Tags, Attrs: detector.Attrs{
		"domain_name": d.DomainName, "domain_name_id": d.DomainNameId, "security_policy": d.SecurityPolicy,
		"certificate_arn": d.CertificateArn, "regional_certificate_arn": d.RegionalCertificateArn,
	}}
	if d.EndpointConfiguration != nil {
		o.Attrs["endpoint_configuration"] = []detector.Attrs{{"types": d.EndpointConfiguration.Types}}
	}
	if id := aws.ToString(d.DomainNameId); id != "" {
		o.ImportID, o.Doubt = apigw.ID(o.ImportID, id), "AWS does not document whether an account can have a private name twice."
	}
	return o
}

func basePathMapping() detector.Type {
	return detector.Type{
		Name: "aws_api_gateway_base_path_mapping", Noun: "base path mapping",
		Key: []detector.Field{
			apigw.Domain(),
			{Name: "domain_name_id", Parents: []string{domainType}, ParentAttribute: "domain_name_id", Optional: true},
			{Name: "base_path", Optional: true, Normalize: basePath},
		},
		Claims: func(k detector.Key) []detector.Claim {
			return apigw.Path(k.Get("domain_name")+k.Get("domain_name_id"), k.Get("base_path"))
		},
		OnCreate: detector.Fails, Error: "Base path already exists for this domain name",
		Actions: reads("GetBasePathMappings"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			in := &sdk.GetBasePathMappingsInput{DomainName: k.Ptr("domain_name"), DomainNameId: k.Ptr("domain_name_id"), Limit: new(pageSize)}
			found, err := awsclient.Collect(ctx, sdk.NewGetBasePathMappingsPaginator(client(s), in),
				func(page *sdk.GetBasePathMappingsOutput) []types.BasePathMapping { return page.Items })
			return detector.Objects(found, func(m types.BasePathMapping) *detector.Object {
				path := basePath(aws.ToString(m.BasePath))
				id := apigw.ID(k.Get("domain_name"), path)
				if private := k.Get("domain_name_id"); private != "" {
					id = apigw.ID(id, private)
				}
				return &detector.Object{ImportID: id, Attrs: detector.Attrs{"base_path": path, "api_id": m.RestApiId, "stage_name": m.Stage}}
			}), detector.Unless(err, notFound)
		}, "domain_name", "domain_name_id"),
		Compare: detector.Updatable("api_id", "stage_name"),
	}
}

// basePath turns AWS's spelling of the root into Terraform's.
func basePath(path string) string {
	if path == "(none)" {
		return ""
	}
	return path
}
