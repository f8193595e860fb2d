// Dist builds the release archives and their checksums. `make dist` runs it from the top of the repository.
//
//	dist [-version V] [-out DIR] [OS/ARCH...]
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const versionVariable = "github.com/tfclash/tfclash/cmd/internal/cli.version"

func main() {
	r := release{source: os.DirFS("."), log: os.Stdout, run: (*exec.Cmd).Run}
	flag.StringVar(&r.version, "version", "", "the release's version (default: from git describe)")
	flag.StringVar(&r.out, "out", "dist", "the folder for the archives")
	flag.Parse()
	if r.version == "" {
		described, _ := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		r.version = strings.TrimSpace(string(described))
	}
	if err := r.build(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

type release struct {
	version, out string
	source       fs.FS
	log          io.Writer
	run          func(*exec.Cmd) error
}

// build writes an archive for each platform, or for all if none is given, and then checksums.txt.
func (r release) build(platforms []string) error {
	known := []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}
	if len(platforms) == 0 {
		platforms = known
	}
	for _, platform := range platforms {
		if !slices.Contains(known, platform) {
			return fmt.Errorf("%q is not a platform; choose from %s", platform, strings.Join(known, " "))
		}
	}
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(r.version) {
		return fmt.Errorf("%q is not a version; give one, as in `make dist VERSION=v1.2.3`", r.version)
	}
	manual, err := collect(r.source, "README.md", "CHANGELOG.md", "docs", "examples/ci")
	if err != nil {
		return fmt.Errorf("%w; run this from the top of the repository", err)
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	// A run that stops halfway must not leave the last run's sums beside new archives.
	checksums := filepath.Join(r.out, "checksums.txt")
	if err := os.Remove(checksums); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var sums []byte
	for _, platform := range slices.Compact(slices.Sorted(slices.Values(platforms))) {
		goos, goarch, _ := strings.Cut(platform, "/")
		name, data, err := r.archive(goos, goarch, manual)
		if err != nil {
			return fmt.Errorf("building for %s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(r.out, name), data, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Fprintln(r.log, filepath.Join(r.out, name))
	}
	return os.WriteFile(checksums, sums, 0o644)
}

func (r release) archive(goos, goarch string, manual []entry) (name string, data []byte, err error) {
	program, extension, pack := "tfclash", ".tar.gz", packTar
	if goos == "windows" {
		program, extension, pack = "tfclash.exe", ".zip", packZip
	}
	binary, err := r.compile(goos, goarch)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("tfclash_%s_%s_%s", strings.TrimPrefix(r.version, "v"), goos, goarch)
	data, err = pack(folder, append([]entry{{program, 0o755, binary}}, manual...))
	return folder + extension, data, err
}

// compile returns the program, static and stripped.
func (r release) compile(goos, goarch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "tfclash-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "tfclash")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X "+versionVariable+"="+r.version, "-o", path, "./cmd/tfclash")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch), os.Stderr
	if err := r.run(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
