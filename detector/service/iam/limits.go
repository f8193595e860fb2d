package iam

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/service/internal/policies"
)

const quotasPage = "IAM User Guide, IAM and AWS STS quotas"

// A quota is a limit that an account may have had raised from its initial value.
type quota struct{ initial, maximum int }

// check reports an amount over the quota, after a sentence's first half that states it.
func (q quota) check(p *detector.Pass, amount int, stated string) {
	switch {
	case amount > q.maximum:
		p.Errorf("%s, and the limit is %d.", stated, q.maximum)
	case amount > q.initial:
		p.Warnf("%s. Apply fails unless the account's quota has been raised from %d.", stated, q.initial)
	}
}

func nameLength(limit int) detector.Rule {
	return detector.Rule{
		ID: "iam-name-too-long", Error: "ValidationError", Source: "IAM API Reference, CreateUser and CreateGroup",
		Summary: "A user's name must have at most 64 characters, and a group's at most 128.",
		Remedy:  "Shorten the name.",
		Example: "resource \"aws_iam_user\" \"ci\" {\n  name = \"${var.long_prefix}-deploy\" # 70 characters\n}",
		Check: func(_ context.Context, p *detector.Pass) error {
			if name := p.Values.Get("name"); len(name.Text()) > limit {
				p.Errorf("The name %s has %d characters, and the limit is %d.", name, len(name.Text()), limit)
			}
			return nil
		},
	}
}

func managedPolicySize() detector.Rule {
	return policies.Limit{
		ID: "iam-policy-too-large", Error: "LimitExceeded: Cannot exceed quota for PolicySize: 6144", Source: quotasPage,
		Noun: "managed policy", Type: policyType, Attribute: "policy", Characters: 6144,
	}.Rule()
}

func trustPolicySize() detector.Rule {
	return detector.Rule{
		ID: "iam-trust-policy-too-large", Error: "LimitExceeded: Cannot exceed quota for ACLSizePerRole", Source: quotasPage,
		Summary: "A role's trust policy must fit the account's quota: 2048 characters at first, and 8192 at most.",
		Remedy:  "Shorten the trust policy, spread its principals over several roles, or have the quota raised.",
		Example: "resource \"aws_iam_role\" \"ci\" {\n  assume_role_policy = file(\"every-repository.json\") # 9000 characters\n}",
		Check: func(_ context.Context, p *detector.Pass) error {
			q := quota{initial: 2048, maximum: 8192}
			if trust := p.Values.Get("assume_role_policy"); len(trust.Text()) > q.initial && p.Changed("assume_role_policy") {
				size := policies.Size(trust)
				// A policy of this size is live already, so the quota has been raised that far.
				if size > policies.Size(p.Resource.Before.Get("assume_role_policy")) {
					q.check(p, size, fmt.Sprintf("The trust policy has %d characters without white space", size))
				}
			}
			return nil
		},
	}
}

func inlinePolicySize() detector.Rule {
	return detector.Rule{
		ID: "iam-inline-policies-too-large", Error: "LimitExceeded: Maximum policy size exceeded", Source: quotasPage,
		Summary: "Together, the inline policies of a role must have at most 10240 characters, of a group 5120, and of a user 2048.",
		Remedy:  "Move statements into managed policies, and attach those. The limit cannot be raised.",
		Example: "resource \"aws_iam_user_policy\" \"ci\" {\n  user   = \"ci\"\n  policy = file(\"deploy.json\") # 3000 characters\n}",
		Check: func(_ context.Context, p *detector.Pass) error {
			total, ok := detector.Index(p, func() inlineTotals { return sumInlinePolicies(p) })[p.Resource]
			if ok && total.amount > total.kind.inlineCharacters {
				p.Errorf("The %s's inline policies have %d characters together, without white space, and the limit is %d.",
					total.kind.name, total.amount, total.kind.inlineCharacters)
			}
			return nil
		},
	}
}

func attachmentCount() detector.Rule {
	return detector.Rule{
		ID: "iam-too-many-attachments", Error: "LimitExceeded: Cannot exceed quota for PoliciesPerRole", Source: quotasPage,
		Summary: "A group takes at most 10 managed policies. A user's quota can be raised to 20, and a role's to 25.",
		Remedy:  "Merge some of the policies, or have the quota of a role or a user raised.",
		Example: "resource \"aws_iam_group_policy_attachment\" \"ops\" {\n  for_each   = var.eleven_policies\n" +
			"  group      = \"ops\"\n  policy_arn = each.value\n}",
		Check: func(_ context.Context, p *detector.Pass) error {
			if total, ok := detector.Index(p, func() attachmentTotals { return countAttachments(p) })[p.Resource]; ok {
				total.kind.attachments.check(p, total.amount,
					fmt.Sprintf("The plan leaves the %s with %d managed policies", total.kind.name, total.amount))
			}
			return nil
		},
	}
}

// A total is what an identity holds after the apply, as far as the plan shows. It is filed under one changed resource,
// so that an excess is reported once.
type total struct {
	kind   identityKind
	amount int
}

type (
	inlineTotals     map[*plan.Resource]total
	attachmentTotals map[*plan.Resource]total
)

func sumInlinePolicies(p *detector.Pass) inlineTotals {
	totals := inlineTotals{}
	for _, kind := range identityKinds() {
		kind.sum(p, totals, kind.inlineType(), "name", func(values plan.Value) int { return policies.Size(values.Get("policy")) })
	}
	// A role's inline_policy also mirrors its aws_iam_role_policy resources, so the two are not added up.
	for _, r := range p.Resources(roleType) {
		if blocks := r.After.Get("inline_policy"); r.Action.Creates() || !blocks.Equal(r.Before.Get("inline_policy")) {
			size := 0
			for _, block := range blocks.List() {
				size += policies.Size(block.Get("policy"))
			}
			totals[r] = total{roles(), size}
		}
	}
	return totals
}

func countAttachments(p *detector.Pass) attachmentTotals {
	totals := attachmentTotals{}
	for _, kind := range identityKinds() {
		kind.sum(p, totals, kind.attachmentType(), "policy_arn", func(plan.Value) int { return 1 })
	}
	return totals
}

// sum adds up the resources of a type for each identity that the plan gives more. Those that agree in the attribute
// distinct count once.
func (kind identityKind) sum(p *detector.Pass, totals map[*plan.Resource]total, typeName, distinct string, weigh func(plan.Value) int) {
	type tally struct {
		before, after int
		seen          map[string]bool
		changed       *plan.Resource
	}
	tallies := map[string]*tally{}
	for _, r := range p.Resources(typeName) {
		holder := cmp.Or(referent(r.Current().Get(kind.name), kind.typeName()), r.Address)
		if tallies[holder] == nil {
			tallies[holder] = &tally{seen: map[string]bool{}}
		}
		t := tallies[holder]
		if !r.Before.Null() {
			t.before += weigh(r.Before)
		}
		item := cmp.Or(referent(r.After.Get(distinct), policyType), r.Address)
		if r.After.Null() || t.seen[item] {
			continue
		}
		t.seen[item], t.after = true, t.after+weigh(r.After)
		if r.Action != plan.NoOp && (t.changed == nil || r.Address > t.changed.Address) {
			t.changed = r
		}
	}
	for _, t := range tallies {
		if t.changed != nil && t.after > t.before {
			totals[t.changed] = total{kind, t.after}
		}
	}
}

// referent returns a text that is equal for values that certainly name the same object of a type, or "".
func referent(v plan.Value, typeName string) string {
	if source, ok := v.Source(typeName); ok {
		return cmp.Or(strings.ToLower(source.Resource.After.Get("name").Text()), source.Resource.Address)
	}
	return strings.ToLower(v.Text())
}
