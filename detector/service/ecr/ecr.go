// Package ecr holds the resource types of the Elastic Container Registry.
package ecr

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ecr"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

const (
	repositoryType = "aws_ecr_repository"

	noRepository = "RepositoryNotFound"
)

// Types returns the ECR types.
func Types() []detector.Type {
	return []detector.Type{
		repository(), lifecyclePolicy(), repositoryPolicy(),
		registryPolicy(), scanningConfiguration(), replicationConfiguration(), pullThroughCacheRule(), creationTemplate(),
	}
}

func reads(operations ...string) []awsclient.Action {
	return awsclient.Service{ID: sdk.ServiceID, Prefix: "ecr"}.Reads(operations...)
}

func client(s *awsclient.Scope) *sdk.Client { return awsclient.Client(s, sdk.NewFromConfig) }

// byID returns an object that is imported by the value of one attribute.
func byID(attribute string, id *string, attrs detector.Attrs) *detector.Object {
	attrs[attribute], attrs["id"] = id, id
	return &detector.Object{ImportID: aws.ToString(id), Attrs: attrs}
}
