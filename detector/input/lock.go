package input

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfclash/tfclash/detector/internal/text"
)

const lockFile = ".terraform.lock.hcl"

// lockedVersion returns the AWS provider's version in the first of the folders that has a lock file, or "".
func lockedVersion(dirs ...string) (string, error) {
	for _, dir := range dirs {
		path := filepath.Join(dir, lockFile)
		data, err := text.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		locked := ""
		if err == nil {
			locked, err = parseLock(path, data)
		}
		if err != nil {
			return "", fmt.Errorf("%w; mend the lock file, or pass --provider-version", err)
		}
		return locked, nil
	}
	return "", nil
}

// parseLock returns "" if the file locks no AWS provider, or locks different versions from two registries.
func parseLock(path string, data []byte) (string, error) {
	file, diagnostics := hclsyntax.ParseConfig(data, path, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return "", diagnostics
	}
	body, _ := file.Body.(*hclsyntax.Body)
	found := ""
	for _, block := range body.Blocks {
		stated := block.Body.Attributes["version"]
		if block.Type != "provider" || len(block.Labels) != 1 || !strings.HasSuffix(block.Labels[0], "/hashicorp/aws") || stated == nil {
			continue
		}
		locked := strings.Trim(string(stated.Expr.Range().SliceBytes(data)), `"`)
		if _, err := version.NewVersion(locked); err != nil {
			return "", fmt.Errorf("%s:%d: %q is not a version", path, stated.SrcRange.Start.Line, locked)
		}
		if found != "" && found != locked {
			return "", nil
		}
		found = locked
	}
	return found, nil
}
