// Package all lists every AWS resource type that tfclash knows. Importing it links every service's client; a program that
// needs only some imports their packages instead.
package all

import (
	"slices"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/apprunner"
	"github.com/tfclash/tfclash/detector/service/ec2"
	"github.com/tfclash/tfclash/detector/service/ecs"
	"github.com/tfclash/tfclash/detector/service/elbv2"
	"github.com/tfclash/tfclash/detector/service/eventbridge"
	"github.com/tfclash/tfclash/detector/service/iam"
	"github.com/tfclash/tfclash/detector/service/kinesis"
	"github.com/tfclash/tfclash/detector/service/rds"
	"github.com/tfclash/tfclash/detector/service/route53"
	"github.com/tfclash/tfclash/detector/service/s3"
	"github.com/tfclash/tfclash/detector/service/sns"
	"github.com/tfclash/tfclash/detector/service/sqs"
)

// Types returns the types of all services. The caller may change the result.
func Types() []detector.Type {
	return slices.Concat(
		apprunner.Types(),
		ec2.Types(),
		ecs.Types(),
		elbv2.Types(),
		eventbridge.Types(),
		iam.Types(),
		kinesis.Types(),
		rds.Types(),
		route53.Types(),
		s3.Types(),
		sns.Types(),
		sqs.Types(),
	)
}
