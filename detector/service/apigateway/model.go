package apigateway

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigateway"
	"github.com/aws/aws-sdk-go-v2/service/apigateway/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/internal/apigw"
)

func model() detector.Type {
	return detector.Type{
		Name: "aws_api_gateway_model", Noun: "model",
		Key:      inAPI(detector.Field{Name: "name"}),
		OnCreate: detector.Fails, Error: "Model name already exists for this REST API",
		Actions: reads("GetModels"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			found, err := awsclient.Collect(ctx, sdk.NewGetModelsPaginator(client(s), &sdk.GetModelsInput{RestApiId: k.Ptr("rest_api_id"), Limit: new(pageSize)}),
				func(page *sdk.GetModelsOutput) []types.Model { return page.Items })
			return detector.Objects(found, func(m types.Model) *detector.Object {
				return &detector.Object{ImportID: apigw.ID(k.Get("rest_api_id"), aws.ToString(m.Name)), Attrs: detector.Attrs{
					"id": m.Id, "name": m.Name, "content_type": m.ContentType, "description": m.Description,
				}}
			}), detector.Unless(err, notFound)
		}, "rest_api_id"),
		Compare: append(detector.Fixed("content_type"), detector.Updatable("description")...),
	}
}
