// Package harmless holds the types that cannot collide, of services that have no package. It links no SDK client.
package harmless

import "github.com/tfclash/tfclash/detector"

// Types returns types whose objects get an ID or a revision from AWS, and have no name that must be unique.
func Types() []detector.Type {
	return []detector.Type{
		{Name: "aws_acmpca_certificate", Noun: "private certificate"},
		{Name: "aws_acmpca_certificate_authority", Noun: "private certificate authority"},
		{Name: "aws_amplify_app", Noun: "Amplify app"},
		{Name: "aws_appconfig_hosted_configuration_version", Noun: "configuration version"},
		{Name: "aws_appsync_api_key", Noun: "AppSync API key"},
		{Name: "aws_appsync_graphql_api", Noun: "GraphQL API"},
		{Name: "aws_athena_named_query", Noun: "named query"},
		{Name: "aws_batch_job_definition", Noun: "job definition"},
		{Name: "aws_cognito_identity_pool", Noun: "identity pool"},
		{Name: "aws_cognito_user_pool", Noun: "user pool"},
		{Name: "aws_cognito_user_pool_client", Noun: "user pool client"},
		{Name: "aws_datasync_task", Noun: "DataSync task"},
		{Name: "aws_dlm_lifecycle_policy", Noun: "snapshot lifecycle policy"},
		{Name: "aws_emr_cluster", Noun: "EMR cluster"},
		{Name: "aws_fsx_lustre_file_system", Noun: "FSx file system"},
		{Name: "aws_fsx_windows_file_system", Noun: "FSx file system"},
		{Name: "aws_globalaccelerator_accelerator", Noun: "accelerator"},
		{Name: "aws_prometheus_workspace", Noun: "Prometheus workspace"},
		{Name: "aws_ram_resource_share", Noun: "resource share"},
		{Name: "aws_transfer_server", Noun: "Transfer Family server"},
		{Name: "aws_wafregional_ipset", Noun: "WAF Classic IP set"},
		{Name: "aws_wafregional_rule", Noun: "WAF Classic rule"},
		{Name: "aws_wafregional_web_acl", Noun: "WAF Classic web ACL"},
	}
}
