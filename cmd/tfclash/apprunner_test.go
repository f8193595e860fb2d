//go:build e2e

package main_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"
)

// appRunner serves as much of App Runner as one service needs, since moto has none.
type appRunner struct {
	mu       sync.Mutex
	services []appRunnerService
}

type appRunnerService struct {
	ServiceName, ServiceArn, Status string
	SourceConfiguration             json.RawMessage
}

func (a *appRunner) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	reply := func(status int, body map[string]any) {
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}
	var asked appRunnerService
	_ = json.NewDecoder(r.Body).Decode(&asked)
	var known *appRunnerService
	for i, s := range a.services {
		if s.ServiceName == asked.ServiceName || s.ServiceArn == asked.ServiceArn {
			known = &a.services[i]
		}
	}
	switch operation := strings.TrimPrefix(r.Header.Get("X-Amz-Target"), "AppRunner."); {
	case operation == "CreateService" && known != nil:
		reply(http.StatusBadRequest, map[string]any{"__type": "InvalidRequestException", "Message": "Service with the provided name already exists: " + asked.ServiceName})
	case operation == "CreateService":
		asked.ServiceArn, asked.Status = "arn:aws:apprunner:us-east-2:123456789012:service/"+asked.ServiceName+"/8fe1e10304f84fd2b0df550fe98a71fa", "RUNNING"
		a.services = append(a.services, asked)
		reply(http.StatusOK, map[string]any{"Service": asked})
	case operation == "DescribeService" && known != nil:
		reply(http.StatusOK, map[string]any{"Service": known})
	case operation == "ListServices":
		reply(http.StatusOK, map[string]any{"ServiceSummaryList": a.services})
	case operation == "ListTagsForResource", operation == "DescribeCustomDomains":
		reply(http.StatusOK, map[string]any{})
	default:
		reply(http.StatusBadRequest, map[string]any{"__type": "ResourceNotFoundException"})
	}
}

// A service is deployed from one machine, and the same configuration is run from another.
func TestAppRunnerFromASecondMachine(t *testing.T) {
	t.Parallel()
	e := startEmulator(t)
	first := e.workspace(t, "terraform", "apprunner").apply()
	second := e.workspace(t, "terraform", "apprunner")
	second.plan()

	text := second.tfclash(1, "check", "plan.json")
	if out, status := second.run(second.terraform, "apply", "-no-color", "tfplan"); status == 0 || !strings.Contains(out, "provided name already exists") {
		t.Fatalf("the apply did not fail as predicted:\n%s", out)
	}
	start := strings.Index(text, "terraform import ")
	if start < 0 {
		t.Fatalf("no import command was printed:\n%s", text)
	}
	command, _, _ := strings.Cut(text[start:], "\n")
	second.must("sh", "-c", command)

	changes := second.plan()
	if len(changes) != 1 {
		t.Fatalf("got %d changes", len(changes))
	}
	if c := changes[0]; c.Change.Actions.Replace() || identity(c.Change.Before) != first[c.Address] {
		t.Errorf("after the import, the plan is %v of %s", c.Change.Actions, identity(c.Change.Before))
	}
	second.tfclash(0, "check", "plan.json")
}
