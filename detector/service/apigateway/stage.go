package apigateway

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigateway"
	"github.com/aws/aws-sdk-go-v2/service/apigateway/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/service/internal/apigw"
)

func stage() detector.Type {
	return detector.Type{
		Name: "aws_api_gateway_stage", Noun: "stage",
		Key:      inAPI(detector.Field{Name: "stage_name"}),
		OnCreate: detector.Fails, Error: "ConflictException: Stage already exists",
		Actions: reads("GetStages"),
		Lookup: detector.Listed(func(ctx context.Context, s *awsclient.Scope, k detector.Key) ([]*detector.Object, error) {
			out, err := client(s).GetStages(ctx, &sdk.GetStagesInput{RestApiId: k.Ptr("rest_api_id")})
			if err != nil {
				return nil, detector.Unless(err, notFound)
			}
			return detector.Objects(out.Item, func(row types.Stage) *detector.Object {
				api, name := k.Get("rest_api_id"), aws.ToString(row.StageName)
				return &detector.Object{ImportID: apigw.ID(api, name), Tags: row.Tags, Attrs: detector.Attrs{
					"arn":        fmt.Sprintf("arn:%s:apigateway:%s::/restapis/%s/stages/%s", s.Partition(), s.Region(), api, name),
					"stage_name": name, "deployment_id": row.DeploymentId, "description": row.Description,
					"cache_cluster_enabled": row.CacheClusterEnabled, "xray_tracing_enabled": row.TracingEnabled,
				}}
			}), nil
		}, "rest_api_id"),
		Compare: detector.Updatable("deployment_id", "description", "cache_cluster_enabled", "xray_tracing_enabled"),
	}
}
