// Package policy builds the IAM policy that a check needs, within IAM's limit on size.
package policy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Limit is the size of the largest managed policy, in characters other than white space.
const Limit = 6144

// A Document is an IAM policy.
type Document struct {
	Version   string
	Statement []Statement
}

// A Statement allows actions on resources.
type Statement struct {
	Sid, Effect      string
	Action, Resource []string
}

// New returns a policy that allows the actions, and assuming the roles. If it would be over the Limit, it joins actions
// under as few wildcards as it takes, and says how many.
func New(actions, roles []string) (document Document, wildcards int, err error) {
	// No policy can deny this action, but it is called, and it keeps the statement from being empty.
	actions = slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(actions), "sts:GetCallerIdentity"))))
	for ; ; wildcards++ {
		document = build(actions, roles)
		encoded, err := json.Marshal(document)
		if err != nil || len(encoded) <= Limit {
			return document, wildcards, err
		}
		stem := bestStem(actions)
		if stem == "" {
			return Document{}, 0, fmt.Errorf("the policy takes %d characters, and IAM allows %d; name fewer plans, and attach a policy for each group",
				len(encoded), Limit)
		}
		actions = append(slices.DeleteFunc(actions, func(action string) bool { return strings.HasPrefix(action, stem) }), stem+"*")
		slices.Sort(actions)
	}
}

func build(actions, roles []string) Document {
	allow := func(sid string, actions, resources []string) Statement {
		return Statement{Sid: sid, Effect: "Allow", Action: actions, Resource: resources}
	}
	const gateway = "apigateway:GET"
	statements := []Statement{allow("ReadMetadata", slices.DeleteFunc(slices.Clone(actions), func(a string) bool { return a == gateway }), []string{"*"})}
	// API Gateway has one action for all reads. On every resource, it would give away the values of API keys.
	if slices.Contains(actions, gateway) {
		var paths []string
		for _, path := range []string{"apis*", "domainnames*", "restapis*"} {
			paths = append(paths, "arn:*:apigateway:*::/"+path)
		}
		statements = append(statements, allow("ReadAPIs", []string{gateway}, paths))
	}
	if len(roles) > 0 {
		statements = append(statements, allow("AssumeRoles", []string{"sts:AssumeRole"}, roles))
	}
	return Document{Version: "2012-10-17", Statement: statements}
}

// bestStem returns the start of the safe wildcard that saves the most, or "". It is as long as its actions allow.
func bestStem(sorted []string) string {
	const punctuation = len(`"",`)
	best, most := "", 0
	for _, safe := range safeStems() {
		covered := slices.DeleteFunc(slices.Clone(sorted), func(action string) bool { return !strings.HasPrefix(action, safe) })
		if len(covered) < 2 {
			continue
		}
		stem := covered[0]
		for !strings.HasPrefix(covered[len(covered)-1], stem) {
			stem = stem[:len(stem)-1]
		}
		if saved := len(strings.Join(covered, "")) + punctuation*(len(covered)-1) - len(stem+"*"); saved > most {
			best, most = stem, saved
		}
	}
	return best
}
