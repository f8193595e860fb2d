package ask

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// Under returns a key field that holds an attribute of a parent.
func Under(field, parentType, parentAttribute string) detector.Field {
	return detector.Field{Name: field, Parents: []string{parentType}, ParentAttribute: parentAttribute}
}

// FixedInBlock lists attributes of optional blocks, where adding or dropping the block forces a replacement too.
func FixedInBlock(paths ...string) []detector.Attribute {
	return Column(paths, func(path string) detector.Attribute {
		return detector.Attribute{Name: path, Replaces: true, Default: "none"}
	})
}

// Given reports whether the configuration gives an argument a value, known or not.
func Given(v plan.Value) bool { return v.Set() || !v.Known() && !v.Omitted() }

// Texts returns the text of a single value, or those of a list.
func Texts(v plan.Value) []string {
	if text := v.Text(); text != "" {
		return []string{text}
	}
	return v.Texts()
}

// IsARN reports whether a reference to a resource of a type is, or will be, spelled as its ARN.
func IsARN(v plan.Value, resourceType string) bool {
	return arn.IsARN(v.Text()) || !v.Known() && v.RefersTo(resourceType, "arn")
}

// NotReadBack marks an import unsafe if the plan gives one of these arguments, which force a replacement and which an
// import leaves empty.
func NotReadBack(k detector.Key, found *detector.Object, arguments ...string) {
	for _, argument := range arguments {
		if Given(k.Planned.Get(argument)) {
			found.Unsafe = fmt.Sprintf("An import does not read %s back, so Terraform would replace it. "+
				"List that argument in ignore_changes before you import it.", argument)
		}
	}
}

// Exceeds reports whether both numbers are known, and the first is the greater.
func Exceeds(a, b plan.Value) bool {
	first, firstKnown := a.Int()
	second, secondKnown := b.Int()
	return firstKnown && secondKnown && first > second
}

// FIFO reports whether the queue or topic that v refers to is a FIFO one, and whether the plan shows that.
// flag is the type's argument that says so.
func FIFO(p *detector.Pass, v plan.Value, resourceType, flag string) (fifo, known bool) {
	if arn.IsARN(v.Text()) {
		return strings.HasSuffix(v.Text(), ".fifo"), true
	}
	if target := p.Planned(v, resourceType); target != nil {
		return target.After.Get(flag).True(), target.After.Get(flag).Known()
	}
	return false, false
}
