package input

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// folder reads the plans and manifests under root. It follows links to files, but not links to other folders.
func (l *loader) folder(ctx context.Context, root string) error {
	found := false
	var firstPassed error
	// The separator makes the walk enter a root that is a link.
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch path = filepath.Clean(path); {
		case err != nil:
			return named(path, err)
		case entry.IsDir() && path != filepath.Clean(root) && isToolFolder(path):
			return fs.SkipDir
		case entry.IsDir() || !isCandidate(path):
			return nil
		}
		info, err := os.Stat(path)
		if err != nil {
			return named(path, err)
		}
		if !info.Mode().IsRegular() {
			return nil
		}
		err = l.file(ctx, path, info)
		if _, foreign := errors.AsType[foreignError](err); !foreign {
			found = true
			return err
		}
		if firstPassed == nil {
			firstPassed = err
		}
		if l.PassedOver != nil {
			l.PassedOver(err)
		}
		return nil
	})
	switch {
	case err != nil || found:
		return err
	case firstPassed != nil:
		return fmt.Errorf("%s: the folder holds no plan JSON and no manifest; passed over %s", root, firstPassed.Error())
	}
	return fmt.Errorf("%s: the folder holds no plan JSON and no manifest; write a plan there with `terraform show -json PLANFILE`", root)
}

// isToolFolder knows the folders whose files are copies, examples or templates, and would only raise false alarms.
func isToolFolder(path string) bool {
	name := filepath.Base(path)
	if name == "templates" {
		return exists(filepath.Join(filepath.Dir(path), "Chart.yaml"))
	}
	return slices.Contains([]string{".terraform", ".terragrunt-cache", ".git", "node_modules"}, name)
}

// isCandidate accepts JSON and YAML by name, so that a damaged one is noticed, and any other file that starts like a plan.
func isCandidate(path string) bool {
	if isYAML(path) || hasExtension(path, ".json") {
		return true
	}
	backup := slices.ContainsFunc([]string{"~", ".bak", ".backup", ".orig", ".old"}, func(end string) bool { return strings.HasSuffix(path, end) })
	if info, err := os.Stat(path); backup || err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := head(file)
	if isBinary(start) {
		return !bytes.HasPrefix(start, []byte("PK")) || bytes.Contains(start, []byte("tfplan"))
	}
	return bytes.HasPrefix(start, []byte("{")) && regexp.MustCompile(`^{\s*"(format_version|applyable|configuration)"`).Match(start)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
