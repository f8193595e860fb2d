# One resource of each ECS, Cloud Map and Auto Scaling type that has a look-up, can be imported, and runs on the emulator.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true
}

data "aws_vpc" "main" { default = true }

data "aws_subnet" "main" {
  availability_zone = "us-east-1a"
  default_for_az    = true
}

data "aws_ami" "linux" {
  owners      = ["amazon"]
  most_recent = true
}

resource "aws_launch_configuration" "workers" {
  name          = "shop-workers"
  image_id      = data.aws_ami.linux.id
  instance_type = "t3.small"
  user_data     = "#!/bin/sh\necho ECS_CLUSTER=shop >> /etc/ecs/ecs.config\n"
}

resource "aws_autoscaling_group" "workers" {
  name                 = "shop-workers"
  min_size             = 0
  max_size             = 2
  launch_configuration = aws_launch_configuration.workers.name
  vpc_zone_identifier  = [data.aws_subnet.main.id]
  lifecycle { ignore_changes = [tag] }
}

resource "aws_autoscaling_group_tag" "team" {
  autoscaling_group_name = aws_autoscaling_group.workers.name
  tag {
    key                 = "team"
    value               = "shop"
    propagate_at_launch = false
  }
}

resource "aws_autoscaling_policy" "grow" {
  name                   = "grow"
  autoscaling_group_name = aws_autoscaling_group.workers.name
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1
}

resource "aws_autoscaling_schedule" "night" {
  scheduled_action_name  = "night"
  autoscaling_group_name = aws_autoscaling_group.workers.name
  recurrence             = "0 22 * * *"
  min_size               = 0
  max_size               = 1
  desired_capacity       = 0
}

resource "aws_autoscaling_lifecycle_hook" "drain" {
  name                   = "drain"
  autoscaling_group_name = aws_autoscaling_group.workers.name
  lifecycle_transition   = "autoscaling:EC2_INSTANCE_TERMINATING"
  heartbeat_timeout      = 300
}

resource "aws_ecs_cluster" "shop" { name = "shop" }

resource "aws_ecs_capacity_provider" "workers" {
  name = "shop-workers"
  auto_scaling_group_provider { auto_scaling_group_arn = aws_autoscaling_group.workers.arn }
}

resource "aws_ecs_cluster_capacity_providers" "shop" {
  cluster_name       = aws_ecs_cluster.shop.name
  capacity_providers = ["FARGATE", aws_ecs_capacity_provider.workers.name]
}

resource "aws_ecs_task_definition" "web" {
  family                   = "shop-web"
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = 256
  memory                   = 512
  container_definitions    = jsonencode([{ name = "web", image = "public.ecr.aws/nginx/nginx:1.27" }])
}

resource "aws_ecs_service" "web" {
  name            = "web"
  cluster         = aws_ecs_cluster.shop.id
  task_definition = aws_ecs_task_definition.web.arn
  launch_type     = "FARGATE"
  network_configuration { subnets = [data.aws_subnet.main.id] }
}

resource "aws_service_discovery_http_namespace" "mesh" { name = "shop-mesh" }

resource "aws_service_discovery_public_dns_namespace" "site" { name = "shop.example.com" }

resource "aws_service_discovery_private_dns_namespace" "internal" {
  name = "shop.internal"
  vpc  = data.aws_vpc.main.id
}

resource "aws_service_discovery_service" "orders" {
  name         = "orders"
  namespace_id = aws_service_discovery_http_namespace.mesh.id
}

resource "aws_service_discovery_service" "web" {
  name = "web"
  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.internal.id
    dns_records {
      type = "A"
      ttl  = 10
    }
  }
}

resource "aws_service_discovery_instance" "orders" {
  service_id  = aws_service_discovery_service.orders.id
  instance_id = "one"
  attributes  = { AWS_INSTANCE_IPV4 = "192.0.2.9" }
}
