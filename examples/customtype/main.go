// Customtype adds a resource type and a rule of its own to those of tfclash. They are in registry.go.
//
//	go run ./examples/customtype -simulate < examples/plan.json
package main

import (
	"context"
	"flag"
	"io"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/glue"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/report"
	"github.com/tfclash/tfclash/detector/service/ecs"
	"github.com/tfclash/tfclash/examples/internal/simulated"
	"github.com/tfclash/tfclash/mocks"
)

func main() {
	simulate := flag.Bool("simulate", false, "ask a mocked account instead of AWS")
	flag.Parse()
	source, err := awsclient.Default(awsclient.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if *simulate {
		source = awsclient.New(account().Config())
	}
	rep, err := check(context.Background(), os.Stdin, source)
	if err != nil {
		log.Fatal(err)
	}
	if err := report.Text(os.Stdout, rep, report.Options{}); err != nil {
		log.Fatal(err)
	}
}

func check(ctx context.Context, planJSON io.Reader, source *awsclient.Source) (*detector.Report, error) {
	p, err := plan.Read(planJSON)
	if err != nil {
		return nil, err
	}
	return detector.Check(ctx, detector.Options{AWS: source, Types: append(ecs.Types(), registry())}, p)
}

// account adds a registry named events to the simulated account.
func account() *mocks.Account {
	a := simulated.Account()
	mocks.On(a, func(_ context.Context, in *glue.GetRegistryInput) (*glue.GetRegistryOutput, error) {
		if aws.ToString(in.RegistryId.RegistryName) != "events" {
			return nil, mocks.Error("EntityNotFoundException")
		}
		arn := "arn:aws:glue:" + mocks.Region + ":" + mocks.AccountID + ":registry/events"
		return &glue.GetRegistryOutput{RegistryName: new("events"), RegistryArn: &arn, Description: new("Made by hand")}, nil
	})
	return a
}
