package cli

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/input"
	"github.com/tfclash/tfclash/detector/service/all"
)

func checkCommand(streams Streams) *cobra.Command {
	var (
		options                    detector.Options
		aws                        awsclient.Options
		reading                    = input.Options{Stdin: streams.In}
		offline, strict            bool
		states, roles              []string
		timeout                    time.Duration
		format, failOn, targetType string
	)
	cmd := &cobra.Command{
		Use: "check [flags] INPUT...", Short: "Report what applying a plan would trip over", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			plans, err := input.Load(cmd.Context(), reading, args...)
			if err != nil {
				return err
			}
			if options.States, err = input.States(states...); err != nil {
				return err
			}
			options.Types, options.Roles = all.Types(), map[string]string{}
			for _, role := range roles {
				provider, arn, _ := strings.Cut(role, "=")
				options.Roles[provider] = arn
			}
			if !offline {
				if options.AWS, err = awsclient.Default(aws); err != nil {
					return err
				}
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), timeout)
			defer cancel()
			rep, err := detector.Check(ctx, options, plans...)
			if err != nil {
				return err
			}
			encoder := json.NewEncoder(streams.Out)
			encoder.SetIndent("", "  ")
			if err := encoder.Encode(rep); err != nil {
				return err
			}
			switch {
			case failOn != "never" && rep.Summary.Errors > 0, failOn == "warning" && rep.Summary.Warnings > 0:
				return statusFindings
			case rep.Incomplete(strict):
				return statusIncomplete
			}
			return nil
		},
	}
	f := cmd.Flags()
	f.StringVar(&format, "format", "json", "output format")
	f.StringVar(&failOn, "fail-on", "error", "error, warning or never")
	f.StringVar(&targetType, "default-target-type", "", "the Load Balancer Controller's flag")
	f.BoolVar(&offline, "offline", false, "make no AWS call")
	f.BoolVar(&strict, "strict", false, "exit 3 if any AWS create is unchecked")
	f.BoolVar(&options.Isolate, "isolate", false, "check each input on its own")
	f.BoolVar(&options.IncludeProbable, "include-probable", false, "also import twins")
	f.StringVar(&options.Region, "region", "", "region where the plan states none")
	f.StringVar(&aws.Profile, "profile", "", "AWS profile")
	f.StringVar(&aws.EndpointURL, "endpoint-url", "", "AWS endpoint")
	f.StringVar(&reading.ProviderVersion, "provider-version", "", "the AWS provider's version")
	f.StringArrayVar(&states, "state", nil, "another state")
	f.StringArrayVar(&roles, "assume-role", nil, "PROVIDER=ARN")
	f.DurationVar(&timeout, "timeout", 2*time.Minute, "time limit")
	return cmd
}
