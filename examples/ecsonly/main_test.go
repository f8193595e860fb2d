package main

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfclash/tfclash/examples/internal/simulated"
)

func TestPrintImports(t *testing.T) {
	planJSON, err := os.ReadFile("../plan.json")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	account := simulated.Account()
	const want = "import {\n  to = aws_ecs_cluster.shop\n  id = \"shop\"\n}\n"
	if err := printImports(t.Context(), &out, bytes.NewReader(planJSON), account.Config()); err != nil || out.String() != want {
		t.Errorf("got %v and:\n%s", err, &out)
	}
	account.FailAll("AccessDenied")
	if printImports(t.Context(), &out, bytes.NewReader(planJSON), account.Config()) == nil {
		t.Error("a denied look-up passed")
	}
}

func TestLinksOnlyECSAndCredentialClients(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	var clients []string
	for _, match := range regexp.MustCompile(`(?m)^github.com/aws/aws-sdk-go-v2/service/(\w+)$`).FindAllStringSubmatch(string(out), -1) {
		clients = append(clients, match[1])
	}
	slices.Sort(clients)
	if want := []string{"ecs", "signin", "sso", "ssooidc", "sts"}; !slices.Equal(clients, want) {
		t.Errorf("the program links %v, want %v", clients, want)
	}
}
