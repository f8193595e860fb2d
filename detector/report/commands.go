package report

import (
	"io"
	"runtime"
	"strings"

	"github.com/tfclash/tfclash/detector"
)

// Commands writes a script of `terraform import` lines for a POSIX shell or, on Windows, for PowerShell.
// Unsafe imports and renames are commented out. If the imports belong to several inputs, the script refuses to run as a
// whole, because it would put them all into one state.
func Commands(w io.Writer, rep *detector.Report) error {
	var paragraphs []string
	groups := offers(rep)
	if len(groups) > 0 && runtime.GOOS != "windows" {
		paragraphs = append(paragraphs, "#!/bin/sh\nset -e\n")
	}
	if len(groups) > 1 {
		paragraphs = append(paragraphs, "echo 'These imports belong to several states. Run each part in its own folder.'\nexit 2\n")
	}
	for _, findings := range groups {
		var part strings.Builder
		if len(rep.Inputs) > 1 {
			part.WriteString(comment("==> In the folder that planned " + findings[0].Input))
		}
		for _, f := range findings {
			switch {
			case f.Import == nil:
				part.WriteString(comment("If the address was only renamed:", blockFor(f).command()))
			case f.Import.Unsafe != "":
				part.WriteString(comment("Unsafe: "+f.Import.Unsafe, blockFor(f).command()))
			default:
				part.WriteString(blockFor(f).command() + "\n")
			}
		}
		paragraphs = append(paragraphs, part.String())
	}
	_, err := io.WriteString(w, strings.Join(append(paragraphs, caveats(rep)...), "\n"))
	return err
}
