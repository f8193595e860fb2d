package report

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tfclash/tfclash/detector"
)

func wantOnlyComments(t *testing.T, source string) {
	t.Helper()
	for line := range strings.Lines(source) {
		if line != "\n" && !strings.HasPrefix(line, "# ") {
			t.Errorf("%q is live in:\n%s", line, source)
		}
	}
}

func TestImportsForOldTerraform(t *testing.T) {
	rep := reportOf(taken("a.b", "c"), unsafe("a.u", "d", "It would be replaced."), renamed("a.old", "a.new"))
	rep.Inputs[0].TerraformVersion = "1.0.11"
	got := render(t, Imports, rep)
	wantOnlyComments(t, got)
	wantAll(t, got, "came in 1.5. Run this instead:\n# terraform import a.b c\n", "# terraform state mv a.old a.new\n",
		"\n# Unsafe: It would be replaced.\n# terraform import a.u d\n")

	rep.Inputs[0].TerraformVersion = "1.4.7"
	wantAll(t, render(t, Imports, rep), "# terraform import a.b c\n", "\nmoved {")
	for _, version := range []string{"1.5.0-beta1", "1.10.0", ""} {
		rep.Inputs[0].TerraformVersion = version
		wantAll(t, render(t, Imports, rep), "import {\n  to = a.b\n")
	}
}

func TestWhatHCLCannotSpellIsNotLive(t *testing.T) {
	for _, f := range []detector.Finding{taken("a.b", "e\u0301"), taken("a.b\n}\nlocals {", "c"), renamed("a.b + 1", "a.c")} {
		got := render(t, Imports, reportOf(f))
		wantOnlyComments(t, got)
		wantAll(t, got, "cannot spell", "# terraform ")
	}
}

func TestAnUnsafeOfferBeatsASafeOne(t *testing.T) {
	wantOnlyComments(t, render(t, Imports, reportOf(taken("a.b", "c"), unsafe("a.b", "c", "No."))))
}

func twoInputs() *detector.Report {
	other := taken("a.b", "second")
	other.Input = "other.json"
	rep := reportOf(taken("a.b", "first"), other)
	rep.Inputs = append(rep.Inputs, detector.Input{Name: other.Input})
	return rep
}

func TestSeveralInputs(t *testing.T) {
	wantAll(t, render(t, Imports, twoInputs()),
		"other.json\n\nimport {\n  to = a.b\n  id = \"second\"", "plan.json\n\nimport {\n  to = a.b\n  id = \"first\"")
	script := render(t, Commands, twoInputs())
	wantAll(t, script, "other.json\nterraform import a.b second\n", "plan.json\nterraform import a.b first\n")
	if got, err := runScript("sh", script); err == nil || len(got) != 1 {
		t.Errorf("the script ran %q (%v)", got, err)
	}
}

// update writes a report twice, requires the same file of both, and checks its live imports.
func update(t *testing.T, path string, rep *detector.Report, want map[string]string) string {
	t.Helper()
	var contents [2]string
	for i := range contents {
		if err := WriteImportFile(path, rep); err != nil {
			t.Fatal(err)
		}
		contents[i] = load(t, path)
	}
	if contents[0] != contents[1] {
		t.Errorf("the second run changed\n%s\ninto\n%s", contents[0], contents[1])
	}
	if got, err := ReadImportFile(path); err != nil || !maps.Equal(got, want) {
		t.Errorf("the live imports are %q (%v), want %q:\n%s", got, err, want, contents[1])
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
	return contents[1]
}

func importing(rep *detector.Report, addresses ...string) *detector.Report {
	rep.Inputs[0].Importing = addresses
	return rep
}

func TestImportFileOverRounds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "imports.tf")
	const move = "\nmoved {\n  from = a.old\n  to   = a.new\n}\n"

	rep := reportOf(taken(oddAddress, "1"), taken("a.dropped", "2"), unsafe("a.child", "3", "Parent first."), renamed("a.old", "a.new"))
	wantAll(t, update(t, path, rep, map[string]string{oddAddress: "1", "a.dropped": "2"}), marker+"1\n", "# Unsafe: Parent first.\n# import {", move)

	both := map[string]string{oddAddress: "1", "a.child": "3"}
	second := update(t, path, importing(reportOf(taken("a.child", "3")), oddAddress, "a.by_hand"), both)
	if third := update(t, path, importing(reportOf(), oddAddress, "a.child"), both); third != second {
		t.Errorf("planning again changed the file:\n%s", third)
	}
	update(t, path, withGap(importing(reportOf(), oddAddress), detector.Denied, "denied", "a.child"), both)

	if applied := update(t, path, reportOf(), nil); applied != fileHeader+move {
		t.Errorf("after the apply, the file is:\n%s", applied)
	}
	for _, f := range []detector.Finding{renamed("a.old", "a.newer"), renamed("a.newer", "a.old"), renamed("a.other", "a.old")} {
		if got := update(t, path, reportOf(f), nil); strings.Count(got, "moved {") != 1 {
			t.Errorf("the moves contradict each other:\n%s", got)
		}
	}
}

func TestImportFileDisablesAReplacedImport(t *testing.T) {
	replaced := detector.Finding{Rule: ruleImportReplaced, Input: "plan.json", Address: oddAddress, Message: "It is replaced.", Remedy: "Fix the port."}
	ignoring := reportOf()
	ignoring.Ignored = []detector.Ignored{{Finding: replaced}}
	for _, rep := range []*detector.Report{reportOf(replaced), ignoring} {
		path := filepath.Join(t.TempDir(), "imports.tf")
		update(t, path, reportOf(taken(oddAddress, "1"), taken("a.b", "2")), map[string]string{oddAddress: "1", "a.b": "2"})
		got := update(t, path, importing(rep, oddAddress, "a.b"), map[string]string{"a.b": "2"})
		wantAll(t, got, "# Unsafe: It is replaced. Fix the port.\n# import {\n#   to = "+oddAddress)
		// Someone else's block imports it now, so ours must not come back.
		update(t, path, importing(reportOf(), oddAddress), nil)
	}
	for _, rule := range detector.Rules(nil) {
		if rule.ID == ruleImportReplaced {
			return
		}
	}
	t.Errorf("the detector has no rule %s", ruleImportReplaced)
}

func TestImportFileSavedByAnEditor(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "imports.tf"), map[string]string{"a.b": "c"}
	original := update(t, path, reportOf(taken("a.b", "c")), want)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(original)
	if err = errors.Join(err, os.Chmod(path, 0o640)); err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{strings.ReplaceAll(original, "\n", "\r\n"), "\uFEFF" + original, wide, strings.TrimSpace(original)} {
		save(t, path, saved)
		if got := update(t, path, importing(reportOf(), "a.b"), want); got != original {
			t.Errorf("%q became %q", saved, got)
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the permissions were not kept: %v, %v", info, err)
	}
}

func TestImportFileLeavesOtherFilesAlone(t *testing.T) {
	dir := t.TempDir()
	refused := func(path, why string) {
		t.Helper()
		_, readErr := ReadImportFile(path)
		for _, err := range []error{readErr, WriteImportFile(path, sample()), WriteImportFile(path, reportOf())} {
			if !errors.Is(err, ErrForeignFile) || !strings.Contains(err.Error(), why) {
				t.Errorf("got %v, want a refusal with %q", err, why)
			}
		}
	}
	path, link := filepath.Join(dir, "imports.tf"), filepath.Join(dir, "link.tf")
	for _, test := range []struct{ content, why string }{
		{"", "not written by tfclash"},
		{render(t, Imports, sample()), "not written by tfclash"},
		{"locals {}\n" + fileHeader, "not written by tfclash"},
		{marker + "2\n", "another version"},
		{fileHeader + "resource \"a\" \"b\" {}\n", "line 3"},
		{fileHeader + "\nname = 1\n", "line 4"},
		{fileHeader + "import {\n", "line 3"},
		{fileHeader + "import {\n to = a.b\n id = var.id\n}\n", "line 3"},
		{fileHeader + "import {\n to = a.b\n id = \"c\"\n provider = aws.eu\n}\n", "line 3"},
		{fileHeader + "moved {\n to = a.b\n id = \"c\"\n}\n", "line 3"},
	} {
		save(t, path, test.content)
		if refused(path, test.why); load(t, path) != test.content {
			t.Errorf("%q was overwritten", test.content)
		}
	}
	save(t, path, fileHeader)
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	refused(link, "symbolic link")
	refused(dir, "not a regular file")
}

func TestImportFileIsNotMade(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "imports.tf")
	ignoring := reportOf()
	ignoring.Ignored = sample().Ignored
	if err := WriteImportFile(path, ignoring); err != nil {
		t.Error(err)
	}
	if ids, err := ReadImportFile(path); err != nil || ids == nil || len(ids) > 0 {
		t.Errorf("a missing file holds %v (%v)", ids, err)
	}
	for want, err := range map[string]error{
		"several inputs (other.json, plan.json)": WriteImportFile(path, twoInputs()),
		"not JSON":                               WriteImportFile(path+".json", sample()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := WriteImportFile(filepath.Join(dir, "missing", "imports.tf"), sample()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing folder", err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestImportFileDoesNotMixKeptAndNewInputs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "imports.tf")
	rep := twoInputs()
	rep.Findings = rep.Findings[:1]
	before := update(t, path, rep, map[string]string{"a.b": "first"})

	rep = importing(twoInputs(), "a.b")
	rep.Findings = rep.Findings[1:]
	rep.Findings[0].Address = "a.other"
	if err := WriteImportFile(path, rep); err == nil || load(t, path) != before {
		t.Errorf("got %v and:\n%s", err, load(t, path))
	}
}
