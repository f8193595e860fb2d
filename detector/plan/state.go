package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfclash/tfclash/detector/internal/text"
)

// A stateDocument is either form of a state: `terraform show -json` output, or a state file.
type stateDocument struct {
	Values *tfjson.StateValues `json:"values"`

	Lineage   string `json:"lineage"`
	Version   any    `json:"version"`
	Resources []struct {
		Module    string `json:"module"`
		Mode      string `json:"mode"`
		Type      string `json:"type"`
		Name      string `json:"name"`
		Instances []struct {
			Key        any `json:"index_key"`
			Attributes any `json:"attributes"`
			Sensitive  any `json:"sensitive_attributes"`
		} `json:"instances"`
	} `json:"resources"`
}

func (d *document) isState() bool {
	return d.Lineage != "" || d.FormatVersion != "" || d.TerraformVersion != "" && d.Resources != nil
}

// ReadState reads a state file, or the output of `terraform show -json`, as a Plan in which nothing changes.
func ReadState(r io.Reader) (*Plan, error) {
	const hint = "give a state file, or the output of `terraform state pull` or `terraform show -json`"
	data, err := text.Read(r)
	if err != nil {
		return nil, err
	}
	doc, _, err := find(data)
	switch {
	case err != nil:
		return nil, errors.New("this is not a whole, readable state; " + hint)
	case doc.isPlan():
		return nil, errors.New("this is a plan, not a state; " + hint)
	case doc.Lineage != "" && !(Value{data: doc.Version}).Is("4"):
		return nil, fmt.Errorf("this state is encrypted, or not in format 4; %s", hint)
	}
	p := &Plan{TerraformVersion: doc.TerraformVersion}
	if doc.Values != nil {
		p.addShown(doc.Values.RootModule)
	}
	for _, block := range doc.Resources {
		if block.Mode != string(tfjson.ManagedResourceMode) {
			continue
		}
		for _, instance := range block.Instances {
			address := strings.TrimPrefix(block.Module+"."+block.Type+"."+block.Name, ".")
			if key, ok := instance.Key.(string); ok {
				address += "[" + strconv.Quote(key) + "]"
			} else if instance.Key != nil {
				address += fmt.Sprintf("[%v]", instance.Key)
			}
			p.addHeld(address, block.Type, Value{data: instance.Attributes, sensitive: marksAt(Value{data: instance.Sensitive})})
		}
	}
	return p, nil
}

func (p *Plan) addShown(m *tfjson.StateModule) {
	if m == nil {
		return
	}
	for _, r := range m.Resources {
		if r != nil && r.Mode == tfjson.ManagedResourceMode {
			v := Value{data: r.AttributeValues}
			_ = json.Unmarshal(r.SensitiveValues, &v.sensitive) // Old states have none.
			p.addHeld(r.Address, r.Type, v)
		}
	}
	for _, child := range m.ChildModules {
		p.addShown(child)
	}
}

// marksAt turns a state file's list of paths into a tree of marks.
func marksAt(paths Value) any {
	var marks any
	for _, path := range paths.List() {
		marks = withMark(marks, path.List())
	}
	return marks
}

func withMark(marks any, path []Value) any {
	if len(path) == 0 || marks == true {
		return true
	}
	tree, ok := marks.(map[string]any)
	if !ok {
		tree = map[string]any{}
	}
	// A step's value is an attribute's name, or an index with its type.
	key := cmp.Or(path[0].Key("value").Text(), path[0].Get("value.value").Text())
	tree[key] = withMark(tree[key], path[1:])
	return tree
}

func (p *Plan) addHeld(address, resourceType string, v Value) {
	p.Resources = append(p.Resources, &Resource{Address: address, Type: resourceType, Before: v, After: v})
}
