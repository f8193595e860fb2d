# One resource of each IAM, S3, CloudWatch Logs, Secrets Manager, SSM, KMS, ECR and DynamoDB type that the emulator serves.
# The S3 settings differ from a new bucket's, since a default is not reported.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true
}

locals {
  account = "123456789012"
  permits = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }]
  })
  grants = {
    for service in ["s3", "logs", "secretsmanager", "kms", "ecr", "dynamodb"] : service => jsonencode({
      Version = "2012-10-17"
      Statement = [{
        Sid       = "Read"
        Effect    = "Allow"
        Principal = { AWS = "arn:aws:iam::${local.account}:root" }
        Action    = "${service}:Get*"
        Resource  = service == "s3" ? "arn:aws:s3:::storage-site/*" : "*"
      }]
    })
  }
}

# IAM

resource "aws_iam_role" "app" {
  name = "storage-app"
  path = "/storage/"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_user" "ci" { name = "storage-ci" }
resource "aws_iam_group" "ops" { name = "storage-ops" }

resource "aws_iam_policy" "read" {
  name        = "storage-read"
  description = "Lists buckets"
  policy      = local.permits
}

resource "aws_iam_instance_profile" "app" {
  name = "storage-app"
  role = aws_iam_role.app.name
}

resource "aws_iam_role_policy" "app" {
  role   = aws_iam_role.app.id
  name   = "list"
  policy = local.permits
}

resource "aws_iam_user_policy" "ci" {
  user   = aws_iam_user.ci.name
  name   = "list"
  policy = local.permits
}

resource "aws_iam_group_policy" "ops" {
  group  = aws_iam_group.ops.name
  name   = "list"
  policy = local.permits
}

resource "aws_iam_role_policy_attachment" "app" {
  role       = aws_iam_role.app.name
  policy_arn = aws_iam_policy.read.arn
}

resource "aws_iam_user_policy_attachment" "ci" {
  user       = aws_iam_user.ci.name
  policy_arn = aws_iam_policy.read.arn
}

resource "aws_iam_group_policy_attachment" "ops" {
  group      = aws_iam_group.ops.name
  policy_arn = aws_iam_policy.read.arn
}

resource "aws_iam_user_group_membership" "ci" {
  user   = aws_iam_user.ci.name
  groups = [aws_iam_group.ops.name]
}

resource "aws_iam_user_login_profile" "ci" { user = aws_iam_user.ci.name }
resource "aws_iam_service_linked_role" "scaling" { aws_service_name = "autoscaling.amazonaws.com" }
resource "aws_iam_account_alias" "this" { account_alias = "storage-example" }
resource "aws_iam_account_password_policy" "this" { minimum_password_length = 14 }

resource "aws_iam_openid_connect_provider" "ci" {
  url             = "https://ci.example.com/storage"
  client_id_list  = ["sts.amazonaws.com"]
  thumbprint_list = ["ffffffffffffffffffffffffffffffffffffffff"]
}

resource "aws_iam_saml_provider" "sso" {
  name                   = "storage-sso"
  saml_metadata_document = format("<EntityDescriptor entityID=\"%01000d\"/>", 0)
}

# S3

resource "aws_s3_bucket" "site" {
  bucket        = "storage-site"
  force_destroy = true # It receives access logs.
}

resource "aws_s3_bucket" "archive" {
  bucket              = "storage-archive"
  object_lock_enabled = true
}

resource "aws_s3_object" "index" {
  bucket  = aws_s3_bucket.site.id
  key     = "docs/index.html"
  content = "hello"
}

resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = local.grants.s3
}

resource "aws_s3_bucket_ownership_controls" "site" {
  bucket = aws_s3_bucket.site.id
  rule { object_ownership = "BucketOwnerPreferred" }
}

resource "aws_s3_bucket_acl" "site" {
  bucket     = aws_s3_bucket.site.id
  acl        = "log-delivery-write"
  depends_on = [aws_s3_bucket_ownership_controls.site]
}

resource "aws_s3_bucket_public_access_block" "site" {
  bucket            = aws_s3_bucket.site.id
  block_public_acls = true
}

resource "aws_s3_bucket_cors_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["https://example.com"]
  }
}

resource "aws_s3_bucket_website_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  index_document { suffix = "index.html" }
}

resource "aws_s3_bucket_accelerate_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  status = "Enabled"
}

resource "aws_s3_bucket_versioning" "site" {
  bucket = aws_s3_bucket.site.id
  versioning_configuration { status = "Enabled" }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  rule {
    apply_server_side_encryption_by_default { sse_algorithm = "aws:kms" }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  rule {
    id     = "tmp"
    status = "Enabled"
    filter { prefix = "tmp/" }
    expiration { days = 7 }
  }
}

resource "aws_s3_bucket_replication_configuration" "site" {
  bucket = aws_s3_bucket_versioning.site.bucket
  role   = aws_iam_role.app.arn
  rule {
    id     = "all"
    status = "Enabled"
    destination { bucket = aws_s3_bucket.archive.arn }
  }
}

resource "aws_s3_bucket_object_lock_configuration" "archive" {
  bucket = aws_s3_bucket.archive.id
  rule {
    default_retention {
      mode = "GOVERNANCE"
      days = 1
    }
  }
}

resource "aws_s3_bucket_logging" "archive" {
  bucket        = aws_s3_bucket.archive.id
  target_bucket = aws_s3_bucket_acl.site.bucket
  target_prefix = "logs/"
}

resource "aws_s3_bucket_notification" "site" {
  bucket = aws_s3_bucket.site.id
  topic {
    topic_arn = "arn:aws:sns:us-east-1:${local.account}:storage-events"
    events    = ["s3:ObjectRemoved:*"]
  }
}

resource "aws_s3_bucket_inventory" "site" {
  bucket                   = aws_s3_bucket.site.id
  name                     = "weekly"
  included_object_versions = "All"
  schedule { frequency = "Weekly" }
  destination {
    bucket {
      format     = "CSV"
      bucket_arn = aws_s3_bucket.archive.arn
    }
  }
}

resource "aws_s3_account_public_access_block" "this" { block_public_acls = true }

# CloudWatch Logs

resource "aws_cloudwatch_log_group" "app" {
  name              = "/storage/app"
  retention_in_days = 7
}

resource "aws_cloudwatch_log_stream" "app" {
  log_group_name = aws_cloudwatch_log_group.app.name
  name           = "first"
}

resource "aws_cloudwatch_log_metric_filter" "errors" {
  log_group_name = aws_cloudwatch_log_group.app.name
  name           = "errors"
  pattern        = "ERROR"
  metric_transformation {
    name      = "errors"
    namespace = "Storage"
    value     = "1"
  }
}

resource "aws_kinesis_stream" "logs" {
  name        = "storage"
  shard_count = 1
}

resource "aws_cloudwatch_log_subscription_filter" "all" {
  log_group_name  = aws_cloudwatch_log_group.app.name
  name            = "all"
  filter_pattern  = ""
  destination_arn = aws_kinesis_stream.logs.arn
  role_arn        = aws_iam_role.app.arn
}

resource "aws_cloudwatch_log_resource_policy" "read" {
  policy_name     = "storage-read"
  policy_document = local.grants.logs
}

resource "aws_cloudwatch_log_destination" "central" {
  name       = "storage-central"
  role_arn   = aws_iam_role.app.arn
  target_arn = "arn:aws:kinesis:us-east-1:${local.account}:stream/storage"
}

resource "aws_cloudwatch_log_destination_policy" "central" {
  destination_name = aws_cloudwatch_log_destination.central.name
  access_policy    = local.grants.logs
}

resource "aws_cloudwatch_log_delivery_source" "cdn" {
  name         = "storage-cdn"
  log_type     = "ACCESS_LOGS"
  resource_arn = "arn:aws:cloudfront::${local.account}:distribution/E1"
}

resource "aws_cloudwatch_log_delivery_destination" "archive" {
  name = "storage-archive"
  delivery_destination_configuration { destination_resource_arn = aws_s3_bucket.archive.arn }
}

# Secrets Manager, SSM and KMS

resource "aws_secretsmanager_secret" "db" { name = "storage/db" }

resource "aws_secretsmanager_secret_policy" "db" {
  secret_arn = aws_secretsmanager_secret.db.arn
  policy     = local.grants.secretsmanager
}

resource "aws_secretsmanager_secret_rotation" "db" {
  secret_id          = aws_secretsmanager_secret.db.id
  rotate_immediately = false
  rotation_rules { automatically_after_days = 30 }
}

resource "aws_ssm_parameter" "colour" {
  name  = "/storage/colour"
  type  = "String"
  value = "ultramarine"
}

resource "aws_ssm_document" "hello" {
  name          = "storage-hello"
  document_type = "Command"
  content = jsonencode({
    schemaVersion = "2.2"
    description   = "Says hello"
    mainSteps     = [{ action = "aws:runShellScript", name = "hello", inputs = { runCommand = ["echo hello"] } }]
  })
}

resource "aws_kms_key" "app" { description = "storage" }

resource "aws_kms_alias" "app" {
  name          = "alias/storage"
  target_key_id = aws_kms_key.app.key_id
}

# ECR and DynamoDB

resource "aws_ecr_repository" "web" { name = "storage/web" }

resource "aws_ecr_lifecycle_policy" "web" {
  repository = aws_ecr_repository.web.name
  policy = jsonencode({
    rules = [{ rulePriority = 1, selection = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 5 }, action = { type = "expire" } }]
  })
}

resource "aws_ecr_repository_policy" "web" {
  repository = aws_ecr_repository.web.name
  policy     = local.grants.ecr
}

resource "aws_ecr_registry_policy" "this" {
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = "Copy", Effect = "Allow", Principal = { AWS = "arn:aws:iam::210987654321:root" }, Action = ["ecr:ReplicateImage"], Resource = "*" }]
  })
}

resource "aws_ecr_registry_scanning_configuration" "this" { scan_type = "ENHANCED" }

resource "aws_ecr_replication_configuration" "this" {
  replication_configuration {
    rule {
      destination {
        region      = "eu-west-1"
        registry_id = local.account
      }
    }
  }
}

resource "aws_dynamodb_table" "orders" {
  name         = "storage-orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_dynamodb_resource_policy" "orders" {
  resource_arn = aws_dynamodb_table.orders.arn
  policy       = local.grants.dynamodb
}
