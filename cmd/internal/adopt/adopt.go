// Package adopt adds import blocks round by round, and lets Terraform's own plan judge them. It only ever plans.
package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// Options configure a run.
type Options struct {
	// Plan plans the configuration as it is on disk. It returns a *PlanError if Terraform refuses it.
	Plan func(context.Context) (*plan.Plan, error)
	// Check checks a plan against AWS.
	Check func(context.Context, *plan.Plan) (*detector.Report, error)
	// File is the import file, which must be part of the configuration.
	File string
	// Progress is told of each round.
	Progress func(line string)
}

// A Result describes the last plan, which is that of the import file as it was left.
type Result struct {
	// Report is the check of that plan, but lists the places that any round asked.
	Report                       *detector.Report
	Import, Add, Change, Destroy int
	// Written counts the file's live import blocks.
	Written int
}

type adoption struct {
	Options
	file  *importFile
	live  map[string]detector.Import // by address
	held  map[string]hold
	tries map[string]int
}

// maxTries bounds how often one address is put before Terraform, and so the number of rounds.
const maxTries = 3

// Run plans, checks and adds imports until nothing more resolves. If it fails or ctx ends, it puts back the last import
// file that planned without destroying anything that it imports.
func Run(ctx context.Context, options Options) (result *Result, err error) {
	file, earlier, err := openImportFile(options.File)
	if err != nil {
		return nil, err
	}
	a := &adoption{Options: options, file: file, live: map[string]detector.Import{}, held: map[string]hold{}, tries: map[string]int{}}
	for address, id := range earlier {
		a.live[address] = detector.Import{ID: id}
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, file.restore())
		}
	}()
	untried := slices.Sorted(maps.Keys(a.live))
	for round := 1; ; round++ {
		p, err := a.settle(ctx, untried)
		if err != nil {
			return nil, err
		}
		if err := file.keep(); err != nil {
			return nil, err
		}
		report, err := a.Check(ctx, p)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		if result != nil {
			report.Asked = union(result.Report.Asked, report.Asked)
		}
		result, untried = a.result(p, report), a.add(report)
		a.Progress(fmt.Sprintf("Round %d: %s; %d more to import.", round, result.Counts(), len(untried)))
		if len(untried) == 0 {
			a.markHeld(report)
			return result, file.write(a.live, a.withheld(report))
		}
	}
}

func union(a, b []detector.Place) []detector.Place {
	both := append(slices.Clone(a), b...)
	slices.SortFunc(both, func(x, y detector.Place) int {
		return cmp.Or(cmp.Compare(x.Account, y.Account), cmp.Compare(x.Region, y.Region))
	})
	return slices.Compact(both)
}

// settle plans until Terraform accepts all the live imports and replaces none. Those in untried have not been planned yet.
func (a *adoption) settle(ctx context.Context, untried []string) (*plan.Plan, error) {
	for {
		if err := a.file.write(a.live, nil); err != nil {
			return nil, err
		}
		p, err := a.Plan(ctx)
		var refusal *PlanError
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.As(err, &refusal):
			if err := a.holdRejected(ctx, refusal, untried); err != nil {
				return nil, err
			}
		case err != nil:
			return nil, err
		case !a.holdReplaced(p):
			// Terraform passes over a block whose address is in the state, as it is after the imports were applied.
			importing := map[string]bool{}
			for _, r := range p.Resources {
				importing[r.Address] = r.Importing
			}
			maps.DeleteFunc(a.live, func(address string, _ detector.Import) bool { return !importing[address] })
			return p, nil
		}
	}
}

// add takes up the report's safe imports, and returns their addresses.
func (a *adoption) add(report *detector.Report) []string {
	offered := map[string]detector.Import{}
	for _, f := range report.Findings {
		h, held := a.held[f.Address]
		if f.Import != nil && f.Import.Unsafe == "" && a.tries[f.Address] < maxTries && (!held || h.early && len(a.live) > h.imports) {
			offered[f.Address] = *f.Import
		}
	}
	for pruned := true; pruned; {
		pruned = false
		for address, imp := range offered {
			if i := slices.IndexFunc(imp.Needs, func(parent string) bool { return offered[parent].ID == "" }); i >= 0 {
				a.held[address], pruned = hold{id: imp.ID, reason: parentReason(imp.Needs[i]), early: true}, true
				delete(offered, address)
			}
		}
	}
	for address, imp := range offered {
		a.live[address] = imp
		a.tries[address]++
		delete(a.held, address)
	}
	return slices.Sorted(maps.Keys(offered))
}

// markHeld tells the report what Terraform said of the imports that it offers as safe.
func (a *adoption) markHeld(report *detector.Report) {
	for i, f := range report.Findings {
		if h, held := a.held[f.Address]; held && f.Import != nil && f.Import.Unsafe == "" {
			f.Import.Unsafe = h.reason
			report.Findings[i].Remedy = "Do not import it as things stand. Remove the cause and run adopt again, or change the name."
		}
	}
}

// withheld returns the imports to write commented out.
func (a *adoption) withheld(report *detector.Report) map[string]detector.Import {
	unsafe := map[string]detector.Import{}
	for address, h := range a.held {
		unsafe[address] = detector.Import{ID: h.id, Unsafe: h.reason}
	}
	for _, f := range report.Findings {
		if f.Import != nil && f.Import.Unsafe != "" {
			unsafe[f.Address] = *f.Import
		}
	}
	return unsafe
}

func (a *adoption) result(p *plan.Plan, report *detector.Report) *Result {
	result := &Result{Report: report, Written: len(a.live)}
	for _, r := range p.Resources {
		if r.Importing {
			result.Import++
		}
		if r.Action.Creates() {
			result.Add++
		}
		if r.Action == plan.Update {
			result.Change++
		}
		if r.Action.Deletes() {
			result.Destroy++
		}
	}
	return result
}

// Counts words the plan's totals as Terraform does.
func (r *Result) Counts() string {
	return fmt.Sprintf("%d to import, %d to add, %d to change, %d to destroy", r.Import, r.Add, r.Change, r.Destroy)
}
