package iam

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func (kind identityKind) exclusiveInlineType() string { return kind.typeName() + "_policies_exclusive" }

func (kind identityKind) exclusiveAttachedType() string {
	return kind.typeName() + "_policy_attachments_exclusive"
}

func (kind identityKind) exclusives() []detector.Type {
	return []detector.Type{
		kind.exclusive(kind.exclusiveInlineType(), "list of inline policies", "policy_names", kind.inline),
		kind.exclusive(kind.exclusiveAttachedType(), "list of attached policies", "policy_arns", kind.attached),
	}
}

// exclusive is a type that removes whatever it does not list. It takes nothing over while it lists all that is live.
func (kind identityKind) exclusive(name, noun, attribute string, held listing) detector.Type {
	key := kind.name + "_name"
	return detector.Type{
		Name: name, Noun: noun,
		Key:      []detector.Field{kind.field(key)},
		OnCreate: detector.Overwrites,
		Actions:  reads(held.operation),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			live, err := held.of(ctx, s, k.Get(key))
			planned := k.Planned.Get(attribute)
			unlisted := slices.DeleteFunc(slices.Clone(live), func(policy string) bool { return slices.Contains(planned.Texts(), policy) })
			if len(unlisted) == 0 {
				return nil, err
			}
			doubt := "The configuration asks for that, and it removes %s."
			if !planned.WhollyKnown() {
				doubt = "The planned list is not wholly known, and apply may remove %s."
			}
			return &detector.Object{
				ImportID: k.Get(key), Attrs: detector.Attrs{key: k.Get(key), attribute: live}, Doubt: fmt.Sprintf(doubt, strings.Join(unlisted, ", ")),
			}, nil
		}),
		Compare: detector.Updatable(attribute),
	}
}
