package apigatewayv2

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigatewayv2"
	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/internal/apigw"
)

func domainName() detector.Type {
	return detector.Type{
		Name: "aws_apigatewayv2_domain_name", Noun: "custom domain name",
		Key:      []detector.Field{{Name: "domain_name", Fold: true}},
		Pool:     apigw.DomainPool,
		OnCreate: detector.Fails, Error: apigw.DomainTaken,
		Actions: reads("GetDomainName"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			out, err := awsclient.Client(s, sdk.NewFromConfig).GetDomainName(ctx, &sdk.GetDomainNameInput{DomainName: k.Ptr("domain_name")})
			if err != nil {
				return nil, detector.Unless(err, notFound)
			}
			o := &detector.Object{ImportID: aws.ToString(out.DomainName), Tags: out.Tags, Attrs: detector.Attrs{"domain_name": out.DomainName}}
			for _, c := range out.DomainNameConfigurations {
				o.Attrs["domain_name_configuration"] = []detector.Attrs{{"certificate_arn": c.CertificateArn}}
				if c.EndpointType == types.EndpointTypeEdge {
					o.Unsafe = "It is edge-optimized, which only aws_api_gateway_domain_name can keep."
				}
			}
			return o, nil
		}),
		Compare: append(detector.Fixed("domain_name"), detector.Updatable("domain_name_configuration.0.certificate_arn")...),
	}
}

func apiMapping() detector.Type {
	return detector.Type{
		Name: "aws_apigatewayv2_api_mapping", Noun: "API mapping",
		Key: []detector.Field{apigw.Domain(), {Name: "api_mapping_key", Optional: true}},
		Claims: func(k detector.Key) []detector.Claim {
			return apigw.Path(k.Get("domain_name"), k.Get("api_mapping_key"))
		},
		OnCreate: detector.Fails, Error: "ApiMapping key already exists for this domain name",
		Actions: reads("GetApiMappings"),
		Lookup: detector.Listed(pager(func(ctx context.Context, c *sdk.Client, k detector.Key, token *string) ([]*detector.Object, *string, error) {
			out, err := c.GetApiMappings(ctx, &sdk.GetApiMappingsInput{DomainName: k.Ptr("domain_name"), NextToken: token, MaxResults: new(pageSize)})
			if err != nil {
				return nil, nil, err
			}
			return detector.Objects(out.Items, func(m types.ApiMapping) *detector.Object {
				return &detector.Object{ImportID: apigw.ID(aws.ToString(m.ApiMappingId), k.Get("domain_name")), Attrs: detector.Attrs{
					"id": m.ApiMappingId, "api_mapping_key": m.ApiMappingKey, "api_id": m.ApiId, "stage": m.Stage,
				}}
			}), out.NextToken, nil
		}).list, "domain_name"),
		Compare: append(detector.Fixed("api_id"), detector.Updatable("stage")...),
	}
}
