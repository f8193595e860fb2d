package iam

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func serverCertificate() detector.Type {
	return detector.Type{
		Name: "aws_iam_server_certificate", Noun: "server certificate",
		Key:      []detector.Field{{Name: "name", Prefix: "name_prefix"}},
		OnCreate: detector.Fails, Error: alreadyExists,
		Actions: reads("ListServerCertificates"),
		Lookup:  detector.Listed(listServerCertificates),
		Twins:   detector.Shared(listServerCertificates),
		Compare: []detector.Attribute{path(false)},
	}
}

func listServerCertificates(ctx context.Context, s *awsclient.Scope, _ detector.Key) ([]*detector.Object, error) {
	in := &sdk.ListServerCertificatesInput{MaxItems: new(pageSize)}
	found, err := awsclient.Collect(ctx, sdk.NewListServerCertificatesPaginator(client(s), in),
		func(page *sdk.ListServerCertificatesOutput) []types.ServerCertificateMetadata {
			return page.ServerCertificateMetadataList
		})
	return detector.Objects(found, func(c types.ServerCertificateMetadata) *detector.Object {
		o := named(c.ServerCertificateName, c.Arn, c.Path, detector.Attrs{})
		o.Attrs["id"] = c.ServerCertificateId
		o.Unsafe = "An import cannot read private_key, so Terraform would replace the certificate, unless ignore_changes lists it."
		return o
	}), err
}
