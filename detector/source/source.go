// Package source finds the file and line of a plan's resources in the Terraform configuration.
package source

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tfclash/tfclash/detector/plan"
)

// Locate sets File and Line on the resources whose block it finds in the configuration whose root module is dir.
// Paths are relative to the working folder, with forward slashes. Source that is missing or broken is passed over, and
// a resource that has a File keeps it.
func Locate(p *plan.Plan, dir string) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return
	}
	t := &tree{root: root, installed: installedModules(root), folders: map[string]*folder{}}
	keys := regexp.MustCompile(`\[(?:"(?:[^"\\]|\\.)*"|\d+)\]`)
	for _, r := range p.Resources {
		if r.File != "" {
			continue
		}
		if at, ok := t.find(strings.Split(keys.ReplaceAllString(r.Address, ""), ".")); ok {
			r.File, r.Line = at.file, at.line
		}
	}
}

// A tree is a root module and the modules below it.
type tree struct {
	root      string
	installed map[string]string // module folders by key, such as "vpc.subnets"
	folders   map[string]*folder
}

// find follows the names of an address, such as module, vpc, aws_vpc, this.
func (t *tree) find(names []string) (position, bool) {
	dir, key := t.root, ""
	for ; len(names) > 2 && names[0] == "module"; names = names[2:] {
		key = strings.TrimPrefix(key+"."+names[1], ".")
		if installed, ok := t.installed[key]; ok {
			dir = installed
		} else if local, ok := t.folder(dir).localModules[names[1]]; ok {
			dir = filepath.Join(dir, local)
		} else {
			return position{}, false
		}
	}
	at, ok := t.folder(dir).resources[strings.Join(names, ".")]
	return at, ok
}

func (t *tree) folder(dir string) *folder {
	if t.folders[dir] == nil {
		t.folders[dir] = readFolder(dir)
	}
	return t.folders[dir]
}

// installedModules reads the manifest that `terraform init` leaves.
func installedModules(root string) map[string]string {
	var manifest struct {
		Modules []struct{ Key, Dir string }
	}
	data, ok := readFile(filepath.Join(root, ".terraform", "modules", "modules.json"))
	if !ok || json.Unmarshal(data, &manifest) != nil {
		return nil
	}
	dirs := map[string]string{}
	for _, m := range manifest.Modules {
		if dirs[m.Key] = filepath.Clean(m.Dir); !filepath.IsAbs(m.Dir) {
			dirs[m.Key] = filepath.Join(root, m.Dir)
		}
	}
	return dirs
}

// display returns an absolute path as reports show it.
func display(path string) string {
	if cwd, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(cwd, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
