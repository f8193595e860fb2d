package kube_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/kube"
)

// A pair is manifests on which a rule gives the only finding, and a near twin with no finding and nothing unchecked.
type pair struct {
	rule, says   string
	fires, quiet string
}

func targetPairs() []pair {
	const noNodePorts = "type: LoadBalancer, allocateLoadBalancerNodePorts: no"
	const split = `{"type":"forward","forwardConfig":{"targetGroups":[{"serviceName":"front","servicePort":"80"}]}}`
	const grpc = "alb/backend-protocol-version: GRPC, " + certificate + ", "
	const legacy = "backend: {serviceName: front, servicePort: http}"
	namedTarget := front("", "ports: [{name: http, port: 80, targetPort: web}]")
	ipv6 := front("", "type: NodePort, ipFamilies: [IPv6]")
	long := strings.Repeat("n", 64)
	return []pair{
		{"target-port-zero", "type ClusterIP", web("") + clusterIP(), web("") + nodePort()},
		{"target-port-zero", "target-type)", web("alb/target-type: instance") + clusterIP(), web("alb/target-type: ip") + clusterIP()},
		{"target-port-zero", "on the Service", web("alb/target-type: ip") + front("alb/target-type: instance", ""),
			web("alb/target-type: instance") + front("alb/target-type: ip", "")},
		{"target-port-zero", "IngressClassParams shared", params("targetType: instance") + web("") + front("alb/target-type: ip", ""),
			params("targetType: ip") + web("") + front("alb/target-type: instance", "")},
		{"target-port-zero", "ExternalName", web("") + front("", "type: ExternalName"), web("") + front("", "type: LoadBalancer")},
		{"target-port-zero", "allocateLoadBalancerNodePorts", web("") + front("", noNodePorts),
			web("") + front("", noNodePorts+", ports: [{port: 80, nodePort: 30080}]")},
		{"target-port-zero", "Service front", webAction(split) + clusterIP(), webAction(split) + nodePort()},
		{"target-port-zero", "Service front", document("extensions/v1beta1", "Ingress", "web", "kubernetes.io/ingress.class: alb", legacy) + clusterIP(),
			document("extensions/v1beta1", "Ingress", "web", "kubernetes.io/ingress.class: nginx", legacy) + clusterIP()},
		{"target-port-zero", "default target type", class("alb", "", ours) + web("") + clusterIP(),
			class("alb", "", autoMode) + web("") + clusterIP()},
		{"target-port-zero", "ClusterIP", class("alb", "", autoMode) + web("alb/target-type: instance") + clusterIP(),
			class("alb", "", "k8s.io/ingress-nginx") + web("alb/target-type: instance") + clusterIP()},
		{"target-port-zero", "ClusterIP", class("public", isDefault, ours) + ingressOf("web", "", "defaultBackend: {"+toFront+"}") + clusterIP(),
			class("public", "", ours) + ingressOf("web", "", "defaultBackend: {"+toFront+"}") + clusterIP()},
		{"target-port-zero", "the default", params("targetType: ip") + web("kubernetes.io/ingress.class: alb") + clusterIP(),
			params("targetType: ip") + web("") + clusterIP()},
		{"target-port-zero", "ClusterIP", front("nlb/type: external, nlb/nlb-target-type: instance", ""),
			front("nlb/type: nlb-ip, nlb/nlb-target-type: instance", "")},
		{"target-port-zero", "allocateLoadBalancerNodePorts", front("", noNodePorts+", loadBalancerClass: service.k8s.aws/nlb"),
			front("", noNodePorts+", loadBalancerClass: eks.amazonaws.com/nlb")},

		{"backend-port", "targetPort of its port 80", webBackend("", "service: {name: front, port: {number: 8080}}") + nodePort(),
			web("") + nodePort()},
		{"backend-port", "port https", webBackend("", "service: {name: front, port: {name: https}}") + nodePort(),
			webBackend("", "service: {name: front, port: {name: http}}") + nodePort()},
		{"backend-port", "its Service", binding("b", "targetGroupName: g") + front("", "ports: [{port: 81}]"),
			binding("b", "targetGroupName: g") + clusterIP()},
		{"health-check-port", "no port of that name", web("alb/healthcheck-port: admin") + nodePort(),
			web("alb/healthcheck-port: '9090'") + nodePort()},
		{"health-check-port", "a name too", web("alb/target-type: ip, alb/healthcheck-port: http") + namedTarget,
			web("alb/target-type: ip, alb/healthcheck-port: http") + clusterIP()},
		{"health-check-port", "no port of that name", nlb("nlb/healthcheck-port: admin"), nlb("nlb/healthcheck-port: traffic-port")},
		{"annotation-value", "200 to 499", web("alb/success-codes: '200-599'") + nodePort(), web("alb/success-codes: '200,301-302'") + nodePort()},
		{"annotation-value", "0 to 99", web(grpc+"alb/success-codes: '200'") + nodePort(), web(grpc+"alb/success-codes: '0'") + nodePort()},
		{"health-check-timeout", "interval of 15", web("alb/healthcheck-timeout-seconds: '15'") + nodePort(),
			web("alb/healthcheck-timeout-seconds: '15'") + front("alb/healthcheck-interval-seconds: '16'", "type: NodePort")},
		{"protocol-version", "GRPC", web("alb/backend-protocol-version: GRPC") + nodePort(),
			web("alb/backend-protocol-version: GRPC, "+certificate) + nodePort()},
		{"ipv6-dualstack", "Service front", web("") + ipv6, web("alb/ip-address-type: dualstack") + ipv6},
		{"ipv6-dualstack", "IPv6", front("nlb/type: nlb-ip", "ipFamilies: [IPv6]"),
			front("nlb/type: nlb-ip, nlb/ip-address-type: dualstack", "ipFamilies: [IPv6]")},
		{"ingress-name", "64 characters", member(long, "") + nodePort(), member(long[1:], "") + nodePort()},
		{"ingress-name", "64 characters", params("") + member(long, "") + nodePort(), params("group: {name: shop}") + member(long, "") + nodePort()},
	}
}

// ingressPairs all have the Service front added, with node ports.
func ingressPairs() []pair {
	const both = `alb/listen-ports: '[{"HTTP": 80}, {"HTTPS": 443}]', `
	const specific = "ImplementationSpecific"
	forward := func(targets string) string {
		return webAction(`{"type":"forward","forwardConfig":{"targetGroups":[` + targets + `]}}`)
	}
	sources := func(path, values string) string {
		return webPath(`alb/conditions.front: '[{"field":"source-ip","sourceIpConfig":{"values":[`+values+`]}}]'`, path, "Prefix")
	}
	const four = `"10.0.0.0/8","10.1.0.0/16","10.2.0.0/16","10.3.0.0/16"`
	selector := func(s string) string { return params("namespaceSelector: {"+s+"}") + web("") }
	pairs := []pair{
		{"path-wildcard", "Prefix", webPath("", "/*", "Prefix"), webPath("", "/*", specific)},
		{"path-wildcard", "Exact", webPath("", "/a?", "Exact"), webPath("", "/a", "Exact")},
		{"path-pattern", "regular expression", webPath("", "/a(/|$)", specific), webPath("alb/use-regex-path-match: 'true'", "/a(/|$)", specific)},
		{"path-pattern", "129 characters", webPath("", "/"+strings.Repeat("a", 126), "Prefix"), webPath("", "/"+strings.Repeat("a", 127), "Exact")},
		{"backend-service", "the path /", webBackend("", "resource: {kind: Bucket, name: b}"), web("")},
		{"action", "not valid JSON", webAction(`{"type":`), webAction(`{"Type":"redirect","RedirectConfig":{"StatusCode":"HTTP_301"}}`)},
		{"action", "statusCode", webAction(`{"type":"redirect"}`), webAction(`{"type":"forward","targetGroupARN":"arn"}`)},
		{"action", "check its quotes", webAction(`{"type":"fixed-response","fixedResponseConfig":{"statusCode":503}}`),
			webAction(`{"type":"fixed-response","fixedResponseConfig":{"statusCode":"503"}}`)},
		{"action", "a type other than", webAction(`{"type":"Forward","targetGroupName":"g"}`),
			webAction(`{"type":"forward","targetGroupName":"g"}`)},
		{"action", "a weight", forward(`{"targetGroupARN":"a","weight":1},{"targetGroupARN":"b"}`),
			forward(`{"targetGroupARN":"a","weight":1},{"targetGroupARN":"b","weight":0}`)},
		{"action", "either a serviceName", forward(`{"serviceName":"front","servicePort":80,"targetGroupARN":"a"}`),
			forward(`{"serviceName":"front","servicePort":80}`)},
		{"action", "no servicePort", forward(`{"serviceName":"front"}`), forward(`{"serviceName":"front","servicePort":"http"}`)},
		{"conditions", "no values", sources("/", ""), sources("/", `"10.0.0.0/8"`)},
		{"conditions", "6 condition values", sources("/api", four), sources("/", four)},
		{"listen-ports", "unquoted", web(`alb/listen-ports: '[{"HTTP": "80"}]'`), web(`alb/listen-ports: '[{"HTTP": 80}]'`)},
		{"listen-ports", "empty", web(`alb/listen-ports: '[]'`), web(both + certificate)},
		{"listen-ports", "protocol", web(`alb/listen-ports: '[{"TCP": 80}]'`), web(`alb/listen-ports: '[{"HTTP": 80}]'`)},
		{"listen-ports", "65535", web(`alb/listen-ports: '[{"HTTP": 65536}]'`), web(`alb/listen-ports: '[{"HTTP": 65535}]'`)},
		{"ssl-redirect", "no listener", web("alb/ssl-redirect: '443'"), web("alb/ssl-redirect: '443', " + certificate)},
		{"ssl-redirect", "for HTTP", web(both + "alb/ssl-redirect: '80', " + certificate), web(both + "alb/ssl-redirect: '443', " + certificate)},
		{"ssl-redirect", "sslRedirectPort", params("sslRedirectPort: '443'") + web(""),
			params("sslRedirectPort: '443', certificateArn: [arn]") + web("")},
		{"https-certificate", "neither", web(both),
			ingressOf("web", both, "ingressClassName: alb, tls: [{hosts: [a.example]}], "+rules("/", "Prefix", toFront))},
		{"annotation-quotes", "group.order", web("alb/group.order: 10"), web("alb/group.order: '10'")},
		{"annotation-quotes", "listen-ports", web(`alb/listen-ports: [{"HTTP": 80}]`), web("alb/listen-ports: null")},
		{"annotation-value", "scheme of the IngressClassParams", params("scheme: public") + web(""),
			params("scheme: internal") + web("alb/scheme: public")},
		{"ingress-class", "ConfigMap", class("alb", "", ours+", parameters: {kind: ConfigMap, name: c}") + web(""), params("") + web("")},
		{"ingress-class", "namespaceSelector", selector("matchLabels: {team: a}") + namespace("team: b"),
			selector("matchLabels: {team: a}") + namespace("team: a")},
		{"ingress-class", "namespaceSelector", selector("matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [default]}]"),
			selector("matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [default]}]")},
		{"ingress-class", "namespaceSelector", selector("matchExpressions: [{key: team, operator: Exists}]") + namespace(""),
			selector("matchExpressions: [{key: team, operator: DoesNotExist}]") + namespace("")},
	}
	for _, v := range [][3]string{
		{"target-type", "IP", "ip"}, {"scheme", "external", "internal"}, {"ip-address-type", "ipv6", "dualstack-without-public-ipv4"},
		{"load-balancer-name", strings.Repeat("n", 33), strings.Repeat("n", 32)}, {"load-balancer-name", "internal-a", "a-internal"},
		{"load-balancer-name", "a_b", "A-b"}, {"group.name", "Shop", "shop.a-1"}, {"group.name", "", "1"}, {"group.order", "1001", "-1000"},
		{"inbound-cidrs", "10.0.0.1", "10.0.0.1/32, ::/0"}, {"tags", "a=1,b", `a=1\,b`}, {"backend-protocol", "https", "HTTPS"},
		{"healthcheck-protocol", "TCP", "HTTP"}, {"backend-protocol-version", "HTTP1.1", "HTTP1"}, {"healthcheck-path", "ping", "/ping"},
		{"healthy-threshold-count", "1", "2"}, {"healthcheck-interval-seconds", "30s", "30"},
	} {
		pairs = append(pairs, pair{"annotation-value", v[0], web("alb/" + v[0] + ": '" + v[1] + "'"), web("alb/" + v[0] + ": '" + v[2] + "'")})
	}
	return withFront(append(pairs, groupPairs()...))
}

func groupPairs() []pair {
	const shop = "alb/group.name: shop, "
	two := func(a, b string) string { return member("a", shop+a) + member("b", shop+b) }
	fallback := func(name, annotations string) string {
		return ingressOf(name, shop+annotations, "ingressClassName: alb, defaultBackend: {"+toFront+"}")
	}
	const port81, secure = `alb/listen-ports: '[{"HTTP": 81}]', `, certificate + ", "
	return []pair{
		{"group-conflict", "scheme", two("alb/scheme: internal", "alb/scheme: internet-facing"), two("alb/scheme: internal", "")},
		{"group-conflict", "load-balancer-name", two("alb/load-balancer-name: a", "alb/load-balancer-name: b"),
			member("a", shop+"alb/load-balancer-name: a") + member("b", "alb/group.name: other, alb/load-balancer-name: b")},
		{"group-conflict", "subnets", two("alb/subnets: 'a,b'", "alb/subnets: 'a,c'"), two("alb/subnets: 'a,b'", "alb/subnets: 'b, a'")},
		{"group-conflict", "security-groups", two("alb/security-groups: 'a,b'", "alb/security-groups: 'b,a'"),
			two("alb/security-groups: 'a,b'", "alb/security-groups: 'a, b'")},
		{"group-conflict", "tag team", two("alb/tags: team=a", "alb/tags: team=b"),
			params("tags: [{key: team, value: c}]") + two("alb/tags: team=a", "alb/tags: team=b")},
		{"group-conflict", "attribute idle", two("alb/load-balancer-attributes: idle=1", "alb/load-balancer-attributes: idle=2"),
			params("loadBalancerAttributes: [{key: idle, value: '3'}]") + two("alb/load-balancer-attributes: idle=1", "alb/load-balancer-attributes: idle=2")},
		{"group-conflict", "protocol of port 80", two("", secure+`alb/listen-ports: '[{"HTTPS": 80}]'`), two("", secure)},
		{"group-conflict", "inbound-cidrs", two("alb/inbound-cidrs: 10.0.0.0/8", "alb/inbound-cidrs: 0.0.0.0/0"),
			two("alb/inbound-cidrs: 10.0.0.0/8", port81+"alb/inbound-cidrs: 0.0.0.0/0")},
		{"group-conflict", "ssl-policy", two(secure+"alb/ssl-policy: a", secure+"alb/ssl-policy: b"), two("alb/ssl-policy: a", "alb/ssl-policy: b")},
		{"group-conflict", "default backend", fallback("a", "") + fallback("b", ""), fallback("a", "") + fallback("b", port81)},
		{"group-conflict", "ip-address-type", params("group: {name: g}") + member("a", "alb/ip-address-type: ipv4") + member("b", "alb/ip-address-type: dualstack"),
			params("") + member("a", "alb/ip-address-type: ipv4") + member("b", "alb/ip-address-type: dualstack")},
	}
}

func withFront(pairs []pair) []pair {
	for i := range pairs {
		pairs[i].fires, pairs[i].quiet = pairs[i].fires+nodePort(), pairs[i].quiet+nodePort()
	}
	return pairs
}

func servicePairs() []pair {
	const public, eip = "nlb/scheme: internet-facing, ", "nlb/eip-allocations: 'a,b', "
	const shared = "targetGroupARN: arn, multiClusterTargetGroup: true"
	return []pair{
		{"annotation-value", "proxy-protocol", nlb("nlb/proxy-protocol: 'true'"), nlb("nlb/proxy-protocol: '*'")},
		{"annotation-value", "healthcheck-protocol", nlb("nlb/healthcheck-protocol: udp"), nlb("nlb/healthcheck-protocol: http")},
		{"annotation-value", "true or false", nlb("nlb/access-log-enabled: 'yes'"), nlb("nlb/access-log-enabled: 'True'")},
		{"annotation-value", "scheme", nlb("nlb/scheme: public"), front("nlb/scheme: public", "type: LoadBalancer, loadBalancerClass: other")},
		{"annotation-quotes", "ssl-ports", nlb("nlb/ssl-ports: 80"), nlb("nlb/ssl-ports: '80'")},
		{"nlb-ssl-ports", "443", nlb("nlb/ssl-ports: '80,443'"), nlb("nlb/ssl-ports: '80,http'")},
		{"nlb-addresses", "assumes", nlb(eip), nlb(eip + public)},
		{"nlb-addresses", "is internal", nlb(eip + "nlb/internal: 'true'"), nlb(eip + "nlb/internal: 'false'")},
		{"nlb-addresses", "lists 2", nlb(eip + public + "nlb/subnets: a"), nlb(eip + public + "nlb/subnets: 'a,b'")},
		{"nlb-addresses", "internet-facing", nlb(public + "nlb/private-ipv4-addresses: 10.0.0.1"), nlb("nlb/private-ipv4-addresses: 10.0.0.1")},
		{"nlb-addresses", "dual-stack", nlb("nlb/ipv6-addresses: '::1'"), nlb("nlb/ipv6-addresses: '::1', nlb/ip-address-type: dualstack")},
		{"binding", "neither", binding("b", "") + clusterIP(), binding("b", "targetGroupARN: arn") + clusterIP()},
		{"binding", "ClusterIP", binding("b", "targetGroupARN: arn, targetType: instance") + clusterIP(),
			binding("b", "targetGroupARN: arn, targetType: instance") + nodePort()},
		{"binding", "nodeSelector", binding("b", "targetGroupARN: arn, targetType: ip, nodeSelector: {matchLabels: {a: b}}") + nodePort(),
			binding("b", "targetGroupARN: arn, targetType: instance, nodeSelector: {matchLabels: {a: b}}") + nodePort()},
		{"binding-shared", "TargetGroupBinding/default/a", binding("a", shared) + binding("b", "targetGroupARN: arn") + clusterIP(),
			binding("a", shared) + binding("b", shared) + clusterIP()},
	}
}

func errorPairs() []pair { return slices.Concat(targetPairs(), ingressPairs(), servicePairs()) }

func warningPairs() []pair {
	const shop = "alb/group.name: shop, "
	classless := ingressOf("web", "", "defaultBackend: {"+toFront+"}")
	ipv6 := front("", "type: NodePort, ipFamilies: [IPv6]")
	return append(withFront([]pair{
		{"action", "503", webBackend("", "service: {name: act, port: {name: use-annotation}}"),
			webAction(`{"type":"forward","targetGroupName":"g"}`)},
		{"path-pattern", "does not list", webPath("", "/a%20b", "Exact"), webPath("", "/a+b", "Exact")},
		{"ssl-redirect", "not in the input", web(shop + "alb/ssl-redirect: '443'"),
			web(shop+"alb/ssl-redirect: '443'") + member("b", shop+certificate)},
		{"annotation-ignored", "Its key is alb.ingress.kubernetes.io/target-type", web("alb/targetType: ip"), web("alb/target-type: ip")},
		{"annotation-ignored", "Auto Mode", class("alb", "", autoMode) + web(shop), class("alb", "", ours) + web(shop)},
		{"default-class", "IngressClass/b", class("a", isDefault, ours) + class("b", isDefault, "other") + classless,
			class("a", isDefault, ours) + class("b", "", "other") + classless},
	}),
		pair{"ipv6-dualstack", "not in the input", web(shop) + ipv6, web(shop) + member("b", shop+"alb/ip-address-type: dualstack") + ipv6},
		pair{"annotation-value", "target-type", web("alb/target-type: IP"), web("alb/target-type: IP") + front("alb/target-type: ip", "")},
		pair{"nlb-target-type", `"IP"`, nlb("nlb/nlb-target-type: IP"), nlb("nlb/nlb-target-type: ip")},
	)
}

func TestRules(t *testing.T) {
	covered := map[string]bool{}
	for severity, pairs := range map[detector.Severity][]pair{detector.Error: errorPairs(), detector.Warning: warningPairs()} {
		for _, c := range pairs {
			id := "k8s-" + c.rule
			covered[id] = true
			t.Run(c.rule+" "+c.says, func(t *testing.T) {
				found := checkFiles(t, c.fires).Findings
				if len(found) != 1 || found[0].Rule != id || found[0].Severity != severity || !strings.Contains(found[0].Message, c.says) {
					t.Errorf("want one %s of %s that says %q, got %+v", severity, id, c.says, found)
				}
				if got := outcome(checkFiles(t, c.quiet)); got != "" {
					t.Errorf("the quiet twin gave %s", got)
				}
			})
		}
	}
	for _, typ := range kube.Types(kube.Options{}) {
		for _, rule := range typ.Rules {
			if !covered[rule.ID] || slices.Contains([]string{rule.Summary, rule.Error, rule.Remedy, rule.Source, rule.Example}, "") {
				t.Errorf("the rule %s lacks a case, or its Summary, Error, Remedy, Source or Example", rule.ID)
			}
		}
	}
}
