package efs

import (
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/mocks"
)

func TestLookups(t *testing.T) {
	system := func(name string, state types.LifeCycleState) func(*mocks.Account) {
		return typetest.Reply[sdk.DescribeFileSystemsInput](&sdk.DescribeFileSystemsOutput{FileSystems: []types.FileSystemDescription{
			{FileSystemId: new("fs-1"), LifeCycleState: state, Tags: []types.Tag{{Key: new("Name"), Value: &name}}},
		}})
	}
	mounted := func(subnet string) func(*mocks.Account) {
		return typetest.Reply[sdk.DescribeMountTargetsInput](&sdk.DescribeMountTargetsOutput{
			MountTargets: []types.MountTargetDescription{{MountTargetId: new("fsmt-1"), SubnetId: &subnet}},
		})
	}
	opened := func(directory string) func(*mocks.Account) {
		return typetest.Reply[sdk.DescribeAccessPointsInput](&sdk.DescribeAccessPointsOutput{
			AccessPoints: []types.AccessPointDescription{{AccessPointId: new("fsap-1"), RootDirectory: &types.RootDirectory{Path: &directory}}},
		})
	}
	backups := func(status types.Status) func(*mocks.Account) {
		return typetest.Reply[sdk.DescribeBackupPolicyInput](&sdk.DescribeBackupPolicyOutput{BackupPolicy: &types.BackupPolicy{Status: status}})
	}
	of := typetest.V{"file_system_id": "fs-1"}
	typetest.Lookups(t, Types(), []typetest.Lookup{
		{Type: fileSystemType, Values: typetest.V{"creation_token": "shop"}, ImportID: "fs-1",
			Taken: system("", "available"), Free: system("", "deleted")},
		{Name: "twin", Type: fileSystemType, Values: typetest.V{"creation_token": typetest.Computed{}, "tags": typetest.V{"Name": "shop"}},
			Kind: detector.Twin, ImportID: "fs-1", Taken: system("shop", "available"), Free: system("other", "available")},
		{Type: "aws_efs_mount_target", Values: of.With(typetest.V{"subnet_id": "subnet-a"}), ImportID: "fsmt-1",
			Taken: mounted("subnet-a"), Free: mounted("subnet-b")},
		{Type: "aws_efs_access_point", Values: of.With(typetest.V{"root_directory": []typetest.V{{"path": "/web", "creation_info": typetest.Computed{}}}}),
			Kind: detector.Twin, ImportID: "fsap-1", Taken: opened("/web"), Free: opened("/")},
		{Name: "other owner", Type: "aws_efs_access_point", Kind: detector.Twin, ImportID: "fsap-1", Unsafe: true,
			Values: of.With(typetest.V{"root_directory": []typetest.V{{"creation_info": []typetest.V{{"owner_uid": 1000}}}}}),
			Taken:  opened("/"), Free: opened("/web")},
		{Type: "aws_efs_file_system_policy", Values: of, ImportID: "fs-1", Free: typetest.Fail[sdk.DescribeFileSystemPolicyInput]("PolicyNotFound"),
			Taken: typetest.Reply[sdk.DescribeFileSystemPolicyInput](&sdk.DescribeFileSystemPolicyOutput{Policy: new("{}")})},
		{Type: "aws_efs_backup_policy", Values: of, ImportID: "fs-1", Severity: detector.Warning,
			Taken: backups("ENABLED"), Free: backups("DISABLED")},
	})
}

func TestRules(t *testing.T) {
	const id = "efs-file-system-settings"
	with := func(values typetest.V) typetest.Scenario {
		return typetest.Offline(typetest.Create(fileSystemType+".shared", values))
	}
	typetest.Rules(t, Types(), nil, []typetest.Rule{
		{ID: id, Name: "key", Says: "kms_key_id", Fires: with(typetest.V{"kms_key_id": "key-arn", "encrypted": typetest.Computed{}}),
			Quiet: with(typetest.V{"kms_key_id": "key-arn", "encrypted": typetest.Unknown{}})},
		{ID: id, Name: "rate", Says: "provisioned", Fires: with(typetest.V{"throughput_mode": "provisioned"}),
			Quiet: with(typetest.V{"throughput_mode": "provisioned", "provisioned_throughput_in_mibps": 10})},
		{ID: id, Name: "mode", Says: "maxIO", Fires: with(typetest.V{"performance_mode": "maxIO", "throughput_mode": "elastic"}),
			Quiet: with(typetest.V{"performance_mode": "maxIO", "throughput_mode": "bursting"})},
	})
}
