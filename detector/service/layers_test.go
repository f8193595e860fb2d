package service_test

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module      = "github.com/tfclash/tfclash/"
	sdkServices = "github.com/aws/aws-sdk-go-v2/service/"
	services    = "detector/service/"
	all         = services + "all"
)

// imports maps each package of the module to its imports, without those of its tests. The module's own are relative.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	const root = "../.."
	graph := map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(dir string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() || dir == "." {
			return err
		}
		if d.Name() == "testdata" || strings.HasPrefix(d.Name(), ".") {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(filepath.Join(root, dir), 0) // A folder with no Go files has no imports.
		for _, path := range pkg.Imports {
			graph[dir] = append(graph[dir], strings.TrimPrefix(path, module))
		}
		return nil
	})
	if err != nil || len(graph[all]) == 0 {
		t.Fatalf("%s was not found: %v", all, err)
	}
	return graph
}

func isService(pkg string) bool {
	return strings.HasPrefix(pkg, services) && pkg != all && !strings.HasPrefix(pkg, services+"internal/")
}

// layer ranks the packages whose order is fixed, from the bottom. It is 0 for the others.
func layer(pkg string) int {
	switch {
	case pkg == "awsclient", pkg == "detector/plan":
		return 1
	case pkg == "detector":
		return 2
	case pkg == "detector/report", strings.HasPrefix(pkg, services+"internal/"):
		return 3
	case isService(pkg):
		return 4
	case pkg == all:
		return 5
	}
	return 0
}

func TestImportsRunOneWay(t *testing.T) {
	for pkg, paths := range imports(t) {
		for _, path := range paths {
			from, to := layer(pkg), layer(path)
			if from > 0 && (to > from || to == from && !strings.Contains(path, "/internal/")) {
				t.Errorf("%s imports %s, which is not below it", pkg, path)
			}
			if (from == 1 || from == 2) && strings.HasPrefix(path, sdkServices) && !strings.HasPrefix(path, sdkServices+"sts") {
				t.Errorf("%s must know no AWS service, but imports %s", pkg, path)
			}
			if path == all && !strings.HasPrefix(pkg, "cmd/") && !strings.HasPrefix(pkg, "examples/") {
				t.Errorf("%s imports %s, so its users would link every client", pkg, all)
			}
		}
	}
}

func TestOnlyAllImportsEveryService(t *testing.T) {
	graph := imports(t)
	for pkg, paths := range graph {
		var missing []string
		for service := range graph {
			if isService(service) && !slices.Contains(paths, service) {
				missing = append(missing, service)
			}
		}
		if pkg == all && missing != nil {
			t.Errorf("%s lacks %v", all, missing)
		} else if pkg != all && missing == nil {
			t.Errorf("%s imports every service; use %s", pkg, all)
		}
	}
}
