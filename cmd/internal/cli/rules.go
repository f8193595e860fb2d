package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfclash/tfclash/cmd/internal/catalog"
)

func rulesCommand(streams Streams) *cobra.Command {
	return listCommand(streams, "rules", "List the rules", catalog.DescribeRules,
		"RULE\tKIND\tWHAT MUST HOLD", func(r catalog.Rule) string { return r.ID + "\t" + string(r.Kind) + "\t" + r.Summary })
}
