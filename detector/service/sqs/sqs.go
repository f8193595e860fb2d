// Package sqs holds the resource types of Amazon SQS.
package sqs

import (
	"path"

	sdk "github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/internal/arns"
)

const queueType = "aws_sqs_queue"

// Types returns the SQS types.
func Types() []detector.Type {
	return []detector.Type{
		queue(),
		setting("aws_sqs_queue_policy", "queue policy", "Policy"),
		setting("aws_sqs_queue_redrive_policy", "redrive policy", "RedrivePolicy", deadLetterTypeRule()),
		setting("aws_sqs_queue_redrive_allow_policy", "redrive allow policy", "RedriveAllowPolicy"),
	}
}

func reads(operations ...string) []awsclient.Action {
	return awsclient.Service{ID: sdk.ServiceID, Prefix: "sqs", Rate: 20, Burst: 40}.Reads(operations...)
}

func client(s *awsclient.Scope) *sdk.Client { return awsclient.Client(s, sdk.NewFromConfig) }

// absent drops the error for a missing queue, whose code depends on the protocol.
func absent(err error) error {
	return detector.Unless(err, "QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue")
}

// queueName reduces a queue's URL or ARN to its name.
func queueName(reference string) string { return path.Base(arns.Name(reference)) }
