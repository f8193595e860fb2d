package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfclash/tfclash/detector/internal/text"
)

// ErrForeignFile reports an import file that tfclash did not write, or that someone has added to.
var ErrForeignFile = errors.New("tfclash will not overwrite it")

// ReadImportFile returns the live import blocks in a file that WriteImportFile wrote, as IDs by address.
// A missing file has none. The error for any other file wraps ErrForeignFile.
func ReadImportFile(path string) (map[string]string, error) {
	file, err := readImportFile(path)
	if err != nil {
		return nil, err
	}
	ids := map[string]string{}
	for _, b := range file.imports {
		ids[b.to] = b.id
	}
	return ids, nil
}

// An importFile is what an earlier run wrote.
type importFile struct {
	mode           *fs.FileMode // nil if there is no file
	imports, moves []block
	disabled       []block // the import blocks that are commented out
}

func readImportFile(path string) (importFile, error) {
	foreign := func(why string) (importFile, error) {
		return importFile{}, fmt.Errorf("%s %s, so %w; move it away, or choose another import file", path, why, ErrForeignFile)
	}
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return importFile{}, nil
	case err != nil:
		return importFile{}, err
	case info.Mode()&fs.ModeSymlink != 0:
		return foreign("is a symbolic link")
	case !info.Mode().IsRegular():
		return foreign("is not a regular file")
	}
	data, err := text.ReadFile(path)
	if err != nil {
		return importFile{}, fmt.Errorf("reading the import file: %w", err)
	}
	source := strings.ReplaceAll(string(data), "\r\n", "\n")
	first, _, _ := strings.Cut(source, "\n")
	if format, ours := strings.CutPrefix(strings.TrimSpace(first), marker); !ours {
		return foreign("was not written by tfclash")
	} else if format != fileVersion {
		return foreign("was written by another version of tfclash")
	}
	blocks, line := parseBlocks(source)
	if line > 0 {
		return foreign(fmt.Sprintf("has something at line %d that tfclash did not write", line))
	}
	file := importFile{mode: new(info.Mode().Perm()), disabled: disabledBlocks(source)}
	for _, b := range blocks {
		if b.from != "" {
			file.moves = append(file.moves, b)
		} else {
			file.imports = append(file.imports, b)
		}
	}
	return file, nil
}

// parseBlocks returns the blocks, or a line that holds anything other than plain import and moved blocks.
func parseBlocks(source string) (blocks []block, foreignLine int) {
	file, diags := hclsyntax.ParseConfig([]byte(source), "", hcl.InitialPos)
	body, ok := file.Body.(*hclsyntax.Body)
	if diags.HasErrors() || !ok {
		if len(diags) > 0 && diags[0].Subject != nil {
			return nil, diags[0].Subject.Start.Line
		}
		return nil, 1
	}
	for _, attribute := range body.Attributes {
		if line := attribute.SrcRange.Start.Line; foreignLine == 0 || line < foreignLine {
			foreignLine = line
		}
	}
	for _, parsed := range body.Blocks {
		b, ok := parseBlock(parsed)
		if !ok {
			return nil, parsed.TypeRange.Start.Line
		}
		blocks = append(blocks, b)
	}
	return blocks, foreignLine
}

func parseBlock(parsed *hclsyntax.Block) (b block, ok bool) {
	attributes := parsed.Body.Attributes
	if b.to = addressIn(attributes["to"]); b.to == "" || len(attributes) != 2 || len(parsed.Labels)+len(parsed.Body.Blocks) > 0 {
		return b, false
	}
	switch id := attributes["id"]; {
	case parsed.Type == "import" && id != nil:
		b.id, ok = stringOf(id.Expr)
	case parsed.Type == "moved":
		b.from = addressIn(attributes["from"])
		ok = b.from != ""
	}
	return b, ok
}

func addressIn(attribute *hclsyntax.Attribute) string {
	if attribute == nil {
		return ""
	}
	steps, diags := hcl.AbsTraversalForExpr(attribute.Expr)
	if diags.HasErrors() {
		return ""
	}
	return string(hclwrite.TokensForTraversal(steps).Bytes())
}

func disabledBlocks(source string) []block {
	var disabled []block
	for _, match := range regexp.MustCompile(`(?m)^# (import \{\n)#(.*\n)#(.*\n)# (\})$`).FindAllStringSubmatch(source, -1) {
		blocks, _ := parseBlocks(strings.Join(match[1:], "") + "\n")
		for _, b := range blocks {
			b.unsafe = "It was commented out."
			disabled = append(disabled, b)
		}
	}
	return disabled
}
