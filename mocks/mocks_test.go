package mocks_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/tfclash/tfclash/mocks"
)

type complaints []string

func (c *complaints) Errorf(format string, args ...any) {
	*c = append(*c, fmt.Sprintf(format, args...))
}

func TestAnUnexpectedCallFails(t *testing.T) {
	var told complaints
	_, err := ecs.NewFromConfig(mocks.New(&told).Config()).ListClusters(t.Context(), &ecs.ListClustersInput{})
	if err == nil || len(told) != 1 {
		t.Errorf("got %v, and the reporter was told %q", err, told)
	}
}

func ExampleOn() {
	account := mocks.New(nil)
	mocks.On(account, func(ctx context.Context, _ *ecs.ListClustersInput) (*ecs.ListClustersOutput, error) {
		return &ecs.ListClustersOutput{ClusterArns: []string{"a cluster in " + mocks.RegionOf(ctx)}}, nil
	})
	out, err := ecs.NewFromConfig(account.Config()).ListClusters(context.Background(), &ecs.ListClustersInput{})
	fmt.Println(out.ClusterArns, err, account.Calls())
	// Output: [a cluster in us-east-1] <nil> [{ECS ListClusters us-east-1}]
}
