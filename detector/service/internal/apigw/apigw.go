// Package apigw holds what API Gateway's two APIs share: their permission, and their pools of domain names and paths.
package apigw

import (
	"strings"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// DomainPool is the pool of public custom domain names, and DomainTaken the error for a name that is in it.
const (
	DomainPool  = "API Gateway domain names"
	DomainTaken = "The domain name you provided already exists"
)

// Reads declares operations of either API. IAM authorizes them all by their HTTP verb.
func Reads(serviceID string, operations ...string) []awsclient.Action {
	service := awsclient.Service{ID: serviceID, Prefix: "apigateway", Permissions: map[string]string{}, Rate: 5, Burst: 20}
	for _, operation := range operations {
		service.Permissions[operation] = "GET"
	}
	return service.Reads(operations...)
}

// Domain is the key field by which a mapping names its domain, which either API may have made.
func Domain() detector.Field {
	return detector.Field{
		Name: "domain_name", Parents: []string{"aws_api_gateway_domain_name", "aws_apigatewayv2_domain_name"}, ParentAttribute: "domain_name",
	}
}

// Path is the claim of a base path mapping or an API mapping.
func Path(domain, path string) []detector.Claim {
	return []detector.Claim{{Pool: "API Gateway paths of " + strings.ToLower(domain), Name: path}}
}

// ID joins the parts of an import ID.
func ID(parts ...string) string { return strings.Join(parts, "/") }

// Namesakes returns the APIs that have the planned name. Names are not unique, so these are only probable twins.
func Namesakes(apis []*detector.Object, planned plan.Value) []*detector.Object {
	return detector.Objects(apis, func(api *detector.Object) *detector.Object {
		if !plan.ValueOf(api.Attrs["name"]).Equal(planned.Get("name")) {
			return nil
		}
		twin := *api
		twin.Evidence = []string{"it has the same name"}
		return &twin
	})
}
