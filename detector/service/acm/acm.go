// Package acm holds the resource types of AWS Certificate Manager.
package acm

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/acm"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// Types returns the ACM types. Neither can collide: a domain may have any number of certificates.
func Types() []detector.Type {
	return []detector.Type{
		{Name: "aws_acm_certificate", Noun: "certificate", Actions: actions(), Read: read, Rules: []detector.Rule{inUse()}},
		{Name: "aws_acm_certificate_validation", Noun: "certificate validation"},
	}
}

func actions() []awsclient.Action {
	return awsclient.Service{ID: sdk.ServiceID, Prefix: "acm"}.Reads("DescribeCertificate")
}

func read(ctx context.Context, s *awsclient.Scope, reference string) (*detector.Object, error) {
	if parsed, err := arn.Parse(reference); err != nil || parsed.Service != "acm" {
		return nil, detector.ErrUnrecognized
	}
	out, err := awsclient.Client(s, sdk.NewFromConfig).DescribeCertificate(ctx, &sdk.DescribeCertificateInput{CertificateArn: &reference})
	if err != nil {
		return nil, detector.Unless(err, "ResourceNotFound")
	}
	c := out.Certificate
	if c == nil {
		return nil, detector.ErrUnrecognized
	}
	return &detector.Object{ImportID: reference, Attrs: detector.Attrs{
		"arn": reference, "id": reference, "domain_name": c.DomainName, "subject_alternative_names": c.SubjectAlternativeNames,
		"status": c.Status, inUseBy: c.InUseBy,
	}}, nil
}
