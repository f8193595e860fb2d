package s3

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
)

// storageSettings returns the settings that say what happens to a bucket's objects.
func storageSettings() []detector.Type {
	return []detector.Type{
		versioning(),
		setting{
			name: "server_side_encryption_configuration", noun: "encryption configuration", operation: "GetBucketEncryption",
			unset: "ServerSideEncryptionConfigurationNotFoundError", get: getEncryption,
			compare: []string{
				"rule.0.apply_server_side_encryption_by_default.0.sse_algorithm", "rule.0.apply_server_side_encryption_by_default.0.kms_master_key_id",
			},
		}.asType(),
		setting{
			name: "lifecycle_configuration", noun: "lifecycle configuration", operation: "GetBucketLifecycleConfiguration",
			unset: "NoSuchLifecycleConfiguration",
			get: func(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
				return present(c.GetBucketLifecycleConfiguration(ctx, &sdk.GetBucketLifecycleConfigurationInput{Bucket: bucket}))
			},
		}.asType(),
		setting{
			name: "replication_configuration", noun: "replication configuration", operation: "GetBucketReplication",
			unset: "ReplicationConfigurationNotFoundError",
			get: func(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
				return present(c.GetBucketReplication(ctx, &sdk.GetBucketReplicationInput{Bucket: bucket}))
			},
		}.asType(),
		setting{
			name: "object_lock_configuration", noun: "Object Lock configuration", operation: "GetObjectLockConfiguration",
			get: getRetention, compare: []string{"rule.0.default_retention.0.mode", "rule.0.default_retention.0.days",
				"rule.0.default_retention.0.years"},
		}.asType(),
		setting{
			name: "logging", noun: "access logging setting", operation: "GetBucketLogging",
			get: getLogging, compare: []string{"target_bucket", "target_prefix"},
		}.asType(),
		setting{name: "notification", noun: "notification configuration", operation: "GetBucketNotificationConfiguration",
			get: getNotifications}.asType(),
	}
}

func versioning() detector.Type {
	const status = "versioning_configuration.0.status"
	t := setting{
		name: "versioning", noun: "versioning setting", operation: "GetBucketVersioning", get: getVersioning, compare: []string{status},
	}.asType()
	t.Details = func(_ context.Context, _ *awsclient.Scope, k detector.Key, found *detector.Object) error {
		if k.Parent("bucket").Get("id").Set() && plan.ValueOf(found.Attrs).Get(status).Is("Suspended") {
			found.Doubt = "It may be a leftover: versioning cannot be turned off, so destroying this resource leaves it suspended."
		}
		return nil
	}
	return t
}

func getVersioning(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
	out, err := c.GetBucketVersioning(ctx, &sdk.GetBucketVersioningInput{Bucket: bucket})
	if err != nil || out.Status == "" {
		return nil, err
	}
	return detector.Attrs{"versioning_configuration": block("status", out.Status)}, nil
}

func getEncryption(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
	out, err := c.GetBucketEncryption(ctx, &sdk.GetBucketEncryptionInput{Bucket: bucket})
	if err != nil || out.ServerSideEncryptionConfiguration == nil {
		return nil, err
	}
	for _, rule := range out.ServerSideEncryptionConfiguration.Rules {
		if d := rule.ApplyServerSideEncryptionByDefault; d != nil && d.SSEAlgorithm != types.ServerSideEncryptionAes256 {
			byDefault := []detector.Attrs{{"sse_algorithm": d.SSEAlgorithm, "kms_master_key_id": d.KMSMasterKeyID}}
			return detector.Attrs{"rule": block("apply_server_side_encryption_by_default", byDefault)}, nil
		}
	}
	return nil, nil
}

// getRetention passes over a lock with no rule, which the bucket's own object_lock_enabled makes.
func getRetention(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
	lock, err := objectLock(ctx, c, bucket)
	if err != nil || lock.Rule == nil || lock.Rule.DefaultRetention == nil {
		return nil, err
	}
	r := lock.Rule.DefaultRetention
	return detector.Attrs{"rule": block("default_retention", []detector.Attrs{{"mode": r.Mode, "days": r.Days, "years": r.Years}})}, nil
}

func getLogging(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
	out, err := c.GetBucketLogging(ctx, &sdk.GetBucketLoggingInput{Bucket: bucket})
	if err != nil || out.LoggingEnabled == nil {
		return nil, err
	}
	return detector.Attrs{"target_bucket": out.LoggingEnabled.TargetBucket, "target_prefix": out.LoggingEnabled.TargetPrefix}, nil
}

func getNotifications(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
	out, err := c.GetBucketNotificationConfiguration(ctx, &sdk.GetBucketNotificationConfigurationInput{Bucket: bucket})
	if err != nil || out.EventBridgeConfiguration == nil &&
		len(out.LambdaFunctionConfigurations)+len(out.QueueConfigurations)+len(out.TopicConfigurations) == 0 {
		return nil, err
	}
	return detector.Attrs{}, nil
}
