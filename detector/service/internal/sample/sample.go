// Package sample writes the examples of rules.
package sample

import "strings"

// Resource returns a resource block of a type with the given lines.
func Resource(typeName string, lines ...string) string {
	return `resource "` + typeName + "\" \"example\" {\n  " + strings.Join(lines, "\n  ") + "\n}"
}
