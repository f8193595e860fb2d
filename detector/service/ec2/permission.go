package ec2

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

const (
	ingress = "ingress"
	egress  = "egress"

	allProtocols = "-1"
)

// A permission is what a security group rule resource grants. EC2 keeps a rule for each of its sources.
type permission struct {
	group, direction   string
	protocol, from, to string
	sources            []string
}

// protocolNumber returns the number of a protocol that is given by name.
func protocolNumber(protocol string) string {
	numbers := map[string]string{
		"all": allProtocols, "icmp": "1", "igmp": "2", "tcp": "6", "udp": "17", "gre": "47", "esp": "50", "ah": "51",
		"icmpv6": "58", "ipv6-icmp": "58", "vrrp": "112", "sctp": "132",
	}
	return cmp.Or(numbers[strings.ToLower(protocol)], protocol)
}

// bareGroup drops the account from a reference such as 123456789012/sg-1.
func bareGroup(reference string) string { return reference[strings.LastIndex(reference, "/")+1:] }

// rules names the permission's rules so that every spelling of one rule has one name.
func (p permission) rules() []string {
	protocol, ports := protocolNumber(p.protocol), ""
	if slices.Contains([]string{"1", "6", "17", "58"}, protocol) { // EC2 ignores the ports of other protocols.
		ports = cmp.Or(p.from, "-1") + " " + cmp.Or(p.to, "-1")
	}
	var names []string
	for _, source := range p.sources {
		if source != "" {
			names = append(names, strings.Join([]string{p.group, p.direction, protocol, ports, canonicalRange(source)}, " "))
		}
	}
	return names
}

func (p permission) claims() []detector.Claim {
	var claims []detector.Claim
	for _, name := range p.rules() {
		claims = append(claims, detector.Claim{Pool: groupRuleType, Name: name})
	}
	return claims
}

// blockPermission reads an aws_security_group_rule, or an inline block of a group.
func blockPermission(group, direction string, v plan.Value) permission {
	p := permission{
		group: group, direction: direction, protocol: v.Get("protocol").Text(), from: v.Get("from_port").Text(), to: v.Get("to_port").Text(),
		sources: slices.Concat(v.Get("cidr_blocks").Texts(), v.Get("ipv6_cidr_blocks").Texts(), v.Get("prefix_list_ids").Texts()),
	}
	for _, source := range append(v.Get("security_groups").Texts(), v.Get("source_security_group_id").Text()) {
		p.sources = append(p.sources, bareGroup(source))
	}
	if v.Get("self").True() {
		p.sources = append(p.sources, group)
	}
	return p
}

// singlePermission reads the attributes of a rule with one source.
func singlePermission(direction string, get func(attribute string) string) permission {
	return permission{
		group: get("security_group_id"), direction: direction, protocol: get("ip_protocol"), from: get("from_port"), to: get("to_port"),
		sources: []string{get("cidr_ipv4"), get("cidr_ipv6"), get("prefix_list_id"), get("referenced_security_group_id")},
	}
}

// revokedFirst reports whether the plan updates the key's group to inline blocks that lack the rule.
func revokedFirst(k detector.Key, direction, rule string) bool {
	group := k.Parent("security_group_id")
	blocks := group.Get(direction)
	return group.Get("id").Set() && blocks.WhollyKnown() && blocks.Stated() && !slices.ContainsFunc(blocks.List(), func(block plan.Value) bool {
		return slices.Contains(blockPermission(k.Get("security_group_id"), direction, block).rules(), rule)
	})
}
