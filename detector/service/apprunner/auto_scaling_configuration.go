package apprunner

import (
	"github.com/tfclash/tfclash/detector"
)

// autoScalingConfiguration cannot collide: a name that exists only gains a revision.
func autoScalingConfiguration() detector.Type {
	return detector.Type{Name: "aws_apprunner_auto_scaling_configuration_version", Noun: "App Runner auto scaling configuration"}
}
