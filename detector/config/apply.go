package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfclash/tfclash/detector"
)

// Apply gives a report's findings their severities, and moves the ignored ones to Report.Ignored, without their imports.
// An import that needs an ignored one becomes unsafe. Entries that have expired by now, or match nothing, are noted.
func (c *Config) Apply(rep *detector.Report, now time.Time) {
	used := make([]bool, len(c.Ignore))
	withheld := map[resource]bool{}
	kept := []detector.Finding{}
	for _, f := range rep.Findings {
		f.Severity = cmp.Or(c.Severity[f.Rule], f.Severity)
		var first *Ignore
		for i := range c.Ignore {
			if ignore := &c.Ignore[i]; !ignore.expired(now) && ignore.matches(f) {
				used[i], first = true, cmp.Or(first, ignore)
			}
		}
		if first == nil {
			kept = append(kept, f)
			continue
		}
		if f.Import != nil {
			withheld[resource{f.Input, f.Address}], f.Import = true, nil
		}
		rep.Ignored = append(rep.Ignored, detector.Ignored{Finding: f, Reason: first.Reason, Expires: first.lastDay()})
	}
	rep.Findings = kept
	withholdDependents(kept, withheld)
	recount(rep)

	for i, ignore := range c.Ignore {
		entry := fmt.Sprintf("%s:%d: the ignore of %s at %s", c.Name, ignore.Line, ignore.Rule, ignore.Address)
		switch {
		case ignore.expired(now):
			rep.Notes = append(rep.Notes, fmt.Sprintf("%s expired after %s. Renew it or remove it.", entry, ignore.lastDay()))
		case !used[i] && !slices.ContainsFunc(rep.Unchecked, func(u detector.Unchecked) bool { return match(ignore.Address, u.Address) }):
			rep.Notes = append(rep.Notes, entry+" is unused: it matches no finding. Remove it, unless another plan needs it.")
		}
	}
	slices.Sort(rep.Notes)
}

func (i *Ignore) expired(now time.Time) bool {
	return !i.Expires.IsZero() && !now.Before(i.Expires.AddDate(0, 0, 1))
}

func (i *Ignore) lastDay() string {
	if i.Expires.IsZero() {
		return ""
	}
	return i.Expires.Format(time.DateOnly)
}

func (i *Ignore) matches(f detector.Finding) bool {
	return (i.Rule == "*" || i.Rule == f.Rule) && match(i.Address, f.Address)
}

// match is not path.Match, to which an address's brackets, slashes and backslashes would be special.
func match(pattern, address string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(address, parts[0])
	if !ok || len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}

type resource struct{ input, address string }

// withholdDependents marks as unsafe each import that needs a withheld one, directly or through others.
func withholdDependents(findings []detector.Finding, withheld map[resource]bool) {
	for changed := len(withheld) > 0; changed; {
		changed = false
		for i := range findings {
			f := &findings[i]
			if f.Import == nil || f.Import.Unsafe != "" {
				continue
			}
			at := slices.IndexFunc(f.Import.Needs, func(address string) bool { return withheld[resource{f.Input, address}] })
			if at < 0 {
				continue
			}
			f.Import.Unsafe = fmt.Sprintf("Its parent %s stays a create because of an ignore; import that first.", f.Import.Needs[at])
			f.Remedy = "Do not import it as things stand. Remove the ignore and import both, or ignore this finding too."
			withheld[resource{f.Input, f.Address}], changed = true, true
		}
	}
}

func recount(rep *detector.Report) {
	sum, existing := &rep.Summary, 0
	sum.Errors, sum.Warnings = 0, 0
	for _, f := range rep.Findings {
		if f.Severity == detector.Error {
			sum.Errors++
		} else {
			sum.Warnings++
		}
		if f.Kind == detector.Exists || f.Kind == detector.Takeover || f.Kind == detector.Twin {
			existing++
		}
	}
	// The cause is drawn from the count, so it does not outlive it.
	if len(rep.Ignored) > 0 && existing < sum.Existing {
		sum.Existing, sum.Cause = existing, ""
	}
}
