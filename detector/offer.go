package detector

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/detector/internal/shell"
)

// An offer is what can be done about a live object.
type offer struct {
	owner       string
	differences []Difference
	imp         *Import // nil if there is none
	remedy      string
}

func (o *offer) safe() bool { return o.imp != nil && o.imp.Unsafe == "" }

// offer decides whether the node's live object may be imported.
func (r *run) offer(n *node) *offer {
	if n.offer != nil {
		return n.offer
	}
	o := &offer{}
	if n.offer = o; n.object == nil {
		return o
	}
	var compared comparison
	if n.object.NoImport == "" && n.res.Before.Null() {
		compared = r.compare(n)
	}
	o.owner, o.differences = r.owners.of(n), compared.differences
	id := n.object.ImportID + n.regionSuffix()
	switch {
	case !n.res.Before.Null():
		o.remedy = "Choose a value that is free. An import block would do nothing, as this address is in the state already."
	case o.owner != "":
		o.remedy = fmt.Sprintf("Do not import it: it belongs to %s. Change the name here, or read the object with a data source.", o.owner)
	case n.object.NoImport != "":
		o.remedy = n.object.NoImport
	case n.duplicate:
		o.remedy = "Settle which address is to have it, then check again for its import."
	case len(n.rivals) > 0:
		o.remedy = fmt.Sprintf("It matches %s as well, so it was not picked. Write the import block by hand for the one that it is.", n.label(n.rivals[0]))
	case n.object.ImportID == "":
		o.remedy = "It cannot be imported. Change the name here, or remove the live one."
	case n.probable && !r.IncludeProbable:
		o.remedy = builtinRemedy(ruleTwin)
	case r.secrets.scrub(id) != id:
		o.remedy = fmt.Sprintf("Its import ID holds a sensitive value, so it is not shown. To import it, write the block by hand: "+
			"import { to = %s, id = ... }, with the ID in the form %s, and review the plan.", n.res.Address, id)
	default:
		needs := n.needs(compared)
		o.imp = &Import{ID: id, Command: importCommand(n.res.Address, id), Unsafe: r.harm(n, compared, needs)}
		for _, parent := range needs {
			o.imp.Needs = append(o.imp.Needs, parent.res.Address)
		}
		o.remedy = "Import it if it belongs here. Otherwise change the name or, if another state owns it, use that state's backend."
		if o.imp.Unsafe != "" {
			o.remedy = "Do not import it as things stand. Remove the cause and check again, change the name, or, if another state owns it, use that state's backend."
		}
	}
	return o
}

func importCommand(address, id string) string {
	return shell.Join(runtime.GOOS, "terraform", "import", address, id)
}

// regionSuffix returns what provider 6 needs after an import ID when the resource is not in its provider's region.
func (n *node) regionSuffix() string {
	region := n.res.After.Key("region")
	if !region.Set() || !region.Stated() || n.place.block == nil || region.Text() == n.place.block.region() {
		return ""
	}
	return "@" + region.Text()
}

// needs returns the creates of the same plan that must become imports too, or the object would be replaced or misplaced.
func (n *node) needs(compared comparison) []*node {
	needs := compared.needs
	for _, p := range n.after.key.parts {
		if p.source != nil && p.source.res.Action.Creates() && p.source.input == n.input {
			needs = append(needs, p.source)
		}
	}
	slices.SortFunc(needs, func(a, b *node) int { return strings.Compare(a.res.Address, b.res.Address) })
	return slices.Compact(needs)
}

// harm says why importing the object would lead Terraform to replace it, or returns "".
func (r *run) harm(n *node, compared comparison, needs []*node) string {
	var reasons, forcing []string
	for _, d := range compared.differences {
		if d.ForcesReplacement {
			forcing = append(forcing, d.Attribute)
		}
	}
	if len(forcing) > 0 {
		reasons = append(reasons, fmt.Sprintf("Terraform would replace it after the import, because of the difference in %s.", strings.Join(forcing, ", ")))
	}
	if len(compared.undecided) > 0 {
		reasons = append(reasons, fmt.Sprintf("A difference in %s would make Terraform replace it, and that cannot be compared yet.", strings.Join(compared.undecided, ", ")))
	}
	for i, p := range n.after.key.parts {
		if f := n.typ.Key[i]; p.source == nil && len(p.texts) == 0 && f.Parents != nil && n.after.unknown.reason != "" && !slices.Contains(compared.undecided, f.Name) {
			reasons = append(reasons, fmt.Sprintf("The plan does not show that %s will be the live object's.", f.Name))
		}
	}
	for _, parent := range needs {
		if !r.offer(parent).safe() {
			reasons = append(reasons, fmt.Sprintf("Its parent %s stays a create; import that first.", parent.res.Address))
		}
	}
	if n.object.Unsafe != "" {
		reasons = append(reasons, n.object.Unsafe)
	}
	return strings.Join(reasons, " ")
}

// importReplaced reports a plan that imports an object only to destroy it.
func (r *run) importReplaced(n *node) []Finding {
	if !n.res.Importing || !n.res.Action.Deletes() || n.res.Provider == nil {
		return nil
	}
	message := "The plan imports this object and then replaces it, which destroys the live one."
	var parents []string
	var differences []Difference
	for _, path := range n.res.ReplacedBy {
		planned := n.res.After.Get(path)
		if sources, _ := planned.Sources(); !planned.WhollyKnown() {
			for _, source := range sources {
				parents = append(parents, source.Resource.Address)
			}
		}
		if n.typ != nil && slices.ContainsFunc(n.typ.Compare, func(a Attribute) bool { return a.Name == path }) {
			differences = append(differences, difference(path, planned, n.res.Before.Get(path), true))
		}
	}
	if len(n.res.ReplacedBy) > 0 {
		message += fmt.Sprintf(" The replacement is forced by %s.", strings.Join(n.res.ReplacedBy, ", "))
	}
	f := n.finding(ruleImportReplaced, Takeover, Error, message)
	f.Differences, f.Remedy = differences, builtinRemedy(ruleImportReplaced)
	if slices.Sort(parents); len(parents) > 0 {
		f.Remedy = fmt.Sprintf("Import %s first, or remove this import block.", strings.Join(slices.Compact(parents), " and "))
	}
	return []Finding{f}
}
