package route53

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/tfclash/tfclash/awsclient"
)

const (
	recordsPerPage = 300
	// recordsPerName is a page that holds the sets of nearly any one name.
	recordsPerName = 20
)

// scanRecords visits a zone's record sets in order, from the request's cursor on, until visit returns false.
func scanRecords(ctx context.Context, s *awsclient.Scope, in *sdk.ListResourceRecordSetsInput, visit func(types.ResourceRecordSet) bool) error {
	for page, err := range awsclient.Pages(ctx, sdk.NewListResourceRecordSetsPaginator(client(s), in)) {
		if err != nil {
			return err
		}
		for _, r := range page.ResourceRecordSets {
			if !visit(r) {
				return nil
			}
		}
	}
	return nil
}

func wholeZone(id string) *sdk.ListResourceRecordSetsInput {
	return &sdk.ListResourceRecordSetsInput{HostedZoneId: &id, MaxItems: new(int32(recordsPerPage))}
}

// recordsInListing returns the record sets of a name, from one listing of the whole zone.
func recordsInListing(ctx context.Context, s *awsclient.Scope, id, name string) ([]types.ResourceRecordSet, error) {
	byName, err := awsclient.Memo(s, id, func() (map[string][]types.ResourceRecordSet, error) {
		byName := map[string][]types.ResourceRecordSet{}
		return byName, scanRecords(ctx, s, wholeZone(id), func(r types.ResourceRecordSet) bool {
			name := storedName(aws.ToString(r.Name))
			byName[name] = append(byName[name], r)
			return true
		})
	})
	return byName[name], err
}

// recordsNamed asks for the record sets of one name. The name is a cursor, not a filter.
func recordsNamed(ctx context.Context, s *awsclient.Scope, id, name string) ([]types.ResourceRecordSet, error) {
	return awsclient.Memo(s, id+" "+name, func() (sets []types.ResourceRecordSet, err error) {
		in := &sdk.ListResourceRecordSetsInput{HostedZoneId: &id, StartRecordName: new(name + "."), MaxItems: new(int32(recordsPerName))}
		err = scanRecords(ctx, s, in, func(r types.ResourceRecordSet) bool {
			named := storedName(aws.ToString(r.Name)) == name
			if named {
				sets = append(sets, r)
			}
			return named
		})
		return sets, err
	})
}
