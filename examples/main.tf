# plan.json is this configuration's plan, from an empty state:
#   terraform plan -out=tfplan && terraform show -json tfplan > plan.json

terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_ecs_cluster" "shop" {
  name = "shop"
}

resource "aws_ecs_cluster" "batch" {
  name = "batch"
}

resource "aws_glue_registry" "events" {
  registry_name = "events"
  description   = "Order events"
  tags          = { team = "orders" }
}

resource "aws_glue_registry" "scratch" {
  registry_name = "scratch"
}
