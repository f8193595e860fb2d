package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const showHint = "run `terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`"

var (
	// ErrBinary reports a saved binary plan, which only Terraform or OpenTofu can read.
	ErrBinary = errors.New("this is a saved binary plan, not JSON; run `terraform show -json` on it in its working folder")
	// ErrNotPlan is wrapped by the error for input that is some other kind of file, as opposed to a damaged plan.
	ErrNotPlan = errors.New("not plan JSON")
)

func notPlan(what string) error { return fmt.Errorf("%w: %s; %s", ErrNotPlan, what, showHint) }

// find returns the first of Terraform's JSON documents in data, and what follows it. It passes over the lines that a CI
// wrapper prints around it.
func find(data []byte) (doc *document, rest []byte, err error) {
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, nil, errors.New("the input is empty, as a failed redirect leaves it; " + showHint)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, nil, ErrBinary
	}
	events := false
	for offset := 0; offset < len(data); {
		start := bytes.IndexByte(data[offset:], '{')
		if start < 0 {
			break
		}
		start += offset
		doc = new(document)
		decoder := json.NewDecoder(bytes.NewReader(data[start:]))
		decoder.UseNumber()
		err := decoder.Decode(doc)
		offset = start + int(decoder.InputOffset())
		var syntax *json.SyntaxError
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF) && (looksLikePlan(data[start:]) || len(bytes.TrimSpace(data[:start])) == 0):
			return nil, nil, errors.New("the JSON is cut off before its end; write it again: " + showHint)
		case errors.Is(err, io.ErrUnexpectedEOF):
			offset = len(data)
		case errors.As(err, &syntax):
			offset = min(start+max(int(syntax.Offset)-1, 1), len(data))
			if looksLikePlan(data[start:offset]) {
				line := 1 + bytes.Count(data[:offset], []byte("\n"))
				return nil, nil, fmt.Errorf("the JSON is damaged or cut off at line %d (%w); write it again: %s", line, err, showHint)
			}
		case doc.isPlan() && err != nil:
			return nil, nil, fmt.Errorf("the JSON is not shaped like a plan (%w); %s", err, showHint)
		case doc.isPlan(), doc.isState():
			return doc, data[offset:], nil
		default:
			events = events || doc.Level != ""
		}
	}
	return nil, nil, describe(data, events)
}

func looksLikePlan(data []byte) bool {
	return containsAny(data, `"format_version"`, `"planned_values"`, `"resource_changes"`, `"root_module"`)
}

func containsAny(data []byte, texts ...string) bool {
	for _, text := range texts {
		if bytes.Contains(data, []byte(text)) {
			return true
		}
	}
	return false
}

// describe names the kind of file that was given in place of a plan.
func describe(data []byte, events bool) error {
	switch {
	case events:
		return notPlan("this is the event stream that `terraform plan -json` prints")
	case containsAny(data, "will perform the following actions", "Plan: ", "No changes.", "will be created"):
		return notPlan("this is the text of a plan")
	case json.Valid(data):
		return notPlan("this JSON has no planned changes or values")
	}
	return notPlan("the input holds no JSON document from Terraform")
}

// anotherPlan reports whether a line of rest starts a second plan. A wrapper's echo of the first one has a prefix.
func anotherPlan(rest []byte) bool {
	offset := 0
	for line := range bytes.Lines(rest) {
		if bytes.HasPrefix(line, []byte("{")) {
			return looksLikePlan(rest[offset:offset+len(line)]) || len(bytes.TrimSpace(line)) == 1 && looksLikePlan(rest[offset:])
		}
		offset += len(line)
	}
	return false
}
