#!/bin/sh
set -e

# If the address was only renamed:
# terraform state mv aws_ecs_cluster.old aws_ecs_cluster.new
terraform import 'aws_ecs_service.app["web"]' shop/web
# Unsafe: Terraform would replace it.
# terraform import aws_lb_target_group.web arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1

# Some look-ups failed, so imports may be missing.
# aws_s3_bucket.logs (name-taken) is ignored until 2031-01-31: Shared with the audit team
