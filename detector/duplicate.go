package detector

import (
	"fmt"

	"github.com/tfclash/tfclash/detector/plan"
)

// duplicates finds the identities that the inputs claim twice. It needs no AWS call.
func (r *run) duplicates() []Finding {
	// kept holds what will be held after the apply; released, what is held now and given up during it.
	kept, released := claimIndex[*node]{}, claimIndex[*node]{}
	var claimants []*node
	for _, n := range r.nodes {
		if n.typ == nil {
			continue
		}
		if n.claiming() != nil {
			claimants = append(claimants, n)
		}
		kept.add(n.claimRealm(n.place), newClaims(n.after.claims, n.claiming()), n)
		if action := n.res.Action; action.Deletes() || action == plan.Update {
			released.add(n.claimRealm(n.oldPlace), n.before.claims, n)
		}
	}
	var findings []Finding
	for _, n := range claimants {
		realm := n.claimRealm(n.place)
		f, found := r.claimedTwice(n, kept, realm)
		if !found && !n.after.fresh {
			f, found = r.claimedWhileReleased(n, released, realm)
		}
		if found {
			n.duplicate, findings = true, append(findings, f)
		}
		kept.add(realm, n.claiming(), n)
	}
	for _, n := range r.nodes {
		if n.res.Action == plan.CreateThenDelete && !n.after.fresh && anyClash(n.after.claims, n.before.claims) && n.staysPut() {
			findings = append(findings, n.keepsName())
		}
	}
	return findings
}

func (n *node) claimRealm(p *place) string { return n.realm + p.realmOf(n.typ.Scope) }

// staysPut reports whether the planned object draws its identity from the same space as the one in the state.
func (n *node) staysPut() bool {
	return n.place == n.oldPlace || n.claimRealm(n.place) == n.claimRealm(n.oldPlace)
}

// claiming returns the claims that the address makes in this plan and did not hold before.
func (n *node) claiming() []Claim {
	claims := n.after.claims
	if !n.res.Importing && n.res.Action != plan.Create && n.staysPut() {
		claims = newClaims(claims, n.before.claims)
	}
	if len(claims) == 0 {
		return nil
	}
	return claims
}

func (n *node) asksToOverwrite() bool {
	return n.typ.OverwriteFlag != "" && n.res.After.Key(n.typ.OverwriteFlag).True()
}

func (r *run) claimedTwice(n *node, kept claimIndex[*node], realm string) (Finding, bool) {
	for other, equal := range kept.clashing(realm, n.claiming()) {
		if other == n {
			continue
		}
		relation := "is also claimed by"
		if !equal {
			relation = fmt.Sprintf("conflicts with the %s at", other.after.key.describe())
		}
		severity, effect := Error, "Apply fails on whichever comes second."
		switch inState := !other.res.Action.Creates(); {
		case n.res.Importing:
			effect = "Two addresses would own one object, and destroying either deletes it."
		case n.typ.OnCreate == Links:
			severity, effect = Warning, "Apply succeeds, but destroying either address removes it for both."
		case equal && n.asksToOverwrite() && (inState || other.asksToOverwrite()):
			severity, effect = Warning, "They ask to overwrite, so apply succeeds and the last write wins."
		case n.typ.OnCreate == Overwrites:
			effect = "The later write silently replaces the other."
		case n.typ.OnCreate == Adopts:
			effect = "Apply fails, or leaves two addresses owning one object."
		case inState:
			effect = "Apply fails."
		}
		f := n.finding(ruleDuplicate, Duplicate, severity,
			fmt.Sprintf("The %s %s %s. %s%s", n.after.key.describe(), relation, n.label(other), effect, inferredNote(n, other)))
		if f.Remedy = builtinRemedy(ruleDuplicate); !other.res.Action.Creates() {
			f.Owner = n.label(other)
		}
		other.duplicate = true
		return f, true
	}
	return Finding{}, false
}

func (r *run) claimedWhileReleased(n *node, released claimIndex[*node], realm string) (Finding, bool) {
	for other, equal := range released.clashing(realm, n.claiming()) {
		if other == n {
			continue
		}
		what := n.after.key.describe()
		if action := other.res.Action; (action == plan.Update || action == plan.DeleteThenCreate) && n.res.DependsOn(other.res) {
			n.object = nil // It is free by the time that n needs it.
			continue
		}
		if other.res.Action == plan.Update {
			f := n.finding(ruleDuplicate, Duplicate, Error,
				fmt.Sprintf("The %s is held by %s until its own update, and Terraform does not order the two. Apply fails if this one comes first.", what, n.label(other)))
			f.Remedy = "Apply the two changes one after the other, through a value that is free."
			return f, true
		}
		effect := "Terraform does both at once, so the create fails unless the delete happens to end first."
		if n.typ.OnCreate != Fails || n.res.Importing {
			effect = "Terraform does both at once, so the delete may remove what this address has just taken over."
		}
		f := n.finding(ruleRenamed, Duplicate, Error, fmt.Sprintf("The %s is claimed here while %s destroys the one that holds it. %s", what, n.label(other), effect))
		f.Remedy = "Apply the delete first, and this change after it."
		if equal && other.input == n.input && other.res.Type == n.res.Type && other.res.Action == plan.Delete && !other.res.Deposed && n.res.Before.Null() {
			f.MovedFrom = other.res.Address
			f.Remedy = fmt.Sprintf("If the address was only renamed, keep the object with a moved block from %s to %s. Otherwise apply the delete first.",
				other.res.Address, n.res.Address)
		}
		return f, true
	}
	return Finding{}, false
}

func (n *node) keepsName() Finding {
	effect := "Apply fails."
	if n.typ.OnCreate != Fails || n.asksToOverwrite() {
		effect = "The create fails or takes over the old object, which the delete then removes."
	}
	n.duplicate = true
	f := n.finding(ruleKeepsName, Duplicate, Error,
		fmt.Sprintf("The %s is replaced with create_before_destroy, so the new one is made while the old one still holds its identity. %s", n.after.key.describe(), effect))
	f.Remedy = builtinRemedy(ruleKeepsName)
	return f
}

func inferredNote(nodes ...*node) string {
	for _, n := range nodes {
		if n.after.inferred {
			return " The parent was inferred from the instance key."
		}
	}
	return ""
}
