package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/detector"
)

const (
	marker      = "# Written by tfclash, import file format "
	fileVersion = "1"
	fileHeader  = marker + fileVersion + "\n" +
		"# The next run rewrites this file. Review the plan before you apply, and delete the file afterwards.\n"

	ruleImportReplaced = "import-replaced"
)

// WriteImportFile writes the report's import and moved blocks to a file, atomically.
//
// From the file's earlier content it keeps the moved blocks, and the import blocks that the plan now imports or that
// could not be looked up again. One that the plan imports only to replace is commented out.
// It refuses a file that it did not write, and blocks that belong to several inputs. With nothing to write, it makes no file.
func WriteImportFile(path string, rep *detector.Report) error {
	if strings.HasSuffix(path, ".json") {
		return fmt.Errorf("%s: import blocks are written in HCL, not JSON; choose a name that ends in .tf", path)
	}
	old, err := readImportFile(path)
	if err != nil {
		return err
	}
	blocks, inputs := merge(old, rep)
	if len(inputs) > 1 {
		return fmt.Errorf("%s: the imports belong to several inputs (%s), and a file serves one configuration; "+
			"check each plan with an import file of its own, or use --format imports", path, visible(strings.Join(inputs, ", ")))
	}
	if len(blocks) == 0 && old.mode == nil {
		return nil
	}
	paragraphs, terraform := []string{fileHeader}, ""
	if len(inputs) == 1 {
		terraform = terraformVersion(rep, inputs[0])
	}
	for _, b := range blocks {
		paragraphs = append(paragraphs, b.render(terraform))
	}
	if err := replaceFile(path, strings.Join(paragraphs, "\n"), old.mode); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// merge returns the blocks that the file is to hold, sorted, and the inputs that they belong to.
func merge(old importFile, rep *detector.Report) (blocks []block, inputs []string) {
	imports := map[string]block{}
	var moves []block
	for _, findings := range offers(rep) {
		inputs = append(inputs, findings[0].Input)
		for _, f := range findings {
			if b := blockFor(f); b.from != "" {
				moves = append(moves, b)
			} else {
				imports[canonical(b.to)] = b
			}
		}
	}
	wanted, replaced := stillWanted(rep), replacements(rep)
	for _, b := range slices.Concat(old.imports, old.disabled) {
		_, offered := imports[b.to]
		owners := wanted[b.to]
		if f, doomed := replaced[b.to]; doomed {
			b.unsafe, owners = strings.TrimSpace(cmp.Or(f.Message, "The plan replaces it.")+" "+f.Remedy), []string{f.Input}
		} else if offered || len(owners) == 0 || b.unsafe != "" {
			continue
		}
		imports[b.to] = b
		if !slices.ContainsFunc(owners, func(input string) bool { return slices.Contains(inputs, input) }) {
			inputs = append(inputs, owners[0])
		}
	}
	fresh := slices.Clone(moves)
	for _, b := range old.moves {
		if !slices.ContainsFunc(fresh, b.contradicts) {
			moves = append(moves, b)
		}
	}
	blocks = slices.AppendSeq(moves, maps.Values(imports))
	slices.SortFunc(blocks, func(a, b block) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.from, b.from)) })
	return blocks, inputs
}

// contradicts reports whether Terraform would refuse the two moves together, as ambiguous or as a cycle.
func (b block) contradicts(other block) bool {
	from, to := canonical(other.from), canonical(other.to)
	return b.from == from || b.to == to || b.from == to && b.to == from
}

// stillWanted maps each address whose earlier block is to stay to the inputs that hold it.
func stillWanted(rep *detector.Report) map[string][]string {
	wanted := map[string][]string{}
	add := func(address, input string) { wanted[canonical(address)] = append(wanted[canonical(address)], input) }
	for _, input := range rep.Inputs {
		for _, address := range input.Importing {
			add(address, input.Name)
		}
	}
	for _, u := range rep.Unchecked {
		if u.AWSCreate && (u.Reason.LookupFailed() || u.Reason == detector.Offline) {
			add(u.Address, u.Input)
		}
	}
	return wanted
}

// replacements finds the imports that the plan would destroy. Ignoring the finding does not make such a block safe.
func replacements(rep *detector.Report) map[string]detector.Finding {
	findings := slices.Clone(rep.Findings)
	for _, i := range rep.Ignored {
		findings = append(findings, i.Finding)
	}
	replaced := map[string]detector.Finding{}
	for _, f := range findings {
		if f.Rule == ruleImportReplaced {
			replaced[canonical(f.Address)] = f
		}
	}
	return replaced
}

func canonical(address string) string {
	source, _ := traversal(address)
	return source
}

// replaceFile writes beside path, under a name that Terraform passes over, and renames. A nil mode is a new file's.
func replaceFile(path, content string, mode *fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".tfclash-*.tmp")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("folder %s: %w", filepath.Dir(path), pathErr.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.WriteString(content)
	if err = errors.Join(err, temp.Chmod(*cmp.Or(mode, new(fs.FileMode(0o644)))), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
