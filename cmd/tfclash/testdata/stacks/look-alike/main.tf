# Two environments with the same ranges, Name tags and name prefixes. Only the Environment tag tells them apart, and
# their links run through locals, for_each and module outputs.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

locals {
  environments = toset(["prod", "staging"])
  vpc_ids      = { for name, network in module.network : name => network.vpc_id }
}

module "network" {
  source   = "./network"
  for_each = local.environments
  tags     = { Environment = each.key }
}

module "app" {
  source      = "./app"
  for_each    = local.environments
  environment = each.key
  vpc_id      = local.vpc_ids[each.key]
}
