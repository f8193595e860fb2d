package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestJoin(t *testing.T) {
	for _, test := range []struct{ word, posix, powerShell string }{
		{"arn:aws:ecs:us-east-1:1:cluster/a_b.c", "arn:aws:ecs:us-east-1:1:cluster/a_b.c", "arn:aws:ecs:us-east-1:1:cluster/a_b.c"},
		{"", "''", "''"},
		{"a,b@c", "a,b@c", "'a,b@c'"},
		{`x.y["$k"]`, `'x.y["$k"]'`, `'x.y["$k"]'`},
		{"it's ‘so’", `'it'\''s ‘so’'`, "'it''s ‘‘so’’'"},
		{"a\n'$\"`“", `"$(printf 'a\012\047$"` + "`“')\"", "\"a`u{a}'`$`\"```“\""},
		{"a\u202eb", `"$(printf 'a\342\200\256b')"`, "\"a`u{202e}b\""},
		// PowerShell would read these bare words as numbers, or split them as a parameter and its value.
		{"007", "007", "'007'"},
		{"1kb", "1kb", "'1kb'"},
		{"-a.b", "-a.b", "'-a.b'"},
	} {
		if got := Join("linux", test.word); got != test.posix {
			t.Errorf("%q for sh is %s, want %s", test.word, got, test.posix)
		}
		if got := Join("windows", test.word); got != test.powerShell {
			t.Errorf("%q for PowerShell is %s, want %s", test.word, got, test.powerShell)
		}
	}
}

func TestShellsReadTheWordsBack(t *testing.T) {
	words := []string{"", " ", "\n", "a\n\n", "-n\t", "%s\\n\r", "~", "*", "#", "a=b", "!!", "{a,b}", "$(echo x)\x1b", "`echo x`", "\x011", "é\u200f'"}
	line := Join("linux", append([]string{"printf", `%s\0`}, words...)...)
	if strings.ContainsFunc(line, hidden) {
		t.Errorf("%q holds a hidden character", line)
	}
	for _, shell := range []string{"sh", "bash"} {
		out, err := exec.CommandContext(t.Context(), shell, "-c", line).Output()
		if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
			t.Errorf("%s read %q (%v), want %q", shell, got, err, words)
		}
	}
}
