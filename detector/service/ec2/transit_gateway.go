package ec2

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

const transitAttachmentType = "aws_ec2_transit_gateway_vpc_attachment"

func transitAttachment() detector.Type {
	return detector.Type{
		Name: transitAttachmentType, Noun: "transit gateway attachment", IDs: idOnly(),
		Key:      []detector.Field{under("transit_gateway_id", transitGatewayType), under("vpc_id", vpcType)},
		OnCreate: detector.Fails, Error: "DuplicateTransitGatewayAttachment",
		Actions: reads("DescribeTransitGatewayVpcAttachments"),
		Lookup:  describer(describeTransitAttachments).lookup("vpc_id", "vpc-id"),
		Compare: detector.Updatable("subnet_ids"),
	}
}

func describeTransitAttachments(ctx context.Context, s *awsclient.Scope, filters []types.Filter) ([]*detector.Object, error) {
	in := &sdk.DescribeTransitGatewayVpcAttachmentsInput{Filters: filters, MaxResults: new(pageSize)}
	rows, err := awsclient.Collect(ctx, sdk.NewDescribeTransitGatewayVpcAttachmentsPaginator(client(s), in),
		func(page *sdk.DescribeTransitGatewayVpcAttachmentsOutput) []types.TransitGatewayVpcAttachment {
			return page.TransitGatewayVpcAttachments
		})
	return detector.Objects(rows, func(a types.TransitGatewayVpcAttachment) *detector.Object {
		if gone(a.State) {
			return nil
		}
		return byID(a.TransitGatewayAttachmentId, a.Tags,
			detector.Attrs{"transit_gateway_id": a.TransitGatewayId, "vpc_id": a.VpcId, "subnet_ids": a.SubnetIds})
	}), err
}
