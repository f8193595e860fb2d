package route53

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func zoneAndVPC() []detector.Field {
	return []detector.Field{inZone("zone_id"), {Name: "vpc_id", Parents: []string{"aws_vpc"}, ParentAttribute: "id"}}
}

// zoneAssociation is regional, and asks by VPC, because the zone is often another account's.
func zoneAssociation() detector.Type {
	return detector.Type{
		Name: "aws_route53_zone_association", Noun: "zone association",
		Key:      zoneAndVPC(),
		OnCreate: detector.Fails, Error: "ConflictingDomainExists",
		// Route 53 checks that the caller may describe the VPC.
		Actions: append(reads("ListHostedZonesByVPC"), awsclient.Service{ID: "EC2", Prefix: "ec2"}.Reads("DescribeVpcs")...),
		Lookup:  detector.Listed(listAssociations, "vpc_id"),
	}
}

func listAssociations(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
	region := cmp.Or(k.Planned.Get("vpc_region").Text(), s.Region())
	zones, err := awsclient.CollectTokens(ctx, func(token *string) ([]types.HostedZoneSummary, *string, error) {
		out, err := client(s).ListHostedZonesByVPC(ctx,
			&sdk.ListHostedZonesByVPCInput{VPCId: k.Ptr("vpc_id"), VPCRegion: types.VPCRegion(region), NextToken: token})
		if err != nil {
			return nil, nil, err
		}
		return out.HostedZoneSummaries, out.NextToken, nil
	})
	return detector.Objects(zones, func(z types.HostedZoneSummary) *detector.Object {
		id := bareID(aws.ToString(z.HostedZoneId))
		o := &detector.Object{ImportID: id + ":" + k.Get("vpc_id"), Attrs: detector.Attrs{"zone_id": id}}
		if region != s.Region() {
			o.ImportID += ":" + region
		}
		return o
	}), err
}

func associationAuthorization() detector.Type {
	return detector.Type{
		Name: "aws_route53_vpc_association_authorization", Noun: "VPC association authorization", Scope: detector.AccountWide,
		Key:      zoneAndVPC(),
		OnCreate: detector.Links,
		Actions:  reads("ListVPCAssociationAuthorizations"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			vpcs, err := awsclient.CollectTokens(ctx, func(token *string) ([]types.VPC, *string, error) {
				out, err := client(s).ListVPCAssociationAuthorizations(ctx,
					&sdk.ListVPCAssociationAuthorizationsInput{HostedZoneId: k.Ptr("zone_id"), NextToken: token})
				if err != nil {
					return nil, nil, err
				}
				return out.VPCs, out.NextToken, nil
			})
			return detector.Objects(vpcs, func(v types.VPC) *detector.Object {
				return withID(k.Get("zone_id")+":"+aws.ToString(v.VPCId), detector.Attrs{"vpc_id": v.VPCId})
			}), detector.Unless(err, "NoSuchHostedZone")
		}, "zone_id"),
	}
}
