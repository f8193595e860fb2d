// Package arns takes names out of ARNs.
package arns

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
)

// Name returns the last segment of an ARN's resource. Text that is no ARN is returned as it is.
func Name(text string) string {
	parsed, err := arn.Parse(text)
	if err != nil {
		return text
	}
	return parsed.Resource[strings.LastIndexAny(parsed.Resource, "/:")+1:]
}

// Segment returns segment i of an ARN's resource, split at slashes, or "" if there is none.
func Segment(text string, i int) string {
	parsed, err := arn.Parse(text)
	if segments := strings.Split(parsed.Resource, "/"); err == nil && i < len(segments) {
		return segments[i]
	}
	return ""
}
