package detector_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/mocks"
)

// probe returns a type whose rule runs check, and a type for it to refer to.
func probe(check func(context.Context, *detector.Pass)) []detector.Type {
	reads := awsclient.Service{ID: "World", Prefix: "world"}.Reads
	return []detector.Type{
		{Name: "aws_user", Rules: []detector.Rule{{
			ID: "probe", Reads: []string{"aws_used"}, Actions: reads("GetOwn"),
			Check: func(ctx context.Context, p *detector.Pass) error { check(ctx, p); return nil },
		}}},
		{Name: "aws_used", Key: []detector.Field{{Name: "name"}}, IDs: []string{"arn", "name"}, Actions: reads("GetUsed"),
			Read: func(_ context.Context, _ *awsclient.Scope, reference string) (*detector.Object, error) {
				return map[string]*detector.Object{"live": {Attrs: detector.Attrs{"size": 2}}}[reference], map[string]error{"denied": mocks.Error("AccessDenied")}[reference]
			}},
	}
}

func TestTarget(t *testing.T) {
	types := probe(func(ctx context.Context, p *detector.Pass) {
		target := p.Target(ctx, p.Values.Get("used"), "aws_used")
		p.Errorf("size %s, missing %t, region %q", target.Values.Get("size"), target.Missing, target.OtherRegion)
	})
	const unknown = `size (known after apply), missing false, region ""`
	for reference, want := range map[any]string{
		Ref("aws_used.a.arn"): `size 1, missing false, region ""`,
		"planned":             `size 1, missing false, region ""`,
		"live":                `size 2, missing false, region ""`,
		"nowhere":             `size (known after apply), missing true, region ""`,
		"denied":              unknown,
		typetest.Unknown{}:    unknown,

		"arn:aws:x:us-east-1:123456789012:used/planned": unknown,
		"arn:aws:x:us-east-1:222222222222:used/theirs":  unknown,
		"arn:aws:x:eu-west-1:123456789012:used/far":     `size (known after apply), missing false, region "eu-west-1"`,
	} {
		report, _ := typetest.Check(t, detector.Options{Types: types}, func(*mocks.Account) {}, typetest.Plan(t,
			typetest.Create("aws_used.a", V{"name": "planned", "size": 1}), typetest.Create("aws_user.u", V{"used": reference})))
		if got := report.Findings[0].Message; got != want || report.Incomplete(false) != (reference == "denied") {
			t.Errorf("%v: got %s, unchecked %+v; want %s", reference, got, report.Unchecked, want)
		}
	}
}

func TestAnIncompatibleLiveObjectIsAReference(t *testing.T) {
	types := probe(func(ctx context.Context, p *detector.Pass) {
		p.Errorf("%s is too small", p.Target(ctx, p.Values.Get("used"), "aws_used"))
	})
	for reference, want := range map[string]detector.Kind{"planned": detector.Invalid, "live": detector.Reference} {
		report, _ := typetest.Check(t, detector.Options{Types: types}, func(*mocks.Account) {}, typetest.Plan(t,
			typetest.Create("aws_used.a", V{"name": "planned"}), typetest.Create("aws_user.u", V{"used": reference})))
		if got := report.Findings[0].Kind; got != want {
			t.Errorf("%s: got %s, want %s", reference, got, want)
		}
	}
}

func TestARulesMessageHoldsNoSecret(t *testing.T) {
	types := probe(func(_ context.Context, p *detector.Pass) {
		p.Errorf("%s and %s", p.Values.Get("token"), p.Values.Get("token").Text())
	})
	report, _ := typetest.Check(t, detector.Options{Types: types}, nil, typetest.Plan(t, typetest.Create("aws_user.u", V{"token": typetest.Sensitive{Value: "hunter2"}})))
	if got := report.Findings[0].Message; got != "(sensitive) and (sensitive)" {
		t.Errorf("got %q", got)
	}
}

func TestProviderIs(t *testing.T) {
	for _, c := range []struct {
		exact, constraint string
		want              detector.Certainty
	}{
		{"4.46.0", "", detector.Yes}, {"4.47.0", "~> 4.0", detector.No}, {"", "4.45.0", detector.Yes},
		{"", "~> 4.0", detector.Maybe}, {"", ">= 4.0, >= 5.0", detector.No}, {"", "", detector.Maybe},
	} {
		got := detector.Certainty(-1)
		p := typetest.Plan(t, typetest.Create("aws_user.u", V{}))
		p.ProviderVersion, p.ProviderConstraint = c.exact, c.constraint
		typetest.Check(t, detector.Options{Types: probe(func(_ context.Context, p *detector.Pass) { got = p.ProviderIs(">= 4.45, < 4.47") })}, nil, p)
		if got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestPermissionsCoverWhatRulesRead(t *testing.T) {
	types := probe(nil)
	got, err := detector.Permissions(types, typetest.Plan(t, typetest.Create("aws_user.u", V{})))
	if err != nil || !slices.Equal(got, []string{"world:GetOwn", "world:GetUsed"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, _ := detector.Permissions(types, typetest.Plan(t, typetest.Keep("aws_user.u", V{}))); len(got) != 0 {
		t.Errorf("a plan with no changes needs %v", got)
	}
}

func TestWhyARuleCouldNotCheckHoldsNoSecret(t *testing.T) {
	p := typetest.Plan(t, typetest.Create("aws_user.u", V{"token": typetest.Sensitive{Value: "hunter2"}}))
	for _, check := range []func(context.Context, *detector.Pass) error{
		func(_ context.Context, p *detector.Pass) error {
			return errors.New("bad " + p.Values.Get("token").Text())
		},
		func(_ context.Context, p *detector.Pass) error {
			p.Skip("bad %s", p.Values.Get("token").Text())
			return nil
		},
	} {
		types := []detector.Type{{Name: "aws_user", Rules: []detector.Rule{{ID: "probe", Check: check}}}}
		if report, _ := typetest.Check(t, detector.Options{Types: types}, nil, p); report.Unchecked[0].Detail != "bad (sensitive)" {
			t.Errorf("got %q", report.Unchecked[0].Detail)
		}
	}
}
