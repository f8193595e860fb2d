// Package refer holds what rules ask about the links between resources.
package refer

import (
	"context"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// Require reports an error unless the object that v refers to may exist. It may be of any of the types, all of which the
// rule must list in Reads.
func Require(ctx context.Context, p *detector.Pass, v plan.Value, noun string, typeNames ...string) {
	if !v.Set() {
		return
	}
	for _, name := range typeNames {
		if p.Planned(v, name) != nil {
			return
		}
	}
	for _, name := range typeNames {
		switch target := p.Target(ctx, v, name); {
		case target.OtherRegion != "":
			p.Errorf("The %s %s is in %s, and must be in %s.", noun, v, target.OtherRegion, p.Region())
			return
		case !target.Missing:
			return
		}
	}
	p.Errorf("The %s %s is neither in AWS nor in the plan.", noun, v)
}

// An ID stands for an object, be its identifier known or pending. The zero ID means that the plan does not show which
// object it is. Equal IDs are the same object.
type ID struct {
	text    string
	pending *plan.Resource
}

// IDOf returns the ID of the object of one of the types that v refers to.
func IDOf(v plan.Value, typeNames ...string) ID {
	if source, ok := v.Source(typeNames...); ok && source.Resource.Action.Creates() {
		return ID{pending: source.Resource}
	}
	return ID{text: v.Text()}
}

// Known reports whether the ID stands for an object.
func (id ID) Known() bool { return id != ID{} }

// Holds reports whether a resource that uses the object of a Blocked rule will still use it when it is deleted. same says
// that the user's planned values name the object too.
func Holds(p *detector.Pass, user *plan.Resource, same bool) detector.Certainty {
	switch {
	case user.Action.Deletes():
		return detector.No
	case same, user.Action != plan.Update, p.Resource.Action == plan.DeleteThenCreate:
		return detector.Yes
	case p.Resource.Action == plan.CreateThenDelete, p.Resource.Deposed:
		return detector.No
	}
	// The update comes first only if the state records create_before_destroy, which a plain delete does not show.
	return detector.Maybe
}

// Users returns the resources of a type whose state has the given text at a path.
func Users(p *detector.Pass, typeName, path, text string) []*plan.Resource {
	index := detector.Index(p, func() *userIndex { return &userIndex{} })
	return index.of(p, typeName, path)[text]
}

// InUse reports the first resource of a type that holds the object to delete through the attribute at path.
// It returns whether it reported an error.
func InUse(p *detector.Pass, id plan.Value, typeName, path string) bool {
	var doubtful *plan.Resource
	for _, user := range Users(p, typeName, path, id.Text()) {
		same := user.After.Get(path).Is(id.Text())
		switch holds := Holds(p, user, same); {
		case holds == detector.Yes && (same || user.Action != plan.Update):
			p.Errorf("%s uses it, and the plan does not change that.", user.Address)
			return true
		case holds == detector.Yes:
			p.Errorf("It is deleted before its replacement exists, while %s, which is only updated later, uses it.", user.Address)
			return true
		case holds == detector.Maybe:
			doubtful = user
		}
	}
	if doubtful != nil {
		p.Warnf("%s uses it, and is updated only after the delete unless the state records create_before_destroy.", doubtful.Address)
	}
	return false
}
