// Package kube predicts what the AWS Load Balancer Controller and EKS Auto Mode refuse in Ingresses, Services and their
// classes, be they manifests or the Kubernetes provider's resources in a plan. It never calls AWS or a cluster.
package kube

import "github.com/tfclash/tfclash/detector"

// Options describe the controller's flags, which no manifest shows.
type Options struct {
	// DefaultTargetType is the controller's --default-target-type: "instance" or "ip". If it is "", the controller's own
	// default, instance, is assumed, and findings say so.
	DefaultTargetType string
}

// Types returns the Kubernetes types, for detector.Options.Types.
func Types(Options) []detector.Type {
	return []detector.Type{
		{Name: "kubernetes_ingress_v1", Aliases: []string{kindIngress}, Noun: "Ingress"},
		{Name: "kubernetes_service_v1", Aliases: []string{"kubernetes_service", kindService}, Noun: "Service"},
	}
}
