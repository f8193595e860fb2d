package kube_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/kube"
	"github.com/tfclash/tfclash/detector/plan"
)

// The builders write documents in flow style, to be joined with +. In annotations, alb/ and nlb/ stand for the two prefixes.

func document(apiVersion, kind, name, annotations, spec string) string {
	annotations = strings.NewReplacer("alb/", "alb.ingress.kubernetes.io/", "nlb/", "service.beta.kubernetes.io/aws-load-balancer-").Replace(annotations)
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s, annotations: {%s}}\nspec: {%s}\n", apiVersion, kind, name, annotations, spec)
}

func ingressOf(name, annotations, spec string) string {
	return document("networking.k8s.io/v1", "Ingress", name, annotations, spec)
}

const toFront = "service: {name: front, port: {number: 80}}"

func rules(path, pathType, backend string) string {
	return fmt.Sprintf("rules: [{http: {paths: [{path: %q, pathType: %s, backend: {%s}}]}}]", path, pathType, backend)
}

// member is an Ingress of class alb that forwards to port 80 of the Service front.
func member(name, annotations string) string {
	return ingressOf(name, annotations, "ingressClassName: alb, "+rules("/", "Prefix", toFront))
}

func web(annotations string) string { return member("web", annotations) }

func webPath(annotations, path, pathType string) string {
	return ingressOf("web", annotations, "ingressClassName: alb, "+rules(path, pathType, toFront))
}

func webBackend(annotations, backend string) string {
	return ingressOf("web", annotations, "ingressClassName: alb, "+rules("/", "Prefix", backend))
}

func webAction(action string) string {
	return webBackend("alb/actions.act: '"+action+"'", "service: {name: act, port: {name: use-annotation}}")
}

func front(annotations, spec string) string {
	return document("v1", "Service", "front", annotations, "ports: [{name: http, port: 80, targetPort: 8080}], "+spec)
}

func clusterIP() string { return front("", "") }

func nodePort() string { return front("", "type: NodePort") }

func nlb(annotations string) string {
	return front(annotations, "type: LoadBalancer, loadBalancerClass: service.k8s.aws/nlb")
}

const (
	ours        = "ingress.k8s.aws/alb"
	autoMode    = "eks.amazonaws.com/alb"
	isDefault   = "ingressclass.kubernetes.io/is-default-class: 'true'"
	certificate = "alb/certificate-arn: 'arn:aws:acm:us-east-1:123456789012:certificate/1'"
)

func class(name, annotations, controller string) string {
	return document("networking.k8s.io/v1", "IngressClass", name, annotations, "controller: "+controller)
}

func classWithParams() string {
	return class("alb", "", ours+", parameters: {apiGroup: elbv2.k8s.aws, kind: IngressClassParams, name: shared}")
}

// params is the class alb, with parameters.
func params(spec string) string {
	return classWithParams() + document("elbv2.k8s.aws/v1beta1", "IngressClassParams", "shared", "", spec)
}

func namespace(labels string) string {
	return "---\n{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {" + labels + "}}}\n"
}

func binding(name, spec string) string {
	return document("elbv2.k8s.aws/v1beta1", "TargetGroupBinding", name, "", "serviceRef: {name: front, port: 80}, "+spec)
}

func read(t testing.TB, name, manifests string) *plan.Plan {
	t.Helper()
	p, err := kube.Read(name, strings.NewReader(manifests))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func check(t testing.TB, options kube.Options, plans ...*plan.Plan) *detector.Report {
	t.Helper()
	report, _ := typetest.Check(t, detector.Options{Types: kube.Types(options)}, nil, plans...)
	if report.Incomplete(true) {
		t.Fatalf("a rule failed: %+v", report.Unchecked)
	}
	return report
}

// checkFiles checks some files together.
func checkFiles(t testing.TB, files ...string) *detector.Report {
	t.Helper()
	var plans []*plan.Plan
	for i, file := range files {
		plans = append(plans, read(t, fmt.Sprintf("%d.yaml", i+1), file))
	}
	return check(t, kube.Options{}, plans...)
}

// outcome sums a report up in a line for each finding and each unchecked resource.
func outcome(report *detector.Report) string {
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprint(f.Address, " ", f.Rule))
	}
	for _, u := range report.Unchecked {
		lines = append(lines, u.Address+" unchecked")
	}
	return strings.Join(lines, "\n")
}
