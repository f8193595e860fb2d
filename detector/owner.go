package detector

import (
	"cmp"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/tfclash/tfclash/detector/plan"
)

// owners finds who manages a live object already.
type owners struct {
	byID    map[recordKey][]*node // the objects of the inputs' states, and of Options.States
	byClaim claimIndex[*node]
}

type recordKey struct{ attribute, id string }

func (r *run) newOwners() *owners {
	o := &owners{byID: map[recordKey][]*node{}, byClaim: claimIndex[*node]{}}
	add := func(n *node) {
		for _, attribute := range []string{"arn", "id"} {
			if key := (recordKey{attribute, n.res.Before.Key(attribute).Text()}); key.id != "" {
				o.byID[key] = append(o.byID[key], n)
			}
		}
		o.byClaim.add("", n.before.claims, n)
	}
	for _, n := range r.nodes {
		if n.res.Action != plan.Forget {
			add(n)
		}
	}
	for _, state := range r.States {
		for _, res := range state.Resources {
			n := &node{input: state, res: res, typ: r.types[res.Type]}
			if n.typ != nil {
				n.before = r.identityOf(n, res.Before)
				n.before.claim(n.before.key)
			}
			add(n)
		}
	}
	return o
}

// holder returns a recorded resource that is the live object o, among those that accept admits.
func (x *owners) holder(n *node, o *Object, accept func(*node) bool) *node {
	for _, attribute := range []string{"arn", "id"} {
		for _, other := range x.byID[recordKey{attribute, o.text(attribute)}] {
			// Settings of an object share its ID, while the aws_default_ types manage the object itself.
			kin := other.typ == n.typ || other.res.Type == "aws_default_"+n.typ.Name[min(len("aws_"), len(n.typ.Name)):] ||
				attribute == "arn" && other.typ != nil && other.typ.Pool != "" && other.typ.Pool == n.typ.Pool
			// An ARN names its own place, whatever is known of the provider block.
			here := n.samePlace(other) || attribute == "arn" && other.place != nil && other.realm == n.realm
			if other != n && kin && accept(other) && here {
				return other
			}
		}
	}
	if n.probable || len(n.after.claims) == 0 {
		return nil
	}
	for other, equal := range x.byClaim.clashing("", n.after.claims) {
		if other != n && equal && accept(other) && n.samePlace(other) {
			return other
		}
	}
	return nil
}

// samePlace reports whether a recorded resource may be in the node's account and region.
func (n *node) samePlace(other *node) bool {
	switch p := other.oldPlace; {
	case p == nil:
	case other.realm != n.realm:
		return false
	case p.block == nil || !p.block.ambiguous():
		return p.realmOf(n.typ.Scope) == n.place.realmOf(n.typ.Scope)
	}
	recorded, _ := arn.Parse(other.res.Before.Key("arn").Text()) // Without an ARN, nothing speaks against it.
	region := cmp.Or(other.res.Before.Key("region").Text(), recorded.Region)
	differs := func(a, b string) bool { return a != "" && b != "" && a != b }
	return n.typ.Scope == Global || !differs(recorded.AccountID, n.place.accountID) && (n.typ.Scope != Regional || !differs(region, n.place.region))
}

// inInputs returns the address of the plans' own states that keeps the object.
func (x *owners) inInputs(n *node, o *Object) *node {
	return x.holder(n, o, func(other *node) bool { return other.place != nil })
}

// inStates names the address of any state that keeps the object, or returns "".
func (x *owners) inStates(n *node, o *Object) string {
	switch other := x.holder(n, o, func(*node) bool { return true }); {
	case other == nil:
		return ""
	case other.input == n.input:
		return other.res.Address + " in this state"
	default:
		return other.res.Address + " in " + cmp.Or(other.input.Name, "another state")
	}
}

func (x *owners) of(n *node) string {
	return cmp.Or(x.inStates(n, n.object), ownerByTags(n.object.Tags))
}

// ownerByTags recognizes the tags that other tools put on what they manage.
func ownerByTags(tags map[string]string) string {
	stack := cmp.Or(tags["ingress.k8s.aws/stack"], tags["service.k8s.aws/stack"], tags["ingress.eks.amazonaws.com/stack"], tags["service.eks.amazonaws.com/stack"])
	switch {
	case tags["aws:cloudformation:stack-name"] != "":
		return "the CloudFormation stack " + tags["aws:cloudformation:stack-name"]
	case tags["elbv2.k8s.aws/cluster"] != "" && stack != "":
		return fmt.Sprintf("the AWS Load Balancer Controller of the cluster %s, for %s", tags["elbv2.k8s.aws/cluster"], stack)
	case tags["elbv2.k8s.aws/cluster"] != "":
		return "the AWS Load Balancer Controller of the cluster " + tags["elbv2.k8s.aws/cluster"]
	case tags["eks:eks-cluster-name"] != "" && stack != "":
		return fmt.Sprintf("EKS Auto Mode in the cluster %s, for %s", tags["eks:eks-cluster-name"], stack)
	}
	return ""
}
