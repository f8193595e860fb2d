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

// hidden reports whether a terminal would act on the character, or not show it.
func hidden(r rune) bool { return !unicode.IsGraphic(r) }

// posix keeps the line free of hidden characters by having printf make them. Debian's sh does not know $'...'.
func posix(word string) string {
	if plain(word, "-_./:,@+%") {
		return word
	}
	if !strings.ContainsFunc(word, hidden) {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	trimmed := strings.TrimRight(word, "\n")
	var format strings.Builder
	for i, r := range trimmed {
		if !hidden(r) && !strings.ContainsRune(`'\%`, r) && (i > 0 || r != '-') {
			format.WriteRune(r)
			continue
		}
		for _, octet := range []byte(string(r)) {
			fmt.Fprintf(&format, `\%03o`, octet)
		}
	}
	// $(...) drops final newlines. They come from IFS, which a shell starts as a space, a tab and a newline.
	return `"$(printf '` + format.String() + `')` + strings.Repeat("${IFS#??}", len(word)-len(trimmed)) + `"`
}

// powerShell quotes for PowerShell 7.3 and later, which pass double quotes on to a program unchanged.
func powerShell(word string) string {
	// A bare word that starts otherwise may be read as a number or a parameter.
	if plain(word, "-_./:") && unicode.IsLetter(rune(word[0])) {
		return word
	}
	// PowerShell takes typographic quotes for plain ones.
	const singles, doubles = "'‘’‚‛", "\"“”„"
	escaped := strings.ContainsFunc(word, hidden)
	var b strings.Builder
	for _, r := range word {
		switch {
		case hidden(r):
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
