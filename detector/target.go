package detector

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/tfclash/tfclash/detector/plan"
)

// A Target is the object that an attribute refers to.
type Target struct {
	// Values has the same shape for a planned object and a live one. It is unknown if the object was not found.
	Values plan.Value
	// Resource is set if the inputs hold the object.
	Resource *plan.Resource
	// Live is set if the object was read from AWS.
	Live bool
	// Missing is set if the object is certainly neither in AWS nor in the inputs.
	Missing bool
	// OtherRegion is the region in the reference, if that is not the resource's own.
	OtherRegion string

	label plan.Value
}

// Found reports whether Values describes the object.
func (t Target) Found() bool { return t.Resource != nil || t.Live }

// String names the object in a message: by its address, or else by the reference.
func (t Target) String() string {
	if t.Resource != nil {
		return t.Resource.Address
	}
	return t.label.String()
}

// Target returns the object of a type that v refers to: planned, if the inputs hold it, or else live. To be read from AWS,
// the type must be in Rule.Reads. A failed read leaves the resource unchecked, and gives a Target that is not found.
func (p *Pass) Target(ctx context.Context, v plan.Value, typeName string) Target {
	target := Target{Values: plan.Unknown(), label: v}
	if res := p.Planned(v, typeName); res != nil {
		target.Resource, target.Values = res, res.After
		return target
	}
	t := p.run.types[typeName]
	if t == nil || v.Text() == "" {
		return target
	}
	if parsed, err := arn.Parse(v.Text()); err == nil {
		if t.Scope == Regional && parsed.Region != "" && p.place.region != "" && parsed.Region != p.place.region && !strings.HasPrefix(p.place.regionKey, "?") {
			target.OtherRegion = parsed.Region
			return target
		}
		if isNumber(parsed.AccountID) && parsed.AccountID != p.place.accountID && p.place.accountID != "" {
			return target
		}
	}
	s, _ := p.place.scopeFor(t)
	if s == nil || t.Read == nil {
		return target
	}
	if !slices.Contains(p.rule.Reads, typeName) {
		panic(fmt.Sprintf("the rule %s does not list %s in Reads", p.rule.ID, typeName))
	}
	switch o, err := read(ctx, s, t, v.Text()); {
	case errors.Is(err, ErrUnrecognized):
	case err != nil:
		p.node.ruleGap = p.node.ruleGap.or(failure(err))
	case o != nil && p.mayBePlanned(v.Text(), t):
		// The plan makes or replaces an object of this name, so the live one may not be the one that apply meets.
	case o != nil:
		p.readLive = true
		if target.Live, target.Values = true, o.value(); v.Sensitive() {
			target.Values = target.Values.AsSensitive()
		}
	default:
		// Without the account's ID, an ARN that is not found may only be another account's.
		target.Missing = !p.mayBePlanned(v.Text(), t) && !p.hasUnnamed(t) && (p.place.accountID != "" || !arn.IsARN(v.Text()) || t.Scope == Global)
	}
	return target
}

// Planned returns the resource of a type that v refers to, if the inputs hold it and keep it. It never asks AWS.
// v may be a value of any resource of the inputs.
func (p *Pass) Planned(v plan.Value, typeName string) *plan.Resource {
	var found []*plan.Resource
	if source, ok := v.Source(p.run.types.spellings(typeName)...); ok {
		found, p.inferred = append(found, source.Resource), p.inferred || source.Inferred
	} else if v.Text() != "" {
		t := p.run.types[typeName]
		if t == nil {
			t = &Type{}
		}
		for _, attribute := range t.ids() {
			for _, n := range p.run.named(p.node, typeName, attribute, false, false)[v.Text()] {
				if !n.res.After.Null() && !slices.Contains(found, n.res) {
					found = append(found, n.res)
				}
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	p.seen = append(p.seen, found[0].After)
	return found[0]
}

// mayBePlanned reports whether a reference, such as an ARN that was put together by hand, names a create of the inputs.
func (p *Pass) mayBePlanned(reference string, t *Type) bool {
	attributes := slices.Clone(t.ids())
	for _, f := range t.Key {
		if f.Parents == nil {
			attributes = append(attributes, f.Name)
		}
	}
	if parsed, err := arn.Parse(reference); err == nil {
		reference = parsed.Resource
	}
	names := append(strings.FieldsFunc(reference, func(r rune) bool { return r == '/' || r == ':' }), reference)
	if i := strings.IndexAny(reference, "/:"); i >= 0 {
		names = append(names, strings.TrimSuffix(reference[i+1:], ":*"))
	}
	for _, attribute := range attributes {
		index := p.run.named(p.node, t.Name, attribute, true, false)
		for _, name := range names {
			if slices.ContainsFunc(index[strings.ToLower(name)], func(n *node) bool { return n.res.Action.Creates() }) {
				return true
			}
		}
	}
	return false
}

// hasUnnamed reports whether the inputs make an object of the type whose name is not known yet, and could be any.
func (p *Pass) hasUnnamed(t *Type) bool {
	return slices.ContainsFunc(p.run.neighbours(p.node, t.Name), func(n *node) bool {
		return n.res.Action.Creates() && slices.ContainsFunc(t.Key, func(f Field) bool {
			v := n.res.After.Get(f.Name)
			return f.Parents == nil && !v.Known() && !v.Omitted() && (f.Prefix == "" || !n.res.After.Get(f.Prefix).Set())
		})
	})
}
