package ecs

import (
	"github.com/tfclash/tfclash/detector"
)

// taskDefinition cannot collide: a family that exists only gains a revision.
func taskDefinition() detector.Type {
	return detector.Type{
		Name: "aws_ecs_task_definition", Noun: "ECS task definition",
		IDs: []string{"arn", "arn_without_revision", "family"},
	}
}
