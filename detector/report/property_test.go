package report

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/service/ecs"
)

// anyText mixes arbitrary characters with what HCL and shells treat specially. No argument can hold a NUL.
func anyText() *rapid.Generator[string] {
	special := rapid.SampledFrom([]string{
		`"`, `'`, `\`, "`", "$", "%", "{", "}", "${", "%{", "$${", "%%{", "~", "$(", "\n", "\r", "\t", " ", "#", "*/", "]", "-", "\u202e", "\x1b",
	})
	return rapid.Map(rapid.SliceOfN(rapid.OneOf(special, rapid.StringN(1, 3, -1)), 1, 8), func(parts []string) string {
		return strings.ReplaceAll(strings.Join(parts, ""), "\x00", "0")
	})
}

// addressWith quotes a key as Terraform does in a plan.
func addressWith(key string) string {
	var quoted strings.Builder
	for _, r := range strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "${", "$${", "%{", "%%{").Replace(key) {
		switch {
		case unicode.IsPrint(r):
			quoted.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&quoted, `\u%04x`, r)
		default:
			fmt.Fprintf(&quoted, `\U%08x`, r)
		}
	}
	return `module.m[0].aws_s3_object.o["` + quoted.String() + `"]`
}

func TestAnyAddressAndIDSurviveHCL(t *testing.T) {
	path := filepath.Join(t.TempDir(), "imports.tf")
	rapid.Check(t, func(t *rapid.T) {
		// Terraform holds every string in normal form C.
		key, id := norm.NFC.String(anyText().Draw(t, "key")), norm.NFC.String(anyText().Draw(t, "id"))
		rep := reportOf(taken(addressWith(key), id), unsafe("a.b", id, key))
		source := render(t, Imports, rep)
		file, diags := hclsyntax.ParseConfig([]byte(source), "", hcl.InitialPos)
		body, _ := file.Body.(*hclsyntax.Body)
		if diags.HasErrors() || len(body.Blocks) != 1 || len(body.Attributes) > 0 {
			t.Fatalf("want one live block (%v):\n%s", diags, source)
		}
		to, _ := hcl.AbsTraversalForExpr(body.Blocks[0].Body.Attributes["to"].Expr)
		index, _ := to[len(to)-1].(hcl.TraverseIndex)
		value, _ := body.Blocks[0].Body.Attributes["id"].Expr.Value(nil)
		if index.Key.AsString() != key || value.AsString() != id {
			t.Fatalf("read %q and %q from:\n%s", index.Key.AsString(), value.AsString(), source)
		}
		if err := WriteImportFile(path, rep); err != nil {
			t.Fatal(err)
		}
		if ids, err := ReadImportFile(path); err != nil || len(ids) != 1 || ids[addressWith(key)] != id {
			t.Fatalf("the import file holds %q (%v)", ids, err)
		}
	})
}

// runScript returns the arguments that a script gives to terraform.
func runScript(shell, script string) ([]string, error) {
	out, err := exec.Command(shell, "-c", `terraform() { printf '%s\0' "$@"; }`+"\n"+script).Output()
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"), err
}

func TestAnyAddressAndIDSurviveAShell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key, id := anyText().Draw(t, "key"), anyText().Draw(t, "id")
		script := render(t, Commands, reportOf(taken(addressWith(key), id), unsafe("a.b", id, key), renamed(addressWith(id), "a.c")))
		for _, shell := range []string{"sh", "bash"} {
			if got, err := runScript(shell, script); err != nil || !slices.Equal(got, []string{"import", addressWith(key), id}) {
				t.Fatalf("%s ran %q (%v) for:\n%s", shell, got, err, script)
			}
		}
	})
}

// checkSecret checks a plan whose sensitive name comes back from AWS in an ARN, an import ID, a setting and an error.
func checkSecret(t *testing.T, secret string) *detector.Report {
	hidden, arn := typetest.Sensitive{Value: secret}, "arn:aws:ecs:us-east-1:123456789012:cluster/"+secret
	p := typetest.Plan(t,
		typetest.Create("aws_ecs_cluster.main", typetest.V{"name": hidden, "service_connect_defaults": []typetest.V{{"namespace": hidden}}}),
		typetest.Create("aws_ecs_service.web", typetest.V{"name": "web", "cluster": typetest.Ref("aws_ecs_cluster.main.arn")}),
		typetest.Create("aws_ecs_capacity_provider.a", typetest.V{"name": hidden}),
		typetest.Create("aws_ecs_capacity_provider.b", typetest.V{"name": hidden}),
	)
	rep, _ := typetest.Check(t, detector.Options{Types: ecs.Types()}, typetest.All(
		typetest.Reply[sdk.DescribeClustersInput](&sdk.DescribeClustersOutput{Clusters: []types.Cluster{{
			ClusterName: &secret, ClusterArn: &arn, Status: new("ACTIVE"),
			ServiceConnectDefaults: &types.ClusterServiceConnectDefaults{Namespace: new(secret + "-old")},
		}}}),
		typetest.Reply[sdk.DescribeServicesInput](&sdk.DescribeServicesOutput{Services: []types.Service{
			{ServiceName: new("web"), ServiceArn: new(arn + "/web"), ClusterArn: &arn, Status: new("ACTIVE")},
		}}),
		typetest.Fail[sdk.DescribeCapacityProvidersInput]("Bad name "+secret),
	), p)
	return rep
}

func TestNoSensitiveValueInAnyFormat(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		// The token is found whatever a format does to the characters round it.
		token := rapid.StringMatching(`zq[a-z0-9]{8}`).Draw(rt, "token")
		rep := checkSecret(t, anyText().Draw(rt, "prefix")+token+anyText().Draw(rt, "suffix"))
		if encoded, _ := json.Marshal(rep); len(rep.Findings) < 3 || !strings.Contains(string(encoded), plan.Masked) {
			rt.Fatalf("the plan did not clash as intended: %s", encoded)
		}
		for name, write := range formats() {
			if got := render(rt, write, rep); strings.Contains(got, token) {
				rt.Fatalf("%s shows the secret:\n%s", name, got)
			}
		}
	})
}
