package ssm

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func document() detector.Type {
	return detector.Type{
		Name: "aws_ssm_document", Noun: "SSM document",
		Key:      []detector.Field{{Name: "name"}},
		OnCreate: detector.Fails, Error: "DocumentAlreadyExists",
		Actions: reads("DescribeDocument"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			out, err := client(s).DescribeDocument(ctx, &sdk.DescribeDocumentInput{Name: k.Ptr("name")})
			if err != nil {
				return nil, detector.Unless(err, "InvalidDocument")
			}
			d := out.Document
			o := named(d.Name, detector.Attrs{"document_type": d.DocumentType, "document_format": d.DocumentFormat, "target_type": d.TargetType})
			switch o.Tags = tags(d.Tags); {
			case aws.ToString(d.Owner) == "Amazon":
				o.NoImport = "It is one of Amazon's own documents. Choose another name."
			case d.Status == types.DocumentStatusDeleting:
				o.NoImport = "It is being deleted. Apply once it has gone."
			}
			return o, nil
		}),
		Compare: append(detector.Fixed("document_type"), detector.Updatable("document_format", "target_type")...),
	}
}
