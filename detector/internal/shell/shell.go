// Package shell quotes command lines.
package shell

import (
	"fmt"
	"strings"
	"unicode"
)

// Join quotes words for PowerShell if goos is "windows", and else for a POSIX shell.
func Join(goos string, words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if goos == "windows" {
			quoted[i] = powerShell(word)
		} else {
			quoted[i] = posix(word)
		}
	}
	return strings.Join(quoted, " ")
}

func plain(word, punctuation string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(punctuation, r)
	})
}

// posix keeps the line free of control characters, which a terminal would act on, by using $'...' for them.
func posix(word string) string {
	if plain(word, "-_./:,@+%") {
		return word
	}
	if !strings.ContainsFunc(word, unicode.IsControl) {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var b strings.Builder
	for _, r := range word {
		if !unicode.IsControl(r) && r != '\'' && r != '\\' {
			b.WriteRune(r)
			continue
		}
		for _, octet := range []byte(string(r)) {
			fmt.Fprintf(&b, `\%03o`, octet)
		}
	}
	return "$'" + b.String() + "'"
}

// powerShell quotes for PowerShell 7.3 and later, which pass double quotes on to a program unchanged.
func powerShell(word string) string {
	if plain(word, "-_./:") {
		return word
	}
	// PowerShell takes typographic quotes for plain ones.
	const singles, doubles = "'‘’‚‛", "\"“”„"
	escaped := strings.ContainsFunc(word, unicode.IsControl)
	var b strings.Builder
	for _, r := range word {
		switch {
		case unicode.IsControl(r):
			fmt.Fprintf(&b, "`u{%x}", r)
			continue
		case escaped && strings.ContainsRune("`$"+doubles, r):
			b.WriteByte('`')
		case !escaped && strings.ContainsRune(singles, r):
			b.WriteRune(r)
		}
		b.WriteRune(r)
	}
	if escaped {
		return `"` + b.String() + `"`
	}
	return "'" + b.String() + "'"
}
