package ec2

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

// regionSettings are the settings that an account has once in each region.
func regionSettings() []detector.Type {
	return []detector.Type{
		setting("aws_ebs_encryption_by_default", "EBS default encryption setting", "GetEbsEncryptionByDefault", detector.Updatable("enabled"),
			defaultEncryption),
		setting("aws_ebs_default_kms_key", "EBS default key setting", "GetEbsDefaultKmsKeyId", detector.Fixed("key_arn"), defaultKey),
		setting("aws_ebs_snapshot_block_public_access", "snapshot public access block", "GetSnapshotBlockPublicAccessState",
			detector.Updatable("state"), snapshotBlock),
		setting("aws_ec2_serial_console_access", "serial console setting", "GetSerialConsoleAccessStatus", detector.Updatable("enabled"),
			serialConsole),
	}
}

// setting is a type with no key, whose find returns nil while the setting is as AWS made it.
func setting(name, noun, operation string, compare []detector.Attribute, find detector.Finder) detector.Type {
	return detector.Type{
		Name: name, Noun: noun,
		OnCreate: detector.Overwrites,
		Actions:  reads(operation),
		Lookup:   detector.Each(find),
		Compare:  compare,
	}
}

func regionSetting(attrs detector.Attrs) *detector.Object {
	return &detector.Object{ImportID: "default", Attrs: attrs}
}

func defaultEncryption(ctx context.Context, s *awsclient.Scope, _ detector.Key) (*detector.Object, error) {
	out, err := client(s).GetEbsEncryptionByDefault(ctx, &sdk.GetEbsEncryptionByDefaultInput{})
	if err != nil || !aws.ToBool(out.EbsEncryptionByDefault) {
		return nil, err
	}
	return regionSetting(detector.Attrs{"enabled": true}), nil
}

func defaultKey(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
	out, err := client(s).GetEbsDefaultKmsKeyId(ctx, &sdk.GetEbsDefaultKmsKeyIdInput{})
	if err != nil || out.KmsKeyId == nil || strings.HasSuffix(*out.KmsKeyId, "alias/aws/ebs") {
		return nil, err
	}
	o := &detector.Object{ImportID: *out.KmsKeyId, Attrs: detector.Attrs{"key_arn": out.KmsKeyId}}
	if !k.Planned.Get("key_arn").Is(o.ImportID) {
		o.Doubt = "The live key may only be the one that AWS manages, which its ARN does not show."
	}
	return o, nil
}

func snapshotBlock(ctx context.Context, s *awsclient.Scope, _ detector.Key) (*detector.Object, error) {
	out, err := client(s).GetSnapshotBlockPublicAccessState(ctx, &sdk.GetSnapshotBlockPublicAccessStateInput{})
	if err != nil || out.State == types.SnapshotBlockPublicAccessStateUnblocked {
		return nil, err
	}
	return regionSetting(detector.Attrs{"state": out.State}), nil
}

func serialConsole(ctx context.Context, s *awsclient.Scope, _ detector.Key) (*detector.Object, error) {
	out, err := client(s).GetSerialConsoleAccessStatus(ctx, &sdk.GetSerialConsoleAccessStatusInput{})
	if err != nil || !aws.ToBool(out.SerialConsoleAccessEnabled) {
		return nil, err
	}
	return regionSetting(detector.Attrs{"enabled": true}), nil
}
