package plan

import "strings"

// The configuration section is decoded here and not by terraform-json, which cannot tell a null constant from an
// expression that the plan leaves out.

type configuration struct {
	Providers map[string]*providerBlock `json:"provider_config"`
	Root      *moduleBlock              `json:"root_module"`
}

type providerBlock struct {
	Name       string `json:"name"`
	FullName   string `json:"full_name"`
	Alias      string `json:"alias"`
	Module     string `json:"module_address"`
	Constraint string `json:"version_constraint"`
	Arguments  body   `json:"expressions"`
}

type moduleBlock struct {
	Resources []*resourceBlock       `json:"resources"`
	Calls     map[string]*moduleCall `json:"module_calls"`
	Outputs   map[string]struct {
		Expression expression `json:"expression"`
	} `json:"outputs"`
	Variables map[string]struct {
		Default   any  `json:"default"`
		Sensitive bool `json:"sensitive"`
	} `json:"variables"`

	byName map[string]*resourceBlock
}

type moduleCall struct {
	Arguments body         `json:"expressions"`
	ForEach   expression   `json:"for_each_expression"`
	Module    *moduleBlock `json:"module"`
}

type resourceBlock struct {
	Mode      string     `json:"mode"`
	Type      string     `json:"type"`
	Name      string     `json:"name"`
	Provider  string     `json:"provider_config_key"`
	Arguments body       `json:"expressions"`
	ForEach   expression `json:"for_each_expression"`
	DependsOn []string   `json:"depends_on"`
}

// A body maps an argument to its expression, and a block type to one body or a list of them.
type body map[string]any

// An expression has a constant_value, or references, or neither when it only calls functions.
type expression map[string]any

func (b body) expression(name string) (expression, bool) {
	e, ok := b[name].(map[string]any)
	return e, ok
}

func (b body) blocks(name string) []body {
	list, _ := b[name].([]any)
	blocks := make([]body, 0, len(list))
	for _, element := range list {
		if block, ok := element.(map[string]any); ok {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// each calls visit with every expression of the body, at any depth.
func (b body) each(visit func(expression)) {
	for name := range b {
		if e, ok := b.expression(name); ok {
			visit(e)
		}
		for _, block := range b.blocks(name) {
			block.each(visit)
		}
	}
}

// references returns what the expression refers to. Terraform follows each reference with its shorter forms, which are
// left out.
func (e expression) references() []string {
	list, _ := e["references"].([]any)
	var references []string
	previous := ""
	for _, element := range list {
		reference, _ := element.(string)
		rest, shorter := strings.CutPrefix(previous, reference)
		if !shorter || rest == "" || (rest[0] != '.' && rest[0] != '[') {
			references = append(references, reference)
		}
		previous = reference
	}
	return references
}

func (m *moduleBlock) resource(name string) *resourceBlock {
	if m == nil {
		return nil
	}
	if m.byName == nil {
		m.byName = make(map[string]*resourceBlock, len(m.Resources))
		for _, block := range m.Resources {
			if block != nil && block.Mode != "data" {
				m.byName[block.Type+"."+block.Name] = block
			}
		}
	}
	return m.byName[name]
}
