variable "environment" { type = string }
variable "vpc_id" { type = string }

resource "aws_security_group" "this" {
  name_prefix = "shop-"
  vpc_id      = var.vpc_id
}

resource "aws_lb_target_group" "this" {
  name     = "shop-${var.environment}"
  port     = 8080
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_iam_role" "this" {
  name_prefix = "shop-"
  tags        = { Environment = var.environment }
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
