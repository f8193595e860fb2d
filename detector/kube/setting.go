package kube

import (
	"slices"
	"strings"

	"github.com/tfclash/tfclash/detector/plan"
)

// The prefixes of the annotations on Ingresses and their backends, and on Services of type LoadBalancer.
const (
	albPrefix = "alb.ingress.kubernetes.io/"
	nlbPrefix = "service.beta.kubernetes.io/aws-load-balancer-"
)

// A setting is a value that the controller obeys. It is null if nothing states it.
type setting struct {
	plan.Value
	from    string // names where it is stated, for a message
	assumed bool   // it is a default that a flag of the controller may change
}

// or returns the stronger setting s, unless it is certainly not stated.
func (s setting) or(weaker setting) setting {
	if s.Null() {
		return weaker
	}
	return s
}

func (s setting) stated() bool { return s.Known() && !s.Null() }

// part returns a piece of the setting's text, as sensitive as the whole.
func (s setting) part(text string) plan.Value {
	if s.Sensitive() {
		return plan.ValueOf(text).AsSensitive()
	}
	return plan.ValueOf(text)
}

// items returns the elements of a list, or of comma-separated text.
func (s setting) items() []string {
	items := s.Texts()
	for item := range strings.SplitSeq(s.Text(), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// pairs returns the entries of a list of keys and values, or of text such as "a=1,b=2", in which a backslash escapes a
// comma. It reports false if the text has an entry of another form.
func (s setting) pairs() (pairs map[string]string, ok bool) {
	pairs = map[string]string{}
	for _, entry := range s.List() {
		if entry.WhollyKnown() {
			pairs[entry.Key("key").Text()] = entry.Key("value").Text()
		}
	}
	const comma = "\x00"
	for _, entry := range (setting{Value: plan.ValueOf(strings.ReplaceAll(s.Text(), `\,`, comma))}).items() {
		key, value, found := strings.Cut(strings.ReplaceAll(entry, comma, ","), "=")
		if key = strings.TrimSpace(key); !found || key == "" {
			return nil, false
		}
		pairs[key] = strings.TrimSpace(value)
	}
	return pairs, true
}

func (s setting) sortedItems() string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(s.items()))), ", ")
}

const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

func madeOf(text, characters string) bool { return strings.Trim(text, characters) == "" }
