// Package input loads what a user names on a command line: plans, folders of them, and standard input.
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfclash/tfclash/detector/plan"
)

// Options configure Load.
type Options struct {
	// Stdin is what the path "-" stands for.
	Stdin io.Reader
	// ProviderVersion is the AWS provider's version. If it is "", lock files are read.
	ProviderVersion string
}

// Load reads the inputs at the paths.
func Load(_ context.Context, options Options, paths ...string) ([]*plan.Plan, error) {
	var plans []*plan.Plan
	for _, root := range paths {
		if root == "-" {
			p, err := plan.Read(options.Stdin)
			if err != nil {
				return nil, fmt.Errorf("stdin: %w", err)
			}
			p.Name = "stdin"
			plans = append(plans, p)
			continue
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path != root && filepath.Ext(path) != ".json" {
				return err
			}
			p, err := readFile(path, plan.Read)
			if path != root && errors.Is(err, plan.ErrNotPlan) {
				return nil
			}
			plans = append(plans, p)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, p := range plans {
		if p.ProviderVersion = options.ProviderVersion; p.ProviderVersion == "" {
			var err error
			if p.ProviderVersion, err = lockedVersion(filepath.Dir(p.Name), "."); err != nil {
				return nil, err
			}
		}
	}
	return plans, nil
}

// States reads other states, for detector.Options.States.
func States(paths ...string) ([]*plan.Plan, error) {
	var states []*plan.Plan
	for _, path := range paths {
		state, err := readFile(path, plan.ReadState)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	return states, nil
}

func readFile(path string, read func(io.Reader) (*plan.Plan, error)) (*plan.Plan, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	p, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	p.Name = path
	return p, nil
}
