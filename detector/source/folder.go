package source

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfclash/tfclash/detector/internal/text"
)

type position struct {
	file string
	line int
}

// A folder is one module's source.
type folder struct {
	resources    map[string]position // by type and name
	localModules map[string]string   // relative paths by the call's name
}

func readFolder(dir string) *folder {
	f := &folder{resources: map[string]position{}, localModules: map[string]string{}}
	for _, name := range configurationFiles(dir) {
		path := filepath.Join(dir, name)
		data, ok := readFile(path)
		if !ok {
			continue
		}
		// A file with errors still gives the blocks that could be parsed.
		var file *hcl.File
		if strings.HasSuffix(name, ".json") {
			file, _ = hcljson.Parse(data, display(path))
		} else {
			file, _ = hclsyntax.ParseConfig(data, display(path), hcl.InitialPos)
		}
		f.add(file.Body)
	}
	return f
}

// configurationFiles lists a module's files, those that decide a block's place first: OpenTofu's own before
// Terraform's, and override files last.
func configurationFiles(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var names []string
	rank := map[string]int{}
	for _, entry := range entries {
		name := entry.Name()
		native := strings.TrimSuffix(name, ".json")
		extension := filepath.Ext(native)
		kind := slices.Index([]string{".tofu", ".tf"}, extension)
		if kind < 0 || strings.HasPrefix(name, ".") {
			continue
		}
		if strings.HasSuffix("_"+native, "_override"+extension) {
			kind += 2
		}
		names, rank[name] = append(names, name), kind
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
	return names
}

func (f *folder) add(body hcl.Body) {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: []string{"type", "name"}},
		{Type: "module", LabelNames: []string{"name"}},
	}})
	for _, block := range content.Blocks {
		name := strings.Join(block.Labels, ".")
		if block.Type == "module" {
			if path, ok := localSource(block); ok {
				f.localModules[name] = path
			}
		} else if _, seen := f.resources[name]; !seen {
			at := block.LabelRanges[1]
			f.resources[name] = position{at.Filename, at.Start.Line}
		}
	}
}

func localSource(module *hcl.Block) (path string, ok bool) {
	content, _, _ := module.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "source"}}})
	attribute := content.Attributes["source"]
	if attribute == nil {
		return "", false
	}
	value, diags := attribute.Expr.Value(nil)
	if diags.HasErrors() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
		return "", false
	}
	path = strings.ReplaceAll(value.AsString(), `\`, "/")
	return path, strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../")
}

// readFile reads only regular files, as opening a pipe would wait for ever.
func readFile(path string) (data []byte, ok bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	data, err := text.ReadFile(path)
	return data, err == nil
}
