package plan

import (
	"fmt"
	"testing"
)

func TestSourceThroughModules(t *testing.T) {
	resources := read(t, fixture(t, "modules"))
	for _, c := range []struct {
		address, path, want string
		inferred            bool
	}{
		{"module.search.aws_ecs_service.this", "task_definition", "module.task_3000.aws_ecs_task_definition.this", false},
		{"module.reviews.aws_ecs_service.this", "load_balancer.0.target_group_arn", "module.route_instance.aws_lb_target_group.this", false},
		{`aws_ecs_service.worker["mail"]`, "task_definition", `aws_ecs_task_definition.worker["mail"]`, true},
		{"module.chosen.aws_ecs_service.this", "task_definition", "", false},
		{"aws_lb_listener_rule.by_local", "action.0.target_group_arn", "", false},
		{"aws_lb_listener_rule.by_dynamic", "action.0.target_group_arn", "", false},
	} {
		v, got := resources[c.address].After.Get(c.path), ""
		source, ok := v.Source()
		if ok {
			got = source.Resource.Address
		}
		if got != c.want || source.Inferred != c.inferred || v.Omitted() {
			t.Errorf("%s %s: got %q, inferred %t, omitted %t", c.address, c.path, got, source.Inferred, v.Omitted())
		}
	}
	if !resources["aws_lb.shop"].After.Get("security_groups").Omitted() {
		t.Error("a computed argument is not seen as omitted")
	}
}

// modulePlan returns a plan, as Terraform 0.13 words it, in which a module's listener takes its parent from an input.
func modulePlan(input, providers string) string {
	create := func(address string) string {
		return fmt.Sprintf(`{"address":%q,"mode":"managed","type":"aws_lb","provider_name":"aws",
			"change":{"actions":["create"],"after":{},"after_unknown":{"arn":true,"parent":true}}}`, address)
	}
	return `{"format_version":"0.1","variables":{"region":{"value":"eu-west-1"}},"resource_changes":[` +
		create("aws_lb.one") + "," + create("aws_lb.two[0]") + "," + create("aws_lb.two[1]") + "," + create("module.m[1].aws_lb.child") + `,
		{"address":"data.aws_lb.late","mode":"data","change":{"actions":["read"]}}],
		"configuration":{"provider_config":{` + providers + `},"root_module":{"module_calls":{"m":{"expressions":{"parent":` + input + `},
		"module":{"resources":[{"mode":"managed","type":"aws_lb","name":"child","provider_config_key":"m:aws",
		"expressions":{"parent":{"references":["var.parent"]}}}]}}}}}}`
}

func TestSourceOfAModuleInput(t *testing.T) {
	for references, want := range map[string]string{
		`"aws_lb.one"`: "aws_lb.one",
		`"aws_lb.two[0].arn","aws_lb.two[0]","aws_lb.two"`: "aws_lb.two[0]",
		`"aws_lb.two","count.index"`:                       "aws_lb.two[1]",
		`"var.create","aws_lb.one.arn","aws_lb.one"`:       "aws_lb.one",
		`"aws_lb.two"`:                           "unclear",
		`"aws_lb.one.arn","local.other"`:         "unclear",
		`"aws_lb.one.arn","data.aws_lb.late"`:    "unclear",
		`"aws_lb.two","var.order","count.index"`: "unclear",
		`"var.null_by_default"`:                  "omitted",
	} {
		v := read(t, []byte(modulePlan(`{"references":[`+references+`]}`, "")))["module.m[1].aws_lb.child"].After.Get("parent")
		got := "unclear"
		if source, ok := v.Source(); ok {
			got = source.Resource.Address
		} else if v.Omitted() {
			got = "omitted"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", references, got, want)
		}
	}
}

func TestAnOldPlansModuleInheritsItsProviderOnlyIfThereIsNoChoice(t *testing.T) {
	const home = `"aws":{"name":"aws","expressions":{"region":{"references":["var.region"]},"profile":{"constant_value":"p"}}}`
	const west = `,"aws.west":{"name":"aws","alias":"west","expressions":{"region":{"constant_value":"us-west-2"},"profile":{"constant_value":"p"}}}`
	for providers, want := range map[string]string{
		home:        `{"profile":"p","region":"eu-west-1"}`,
		home + west: `{"profile":"p","region":"(known after apply)"}`,
	} {
		if got := read(t, []byte(modulePlan("{}", providers)))["module.m[1].aws_lb.child"].Provider.Arguments.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
