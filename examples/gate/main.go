// Gate stops a deployment whose plans would trip over something. It checks every AWS type that tfclash knows, and exits
// as `tfclash check` does.
//
//	go run ./examples/gate -simulate examples/plan.json
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/input"
	"github.com/tfclash/tfclash/detector/report"
	"github.com/tfclash/tfclash/detector/service/all"
	"github.com/tfclash/tfclash/examples/internal/simulated"
)

func main() {
	simulate := flag.Bool("simulate", false, "ask a mocked account instead of AWS")
	flag.Parse()
	status, err := run(*simulate, flag.Args())
	if err != nil {
		fmt.Fprintln(os.Stderr, "gate:", err)
		status = 2
	}
	os.Exit(status)
}

func run(simulate bool, paths []string) (status int, err error) {
	aws, err := awsclient.Default(awsclient.Options{})
	if err != nil {
		return 0, err
	}
	if simulate {
		aws = awsclient.New(simulated.Account().Config())
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	return gate(ctx, os.Stdout, aws, paths...)
}

// gate writes the report, and returns 0 if the plans may be applied.
func gate(ctx context.Context, w io.Writer, aws *awsclient.Source, paths ...string) (status int, err error) {
	if len(paths) == 0 {
		return 0, errors.New("name a plan, such as examples/plan.json")
	}
	plans, err := input.Load(ctx, input.Options{Stdin: os.Stdin}, paths...)
	if err != nil {
		return 0, err
	}
	rep, err := detector.Check(ctx, detector.Options{AWS: aws, Types: all.Types()}, plans...)
	if err != nil {
		return 0, err
	}
	switch {
	case rep.Summary.Errors > 0:
		status = 1
	case rep.Incomplete(false): // A denied or timed-out look-up is not an error from Check, and is no pass either.
		status = 3
	}
	return status, report.Text(w, rep, report.Options{})
}
