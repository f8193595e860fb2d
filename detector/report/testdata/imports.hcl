moved {
  from = aws_ecs_cluster.old
  to   = aws_ecs_cluster.new
}

import {
  to = aws_ecs_service.app["web"]
  id = "shop/web"
}

# Unsafe: Terraform would replace it.
# import {
#   to = aws_lb_target_group.web
#   id = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1"
# }

# Some look-ups failed, so imports may be missing.
# aws_s3_bucket.logs (name-taken) is ignored until 2031-01-31: Shared with the audit team
