package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// must unwraps a result that the test cannot go on without.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fakeRelease stands in for the compiler with a file that records how it was called.
func fakeRelease(t *testing.T) release {
	return release{
		version: "v1.2.3", out: filepath.Join(t.TempDir(), "dist"), log: io.Discard,
		source: fstest.MapFS{
			"README.md": {Data: []byte("readme")}, "CHANGELOG.md": {Data: []byte("changes")}, "docs/ci.md": {Data: []byte("ci")},
			"examples/ci/check.sh": {Data: []byte("script")}, "go.mod": {}, "docs/.DS_Store": {},
			"examples/ci/.terragrunt-cache/main.tf": {}, "examples/ci/terraform.tfstate.backup": {},
		},
		run: func(cmd *exec.Cmd) error {
			out := slices.Index(cmd.Args, "-o")
			call := slices.Concat(cmd.Env[len(cmd.Env)-3:], cmd.Args[:out], cmd.Args[out+2:])
			return os.WriteFile(cmd.Args[out+1], []byte(strings.Join(call, " ")), 0o600)
		},
	}
}

// unpack returns each file's mode and content.
func unpack(path string) map[string]string {
	data, files := must(os.ReadFile(path)), map[string]string{}
	add := func(name string, mode fs.FileMode, content io.Reader) {
		files[name] = fmt.Sprintf("%o %s", mode, must(io.ReadAll(content)))
	}
	if strings.HasSuffix(path, ".zip") {
		for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
			add(f.Name, f.Mode(), must(f.Open()))
		}
		return files
	}
	r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data))))
	for header, err := r.Next(); !errors.Is(err, io.EOF); header, err = r.Next() {
		add(must(header, err).Name, header.FileInfo().Mode(), r)
	}
	return files
}

func TestArchives(t *testing.T) {
	r := fakeRelease(t)
	if err := r.build(nil); err != nil {
		t.Fatal(err)
	}
	var sums string
	for _, goos := range []string{"darwin", "linux", "windows"} {
		for _, goarch := range []string{"amd64", "arm64"} {
			folder, extension, program := "tfclash_1.2.3_"+goos+"_"+goarch, ".tar.gz", "/tfclash"
			if goos == "windows" {
				extension, program = ".zip", "/tfclash.exe"
			}
			path := filepath.Join(r.out, folder+extension)
			want := map[string]string{
				folder + program: fmt.Sprintf("755 CGO_ENABLED=0 GOOS=%s GOARCH=%s go build -trimpath -ldflags=-s -w -X %s=v1.2.3 ./cmd/tfclash",
					goos, goarch, versionVariable),
				folder + "/README.md": "644 readme", folder + "/CHANGELOG.md": "644 changes", folder + "/docs/ci.md": "644 ci",
				folder + "/examples/ci/check.sh": "755 script",
			}
			if diff := cmp.Diff(want, unpack(path)); diff != "" {
				t.Error(diff)
			}
			sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(path))), folder+extension)
		}
	}
	if diff := cmp.Diff(sums, string(must(os.ReadFile(filepath.Join(r.out, "checksums.txt"))))); diff != "" {
		t.Error(diff)
	}

	narrow := fakeRelease(t)
	if err := narrow.build([]string{"linux/amd64", "linux/amd64"}); err != nil {
		t.Fatal(err)
	}
	sum := string(must(os.ReadFile(filepath.Join(narrow.out, "checksums.txt"))))
	if strings.Count(sum, "\n") != 1 || !strings.Contains(sums, sum) || len(must(os.ReadDir(narrow.out))) != 2 {
		t.Errorf("want the same Linux archive again, and no other: %s", sum)
	}
}

func TestRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*release){
		"is not a version":         func(r *release) { r.version = "v1 -X a=b" },
		"top of the repository":    func(r *release) { r.source = fstest.MapFS{} },
		"building for linux/amd64": func(r *release) { r.run = func(*exec.Cmd) error { return errors.New("exit status 1") } },
	} {
		r := fakeRelease(t)
		spoil(&r)
		if err := r.build([]string{"linux/amd64"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := fakeRelease(t).build([]string{"linux"}); err == nil || !strings.Contains(err.Error(), "choose from") {
		t.Errorf("got %v for a platform with no architecture", err)
	}
}

// The linker says nothing when -X names a variable that does not exist.
func TestVersionVariableExists(t *testing.T) {
	dir, name, _ := strings.Cut(strings.TrimPrefix(versionVariable, "github.com/tfclash/tfclash/"), ".")
	declares := func(path string) bool {
		return bytes.Contains(must(os.ReadFile(path)), []byte("\nvar "+name+" string\n"))
	}
	if !slices.ContainsFunc(must(filepath.Glob(filepath.Join("../../..", dir, "*.go"))), declares) {
		t.Errorf("%s is not declared", versionVariable)
	}
}
