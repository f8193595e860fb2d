// Package cli is the tfclash command line: a file for each command, and the flags and printing that they share.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// A status is an exit status. As an error, it ends the command with no message.
type status int

const (
	statusOK         status = 0
	statusFindings   status = 1
	statusCannotRun  status = 2
	statusIncomplete status = 3
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Run runs the command that args name, and returns its exit status.
func Run(ctx context.Context, args []string, streams Streams) int {
	root := &cobra.Command{Use: "tfclash", SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(checkCommand(streams))
	root.SetArgs(append([]string{}, args...))
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	err := root.ExecuteContext(ctx)
	exit := statusOK
	if err != nil && !errors.As(err, &exit) {
		fmt.Fprintf(streams.Err, "tfclash: %v\n", err)
		exit = statusCannotRun
	}
	return int(exit)
}
