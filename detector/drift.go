package detector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/detector/plan"
)

// drift reports the outside changes that the apply undoes or trips over.
func (r *run) drift(n *node) []Finding {
	var findings []Finding
	add := func(rule string, severity Severity, message string, differences ...Difference) {
		f := n.finding(rule, Drift, severity, message)
		f.Remedy, f.Differences = builtinRemedy(rule), differences
		findings = append(findings, f)
	}
	if n.gone {
		add(ruleGone, Error, fmt.Sprintf("The %s%s has been deleted since the plan was made. Apply fails to update it.", n.before.key.describe(), n.where()))
	}
	d, res := n.res.Drift, n.res
	switch {
	case d == nil || res.Provider == nil || res.After.Null() || res.Action == plan.NoOp:
	case d.Found.Null():
		add(ruleDeletedOutside, Warning, "This object was deleted outside Terraform. Apply makes it again.")
	default:
		var names []string
		var differences []Difference
		for _, name := range d.Found.Keys() {
			if !reverted(d.Recorded.Key(name), d.Found.Key(name), res.After.Key(name)) || name == "tags_all" && slices.Contains(names, "tags") {
				continue
			}
			names = append(names, name)
			if n.typ != nil && slices.ContainsFunc(n.typ.Compare, func(a Attribute) bool { return a.Name == name }) {
				differences = append(differences, difference(name, res.After.Key(name), res.Before.Key(name), slices.Contains(res.ReplacedBy, name)))
			}
		}
		if len(names) > 0 {
			add(ruleReverted, Warning, fmt.Sprintf("Apply undoes a change to %s that was made outside Terraform.", strings.Join(names, ", ")), differences...)
		}
	}
	return findings
}

// reverted reports whether a value changed from recorded to found outside Terraform, and the plan changes it again.
func reverted(recorded, found, planned plan.Value) bool {
	unset := func(v plan.Value) bool { return v.Empty() || v.Is("false", "0") }
	same := func(a, b plan.Value) bool { return a.Equal(b) || unset(a) && unset(b) }
	if !planned.Known() || same(recorded, found) || same(found, planned) {
		return false
	}
	if keys := slices.Concat(recorded.Keys(), found.Keys()); len(keys) > 0 {
		return slices.ContainsFunc(keys, func(key string) bool { return reverted(recorded.Key(key), found.Key(key), planned.Key(key)) })
	}
	before, now, after := recorded.List(), found.List(), planned.List()
	if len(before) == 1 && len(now) == 1 && len(after) == 1 {
		return reverted(before[0], now[0], after[0])
	}
	if len(before)+len(now) > 0 {
		in := func(list []plan.Value, v plan.Value) bool { return slices.ContainsFunc(list, v.Equal) }
		return slices.ContainsFunc(now, func(v plan.Value) bool { return !in(before, v) && !in(after, v) && planned.WhollyKnown() }) ||
			slices.ContainsFunc(before, func(v plan.Value) bool { return !in(now, v) && in(after, v) })
	}
	if document := found.JSON(); len(document.Keys()) > 0 && (document.Equal(recorded.JSON()) || document.Equal(planned.JSON())) {
		return false // Only the layout of a JSON document differs.
	}
	// A value that was never recorded is usually a default that a newer provider has started to read.
	return !recorded.Null() || unset(planned)
}
