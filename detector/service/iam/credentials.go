package iam

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/tfclash/tfclash/awsclient"
)

// credentials lists what a user signs in with.
func credentials() []holding {
	return []holding{
		{accessKey, listing{"ListAccessKeys", func(ctx context.Context, c *sdk.Client, user *string) ([]string, error) {
			return awsclient.Collect(ctx, sdk.NewListAccessKeysPaginator(c, &sdk.ListAccessKeysInput{UserName: user}),
				func(page *sdk.ListAccessKeysOutput) []string {
					return texts(page.AccessKeyMetadata, func(k types.AccessKeyMetadata) *string { return k.AccessKeyId })
				})
		}}},
		{consolePassword, listing{"GetLoginProfile", func(ctx context.Context, c *sdk.Client, user *string) ([]string, error) {
			if _, err := c.GetLoginProfile(ctx, &sdk.GetLoginProfileInput{UserName: user}); err != nil {
				return nil, err
			}
			return []string{*user}, nil
		}}},
		{mfaDevice, listing{"ListMFADevices", func(ctx context.Context, c *sdk.Client, user *string) ([]string, error) {
			return awsclient.Collect(ctx, sdk.NewListMFADevicesPaginator(c, &sdk.ListMFADevicesInput{UserName: user}),
				func(page *sdk.ListMFADevicesOutput) []string {
					return texts(page.MFADevices, func(d types.MFADevice) *string { return d.SerialNumber })
				})
		}}},
		{sshKey, listing{"ListSSHPublicKeys", func(ctx context.Context, c *sdk.Client, user *string) ([]string, error) {
			return awsclient.Collect(ctx, sdk.NewListSSHPublicKeysPaginator(c, &sdk.ListSSHPublicKeysInput{UserName: user}),
				func(page *sdk.ListSSHPublicKeysOutput) []string {
					return texts(page.SSHPublicKeys, func(k types.SSHPublicKeyMetadata) *string { return k.SSHPublicKeyId })
				})
		}}},
		{signingCertificate, listing{"ListSigningCertificates", func(ctx context.Context, c *sdk.Client, user *string) ([]string, error) {
			return awsclient.Collect(ctx, sdk.NewListSigningCertificatesPaginator(c, &sdk.ListSigningCertificatesInput{UserName: user}),
				func(page *sdk.ListSigningCertificatesOutput) []string {
					return texts(page.Certificates, func(c types.SigningCertificate) *string { return c.CertificateId })
				})
		}}},
	}
}
