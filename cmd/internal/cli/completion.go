package cli

import (
	"github.com/spf13/cobra"
)

// addCompletion adds cobra's completion command, which on its own would answer an unknown shell with help and status 0.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(cmd *cobra.Command, _ []string) error {
				return usageError(cmd, "completion takes a shell: bash, zsh, fish or powershell")
			}
		}
	}
}
