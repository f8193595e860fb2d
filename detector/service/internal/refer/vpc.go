package refer

import (
	"context"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

const (
	subnetType = "aws_subnet"
	groupType  = "aws_security_group"
)

// NetworkTypes returns the types that OneVPC reads.
func NetworkTypes() []string { return []string{subnetType, groupType} }

// OneVPC reports a subnet or security group that does not exist, or that is in another VPC than the rest.
func OneVPC(ctx context.Context, p *detector.Pass, subnets, groups plan.Value) {
	placed := append(members(ctx, p, subnets, subnetType, "subnet"), members(ctx, p, groups, groupType, "security group")...)
	for _, m := range placed {
		if m.vpc != placed[0].vpc {
			p.Errorf("%s and %s are in different VPCs.", placed[0].name, m.name)
			return
		}
	}
}

type member struct {
	name string
	vpc  ID
}

// members returns the objects of a list whose VPC is certain.
func members(ctx context.Context, p *detector.Pass, list plan.Value, typeName, noun string) []member {
	var placed []member
	for _, element := range list.List() {
		if !element.Set() {
			continue
		}
		Require(ctx, p, element, noun, typeName)
		target := p.Target(ctx, element, typeName)
		if vpc := IDOf(target.Values.Get("vpc_id"), "aws_vpc"); vpc.Known() {
			placed = append(placed, member{target.String(), vpc})
		}
	}
	if list.WhollyKnown() {
		return placed
	}
	// A conditional names more resources than it uses, so the pending ones count only if they agree.
	sources, complete := list.Sources()
	var pending member
	for _, source := range sources {
		vpc := IDOf(source.Resource.After.Get("vpc_id"), "aws_vpc")
		complete = complete && source.Resource.Type == typeName && vpc.Known() && (!pending.vpc.Known() || vpc == pending.vpc)
		pending = member{source.Resource.Address, vpc}
	}
	if complete && pending.vpc.Known() {
		placed = append(placed, pending)
	}
	return placed
}
