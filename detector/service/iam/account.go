package iam

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
)

func accountAlias() detector.Type {
	return detector.Type{
		Name: "aws_iam_account_alias", Noun: "account alias",
		// An account has one alias. Another one replaces it, and the same one is refused.
		OnCreate: detector.Overwrites, Error: alreadyExists,
		Actions: reads("ListAccountAliases"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, k detector.Key) (*detector.Object, error) {
			out, err := client(s).ListAccountAliases(ctx, &sdk.ListAccountAliasesInput{})
			if err != nil || len(out.AccountAliases) == 0 {
				return nil, err
			}
			alias := out.AccountAliases[0]
			o := &detector.Object{ImportID: alias, Attrs: detector.Attrs{"id": alias, "account_alias": alias}}
			if k.Planned.Get("account_alias").Is(alias) {
				o.Outcome = detector.Fails
			}
			return o, nil
		}),
		Compare: detector.Fixed("account_alias"),
	}
}

func passwordPolicy() detector.Type {
	return detector.Type{
		Name: "aws_iam_account_password_policy", Noun: "account password policy",
		OnCreate: detector.Overwrites,
		Actions:  reads("GetAccountPasswordPolicy"),
		Lookup: detector.Each(func(ctx context.Context, s *awsclient.Scope, _ detector.Key) (*detector.Object, error) {
			out, err := client(s).GetAccountPasswordPolicy(ctx, &sdk.GetAccountPasswordPolicyInput{})
			if err != nil {
				return nil, unlessAbsent(err)
			}
			const id = "iam-account-password-policy"
			p := out.PasswordPolicy
			return &detector.Object{ImportID: id, Attrs: detector.Attrs{
				"id": id, "minimum_password_length": p.MinimumPasswordLength, "max_password_age": p.MaxPasswordAge,
				"password_reuse_prevention": p.PasswordReusePrevention, "require_numbers": p.RequireNumbers, "require_symbols": p.RequireSymbols,
				"require_lowercase_characters": p.RequireLowercaseCharacters, "require_uppercase_characters": p.RequireUppercaseCharacters,
			}}, nil
		}),
		Compare: detector.Updatable("minimum_password_length", "max_password_age", "password_reuse_prevention",
			"require_numbers", "require_symbols", "require_lowercase_characters", "require_uppercase_characters"),
	}
}
