package detector_test

import (
	"context"
	"strings"
	"testing"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/mocks"
)

func network(id string, tags ...string) *detector.Object {
	return tagged(live(id, detector.Attrs{}), tags...)
}

func TestAnImportIsUnsafeIfItWouldReplace(t *testing.T) {
	w := world{
		"aws_lb_target_group": {live("group", detector.Attrs{"name": "web", "port": 80, "vpc_id": "vpc-1", "target_type": "instance"})},
		"aws_network":         {network("vpc-1", "Name", "shop"), network("vpc-2", "Name", "other")},
	}
	group := V{"name": "web", "port": 80, "vpc_id": "vpc-1", "target_type": nil}
	inNetwork := group.With(V{"vpc_id": Ref("aws_network.n.id")})
	for name, c := range map[string]struct {
		values   V
		network  string
		probable bool
		unsafe   string
	}{
		"the same":                    {values: group},
		"another port":                {values: group.With(V{"port": 81}), unsafe: "difference in port"},
		"a VPC from a local":          {values: group.With(V{"vpc_id": typetest.Unknown{}}), unsafe: "cannot be compared"},
		"a new VPC":                   {values: inNetwork, network: "new", unsafe: "difference in vpc_id"},
		"another VPC":                 {values: inNetwork, network: "other", probable: true, unsafe: "difference in vpc_id"},
		"a VPC that stays a create":   {values: inNetwork, network: "shop", unsafe: "aws_network.n stays a create"},
		"a VPC that is imported, too": {values: inNetwork, network: "shop", probable: true},
	} {
		t.Run(name, func(t *testing.T) {
			report := w.check(t, detector.Options{IncludeProbable: c.probable}, typetest.Plan(t,
				typetest.Create("aws_lb_target_group.g", c.values), typetest.Create("aws_network.n", V{"tags": V{"Name": c.network}})))
			got := report.Findings[0].Import.Unsafe
			if contains(t, got, c.unsafe); c.unsafe == "" && got != "" {
				t.Errorf("it is unsafe: %s", got)
			}
		})
	}
}

func TestOwnedObjectsGetNoImport(t *testing.T) {
	const arn = "arn:aws:ecs:us-east-1:123456789012:cluster/shop"
	state := func(arn string) []*plan.Plan {
		values := plan.ValueOf(map[string]string{"name": "shop", "arn": arn})
		return []*plan.Plan{{Name: "other.tfstate", Resources: []*plan.Resource{{Address: "aws_ecs_cluster.theirs", Type: "aws_ecs_cluster", Before: values, After: values}}}}
	}
	for owner, c := range map[string]struct {
		tags   []string
		states []*plan.Plan
	}{
		"the CloudFormation stack legacy":                     {tags: []string{"aws:cloudformation:stack-name", "legacy"}},
		"the AWS Load Balancer Controller of the cluster eks": {tags: []string{"elbv2.k8s.aws/cluster", "eks"}},
		"aws_ecs_cluster.theirs in other.tfstate":             {states: state(arn)},
		"": {states: state("arn:aws:ecs:eu-west-1:123456789012:cluster/shop")},
	} {
		w := world{"aws_ecs_cluster": {tagged(live(arn, detector.Attrs{"name": "shop"}), c.tags...)}}
		f := w.check(t, detector.Options{States: c.states}, typetest.Plan(t, typetest.Create("aws_ecs_cluster.a", V{"name": "shop"}))).Findings[0]
		if f.Owner != owner || (f.Import == nil) != (owner != "") {
			t.Errorf("got the owner %q and the import %+v, want the owner %q", f.Owner, f.Import, owner)
		}
	}
}

func TestTwins(t *testing.T) {
	const generated = "web-20260102030405060700000001"
	w := world{
		"aws_network": {network("vpc-prod", "Name", "shop", "Env", "prod"), network("vpc-test", "Name", "shop", "Env", "test")},
		"aws_group": {
			live("sg-db", detector.Attrs{"vpc_id": "vpc-prod", "name": "db"}),
			live("sg-web", detector.Attrs{"vpc_id": "vpc-prod", "name": generated}),
			live("sg-longer-prefix", detector.Attrs{"vpc_id": "vpc-prod", "name": "web-a" + generated[3:]}),
		},
	}
	env := func(address, name string) typetest.Resource {
		return typetest.Create(address, V{"tags": V{"Name": "shop"}, "tags_all": V{"Env": name}})
	}
	family := []typetest.Resource{
		env("aws_network.n", "prod"),
		typetest.Create("aws_group.db", V{"vpc_id": Ref("aws_network.n.id"), "name": "db"}),
		typetest.Create("aws_group.web", V{"vpc_id": Ref("aws_network.n.id"), "name": typetest.Computed{}, "name_prefix": "web-"}),
	}
	probable := detector.Options{IncludeProbable: true}

	report := w.check(t, detector.Options{}, typetest.Plan(t, family...))
	expect(t, report, "aws_group.db probable-twin warning", "aws_group.web probable-twin warning", "aws_network.n probable-twin warning")
	contains(t, report.Summary.Cause, "state is probably lost")
	expect(t, w.check(t, probable, typetest.Plan(t, family...)),
		"aws_group.db probable-twin warning import=sg-db", "aws_group.web probable-twin warning import=sg-web", "aws_network.n probable-twin warning import=vpc-prod")

	t.Run("a look-alike is no twin", func(t *testing.T) { expect(t, w.check(t, probable, typetest.Plan(t, env("aws_network.n", "stage")))) })
	t.Run("of several, none is picked", func(t *testing.T) {
		report := w.check(t, probable, typetest.Plan(t, typetest.Create("aws_network.n", V{"tags": V{"Name": "shop"}})))
		expect(t, report, "aws_network.n probable-twin warning")
		contains(t, report.Findings[0].Message, "vpc-prod, vpc-test")
	})
	t.Run("one object is not the twin of two", func(t *testing.T) {
		expect(t, w.check(t, probable, typetest.Plan(t, env("aws_network.a", "prod"), env("aws_network.b", "prod"))),
			"aws_network.a probable-twin warning", "aws_network.b probable-twin warning")
	})
	t.Run("a setting that cannot change decides between equals", func(t *testing.T) {
		group := func(id, vpc string) *detector.Object {
			return live(id, detector.Attrs{"name": generated, "vpc_id": vpc})
		}
		p := typetest.Plan(t, typetest.Create("aws_pool.p", V{"name": typetest.Computed{}, "name_prefix": "web-", "vpc_id": "vpc-test"}))
		expect(t, world{"aws_pool": {group("prod", "vpc-prod"), group("test", "vpc-test")}}.check(t, probable, p), "aws_pool.p probable-twin warning import=test")
	})
	t.Run("an object of this state is no twin", func(t *testing.T) {
		expect(t, w.check(t, probable, typetest.Plan(t, env("aws_network.n", "prod"), typetest.Keep("aws_network.old", V{"id": "vpc-prod"}))))
	})
}

func TestImportingAndReplacingIsAnError(t *testing.T) {
	p := typetest.Plan(t, typetest.Create("aws_network.n", V{}), typetest.Resource{
		Address: "aws_lb_target_group.g", Actions: "delete,create", Importing: true,
		Before: V{"name": "web", "vpc_id": "vpc-1"}, After: V{"name": "web", "vpc_id": Ref("aws_network.n.id")},
	})
	p.Resources[1].ReplacedBy = []string{"vpc_id"}
	report := offline(t, p)
	expect(t, report, "aws_lb_target_group.g import-replaced")
	contains(t, report.Findings[0].Message, "forced by vpc_id")
	contains(t, report.Findings[0].Remedy, "Import aws_network.n first")
}

func TestAnObjectKeptUnderAnUnresolvedProviderGetsNoImport(t *testing.T) {
	const arn = "arn:aws:iam::" + mocks.AccountID + ":role/app"
	p := typetest.Plan(t, typetest.Keep("aws_role.kept", V{"name": "app", "arn": arn}), typetest.Create("aws_role.new", V{"name": "app"}))
	p.Resources[0].Provider = &plan.Provider{Name: "aws.admin", Arguments: plan.ValueOf(V{"profile": plan.Unknown()})}
	expect(t, world{"aws_role": {live(arn, detector.Attrs{"name": "app"})}}.check(t, detector.Options{}, p), "aws_role.new name-taken")
}

func TestAForgottenObjectKeepsItsName(t *testing.T) {
	replace := typetest.Resource{Address: "aws_role.a", Before: V{"name": "app", "id": "app"}, After: V{"name": "app"}, Actions: "create,forget"}
	w := world{"aws_role": {live("app", detector.Attrs{"name": "app"})}}
	expect(t, w.check(t, detector.Options{}, typetest.Plan(t, replace)), "aws_role.a name-taken")
}

func TestATwinWithDeniedTagsIsReportedAndNotImported(t *testing.T) {
	types := world{"aws_pool": {live("pool", detector.Attrs{"name": "web-20260102030405060700000001"})}}.types()
	for i := range types {
		types[i].Details = func(context.Context, *awsclient.Scope, detector.Key, *detector.Object) error {
			return mocks.Error("AccessDenied")
		}
	}
	report, _ := typetest.Check(t, detector.Options{Types: types, IncludeProbable: true}, func(*mocks.Account) {},
		typetest.Plan(t, typetest.Create("aws_pool.p", V{"name": typetest.Computed{}, "name_prefix": "web-", "tags": V{"Name": "web"}})))
	expect(t, report, "aws_pool.p probable-twin warning import=pool unsafe")
	expectUnchecked(t, report, "aws_pool.p denied")
}

func TestANameThatAnotherStateMarksSensitiveIsNotShown(t *testing.T) {
	w := world{"aws_ecs_service": {live("tenant-x/web", detector.Attrs{"cluster": "tenant-x", "name": "web"})}}
	for form, document := range map[string]string{
		"state file": `{"version": 4, "lineage": "a", "resources": [{"mode": "managed", "type": "aws_ecs_cluster", "name": "c", "instances": [
			{"attributes": {"name": "tenant-x"}, "sensitive_attributes": [
				[{"type": "get_attr", "value": "tags"}, {"type": "index", "value": {"value": "a", "type": "string"}}],
				[{"type": "get_attr", "value": "name"}]]}]}]}`,
		"shown": `{"format_version": "1.0", "values": {"root_module": {"resources": [{"address": "aws_ecs_cluster.c", "mode": "managed",
			"type": "aws_ecs_cluster", "values": {"name": "tenant-x"}, "sensitive_values": {"name": true}}]}}}`,
	} {
		state, err := plan.ReadState(strings.NewReader(document))
		if err != nil {
			t.Fatal(err)
		}
		report := w.check(t, detector.Options{States: []*plan.Plan{state}},
			typetest.Plan(t, typetest.Create("aws_ecs_service.web", V{"cluster": "tenant-x", "name": "web"})))
		if expect(t, report, "aws_ecs_service.web name-taken"); !t.Failed() && strings.Contains(report.Findings[0].Message, "tenant-x") {
			t.Errorf("%s: got %s", form, report.Findings[0].Message)
		}
	}
}
