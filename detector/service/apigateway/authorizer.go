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

func authorizer() detector.Type {
	return detector.Type{
		Name: "aws_api_gateway_authorizer", Noun: "authorizer",
		Key:      inAPI(detector.Field{Name: "name"}),
		OnCreate: detector.Fails, Error: "Authorizer name must be unique",
		Actions: reads("GetAuthorizers"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			found, err := awsclient.CollectTokens(ctx, func(position *string) ([]types.Authorizer, *string, error) {
				out, err := client(s).GetAuthorizers(ctx, &sdk.GetAuthorizersInput{RestApiId: k.Ptr("rest_api_id"), Position: position, Limit: new(pageSize)})
				if err != nil {
					return nil, nil, err
				}
				return out.Items, out.Position, nil
			})
			return detector.Objects(found, func(a types.Authorizer) *detector.Object {
				return &detector.Object{ImportID: apigw.ID(k.Get("rest_api_id"), aws.ToString(a.Id)), Attrs: detector.Attrs{
					"id": a.Id, "name": a.Name, "type": a.Type, "identity_source": a.IdentitySource, "authorizer_uri": a.AuthorizerUri,
				}}
			}), detector.Unless(err, notFound)
		}, "rest_api_id"),
		Compare: detector.Updatable("type", "identity_source", "authorizer_uri"),
	}
}
