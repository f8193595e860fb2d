//go:build e2e

package main_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// An emulator is an AWS account on loopback: moto and a small App Runner, behind a front that logs tfclash's calls.
type emulator struct {
	url       string
	env       []string
	appRunner appRunner

	mu      sync.Mutex
	calls   []string
	latency time.Duration
}

func tool(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("TFCLASH_TOOLS"), "bin", name)
	if _, err := os.Stat(path); err != nil || os.Getenv("TFCLASH_TOOLS") == "" {
		t.Fatalf("%s is missing; install the tools with `make tools`, which needs micromamba, and run these tests with `make e2e`", name)
	}
	return path
}

func program(t testing.TB) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "bin", "tfclash"))
	if _, missing := os.Stat(path); err != nil || missing != nil {
		t.Fatal("bin/tfclash is missing; run `make build`")
	}
	return path
}

func startEmulator(t testing.TB) *emulator {
	t.Helper()
	e := &emulator{}
	moto := httputil.NewSingleHostReverseProxy(startMoto(t))
	moto.Transport = &http.Transport{} // No proxy from the environment.
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e.record(r)
		switch {
		case r.Method == http.MethodConnect:
			http.Error(w, "the tests stay on loopback", http.StatusForbidden)
		case strings.HasPrefix(r.Header.Get("X-Amz-Target"), "AppRunner."):
			e.appRunner.ServeHTTP(w, r)
		default:
			moto.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(front.Close)

	home, tools := t.TempDir(), os.Getenv("TFCLASH_TOOLS")
	settings := filepath.Join(home, "terraformrc")
	write(t, settings, fmt.Sprintf("disable_checkpoint = true\nprovider_installation {\n  filesystem_mirror { path = %q }\n}\n", filepath.Join(tools, "plugins")))
	e.url, e.env = front.URL, []string{
		"PATH=" + strings.Join([]string{filepath.Dir(program(t)), filepath.Join(tools, "bin"), os.Getenv("PATH")}, string(os.PathListSeparator)),
		"HOME=" + home, "TF_CLI_CONFIG_FILE=" + settings, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1",
		"AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_REGION=us-east-1", "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ENDPOINT_URL=" + front.URL,
		// Some clients put the account or the bucket in front of the host name. The proxy brings those here too.
		"AWS_ENDPOINT_URL_S3_CONTROL=http://s3-control.emulator.test", "HTTP_PROXY=" + front.URL, "HTTPS_PROXY=" + front.URL, "NO_PROXY=127.0.0.1",
	}
	return e
}

func startMoto(t testing.TB) *url.URL {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	listener.Close()

	moto := exec.Command(tool(t, "moto_server"), "-H", "127.0.0.1", "-p", port)
	moto.Env = []string{"PATH=" + filepath.Dir(moto.Path), "AWS_EC2_METADATA_DISABLED=true"}
	if err := moto.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = moto.Process.Kill()
		_ = moto.Wait()
	})
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			connection.Close()
			return &url.URL{Scheme: "http", Host: address}
		}
	}
	t.Fatal("moto did not start")
	return nil
}

// record logs and delays a request, unless it comes from the provider.
func (e *emulator) record(r *http.Request) {
	if agent := r.UserAgent(); !strings.Contains(agent, "aws-sdk-go-v2") || strings.Contains(agent, "terraform-provider-aws") {
		return
	}
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	call := r.Method + " " + r.URL.Path
	if target := r.Header.Get("X-Amz-Target"); target != "" {
		call = target[strings.LastIndex(target, ".")+1:]
	} else if form, _ := url.ParseQuery(string(body)); form.Has("Action") {
		call = form.Get("Action")
	} else if _, operation, ok := strings.Cut(r.URL.Path, "/operation/"); ok {
		call = operation
	}
	e.mu.Lock()
	e.calls = append(e.calls, call)
	latency := e.latency
	e.mu.Unlock()
	time.Sleep(latency)
}

// takeCalls returns tfclash's calls since the last time, and fails the test if any is not a read.
func (e *emulator) takeCalls(t testing.TB) []string {
	t.Helper()
	e.mu.Lock()
	defer e.mu.Unlock()
	read := regexp.MustCompile(`^(Get|List|Describe|BatchGet|AssumeRole|GET |HEAD |POST /2013-04-01/tags/\w+$|POST .*/domain-info$)`)
	calls := e.calls
	for _, call := range calls {
		if !read.MatchString(call) || strings.Contains(call, "SecretValue") {
			t.Errorf("tfclash sent %s", call)
		}
	}
	e.calls = nil
	return calls
}
