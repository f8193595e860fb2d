// Ecsonly prints import blocks for the ECS objects in a plan that exist already. It links no client but those for ECS
// and for credentials.
//
//	go run ./examples/ecsonly -simulate < examples/plan.json
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/report"
	"github.com/tfclash/tfclash/detector/service/ecs"
	"github.com/tfclash/tfclash/examples/internal/simulated"
)

func main() {
	simulate := flag.Bool("simulate", false, "ask a mocked account instead of AWS")
	flag.Parse()
	ctx, cfg := context.Background(), simulated.Account().Config()
	if !*simulate {
		var err error
		if cfg, err = config.LoadDefaultConfig(ctx); err != nil {
			log.Fatal(err)
		}
	}
	if err := printImports(ctx, os.Stdout, os.Stdin, cfg); err != nil {
		log.Fatal(err)
	}
}

func printImports(ctx context.Context, w io.Writer, planJSON io.Reader, cfg aws.Config) error {
	p, err := plan.Read(planJSON)
	if err != nil {
		return err
	}
	rep, err := detector.Check(ctx, detector.Options{AWS: awsclient.New(cfg), Types: ecs.Types()}, p)
	if err != nil {
		return err
	}
	if rep.Incomplete(false) {
		return errors.Join(errors.New("a look-up failed, so imports would be missing"), report.Text(os.Stderr, rep, report.Options{}))
	}
	return report.Imports(w, rep)
}
