package plan

import "strings"

// steps splits an address or a reference into names and bracketed keys: `a.b["x.y"].c` gives a, b, ["x.y"], c.
func steps(address string) []string {
	var parts []string
	for address != "" {
		end := strings.IndexAny(address, ".[")
		switch {
		case address[0] == '.':
			address = address[1:]
			continue
		case address[0] == '[':
			end = keyEnd(address)
		case end < 0:
			end = len(address)
		}
		parts, address = append(parts, address[:end]), address[end:]
	}
	return parts
}

// keyEnd returns the length of the bracketed key that text starts with.
func keyEnd(text string) int {
	quoted := false
	for i := 1; i < len(text); i++ {
		switch {
		case quoted && text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case !quoted && text[i] == ']':
			return i + 1
		}
	}
	return len(text)
}

func isKey(step string) bool { return strings.HasPrefix(step, "[") }

// cutKey takes a leading bracketed key off parts, if there is one.
func cutKey(parts []string) (key string, rest []string) {
	if len(parts) > 0 && isKey(parts[0]) {
		return parts[0], parts[1:]
	}
	return "", parts
}

// withoutKeys turns an instance's address into that of its block.
func withoutKeys(address string) string {
	var names []string
	for _, step := range steps(address) {
		if !isKey(step) {
			names = append(names, step)
		}
	}
	return strings.Join(names, ".")
}
