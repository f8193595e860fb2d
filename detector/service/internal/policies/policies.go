// Package policies reads and measures policy documents.
package policies

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// Size returns the fewest characters that AWS may count in a document: white space is left out, and an escape is the
// character that it stands for. It is 0 for a document that is unknown or not JSON.
func Size(document plan.Value) int {
	var decoded any
	if json.Unmarshal([]byte(document.Text()), &decoded) != nil {
		return 0
	}
	var compact strings.Builder
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(decoded) // Decoded JSON always encodes.
	size := 0
	for _, r := range compact.String() {
		if !unicode.IsSpace(r) {
			size++
		}
	}
	return size
}

// Statements returns a document's statements, whether it has a list of them or a single one.
func Statements(document plan.Value) []plan.Value {
	statements := document.JSON().Key("Statement")
	if len(statements.Keys()) > 0 {
		return []plan.Value{statements}
	}
	return statements.List()
}

// A Limit is a fixed bound on the size of the document in one attribute.
type Limit struct {
	// ID, Error and Source are those of the rule.
	ID, Error, Source string
	// Noun names the document, such as "bucket policy".
	Noun            string
	Type, Attribute string
	Characters      int
}

// Rule returns the rule that holds a document to the limit.
func (l Limit) Rule() detector.Rule {
	return detector.Rule{
		ID: l.ID, Error: l.Error, Source: l.Source,
		Summary: fmt.Sprintf("A %s must have at most %d characters.", l.Noun, l.Characters),
		Remedy:  "Shorten the document: merge statements, drop Sid elements, or use wildcards. The limit cannot be raised.",
		Example: fmt.Sprintf("resource %q \"big\" {\n  %s = file(\"big.json\") # over %d characters\n}", l.Type, l.Attribute, l.Characters),
		Check: func(_ context.Context, p *detector.Pass) error {
			if document := p.Values.Get(l.Attribute); len(document.Text()) > l.Characters && p.Changed(l.Attribute) {
				if size := Size(document); size > l.Characters {
					p.Errorf("The %s has %d characters without white space, and the limit is %d.", l.Noun, size, l.Characters)
				}
			}
			return nil
		},
	}
}
