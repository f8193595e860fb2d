package kube

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tfclash/tfclash/detector/plan"
)

// These types have the field types of the controller's own, so that the same JSON fails to decode.
type (
	action struct {
		Type string
		groupReference
		FixedResponseConfig *struct{ ContentType, MessageBody, StatusCode string }
		RedirectConfig      *struct{ Host, Path, Port, Protocol, Query, StatusCode string }
		ForwardConfig       *struct {
			TargetGroups                []forward
			TargetGroupStickinessConfig struct {
				Enabled         bool
				DurationSeconds int32
			}
		}
	}
	groupReference struct{ TargetGroupARN, TargetGroupName *string }
	forward        struct {
		groupReference
		ServiceName *string
		ServicePort plan.Value
		Weight      *int32
	}

	condition struct {
		Field                                                 string
		HostHeaderConfig, HTTPHeaderConfig, PathPatternConfig patterns
		HTTPRequestMethodConfig, SourceIPConfig               struct{ Values []string }
		QueryStringConfig                                     struct{ Values []struct{ Key, Value string } }
	}
	patterns struct{ Values, RegexValues []string }
)

func (r groupReference) set() bool { return r.TargetGroupARN != nil || r.TargetGroupName != nil }

// jsonFault restates a decoding error without quoting the text, which may be sensitive.
func jsonFault(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return "has the wrong kind of JSON value at its top"
		}
		return fmt.Sprintf("has the wrong type of value at %s; check its quotes", wrong.Field)
	}
	return "is not valid JSON"
}

// parseAction decodes an actions.NAME annotation, or says why the controller refuses it.
func parseAction(text string) (a action, fault string) {
	if err := json.Unmarshal([]byte(text), &a); err != nil {
		return a, jsonFault(err)
	}
	switch a.Type {
	case "fixed-response":
		if a.FixedResponseConfig == nil || a.FixedResponseConfig.StatusCode == "" {
			return a, "lacks fixedResponseConfig.statusCode"
		}
	case "redirect":
		if a.RedirectConfig == nil || a.RedirectConfig.StatusCode == "" {
			return a, "lacks redirectConfig.statusCode"
		}
	case "forward":
		return a, a.forwardFault()
	default:
		return a, "has a type other than forward, redirect and fixed-response"
	}
	return a, ""
}

// maxForwards is AWS's quota of target groups for each action, which cannot be raised.
const maxForwards = 5

func (a action) forwardFault() string {
	if a.set() == (a.ForwardConfig != nil) {
		return "must have either forwardConfig or a target group's ARN or name"
	}
	if a.ForwardConfig == nil {
		return ""
	}
	targets := a.ForwardConfig.TargetGroups
	for _, to := range targets {
		switch {
		case to.set() == (to.ServiceName != nil):
			return "must give each target either a serviceName or a target group's ARN or name"
		case to.ServiceName != nil && to.ServicePort.Null():
			return "has a serviceName with no servicePort"
		case len(targets) > 1 && to.Weight == nil:
			return "forwards to several targets, and does not give each a weight"
		case to.Weight != nil && (*to.Weight < 0 || *to.Weight > 999):
			return "has a weight outside 0 to 999"
		}
	}
	if len(targets) > maxForwards {
		return fmt.Sprintf("forwards to more than %d targets", maxForwards)
	}
	return ""
}

// countConditions returns the number of values in a conditions.NAME annotation, or says why the controller refuses it.
func countConditions(text string) (values int, fault string) {
	var conditions []condition
	if err := json.Unmarshal([]byte(text), &conditions); err != nil {
		return 0, jsonFault(err)
	}
	for _, c := range conditions {
		// Each count holds the plain values and the regular expressions.
		count, known := map[string][2]int{
			"host-header":         c.HostHeaderConfig.count(),
			"http-header":         c.HTTPHeaderConfig.count(),
			"path-pattern":        c.PathPatternConfig.count(),
			"http-request-method": {len(c.HTTPRequestMethodConfig.Values)},
			"source-ip":           {len(c.SourceIPConfig.Values)},
			"query-string":        {len(c.QueryStringConfig.Values)},
		}[c.Field]
		switch {
		case known && count == [2]int{}:
			return 0, fmt.Sprintf("has a %s condition whose config is missing or has no values", c.Field)
		case count[0] > 0 && count[1] > 0:
			return 0, fmt.Sprintf("has a %s condition with both values and regexValues", c.Field)
		}
		values += count[0] + count[1]
	}
	return values, ""
}

func (p patterns) count() [2]int { return [2]int{len(p.Values), len(p.RegexValues)} }
