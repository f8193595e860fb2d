package adopt

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/report"
)

// An importFile is the file that adopt writes, with its last good content.
type importFile struct {
	path string
	good []byte // nil if the file did not exist
}

// openImportFile also returns the file's live imports, by address. It fails on a file that tfclash did not write.
func openImportFile(path string) (*importFile, map[string]string, error) {
	earlier, err := report.ReadImportFile(path)
	if err != nil {
		return nil, nil, err
	}
	f := &importFile{path: path}
	return f, earlier, f.keep()
}

// write replaces the file's import blocks. It words every block alike, so that a second run gives the same file.
func (f *importFile) write(live, unsafe map[string]detector.Import) error {
	imports := map[string]detector.Import{}
	maps.Copy(imports, unsafe)
	maps.Copy(imports, live)
	var rep detector.Report
	for _, address := range slices.Sorted(maps.Keys(imports)) {
		rep.Findings = append(rep.Findings, detector.Finding{Address: address, Import: new(imports[address])})
	}
	return report.WriteImportFile(f.path, &rep)
}

// keep remembers the file as it is now as the one to go back to.
func (f *importFile) keep() error {
	content, err := os.ReadFile(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.good = content
	return nil
}

func (f *importFile) restore() error {
	var err error
	if f.good != nil {
		err = os.WriteFile(f.path, f.good, 0o644)
	} else if err = os.Remove(f.path); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return fmt.Errorf("%s may hold imports that Terraform has not accepted, so delete it: %w", f.path, err)
	}
	return nil
}
