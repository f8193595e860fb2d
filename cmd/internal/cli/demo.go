package cli

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/apprunner"
	runner "github.com/aws/aws-sdk-go-v2/service/apprunner/types"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	containers "github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/spf13/cobra"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/cmd/internal/catalog"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/kube"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/mocks"
)

//go:embed demo/plan.json
var demoPlan []byte

const demoIntroduction = `This is a demo: the plan is real, but the AWS account is simulated. Nothing leaves this machine.
A stack was deployed from one machine, then planned from another that lacks its state. Terraform says "4 to add".
`

func demoCommand(streams Streams) *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use: "demo", Short: "Check a bundled plan against a simulated account; needs no AWS and no Terraform",
		Args: noArguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rep, err := demoReport(cmd.Context())
			if err != nil {
				return err
			}
			if format == "text" {
				fmt.Fprint(streams.Out, demoIntroduction+"\n")
			} else {
				fmt.Fprint(streams.Err, demoIntroduction)
			}
			return writeReport(streams.Out, format, rep)
		},
	}
	addChoiceFlag(cmd, &format, "format", "the `FORMAT` of the report", formats()...)
	return cmd
}

func demoReport(ctx context.Context) (*detector.Report, error) {
	p, err := plan.Read(bytes.NewReader(demoPlan))
	if err != nil {
		return nil, err
	}
	p.Name, p.ProviderVersion = "plan.json", "6.46.0"
	return detector.Check(ctx, detector.Options{Types: catalog.Types(kube.Options{}), AWS: awsclient.New(demoAccount().Config())}, p)
}

// demoAccount holds what an earlier apply of demo/main.tf made. Its ECS service has been scaled out since.
func demoAccount() *mocks.Account {
	arn := func(service, resource string) *string {
		return new(fmt.Sprintf("arn:aws:%s:%s:%s:%s", service, mocks.Region, mocks.AccountID, resource))
	}
	account := mocks.New(nil)

	api := arn("apprunner", "service/shop-api/8fe1e10304f84fd2b0df550fe98a71fa")
	mocks.Reply[apprunner.ListServicesInput](account, &apprunner.ListServicesOutput{
		ServiceSummaryList: []runner.ServiceSummary{{ServiceName: new("shop-api"), ServiceArn: api, Status: runner.ServiceStatusRunning}},
	})
	mocks.Reply[apprunner.DescribeServiceInput](account, &apprunner.DescribeServiceOutput{Service: &runner.Service{ServiceArn: api}})
	mocks.Reply[apprunner.ListTagsForResourceInput](account, &apprunner.ListTagsForResourceOutput{})

	mocks.On(account, func(_ context.Context, in *ecs.DescribeClustersInput) (*ecs.DescribeClustersOutput, error) {
		out, shop := &ecs.DescribeClustersOutput{}, arn("ecs", "cluster/shop")
		if slices.Contains(in.Clusters, "shop") || slices.Contains(in.Clusters, *shop) {
			out.Clusters = []containers.Cluster{{ClusterName: new("shop"), ClusterArn: shop, Status: new("ACTIVE")}}
		}
		return out, nil
	})
	mocks.Reply[ecs.DescribeServicesInput](account, &ecs.DescribeServicesOutput{Services: []containers.Service{{
		ServiceName: new("worker"), ServiceArn: arn("ecs", "service/shop/worker"), Status: new("ACTIVE"),
		LaunchType: containers.LaunchTypeEc2, SchedulingStrategy: containers.SchedulingStrategyReplica, DesiredCount: 6,
	}}})
	return account
}
