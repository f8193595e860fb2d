package config

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tfclash/tfclash/detector"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, address string
		want             bool
	}{
		{"a.b", "a.b", true}, {"a.b", "a.bc", false}, {"a.b", "module.m.a.b", false}, {"a.b", "a.b[0]", false}, {"a.b", "axb", false},
		{"a.b[0]", "a.b[0]", true}, {"a.b[0]", "a.b0", false}, {"a.b[*]", `a.b["x/y\n"]`, true}, {"a.?", "a.b", false},
		{"*", "Ingress/shop/front", true}, {"*.b", "module.m.a.b", true}, {"a*b*c", "abc", true}, {"a*b*c", "acb", false}, {"ab*ba", "aba", false},
	} {
		if got := match(c.pattern, c.address); got != c.want {
			t.Errorf("match(%q, %q) = %t", c.pattern, c.address, got)
		}
	}
}

func taken(input, address string, needs ...string) detector.Finding {
	return detector.Finding{
		Rule: "name-taken", Kind: detector.Exists, Severity: detector.Error, Input: input, Address: address,
		Import: &detector.Import{ID: "id", Needs: needs},
	}
}

func TestApply(t *testing.T) {
	rep := &detector.Report{
		Summary: detector.Summary{Errors: 5, Existing: 4, Cause: "4 of 4 creates exist already."},
		Findings: []detector.Finding{
			taken("one", "a.rule", "b.listener"), taken("one", "b.listener", "c.lb"), taken("one", "c.lb"), taken("two", "b.listener", "c.lb"),
			{Rule: "drift-stale-plan", Kind: detector.Drift, Severity: detector.Error, Input: "two", Address: "c.lb"},
		},
		Unchecked: []detector.Unchecked{{Address: "d.denied"}},
	}
	today := time.Date(2030, 1, 31, 0, 0, 0, 0, time.UTC)
	c := &Config{Name: "f.yaml", Severity: map[string]detector.Severity{"drift-stale-plan": detector.Warning}, Ignore: []Ignore{
		{Line: 1, Rule: "name-taken", Address: "c.*", Reason: "shared", Expires: today},
		{Line: 2, Rule: "name-taken", Address: "c.lb", Reason: "covered by the first"},
		{Line: 3, Rule: "*", Address: "a.rule", Reason: "expired", Expires: today.AddDate(0, 0, -1)},
		{Line: 4, Rule: "name-taken", Address: "gone.*", Reason: "unused"},
		{Line: 5, Rule: "name-taken", Address: "d.*", Reason: "may be needed"},
	}}
	c.Apply(rep, today.Add(24*time.Hour-time.Second))

	parent := taken("one", "c.lb")
	parent.Import = nil
	if diff := cmp.Diff([]detector.Ignored{{Finding: parent, Reason: "shared", Expires: "2030-01-31"}}, rep.Ignored); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(detector.Summary{Errors: 3, Warnings: 1, Existing: 3}, rep.Summary); diff != "" {
		t.Error(diff)
	}
	for i, because := range []string{"b.listener", "c.lb", ""} {
		if unsafe := rep.Findings[i].Import.Unsafe; !strings.Contains(unsafe, because) || (unsafe == "") != (because == "") {
			t.Errorf("finding %d is unsafe for %q, want %q", i, unsafe, because)
		}
	}
	if diff := cmp.Diff([]string{
		"f.yaml:3: the ignore of * at a.rule expired after 2030-01-30. Renew it or remove it.",
		"f.yaml:4: the ignore of name-taken at gone.* is unused: it matches no finding. Remove it, unless another plan needs it.",
	}, rep.Notes); diff != "" {
		t.Error(diff)
	}
}
