package detector_test

import (
	"context"
	"fmt"
	"strconv"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsecs "github.com/aws/aws-sdk-go-v2/service/ecs"
	ecstypes "github.com/aws/aws-sdk-go-v2/service/ecs/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/detector/service/ecs"
	"github.com/tfclash/tfclash/detector/service/elbv2"
	"github.com/tfclash/tfclash/mocks"
)

// many returns a plan for each of n creates, and the types without their rules.
func many(t *testing.T, n int, resourceType string, types []detector.Type) (detector.Options, []*plan.Plan) {
	var plans []*plan.Plan
	for i := range n {
		plans = append(plans, typetest.Plan(t, typetest.Create(resourceType+".a", V{"name": fmt.Sprint("name-", i)})))
	}
	for i := range types {
		types[i].Rules = nil
	}
	return detector.Options{Types: types}, plans
}

func TestListOrAskPicksTheCheaperWay(t *testing.T) {
	for _, c := range []struct{ keys, pages, listed, asked int }{{3, 1, 0, 3}, {50, 2, 2, 0}, {6, 100, 3, 6}} {
		listed, asked := 0, 0
		options, plans := many(t, c.keys, "aws_lb_target_group", elbv2.Types())
		report, _ := typetest.Check(t, options, func(a *mocks.Account) {
			mocks.On(a, func(_ context.Context, in *elb.DescribeTargetGroupsInput) (*elb.DescribeTargetGroupsOutput, error) {
				if len(in.Names) > 0 {
					asked++
					return nil, mocks.Error("TargetGroupNotFound")
				}
				if listed++; listed == c.pages {
					return &elb.DescribeTargetGroupsOutput{}, nil
				}
				return &elb.DescribeTargetGroupsOutput{NextMarker: aws.String(strconv.Itoa(listed))}, nil
			})
		}, plans...)
		if expectUnchecked(t, report); listed != c.listed || asked != c.asked {
			t.Errorf("%+v: listed %d pages and asked %d names", c, listed, asked)
		}
	}
}

func TestBatchesKeepToTheirLimit(t *testing.T) {
	options, plans := many(t, 25, "aws_ecs_service", ecs.Types())
	report, calls := typetest.Check(t, options, func(a *mocks.Account) {
		mocks.On(a, func(_ context.Context, in *awsecs.DescribeServicesInput) (*awsecs.DescribeServicesOutput, error) {
			if len(in.Services) > 10 {
				t.Errorf("asked for %d services at once", len(in.Services))
			}
			return &awsecs.DescribeServicesOutput{Services: []ecstypes.Service{{ServiceName: &in.Services[0], Status: new("ACTIVE")}}}, nil
		})
	}, plans...)
	if len(calls) != 3 || len(report.Findings) != 3 {
		t.Errorf("got %d calls and %d findings, want 3 of each", len(calls), len(report.Findings))
	}
}
