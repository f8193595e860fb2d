package iam

import (
	"context"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// A getter returns the object of a name with its tags, or nil.
type getter func(ctx context.Context, s *awsclient.Scope, name string) (*detector.Object, error)

func (get getter) find(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
	return get(ctx, s, k.Get("name"))
}

// complete asks again for an object that came from a listing, since IAM's listings leave out tags and some settings.
func (get getter) complete(ctx context.Context, s *awsclient.Scope, _ detector.Key, found *detector.Object) error {
	if found.Tags != nil {
		return nil
	}
	whole, err := get(ctx, s, found.ImportID)
	if whole != nil {
		found.Attrs, found.Tags = whole.Attrs, whole.Tags
	}
	return err
}
