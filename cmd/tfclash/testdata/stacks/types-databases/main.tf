# Databases, caches, file systems and Kubernetes clusters.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true
}

data "aws_subnet" "default" {
  for_each          = toset(["us-east-1a", "us-east-1b"])
  availability_zone = each.key
  default_for_az    = true
}

locals {
  subnets = [for subnet in data.aws_subnet.default : subnet.id]
  role    = "arn:aws:iam::123456789012:role/shop-service"
}

resource "aws_db_subnet_group" "shop" {
  name       = "shop"
  subnet_ids = local.subnets
}

resource "aws_db_parameter_group" "shop" {
  name_prefix = "shop-"
  family      = "postgres16"
}

resource "aws_rds_cluster_parameter_group" "shop" {
  name   = "aurora"
  family = "aurora-postgresql16"
}

resource "aws_db_option_group" "shop" {
  name                 = "shop"
  engine_name          = "mysql"
  major_engine_version = "8.0"
}

resource "aws_rds_cluster" "shop" {
  cluster_identifier  = "aurora"
  engine              = "aurora-postgresql"
  master_username     = "shop"
  master_password     = "not-a-real-password"
  skip_final_snapshot = true
}

resource "aws_rds_cluster_instance" "writer" {
  identifier         = "aurora-1"
  cluster_identifier = aws_rds_cluster.shop.id
  engine             = aws_rds_cluster.shop.engine
  instance_class     = "db.r6g.large"
}

resource "aws_rds_cluster_role_association" "export" {
  db_cluster_identifier = aws_rds_cluster.shop.id
  feature_name          = "s3Export"
  role_arn              = local.role
}

resource "aws_rds_global_cluster" "shop" {
  global_cluster_identifier = "shop"
  engine                    = "aurora-postgresql"
}

resource "aws_db_proxy" "shop" {
  name           = "shop"
  engine_family  = "POSTGRESQL"
  role_arn       = local.role
  vpc_subnet_ids = local.subnets
  auth { secret_arn = "arn:aws:secretsmanager:us-east-1:123456789012:secret:shop-AbCdEf" }
}

resource "aws_db_event_subscription" "shop" {
  name      = "shop"
  sns_topic = "arn:aws:sns:us-east-1:123456789012:shop-alerts"
}

resource "aws_elasticache_subnet_group" "shop" {
  name       = "shop"
  subnet_ids = local.subnets
}

resource "aws_elasticache_cluster" "pages" {
  cluster_id      = "pages"
  engine          = "memcached"
  node_type       = "cache.t4g.micro"
  num_cache_nodes = 1
}

resource "aws_elasticache_user" "shop" {
  user_id       = "shop"
  user_name     = "shop"
  engine        = "redis"
  access_string = "on ~* +@all"
  passwords     = ["not-a-real-password"]
}

resource "aws_efs_file_system" "media" { creation_token = "shop-media" }

resource "aws_efs_file_system" "uploads" {
  tags = { Name = "shop-uploads" }
}

resource "aws_efs_mount_target" "media" {
  file_system_id = aws_efs_file_system.media.id
  subnet_id      = local.subnets[0]
}

resource "aws_efs_access_point" "media" {
  file_system_id = aws_efs_file_system.media.id
  root_directory { path = "/media" }
}

resource "aws_efs_file_system_policy" "media" {
  file_system_id = aws_efs_file_system.media.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { AWS = local.role }, Action = "elasticfilesystem:ClientMount" }]
  })
}

resource "aws_eks_cluster" "shop" {
  name     = "shop"
  role_arn = local.role
  vpc_config { subnet_ids = local.subnets }
}

resource "aws_eks_node_group" "general" {
  cluster_name    = aws_eks_cluster.shop.name
  node_group_name = "general"
  node_role_arn   = local.role
  subnet_ids      = local.subnets
  scaling_config {
    desired_size = 1
    max_size     = 1
    min_size     = 1
  }
}

resource "aws_eks_fargate_profile" "jobs" {
  cluster_name           = aws_eks_cluster.shop.name
  fargate_profile_name   = "jobs"
  pod_execution_role_arn = local.role
  subnet_ids             = local.subnets
  selector { namespace = "jobs" }
}
