package main

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/glue"
	"github.com/aws/aws-sdk-go-v2/service/glue/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// registry describes a Glue schema registry.
func registry() detector.Type {
	return detector.Type{
		Name: "aws_glue_registry", Noun: "Glue registry",
		Key:      []detector.Field{{Name: "registry_name"}},
		OnCreate: detector.Fails, Error: "AlreadyExistsException",
		Actions: awsclient.Service{ID: glue.ServiceID, Prefix: "glue"}.Reads("GetRegistry"),
		Lookup:  detector.Each(findRegistry),
		Compare: detector.Updatable("description"),
		Rules:   []detector.Rule{described()},
	}
}

func findRegistry(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
	id := &types.RegistryId{RegistryName: k.Ptr("registry_name")}
	out, err := awsclient.Client(s, glue.NewFromConfig).GetRegistry(ctx, &glue.GetRegistryInput{RegistryId: id})
	if err != nil {
		return nil, detector.Unless(err, "EntityNotFoundException") // Only "not found" means that the name is free.
	}
	return &detector.Object{
		ImportID: aws.ToString(out.RegistryArn),
		Attrs:    detector.Attrs{"registry_name": out.RegistryName, "arn": out.RegistryArn, "id": out.RegistryArn, "description": out.Description},
	}, nil
}

// described is a house rule. It only warns, since an error means that apply will fail.
func described() detector.Rule {
	return detector.Rule{
		ID:      "acme-registry-described",
		Summary: "A registry must have a description.",
		Remedy:  "Say in description whose schemas it holds.",
		Check: func(_ context.Context, p *detector.Pass) error {
			// Empty is false for a value that is unknown until apply, and a Value formats without sensitive content.
			if p.Values.Key("description").Empty() {
				p.Warnf("The registry %q has no description.", p.Values.Key("registry_name"))
			}
			return nil
		},
	}
}
