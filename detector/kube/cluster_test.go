package kube_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/kube"
	"github.com/tfclash/tfclash/detector/plan"
)

func TestPortZeroGivesCauseAssumptionsAndRemedies(t *testing.T) {
	f := checkFiles(t, clusterIP(), "# Source: ingress.yaml\n"+web("")).Findings[0]
	for _, want := range []string{"Value '0' at 'port'", "node port", "ClusterIP", "EKS Auto Mode", "--default-target-type ip"} {
		if !strings.Contains(f.Message, want) {
			t.Errorf("the message lacks %q: %s", want, f.Message)
		}
	}
	if !strings.Contains(f.Remedy, "target-type: ip") || !strings.Contains(f.Remedy, "NodePort") {
		t.Errorf("the remedy lacks one of the two ways: %s", f.Remedy)
	}
	if f.Address != "Ingress/default/web" || f.File != "2.yaml" || f.Line != 3 {
		t.Errorf("the finding is at %s, %s:%d", f.Address, f.File, f.Line)
	}
}

func TestDefaultTargetType(t *testing.T) {
	for flag, want := range map[string]string{
		"instance": "Ingress/default/web k8s-target-port-zero", "ip": "", "IP": "Ingress/default/web unchecked",
	} {
		report := check(t, kube.Options{DefaultTargetType: flag}, read(t, "a.yaml", class("alb", "", ours)+web("")+clusterIP()))
		if got := outcome(report); got != want {
			t.Errorf("with %q, got %q, want %q", flag, got, want)
		}
		for _, f := range report.Findings {
			if strings.Contains(f.Message, "assumes") {
				t.Errorf("with %q, nothing is assumed: %s", flag, f.Message)
			}
		}
	}
}

func TestWhatTheInputDoesNotShowIsUnchecked(t *testing.T) {
	routed := rules("/*", "Prefix", toFront)
	for _, c := range []struct{ says, manifests string }{
		{"Service front is not in the input", web("")},
		{"Service front is not in the input", web("") + strings.Replace(clusterIP(), "name: front", "name: front, namespace: other", 1)},
		{"Service front is not in the input", web("") + strings.Replace(clusterIP(), "v1", "serving.knative.dev/v1", 1)},
		{"in different ways", web("") + clusterIP() + nodePort()},
		{"shared is not in the input", classWithParams() + web("alb/scheme: public") + clusterIP()},
		{"Namespace default is not in the input", params("namespaceSelector: {matchLabels: {a: b}}") + web("") + nodePort()},
		{"IngressClass public is not in the input", ingressOf("web", "alb/scheme: internal", "ingressClassName: public, "+routed)},
		{"names no class", ingressOf("web", "alb/scheme: internal", routed)},
		{"which controller obeys", class("alb", "", autoMode) + ingressOf("web", "kubernetes.io/ingress.class: alb", routed)},
		{"no load balancer class", front("nlb/proxy-protocol: 'true'", "type: LoadBalancer")},
	} {
		report := checkFiles(t, c.manifests)
		if len(report.Findings) != 0 || len(report.Unchecked) != 1 || !strings.Contains(report.Unchecked[0].Detail, c.says) {
			t.Errorf("want only a gap that says %q, got %+v and %+v", c.says, report.Findings, report.Unchecked)
		}
	}
}

func TestSeveralFiles(t *testing.T) {
	const internal, public = "alb/group.name: shop, alb/scheme: internal", "alb/group.name: shop, alb/scheme: internet-facing"
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"environments keep to their own Service": {[]string{web("") + nodePort(), web("alb/target-type: ip") + clusterIP()}, ""},
		"environments are not one group":         {[]string{web(internal) + nodePort(), web(public) + nodePort()}, ""},
		"equal copies are one Service":           {[]string{web(""), clusterIP(), clusterIP()}, "Ingress/default/web k8s-target-port-zero"},
		"the odd member of a group is blamed": {
			[]string{member("a", public), member("b", internal), member("c", internal), nodePort()}, "Ingress/default/a k8s-group-conflict",
		},
	} {
		if got := outcome(checkFiles(t, c.files...)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

type v = typetest.V

func plannedIngress(name string, annotations, service any) v {
	backend := []v{{"service": []v{{"name": service, "port": []v{{"name": "", "number": 80}}}}}}
	return v{
		"metadata": []v{{"name": name, "namespace": "default", "annotations": annotations}},
		"spec":     []v{{"ingress_class_name": "alb", "rule": []v{{"http": []v{{"path": []v{{"path": "/", "backend": backend}}}}}}}},
	}
}

func plannedService(serviceType any) v {
	return v{
		"metadata": []v{{"name": "front", "namespace": "default"}},
		"spec":     []v{{"type": serviceType, "load_balancer_class": "", "port": []v{{"port": 80, "node_port": typetest.Computed{}}}}},
	}
}

func plannedManifest(apiVersion, kind, name string, spec v) v {
	return v{"manifest": v{"apiVersion": apiVersion, "kind": kind, "metadata": v{"name": name}, "spec": spec}}
}

func TestPlans(t *testing.T) {
	const ingress, service, alb = "kubernetes_ingress_v1.web", "kubernetes_service.front", "alb.ingress.kubernetes.io/"
	create, keep := typetest.Create, typetest.Keep
	newWeb, newFront := create(ingress, plannedIngress("web", nil, "front")), create(service, plannedService("ClusterIP"))
	ownClass := create("kubernetes_ingress_class_v1.alb", v{"metadata": []v{{"name": "alb"}}, "spec": []v{{
		"controller": ours, "parameters": []v{{"api_group": "elbv2.k8s.aws", "kind": "IngressClassParams", "name": "shared"}},
	}}})
	ownParams := func(targetType any) typetest.Resource {
		return create("kubernetes_manifest.shared", plannedManifest("elbv2.k8s.aws/v1beta1", "IngressClassParams", "shared", v{"targetType": targetType}))
	}
	scheme := func(name, value string) v {
		return plannedIngress(name, v{alb + "group.name": "shop", alb + "scheme": value}, "front")
	}
	type resources = []typetest.Resource
	for name, c := range map[string]struct {
		resources resources
		want      string
	}{
		"both are new":         {resources{newWeb, newFront}, ingress + " k8s-target-port-zero"},
		"the Service stays":    {resources{newWeb, keep(service, plannedService("ClusterIP"))}, ingress + " k8s-target-port-zero"},
		"the Service goes":     {resources{newWeb, typetest.Delete(service, plannedService("ClusterIP"))}, ingress + " unchecked"},
		"the Ingress goes":     {resources{typetest.Delete(ingress, newWeb.After), newFront}, ""},
		"nothing changes":      {resources{keep(ingress, newWeb.After), keep(service, newFront.After)}, ""},
		"unknown Service type": {resources{newWeb, create(service, plannedService(typetest.Unknown{}))}, ingress + " unchecked"},
		"unknown backend":      {resources{create(ingress, plannedIngress("web", nil, typetest.Unknown{})), newFront}, ingress + " unchecked"},
		"unknown annotations":  {resources{create(ingress, plannedIngress("web", typetest.Unknown{}, "front")), newFront}, ingress + " unchecked"},
		"unknown manifest":     {resources{create("kubernetes_manifest.a", v{"manifest": typetest.Unknown{}})}, "kubernetes_manifest.a unchecked"},
		"parameters say ip":    {resources{newWeb, newFront, ownClass, ownParams("ip")}, ""},
		"unknown parameters":   {resources{newWeb, newFront, ownClass, ownParams(typetest.Unknown{})}, ingress + " unchecked"},
		"only the Service changes": {
			resources{keep(ingress, newWeb.After), {Address: service, Before: plannedService("NodePort"), After: newFront.After}},
			service + " k8s-target-port-zero",
		},
		"an Ingress as a manifest": {
			resources{newFront, create("kubernetes_manifest.web", plannedManifest("networking.k8s.io/v1", "Ingress", "web", v{
				"ingressClassName": "alb", "defaultBackend": v{"service": v{"name": "front", "port": v{"number": 80}}},
			}))},
			"kubernetes_manifest.web k8s-target-port-zero",
		},
		"the new member of a group is blamed": {
			resources{
				create("kubernetes_ingress_v1.a", scheme("a", "internal")), keep("kubernetes_ingress_v1.b", scheme("b", "internet-facing")),
				typetest.Delete("kubernetes_ingress_v1.c", scheme("c", "internal")), keep(service, plannedService("NodePort")),
			},
			"kubernetes_ingress_v1.a k8s-group-conflict",
		},
	} {
		if got := outcome(check(t, kube.Options{}, typetest.Plan(t, c.resources...))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if got := outcome(check(t, kube.Options{}, typetest.Plan(t, newWeb), read(t, "a.yaml", clusterIP()))); got != ingress+" k8s-target-port-zero" {
		t.Errorf("a plan with a manifest: got %q", got)
	}
}

func TestSensitiveAnnotationsAreNotShown(t *testing.T) {
	annotations := func(tag string) v {
		const alb = "alb.ingress.kubernetes.io/"
		return v{
			alb + "group.name": "shop", alb + "scheme": typetest.Sensitive{Value: "hush-scheme"},
			alb + "tags": typetest.Sensitive{Value: "a=b,hush-key=" + tag}, alb + "listen-ports": typetest.Sensitive{Value: "[hush"},
		}
	}
	report := check(t, kube.Options{}, typetest.Plan(t,
		typetest.Create("kubernetes_ingress_v1.a", plannedIngress("a", annotations("hush-1"), typetest.Sensitive{Value: "hush-service"})),
		typetest.Create("kubernetes_ingress_v1.b", plannedIngress("b", annotations("hush-2"), "front"))))
	if shown, _ := json.Marshal(report); strings.Contains(string(shown), "hush") || len(report.Findings) != 5 {
		t.Errorf("want five findings and no secret, got %s", shown)
	}
}

func TestRealPlanNeedsNoAWS(t *testing.T) {
	file, err := os.Open("testdata/provider/plan.json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	p, err := plan.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	report, calls := typetest.Check(t, detector.Options{Types: kube.Types(kube.Options{})}, typetest.All(), p)
	want := `kubernetes_ingress.legacy k8s-backend-port
kubernetes_ingress_v1.default_class k8s-target-port-zero
kubernetes_ingress_v1.wrong_parameters k8s-ingress-class
kubernetes_service_v1.no_node_ports k8s-target-port-zero
kubernetes_ingress_v1.pending unchecked
kubernetes_ingress_v1.wrong_parameters unchecked`
	if got := outcome(report); got != want || len(calls) != 0 {
		t.Errorf("got %d calls and\n%s\nwant none and\n%s", len(calls), got, want)
	}
}
