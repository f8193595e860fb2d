package apprunner

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apprunner"
	"github.com/aws/aws-sdk-go-v2/service/apprunner/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func customDomain() detector.Type {
	return detector.Type{
		Name: "aws_apprunner_custom_domain_association", Noun: "App Runner custom domain",
		Key: []detector.Field{
			{Name: "service_arn", Parents: []string{serviceType}, ParentAttribute: "arn"},
			{Name: "domain_name", Fold: true},
		},
		OnCreate: detector.Fails,
		Actions:  reads("DescribeCustomDomains"),
		Lookup:   detector.Listed(listCustomDomains, "service_arn"),
		Compare:  detector.Fixed("domain_name", "enable_www_subdomain"),
	}
}

func listCustomDomains(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
	found, err := awsclient.Collect(ctx, sdk.NewDescribeCustomDomainsPaginator(client(s), &sdk.DescribeCustomDomainsInput{ServiceArn: k.Ptr("service_arn")}),
		func(page *sdk.DescribeCustomDomainsOutput) []types.CustomDomain { return page.CustomDomains })
	return detector.Objects(found, func(d types.CustomDomain) *detector.Object {
		id := aws.ToString(d.DomainName) + "," + k.Get("service_arn")
		o := &detector.Object{ImportID: id, Attrs: detector.Attrs{"id": id, "domain_name": d.DomainName, "enable_www_subdomain": d.EnableWWWSubdomain}}
		if is(d.Status, "DELETING") {
			o.NoImport = "It is being deleted. Wait until it is gone."
		}
		return o
	}), detector.Unless(err, "ResourceNotFoundException")
}
