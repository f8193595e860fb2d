package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"

	"github.com/tfclash/tfclash/detector"
)

// JSON writes the whole report, in the form that docs/report.schema.json describes.
func JSON(w io.Writer, rep *detector.Report) error {
	whole := *rep
	whole.Findings, whole.Unchecked, whole.Ignored = notNil(rep.Findings), notNil(rep.Unchecked), notNil(rep.Ignored)
	whole.Inputs, whole.Asked, whole.Notes = notNil(rep.Inputs), notNil(rep.Asked), notNil(rep.Notes)
	for i := range whole.Ignored {
		whole.Ignored[i].Import = nil
	}
	return writeJSON(w, whole)
}

// notNil returns a copy that encodes as an array even when it is empty.
func notNil[T any](list []T) []T { return append([]T{}, list...) }

// writeJSON also escapes the invisible characters that encoding/json lets through.
func writeJSON(w io.Writer, document any) error {
	var encoded, out bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r == '\n' || unicode.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	_, err := out.WriteTo(w)
	return err
}
