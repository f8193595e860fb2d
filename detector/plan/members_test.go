package plan_test

import (
	"slices"
	"testing"

	"github.com/tfclash/tfclash/detector/internal/typetest"
)

func TestMembers(t *testing.T) {
	const a, b = typetest.Ref("aws_subnet.a.id"), typetest.Ref("aws_subnet.b.id")
	for name, c := range map[string]struct {
		list []any
		want []string
	}{
		"pending and known": {[]any{b, a}, []string{"aws_subnet.a", "aws_subnet.b"}},
		"a condition":       {[]any{typetest.Ref("var.public"), a, b}, nil},
		"a splat":           {[]any{typetest.Ref("aws_subnet.a")}, nil},
		"a local":           {[]any{a, typetest.Unknown{}}, nil},
	} {
		p := typetest.Plan(t, typetest.Create("aws_lb.web", typetest.V{"subnets": c.list}),
			typetest.Create("aws_subnet.a", typetest.V{}), typetest.Keep("aws_subnet.b", typetest.V{"id": "subnet-b"}))
		var got []string
		for _, r := range p.Resources {
			for _, member := range r.After.Get("subnets").Members() {
				got = append(got, member.Address)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
