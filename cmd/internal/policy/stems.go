package policy

// safeStems lists the starts of actions that all return metadata only. A verb alone does not make a read safe:
// ec2:Describe* returns user data and VPN keys, ecs:Describe* and lambda:List* environment variables,
// cognito-idp:Describe* client secrets, and logs:Get* and s3:Get* stored data.
func safeStems() []string {
	return []string{
		"apprunner:List",
		"elasticloadbalancing:Describe",
	}
}
