package iam

import (
	"context"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func (kind identityKind) inlineType() string { return kind.typeName() + "_policy" }

func (kind identityKind) inlinePolicy() detector.Type {
	list := func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
		identity := k.Get(kind.name)
		if identity == "" {
			return nil, nil
		}
		names, err := kind.inline.of(ctx, s, identity)
		return detector.Objects(names, func(name string) *detector.Object {
			id := identity + ":" + name
			return &detector.Object{ImportID: id, Attrs: detector.Attrs{"id": id, kind.name: identity, "name": name}}
		}), err
	}
	return detector.Type{
		Name: kind.inlineType(), Noun: "inline policy",
		Key:      []detector.Field{kind.field(kind.name), {Name: "name", Prefix: "name_prefix"}},
		OnCreate: detector.Overwrites,
		Actions:  reads(kind.inline.operation),
		Lookup:   detector.Listed(list, kind.name),
		Twins:    list,
		Rules:    []detector.Rule{inlinePolicySize(), permissionsGrammar()},
	}
}
