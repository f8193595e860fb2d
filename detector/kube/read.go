package kube

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tfclash/tfclash/detector/internal/text"
	"github.com/tfclash/tfclash/detector/plan"
)

// ErrNotManifest is wrapped by the error for well-formed input that holds no Kubernetes object.
var ErrNotManifest = errors.New("no Kubernetes object")

// The kinds that the rules read. Each is also the Type of a manifest's resource.
const (
	kindIngress   = "Ingress"
	kindService   = "Service"
	kindClass     = "IngressClass"
	kindParams    = "IngressClassParams"
	kindBinding   = "TargetGroupBinding"
	kindNamespace = "Namespace"
)

// Read reads Kubernetes manifests: YAML or JSON, with any number of documents and lists. Name labels the input in the
// plan and starts every error.
//
// Each object becomes a create at the address Kind/namespace/name, or Kind/name for a class, its parameters and a
// namespace. Of the kinds that no rule reads, such as a Secret, only the identity is kept.
func Read(name string, r io.Reader) (*plan.Plan, error) {
	p, err := read(name, r)
	if at, ok := errors.AsType[*lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, at.line, at.problem)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func read(name string, r io.Reader) (*plan.Plan, error) {
	data, err := text.Read(r)
	if err != nil {
		return nil, err
	}
	c := collector{plan: &plan.Plan{Name: name}}
	if err := eachDocument(data, func(root *yaml.Node) error { return c.add(root, "", "") }); err != nil {
		return nil, err
	}
	if len(c.plan.Resources) == 0 && !c.sawList {
		return nil, fmt.Errorf("%w: nothing here has an apiVersion, a kind and a name; pass manifests, such as the output of `helm template`",
			ErrNotManifest)
	}
	return c.plan, nil
}

// A collector gathers the objects of one input.
type collector struct {
	plan    *plan.Plan
	sawList bool
}

// add takes a document or a list's item. The items of a typed list, such as an IngressList, get apiVersion and kind from it.
func (c *collector) add(n *yaml.Node, apiVersion, kind string) error {
	if n = resolve(n); n.Kind == yaml.SequenceNode {
		for _, item := range n.Content {
			if err := c.add(item, apiVersion, kind); err != nil {
				return err
			}
		}
		return nil
	}
	fields := members(n)
	apiVersion, kind = cmp.Or(scalar(fields["apiVersion"]), apiVersion), cmp.Or(scalar(fields["kind"]), kind)
	if itemKind, list := strings.CutSuffix(kind, "List"); list && apiVersion != "" && fields["items"] != nil {
		c.sawList = true
		if itemKind == "" {
			apiVersion = ""
		}
		return c.add(fields["items"], apiVersion, itemKind)
	}
	if apiVersion == "" && fields["metadata"] != nil && fields["spec"] != nil && (kind == kindIngress || kind == kindService) {
		return errorAt(n.Line, "the %s has no apiVersion; add one", kind)
	}
	if apiVersion == "" || kind == "" {
		return nil
	}
	return c.addObject(n, fields, apiVersion, kind)
}

func (c *collector) addObject(n *yaml.Node, fields map[string]*yaml.Node, apiVersion, kind string) error {
	meta := members(fields["metadata"])
	named := map[string]any{"name": scalar(meta["name"]), "namespace": scalar(meta["namespace"])}
	values := map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": named}
	name, resourceType := cmp.Or(scalar(meta["name"]), scalar(meta["generateName"])), kind

	switch {
	case isRead(apiVersion, kind):
		decoded, err := decode(n)
		if err != nil {
			return err
		}
		if name == "" {
			return errorAt(n.Line, "the %s has no metadata.name; give it one", kind)
		}
		whole, _ := decoded.(map[string]any)
		values["metadata"], values["spec"] = whole["metadata"], whole["spec"]
	case isMisspelled(apiVersion, kind):
		return errorAt(n.Line, "Kubernetes has no kind %q in %s; check the spelling of both, letter case included", kind, apiVersion)
	case name == "":
		return nil // A tool's own settings, such as a Kustomization.
	case apiGroup(apiVersion) != "":
		resourceType += "." + apiGroup(apiVersion)
	default:
		resourceType += ".core"
	}

	address := kind + "/" + name
	if !clusterScoped(kind) {
		address = kind + "/" + cmp.Or(scalar(meta["namespace"]), defaultNamespace) + "/" + name
	}
	c.plan.Resources = append(c.plan.Resources, &plan.Resource{
		Address: address, Type: resourceType, Action: plan.Create, After: plan.ValueOf(values), File: c.plan.Name, Line: n.Line,
	})
	return nil
}

const defaultNamespace = "default"

func apiGroup(apiVersion string) string {
	if group, _, ok := strings.Cut(apiVersion, "/"); ok {
		return group
	}
	return ""
}

// The API groups of the two controllers' own kinds.
const (
	controllerGroup = "elbv2.k8s.aws"
	autoModeGroup   = "eks.amazonaws.com"
)

// isRead tells the kinds that the rules read from others of the same name, such as Knative's Service.
func isRead(apiVersion, kind string) bool {
	switch group := apiGroup(apiVersion); kind {
	case kindService, kindNamespace:
		return apiVersion == "v1"
	case kindIngress, kindClass:
		return group == "networking.k8s.io" || group == "extensions"
	case kindParams, kindBinding:
		return group == controllerGroup || group == autoModeGroup
	}
	return false
}

// isMisspelled knows, among the kinds that are not read, those that cannot exist and would otherwise pass unchecked.
func isMisspelled(apiVersion, kind string) bool {
	group, _, _ := strings.Cut(apiVersion, "/")
	like := func(known string) bool { return strings.EqualFold(known, kind) }
	return slices.Contains([]string{"v1", "networking.k8s.io", "extensions", controllerGroup}, strings.ToLower(group)) &&
		(!madeOf(kind, lowerCase+upperCase+digits) || slices.ContainsFunc([]string{kindIngress, kindService, kindClass, kindParams, kindBinding}, like))
}

func clusterScoped(kind string) bool {
	return kind == kindClass || kind == kindParams || kind == kindNamespace
}
