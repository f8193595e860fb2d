package s3

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// namedSettings returns the settings of which a bucket may have several, each under a name.
func namedSettings() []detector.Type {
	return []detector.Type{
		namedSetting("metric", "metrics configuration", "GetBucketMetricsConfiguration",
			func(ctx context.Context, c *sdk.Client, bucket, id *string) (detector.Attrs, error) {
				return present(c.GetBucketMetricsConfiguration(ctx, &sdk.GetBucketMetricsConfigurationInput{Bucket: bucket, Id: id}))
			}),
		namedSetting("inventory", "inventory configuration", "GetBucketInventoryConfiguration",
			func(ctx context.Context, c *sdk.Client, bucket, id *string) (detector.Attrs, error) {
				return present(c.GetBucketInventoryConfiguration(ctx, &sdk.GetBucketInventoryConfigurationInput{Bucket: bucket, Id: id}))
			}),
		namedSetting("analytics_configuration", "analytics configuration", "GetBucketAnalyticsConfiguration",
			func(ctx context.Context, c *sdk.Client, bucket, id *string) (detector.Attrs, error) {
				return present(c.GetBucketAnalyticsConfiguration(ctx, &sdk.GetBucketAnalyticsConfigurationInput{Bucket: bucket, Id: id}))
			}),
		namedSetting("intelligent_tiering_configuration", "Intelligent-Tiering configuration", "GetBucketIntelligentTieringConfiguration",
			func(ctx context.Context, c *sdk.Client, bucket, id *string) (detector.Attrs, error) {
				return present(c.GetBucketIntelligentTieringConfiguration(ctx,
					&sdk.GetBucketIntelligentTieringConfigurationInput{Bucket: bucket, Id: id}))
			}),
	}
}

func namedSetting(
	name, noun, operation string, get func(ctx context.Context, c *sdk.Client, bucket, id *string) (detector.Attrs, error),
) detector.Type {
	st := setting{name: name, noun: noun, operation: operation, unset: "NoSuchConfiguration"}
	t := st.asType()
	t.Key = append(t.Key, detector.Field{Name: "name"})
	t.Lookup = detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
		one := st
		one.get = func(ctx context.Context, c *sdk.Client, bucket *string) (detector.Attrs, error) {
			return get(ctx, c, bucket, k.Ptr("name"))
		}
		o, err := one.find(ctx, s, k.Get("bucket"))
		if o != nil {
			o.ImportID += ":" + k.Get("name")
			o.Attrs["id"], o.Attrs["name"] = o.ImportID, k.Get("name")
		}
		return o, err
	})
	return t
}
