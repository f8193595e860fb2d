package s3

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/service/internal/policies"
)

func bucketName() detector.Rule {
	return detector.Rule{
		ID: "s3-bucket-name-invalid", Error: "InvalidBucketName", Source: "S3 User Guide, General purpose bucket naming rules",
		Summary: "A new bucket's name has 3 to 63 lower-case letters, digits, dots and hyphens, and a letter or a digit at each end.",
		Remedy:  "Choose a name of lower-case letters, digits and hyphens.",
		Example: "resource \"aws_s3_bucket\" \"logs\" {\n  bucket = \"Shop_Logs\"\n}",
		Check: func(_ context.Context, p *detector.Pass) error {
			name, generated := p.Values.Get("bucket"), ""
			if !name.Set() {
				name, generated = p.Values.Get("bucket_prefix"), "000"
			}
			if fault := nameFault(name.Text() + generated); fault != "" && name.Set() && p.Resource.Action.Creates() {
				p.Errorf("S3 refuses the %s %q: it %s.", name.Path(), name, fault)
			}
			return nil
		},
	}
}

// nameFault says what is wrong with a new bucket's name, or returns "".
func nameFault(name string) string {
	_, notAddress := netip.ParseAddr(name)
	switch {
	case strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "":
		return "may hold only lower-case letters, digits, dots and hyphens"
	case len(name) < 3 || len(name) > 63:
		return "must have 3 to 63 characters"
	case strings.Trim(name, ".-") != name:
		return "must start and end with a letter or a digit"
	case strings.Contains(name, ".."):
		return "must not have two dots in a row"
	case notAddress == nil:
		return "must not look like an IP address"
	case strings.HasPrefix(name, "xn--"), strings.HasPrefix(name, "sthree-"),
		strings.HasSuffix(name, "-s3alias"), strings.HasSuffix(name, "--ol-s3"):
		return "starts or ends in a way that S3 reserves"
	}
	return ""
}

func policySize() detector.Rule {
	return policies.Limit{
		ID: "s3-bucket-policy-too-large", Error: "MalformedPolicy: Normalized policy document exceeds the maximum allowed size",
		Source: "S3 User Guide, Bucket policies for Amazon S3",
		Noun:   "bucket policy", Type: "aws_s3_bucket_policy", Attribute: "policy", Characters: 20480,
	}.Rule()
}

func aclsDisabled() detector.Rule {
	return detector.Rule{
		ID: "s3-acls-disabled", Error: "AccessControlListNotSupported",
		Source:  "S3 User Guide, Controlling ownership of objects and disabling ACLs for your bucket",
		Summary: "A new bucket takes an ACL only after its object ownership is changed from BucketOwnerEnforced.",
		Remedy:  "Remove the ACL, as a new bucket is private. Or make it depend on an aws_s3_bucket_ownership_controls with BucketOwnerPreferred.",
		Example: "resource \"aws_s3_bucket_acl\" \"site\" { # with no aws_s3_bucket_ownership_controls\n" +
			"  bucket = aws_s3_bucket.site.id\n  acl    = \"private\"\n}",
		Actions: reads("HeadBucket", "ListBuckets"),
		Check: func(ctx context.Context, p *detector.Pass) error {
			enforced := func(v plan.Value) bool { return v.Get("rule.0.object_ownership").Is("BucketOwnerEnforced") }
			b, err := newBucketWithDefault(ctx, p, "aws_s3_bucket_ownership_controls", enforced)
			if b != nil {
				p.Errorf("%s is new, so its ACLs are disabled, and nothing in the plan enables them.", b.Address)
			}
			return err
		},
	}
}

func publicPolicyBlocked() detector.Rule {
	return detector.Rule{
		ID: "s3-public-policy-blocked", Error: "AccessDenied", Source: "S3 User Guide, Blocking public access to your Amazon S3 storage",
		Summary: "A new bucket takes a public policy only after its block_public_policy is turned off.",
		Remedy:  "Name the principals. If it is to be public, make the policy depend on a public access block with block_public_policy = false.",
		Example: "resource \"aws_s3_bucket_policy\" \"site\" { # with no aws_s3_bucket_public_access_block\n" +
			"  bucket = aws_s3_bucket.site.id\n  policy = file(\"anyone-may-read.json\")\n}",
		Actions: reads("HeadBucket", "ListBuckets"),
		Check: func(ctx context.Context, p *detector.Pass) error {
			if !slices.ContainsFunc(policies.Statements(p.Values.Get("policy")), isPublic) {
				return nil
			}
			blocking := func(v plan.Value) bool { return v.Get("block_public_policy").True() }
			b, err := newBucketWithDefault(ctx, p, "aws_s3_bucket_public_access_block", blocking)
			if b != nil {
				p.Errorf("The policy allows anyone, but %s is new, so it blocks public policies, and nothing in the plan lifts that.", b.Address)
			}
			return err
		},
	}
}

func isPublic(statement plan.Value) bool {
	principal := statement.Key("Principal")
	anyone := principal.Is("*") || principal.Key("AWS").Is("*") || slices.Contains(principal.Key("AWS").Texts(), "*")
	return anyone && statement.Key("Effect").Is("Allow") && statement.Key("Condition").Empty()
}

// newBucketWithDefault returns the resource's bucket if the plan makes it, and no resource of the type setting can move
// it off its default.
func newBucketWithDefault(ctx context.Context, p *detector.Pass, setting string, isDefault func(plan.Value) bool) (*plan.Resource, error) {
	b := p.Planned(p.Values.Get("bucket"), bucketType)
	if b == nil || !b.Action.Creates() {
		return nil, nil
	}
	name := b.After.Get("bucket")
	for _, r := range p.Resources(setting) {
		if r.After.Null() || isDefault(r.After) {
			continue
		}
		its := r.After.Get("bucket")
		if source, traced := its.Source(bucketType); source.Resource == b || !traced && (!its.Known() || its.Equal(name)) {
			return nil, nil
		}
	}
	if b.Action != plan.Create || !name.Set() {
		return b, nil
	}
	// A bucket that turns out to exist is reported as such, and has settings of its own.
	if s, ok := p.AWS(); ok {
		if live, err := findBucket(ctx, s, name.Text()); live != nil || err != nil {
			return nil, err
		}
	}
	return b, nil
}
