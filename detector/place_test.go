package detector_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"
	"github.com/google/go-cmp/cmp"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/mocks"
)

func clusterIn(regions ...string) world {
	w := world{}
	for _, region := range regions {
		w["aws_ecs_cluster"] = append(w["aws_ecs_cluster"], live("shop", detector.Attrs{"name": "shop", "region": region}))
	}
	return w
}

func TestRegions(t *testing.T) {
	expect(t, clusterIn("us-west-2").check(t, detector.Options{}, fixture(t, "regions-provider-5")), "aws_ecs_cluster.home silent-takeover import=shop")
	expect(t, clusterIn("us-east-1").check(t, detector.Options{Region: "us-east-1"}, fixture(t, "regions-provider-5")))
	expect(t, clusterIn("ap-northeast-1", "eu-west-1").check(t, detector.Options{}, fixture(t, "regions-provider-6")),
		"aws_ecs_cluster.europe silent-takeover import=shop", "aws_ecs_cluster.tokyo silent-takeover import=shop@ap-northeast-1")
}

func assumable(a *mocks.Account) {
	mocks.Reply[sts.AssumeRoleInput](a, &sts.AssumeRoleOutput{
		Credentials: &types.Credentials{AccessKeyId: new("a"), SecretAccessKey: new("b"), SessionToken: new("c"), Expiration: new(time.Now().Add(time.Hour))},
	})
}

func TestAnAssumedRoleIsAnotherAccount(t *testing.T) {
	options := detector.Options{Types: world{}.types()}
	report, _ := typetest.Check(t, options, assumable, fixture(t, "assume-role"))
	expect(t, report)
	want := []detector.Place{{Account: mocks.AccountID, Region: "us-east-1"}, {Account: "222222222222", Region: "us-east-1"}}
	if diff := cmp.Diff(want, report.Asked); diff != "" {
		t.Error(diff)
	}

	report, _ = typetest.Check(t, options, typetest.Fail[sts.AssumeRoleInput]("AccessDenied"), fixture(t, "assume-role"))
	expectUnchecked(t, report, "aws_ecs_cluster.prod_jobs denied", "aws_ecs_cluster.prod_web denied")
}

func TestAProviderBlockThatCannotBeFollowed(t *testing.T) {
	pendingRole := V{"assume_role": []V{{"role_arn": typetest.Unknown{}}}}
	for name, c := range map[string]struct {
		provider V
		options  detector.Options
		reason   string // "" if the cluster must be found
		detail   string
	}{
		"no region":                         {provider: V{}},
		"region from a local":               {provider: V{"region": typetest.Unknown{}}, reason: "unknown-value", detail: "--region"},
		"region from the flag":              {provider: V{"region": typetest.Unknown{}}, options: detector.Options{Region: "us-east-1"}},
		"a host as the region":              {provider: V{"region": "us-east-1.example.com#"}, reason: "unknown-value", detail: "--region"},
		"profile from a local":              {provider: V{"profile": typetest.Unknown{}}, reason: "unknown-value", detail: "--profile"},
		"role from a local":                 {provider: pendingRole, reason: "unknown-value", detail: "--assume-role aws="},
		"role from the flag":                {provider: pendingRole, options: detector.Options{Roles: map[string]string{"aws": ""}}},
		"part of a role":                    {provider: V{"assume_role": []V{{"role_arn": "222222222222"}}}, reason: "unknown-value", detail: "--assume-role"},
		"endpoints":                         {provider: V{"endpoints": []V{{"ecs": "http://127.0.0.1:1"}}}, reason: "unknown-value", detail: "--endpoint-url"},
		"another account":                   {provider: V{"allowed_account_ids": []string{"222222222222"}}, reason: "error", detail: "allows only"},
		"one account from a variable":       {provider: V{"allowed_account_ids": "222222222222"}, reason: "error", detail: "allows only"},
		"a forbidden one from a variable":   {provider: V{"forbidden_account_ids": mocks.AccountID}, reason: "error", detail: "forbids"},
		"a variable that picks the account": {provider: V{"allowed_account_ids": "prod"}},
		"a map that holds the profile":      {provider: V{"profile": map[string]string{"prod": "a"}}, reason: "unknown-value", detail: "--profile"},
		"a flag that picks the profile":     {provider: V{"profile": true}, reason: "unknown-value", detail: "--profile"},
		"the allowed account":               {provider: V{"allowed_account_ids": []string{mocks.AccountID}}},
	} {
		t.Run(name, func(t *testing.T) {
			report := clusterIn("us-east-1").check(t, c.options, typetest.PlanWith(t, c.provider, typetest.Create("aws_ecs_cluster.a", V{"name": "shop"})))
			if c.reason == "" {
				expect(t, report, "aws_ecs_cluster.a silent-takeover import=shop")
				return
			}
			expect(t, report)
			if expectUnchecked(t, report, "aws_ecs_cluster.a "+c.reason); !t.Failed() {
				contains(t, report.Unchecked[0].Detail, c.detail)
			}
		})
	}
}

func TestTheStateShowsTheWrongAccount(t *testing.T) {
	report := world{}.check(t, detector.Options{}, typetest.Plan(t,
		typetest.Keep("aws_role.old", V{"name": "old", "arn": "arn:aws:iam::222222222222:role/old"}), typetest.Create("aws_role.new", V{"name": "new"})))
	expectUnchecked(t, report, "aws_role.new error")
}

func TestAPlansKeysAreNotUsed(t *testing.T) {
	report := world{}.check(t, detector.Options{}, typetest.PlanWith(t, V{"access_key": "own"}, typetest.Create("aws_role.new", V{"name": "new"})))
	if len(report.Notes) != 1 {
		t.Fatalf("got the notes %q", report.Notes)
	}
	contains(t, report.Notes[0], "not used")
}

func TestLookupsGoOnWithoutTheAccountID(t *testing.T) {
	report, _ := typetest.Check(t, detector.Options{Types: shop().types()}, typetest.Fail[sts.GetCallerIdentityInput]("AccessDenied"), fixture(t, "second-machine"))
	if len(report.Findings) != 5 || len(report.Unchecked) != 0 {
		t.Errorf("got %+v", report)
	}
}

func TestPlansThatShowDifferentAccountsDoNotCollide(t *testing.T) {
	app := typetest.Create("aws_role.a", V{"name": "app"})
	allowing := func(id string) *plan.Plan { return typetest.PlanWith(t, V{"allowed_account_ids": []string{id}}, app) }
	recording := func(id string) *plan.Plan {
		return typetest.Plan(t, app, typetest.Keep("aws_role.old", V{"name": "old", "arn": "arn:aws:iam::" + id + ":role/old"}))
	}
	expect(t, offline(t, allowing("111111111111"), allowing("222222222222"), recording("333333333333")))
	expect(t, world{}.check(t, detector.Options{}, recording("111111111111"), recording("222222222222")))
	expect(t, offline(t, allowing("111111111111"), recording("111111111111"), allowing("222222222222")), "aws_role.a duplicate-identity")
	expect(t, offline(t, recording("111111111111"), typetest.Plan(t, app)), "aws_role.a duplicate-identity")
}

// A plan does not say which provider block a resource had once its own block is gone.
func TestARenameAmongProvidersOfSeveralAccounts(t *testing.T) {
	const ours = "arn:aws:iam::" + mocks.AccountID + ":role/app"
	for arn, want := range map[string]string{
		ours:                                 "aws_role.new renamed-without-move",
		"":                                   "aws_role.new name-taken",
		"arn:aws:iam::222222222222:role/app": "aws_role.new name-taken import=" + ours,
	} {
		p := typetest.Plan(t, typetest.Delete("aws_role.old", V{"name": "app", "arn": arn}), typetest.Create("aws_role.new", V{"name": "app"}))
		p.Resources[0].Provider = &plan.Provider{Name: "aws.*", Arguments: plan.ValueOf(V{"assume_role": plan.Unknown()})}
		expect(t, world{"aws_role": {live(ours, detector.Attrs{"name": "app"})}}.check(t, detector.Options{}, p), want)
	}
}
