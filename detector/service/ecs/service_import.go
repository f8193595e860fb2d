package ecs

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// importTrap names the replacements after an import that depend on spelling, or on the provider's version.
func importTrap(k detector.Key, live plan.Value) string {
	cluster, role := k.Planned.Get("cluster"), k.Planned.Get("iam_role")
	differs := func(block string, arguments ...string) bool {
		planned := k.Planned.Get(block)
		return !planned.WhollyKnown() || !slices.Equal(blockSet(planned, arguments), blockSet(live.Get(block), arguments))
	}
	strategy := k.Planned.Get("capacity_provider_strategy")
	// Without a new deployment, or with a strategy on one side only, older providers do not change one in place.
	inPlace := k.Planned.Get("force_new_deployment").True() && strategy.Set() && live.Get("capacity_provider_strategy").Set()
	switch {
	case cluster.Set() && !arn.IsARN(cluster.Text()) || !cluster.Known() && cluster.RefersTo(clusterType, "name"):
		return "An import records the cluster's ARN while the configuration gives its name, so Terraform would replace the service. Set cluster to the ARN first."
	case arn.IsARN(role.Text()) || !role.Known() && role.RefersTo("aws_iam_role", "arn"):
		return "An import records iam_role as a name while the configuration gives its ARN, so Terraform would replace the service. Set iam_role to the name first."
	case controller(k.Planned) != "" && controller(k.Planned) != controller(live) && k.ProviderIs(">= 6.4") != detector.Yes:
		return "The deployment controller differs, which makes older providers replace the service."
	case !inPlace && differs("capacity_provider_strategy", "capacity_provider", "base", "weight") && k.ProviderIs(">= 6") != detector.Yes:
		return "The capacity provider strategy differs, which makes providers before 6 replace the service."
	case k.ProviderIs("< 4.6") == detector.Yes && (differs("load_balancer", "target_group_arn", "elb_name", "container_name", "container_port") ||
		differs("service_registries", "registry_arn", "port", "container_name", "container_port")):
		return "The load balancers or the service registry may differ, which makes this provider version replace the service."
	}
	return ""
}

// blockSet reduces repeated blocks to some of their arguments, in a form that compares without regard to order.
func blockSet(blocks plan.Value, arguments []string) []string {
	var set []string
	for _, block := range blocks.List() {
		texts := make([]string, len(arguments))
		for i, argument := range arguments {
			if v := block.Key(argument); !v.Is("0") {
				texts[i] = v.Text()
			}
		}
		set = append(set, strings.Join(texts, "\x00"))
	}
	slices.Sort(set)
	return set
}
