package apigw_test

import (
	"slices"
	"testing"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/service/apigateway"
	"github.com/tfclash/tfclash/detector/service/apigatewayv2"
)

func TestBothAPIsShareDomainsAndPaths(t *testing.T) {
	type V = typetest.V
	domain := V{"domain_name": "example.com"}
	for name, resources := range map[string][]typetest.Resource{
		"domain": {typetest.Create("aws_api_gateway_domain_name.a", domain), typetest.Create("aws_apigatewayv2_domain_name.b", V{"domain_name": "Example.com"})},
		"path": {
			typetest.Create("aws_api_gateway_base_path_mapping.a", domain.With(V{"base_path": "v1"})),
			typetest.Create("aws_apigatewayv2_api_mapping.b", domain.With(V{"api_mapping_key": "v1"})),
			typetest.Create("aws_apigatewayv2_api_mapping.free", domain.With(V{"api_mapping_key": "v2"})),
		},
	} {
		report, _ := typetest.Check(t, detector.Options{Types: slices.Concat(apigateway.Types(), apigatewayv2.Types())}, nil, typetest.Plan(t, resources...))
		if len(report.Findings) != 1 || report.Findings[0].Kind != detector.Duplicate {
			t.Errorf("%s: want one duplicate, got %+v", name, report.Findings)
		}
	}
}
