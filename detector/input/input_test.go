package input

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const (
	planJSON = `{"format_version":"1.2","terraform_version":"1.15.5","resource_changes":[{"address":"aws_ecs_cluster.main",` +
		`"mode":"managed","type":"aws_ecs_cluster","change":{"actions":["create"],"after":{"name":"shop","apiVersion":"v1"}}}]}`
	stateJSON    = `{"version":4,"terraform_version":"1.15.5","lineage":"x","resources":[],"outputs":{"apiVersion":"v1"}}`
	manifestYAML = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n"
	manifestJSON = `{"apiVersion":"v1","kind":"Service","metadata":{"name":"web"}}`
	configMap    = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: saved\ndata:\n  plan: |\n    " + planJSON + "\n"
	binaryPlan   = "PK\x03\x04 tfplan"
	clusterTF    = "\nresource \"aws_ecs_cluster\" \"main\" {}\n"
)

type files map[string]string

// enter makes a working folder with these files. Content that starts with "-> " makes a link.
func (f files) enter(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, content := range f {
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, link := strings.CutPrefix(content, "-> "); link {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o755))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func lock(registry, version string) string {
	return fmt.Sprintf("provider \"%s/hashicorp/awscc\" {\n  version = \"1.0.0\"\n}\nprovider \"%[1]s/hashicorp/aws\" {\n  version = %q\n}\n", registry, version)
}

func utf16(content string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	return encoded
}

// program stands in for Terraform: it shows any plan in a folder that has been initialized for it.
func program(name string) string {
	return fmt.Sprintf(`#!/bin/sh
if [ "$1" = version ]; then echo '{"terraform_version":"1.15.5"}'; exit; fi
if [ ! -f .terraform/%s ]; then echo "Error: Failed to load plugin schemas" >&2; exit 1; fi
[ -f "$4" ] && echo '%s'
`, name, strings.ReplaceAll(planJSON, "main", name))
}

type loadCase struct {
	files   files
	options Options
	paths   []string
	want    []string // each plan's name, first address, provider version and source
	err     string
}

func (c loadCase) run(t *testing.T) {
	c.files.enter(t)
	bin, _ := filepath.Abs("bin")
	t.Setenv("PATH", bin)
	plans, err := Load(t.Context(), c.options, c.paths...)
	if (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
		t.Fatalf("got the error %v, want %q", err, c.err)
	}
	var got []string
	for _, p := range plans {
		r := p.Resources[0]
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(p.Name, r.Address, p.ProviderVersion, r.File)), " "))
	}
	if diff := cmp.Diff(c.want, got); diff != "" {
		t.Error(diff)
	}
}

func runAll(t *testing.T, cases map[string]loadCase) {
	for name, c := range cases {
		t.Run(name, c.run)
	}
}

func TestFiles(t *testing.T) {
	runAll(t, map[string]loadCase{
		"content decides, not the name": {
			files: files{"a.yaml": planJSON, "b.json": manifestYAML, "c": utf16(manifestJSON), "d": "::debug::{\"a\":1}\n" + planJSON, "e": configMap},
			paths: []string{"a.yaml", "b.json", "c", "d", "e"},
			want: []string{
				"a.yaml aws_ecs_cluster.main", "b.json Service/default/web b.json", "c Service/default/web c", "d aws_ecs_cluster.main",
				"e ConfigMap/default/saved e",
			},
		},
		"one file under several names": {
			files: files{"d/plan.json": planJSON, "link": "-> d/plan.json"},
			paths: []string{"d/plan.json", "./d/plan.json", "link", "d"}, want: []string{"d/plan.json aws_ecs_cluster.main"},
		},
		"stdin twice": {
			options: Options{Stdin: strings.NewReader(utf16(planJSON))}, paths: []string{"-", "-"}, want: []string{"stdin aws_ecs_cluster.main"},
		},
		"no stdin":   {paths: []string{"-"}, err: "no standard input"},
		"missing":    {paths: []string{"plan.json"}, err: "plan.json: no such file or directory; check the path"},
		"state":      {files: files{"s": stateJSON}, paths: []string{"s"}, err: "s: not plan JSON: this is a state"},
		"other YAML": {files: files{"values.yaml": "a: 1\n"}, paths: []string{"values.yaml"}, err: "values.yaml: no Kubernetes object"},
		"bad YAML":   {options: Options{Stdin: strings.NewReader(manifestYAML + " x: [\n")}, paths: []string{"-"}, err: "bad YAML"},
		"cut off":    {files: files{"p": planJSON[:len(planJSON)-3]}, paths: []string{"p"}, err: "p: the JSON is cut off"},
	})
}

func TestFolders(t *testing.T) {
	folder := []string{"d"}
	runAll(t, map[string]loadCase{
		"what is read and what is passed over": {
			files: files{
				"d/a/plan.json": planJSON, "d/b/c/shown": utf16(planJSON), "d/web.YML": manifestYAML, "d/loop": "-> .",
				"d/package.json": `{"name":"x"}`, "d/state.json": stateJSON, "d/report.json": `{"format_version":"1.0","findings":[]}`,
				"d/values.yaml": "a: 1\n", "d/broken.yaml": "a: {\n", "d/empty.yaml": "", "d/README.md": "Like so:\n" + planJSON,
				"d/tfplan": binaryPlan, "d/binary.json": binaryPlan, "d/plan.json.bak": planJSON, "d/dangling": "-> nowhere",
				"d/.terraform/plan.json": planJSON, "d/a/.terragrunt-cache/x/plan.json": planJSON,
				"d/chart/Chart.yaml": "apiVersion: v2\nname: web\n", "d/chart/templates/s.yaml": manifestYAML + "{{- if .Values.x }}\n",
			},
			paths: folder, want: []string{"d/a/plan.json aws_ecs_cluster.main", "d/b/c/shown aws_ecs_cluster.main", "d/web.YML Service/default/web d/web.YML"},
		},
		"a link to the folder": {files: files{"d": "-> e", "e/p.json": planJSON}, paths: folder, want: []string{"d/p.json aws_ecs_cluster.main"}},
		"nothing":              {files: files{"d/main.tf": ""}, paths: folder, err: "d: the folder holds no plan JSON and no manifest; write"},
		"only a binary plan":   {files: files{"d/tfplan": binaryPlan}, paths: folder, err: "passed over d/tfplan: this is a saved binary plan"},
		"an empty plan":        {files: files{"d/a.json": planJSON, "d/b.json": ""}, paths: folder, err: "d/b.json: the input is empty"},
		"a damaged plan":       {files: files{"d/a.json": planJSON, "d/b": planJSON[:80]}, paths: folder, err: "d/b: the JSON is cut off"},
		"a damaged manifest":   {files: files{"d/a.json": planJSON, "d/b.yaml": manifestYAML + " x: [\n"}, paths: folder, err: "d/b.yaml:"},
		"a lost plan":          {files: files{"d/a.json": planJSON, "d/b.json": "-> nowhere"}, paths: folder, err: "d/b.json: no such file"},
	})
}

func TestSurroundings(t *testing.T) {
	both := []string{"a/p.json", "b/p.json"}
	stacks := files{
		"a/p.json": planJSON, "a/" + lockFile: "\uFEFF" + strings.ReplaceAll(lock("registry.opentofu.org", "4.46.0"), "\n", "\r\n"), "a/main.tf": clusterTF,
		"b/p.json": planJSON, "b/main.tf": `resource "aws_vpc" "main" {}`,
		"src/main.tf": clusterTF, "src/" + lockFile: lock("registry.terraform.io", "5.0.0"),
		"main.tf": clusterTF, lockFile: lock("registry.terraform.io", "6.46.0"),
	}
	runAll(t, map[string]loadCase{
		"beside the plan, else the working folder": {
			files: stacks, paths: both, want: []string{"a/p.json aws_ecs_cluster.main 4.46.0 a/main.tf", "b/p.json aws_ecs_cluster.main 6.46.0 main.tf"},
		},
		"a source folder": {
			files: stacks, options: Options{SourceDir: "src"}, paths: both,
			want: []string{"a/p.json aws_ecs_cluster.main 4.46.0 src/main.tf", "b/p.json aws_ecs_cluster.main 5.0.0 src/main.tf"},
		},
		"a stated version": {
			files: files{"p": planJSON, lockFile: "<<<<<<<"}, options: Options{ProviderVersion: "3.0.0"}, paths: []string{"p"},
			want: []string{"p aws_ecs_cluster.main 3.0.0"},
		},
		"registries that disagree": {
			files: files{"p": planJSON, lockFile: lock("registry.terraform.io", "5.0.0") + lock("registry.opentofu.org", "6.0.0")},
			paths: []string{"p"}, want: []string{"p aws_ecs_cluster.main"},
		},
		"a damaged lock file": {files: files{"p": planJSON, lockFile: "<<<<<<<"}, paths: []string{"p"}, err: "or pass --provider-version"},
		"a bad version":       {files: files{"p": planJSON, lockFile: lock("r", "x")}, paths: []string{"p"}, err: `:5: "x" is not a version`},
		"no source folder":    {options: Options{SourceDir: "src"}, paths: []string{"p"}, err: "src is not a folder"},
	})
}

func TestBinaryPlans(t *testing.T) {
	with := func(more files) files {
		more["bin/terraform"], more["bin/tofu"], more["d/saved.json"] = program("terraform"), program("tofu"), binaryPlan
		return more
	}
	saved := []string{"d/saved.json", "./d/saved.json"}
	runAll(t, map[string]loadCase{
		"in the plan's folder":  {files: with(files{"d/.terraform/terraform": ""}), paths: saved, want: []string{"d/saved.json aws_ecs_cluster.terraform"}},
		"in the working folder": {files: with(files{".terraform/tofu": ""}), paths: saved, want: []string{"d/saved.json aws_ecs_cluster.tofu"}},
		"the lock file picks the program": {
			files: with(files{".terraform/tofu": "", ".terraform/terraform": "", lockFile: lock("registry.opentofu.org", "6.0.0")}),
			paths: saved, want: []string{"d/saved.json aws_ecs_cluster.tofu 6.0.0"},
		},
		"the user picks the program": {
			files: with(files{"d/.terraform/tofu": "", "d/.terraform/terraform": ""}), options: Options{Terraform: "bin/tofu"},
			paths: saved, want: []string{"d/saved.json aws_ecs_cluster.tofu"},
		},
		"on stdin": {
			files: with(files{".terraform/terraform": ""}), options: Options{Stdin: strings.NewReader(binaryPlan)},
			paths: []string{"-"}, want: []string{"stdin aws_ecs_cluster.terraform"},
		},
		"not initialized": {files: with(files{}), paths: saved, err: "Failed to load plugin schemas\nCheck it in the folder where it was made"},
		"no program":      {files: files{"d/saved.json": binaryPlan}, paths: saved, err: "neither terraform nor tofu is on the PATH"},
	})
}

func TestLoadStopsWaitingForStdin(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(w, "{") // It returns once Load is reading.
		cancel()
	}()
	if _, err := Load(ctx, Options{Stdin: r}, "-"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStates(t *testing.T) {
	files{"state": stateJSON, "plan": planJSON}.enter(t)
	if states, err := States(t.Context(), "state"); err != nil || len(states) != 1 || states[0].Name != "state" {
		t.Errorf("got %v, %v", states, err)
	}
	if _, err := States(t.Context(), "state", "plan"); err == nil || !strings.HasPrefix(err.Error(), "plan: this is a plan, not a state") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", planJSON, stateJSON, manifestYAML, manifestJSON, configMap, binaryPlan, "log\n" + planJSON + "\nlog"} {
		for _, name := range []string{"in", "in.yaml"} {
			f.Add(name, []byte(seed))
			f.Add(name, []byte(utf16(seed)))
			f.Add(name, []byte(seed[:len(seed)/2]))
		}
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		in, err := decode(name, bytes.NewReader(data))
		switch {
		case err != nil && !strings.HasPrefix(err.Error(), name+":"):
			t.Errorf("the error does not name the input: %v", err)
		case err == nil && in.Name != name:
			t.Errorf("the input is named %q", in.Name)
		}
	})
}
