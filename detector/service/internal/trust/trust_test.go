package trust

import (
	"testing"

	"github.com/tfclash/tfclash/detector/plan"
)

func TestExcludes(t *testing.T) {
	const service = `"Principal":{"Service":"ecs-tasks.amazonaws.com"}`
	for statement, want := range map[string]bool{
		`{"Effect":"Allow","Action":"sts:AssumeRole",` + service + `}`:                                          false,
		`[{"Effect":"Allow","Action":["sts:TagSession","STS:Assume*"],` + service + `}]`:                        false,
		`{"Effect":"Allow","NotAction":"sts:TagSession",` + service + `}`:                                       false,
		`{"Effect":"Allow","Action":"*","Principal":"*"}`:                                                       false,
		`{"Effect":"Allow","Action":"*","Principal":{"AWS":"*"}}`:                                               false,
		`{"Effect":"Allow","Action":"*","Principal":{"Service":["a.amazonaws.com","ecs-tasks.amazonaws.com"]}}`: false,
		`not JSON`: false,
		`{"Effect":"Deny","Action":"sts:AssumeRole",` + service + `}`:                  true,
		`{"Effect":"Allow","Action":"sts:TagSession",` + service + `}`:                 true,
		`{"Effect":"Allow","Action":"*","Principal":{"Service":"ecs.amazonaws.com"}}`:  true,
		`{"Effect":"Allow","Action":"*","Principal":{"AWS":"arn:aws:iam::1:role/ci"}}`: true,
	} {
		role := plan.ValueOf(map[string]string{"assume_role_policy": `{"Statement":` + statement + `}`})
		if got := Excludes(role, "ecs-tasks.amazonaws.com"); got != want {
			t.Errorf("%s: got %t, want %t", statement, got, want)
		}
	}
	if Excludes(plan.Unknown(), "ecs-tasks.amazonaws.com") {
		t.Error("an unknown role excludes the service")
	}
}
