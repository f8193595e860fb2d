package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// alike narrows a listing to the account's own objects that have the planned value of each attribute. Where the plan has
// no value, any will do. What another account shares with this one is listed too, but cannot have been made from here.
func alike(list detector.Lister, attributes ...string) detector.Lister {
	return func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
		objects, err := list(ctx, s, k)
		account, _ := s.AccountID(ctx) // If it is not known, no object is left out.
		return slices.DeleteFunc(slices.Clone(objects), func(o *detector.Object) bool {
			if owner := attribute(o, "owner_id"); account != "" && owner.Set() && !owner.Is(account) {
				return true
			}
			return slices.ContainsFunc(attributes, func(name string) bool {
				return k.Planned.Get(name).Set() && !strings.EqualFold(k.Planned.Get(name).Text(), attribute(o, name).Text())
			})
		}), err
	}
}

// because gives a listing's objects the evidence that reason returns. With "", only their tags can make them twins.
func because(list detector.Lister, reason func(detector.Key) string) detector.Lister {
	return func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
		objects, err := list(ctx, s, k)
		evidence := reason(k)
		if evidence == "" {
			return objects, err
		}
		return detector.Objects(objects, func(o *detector.Object) *detector.Object {
			copied := *o // The listing is shared.
			copied.Evidence = []string{evidence}
			return &copied
		}), err
	}
}

// same is the evidence of an attribute that alike has matched.
func same(name string) func(detector.Key) string {
	return func(k detector.Key) string {
		if planned := k.Planned.Get(name); planned.Set() {
			return fmt.Sprintf("its %s is %s", name, planned)
		}
		return ""
	}
}

// sameParent is the evidence of a parent that rarely has two such objects.
func sameParent(field, noun string) func(detector.Key) string {
	return func(k detector.Key) string {
		if k.Get(field) == "" {
			return ""
		}
		return "it is in the same " + noun
	}
}

// ownVPC is the evidence of lying in a VPC that the plan manages. In any other VPC, an untagged object may be anyone's.
func ownVPC(k detector.Key) string {
	if k.Get("vpc_id") == "" || !k.Parent("vpc_id").Known() {
		return ""
	}
	return "it is in the same VPC, and no state has it"
}
