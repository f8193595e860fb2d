# One resource of every EC2 and Route 53 type that has a look-up and that the emulator serves.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true
}

data "aws_vpc" "default" { default = true }

data "aws_subnet" "default" {
  vpc_id            = data.aws_vpc.default.id
  availability_zone = "us-east-1a"
}

resource "aws_vpc" "main" {
  cidr_block = "10.1.0.0/16"
  tags       = { Name = "shop" }
}

resource "aws_vpc_ipv4_cidr_block_association" "more" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.2.0.0/16"
}

resource "aws_vpc_dhcp_options" "main" {
  domain_name         = "shop.internal"
  domain_name_servers = ["AmazonProvidedDNS"]
}

resource "aws_vpc_dhcp_options_association" "main" {
  vpc_id          = aws_vpc.main.id
  dhcp_options_id = aws_vpc_dhcp_options.main.id
}

resource "aws_subnet" "public" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.1.0.0/24"
  availability_zone = "us-east-1a"
}

resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
resource "aws_egress_only_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
resource "aws_vpn_gateway" "main" { vpc_id = aws_vpc.main.id }

resource "aws_internet_gateway" "loose" {
  tags = { Name = "loose" }
}

resource "aws_internet_gateway_attachment" "default" {
  vpc_id              = data.aws_vpc.default.id
  internet_gateway_id = aws_internet_gateway.loose.id
}

resource "aws_vpc_peering_connection" "default" {
  vpc_id      = aws_vpc.main.id
  peer_vpc_id = data.aws_vpc.default.id
  auto_accept = true
}

resource "aws_customer_gateway" "office" {
  type       = "ipsec.1"
  ip_address = "192.0.2.1"
  bgp_asn    = 65000
}

resource "aws_eip" "this" {
  for_each = toset(["nat", "web"])
  tags     = { Name = each.key }
}

resource "aws_nat_gateway" "main" {
  subnet_id     = aws_subnet.public.id
  allocation_id = aws_eip.this["nat"].id
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id
  tags   = { Name = "public" }
}

resource "aws_route" "internet" {
  route_table_id         = aws_route_table.public.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.main.id
}

resource "aws_route_table_association" "public" {
  subnet_id      = aws_subnet.public.id
  route_table_id = aws_route_table.public.id
}

resource "aws_network_acl" "public" { vpc_id = aws_vpc.main.id }

resource "aws_network_acl_rule" "https" {
  network_acl_id = aws_network_acl.public.id
  rule_number    = 100
  rule_action    = "allow"
  protocol       = "tcp"
  cidr_block     = "0.0.0.0/0"
  from_port      = 443
  to_port        = 443
}

resource "aws_network_acl_association" "public" {
  subnet_id      = aws_subnet.public.id
  network_acl_id = aws_network_acl.public.id
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group" "db" {
  name_prefix = "db-"
  vpc_id      = aws_vpc.main.id
}

resource "aws_security_group_rule" "https" {
  security_group_id = aws_security_group.web.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = ["10.2.0.0/16", "10.1.0.0/16"]
}

resource "aws_security_group_rule" "self" {
  security_group_id = aws_security_group.db.id
  type              = "egress"
  protocol          = "-1"
  from_port         = 0
  to_port           = 0
  self              = true
}

resource "aws_vpc_security_group_ingress_rule" "db" {
  security_group_id            = aws_security_group.db.id
  ip_protocol                  = "tcp"
  from_port                    = 5432
  to_port                      = 5432
  referenced_security_group_id = aws_security_group.web.id
}

resource "aws_vpc_security_group_egress_rule" "all" {
  security_group_id = aws_security_group.web.id
  ip_protocol       = "-1"
  cidr_ipv4         = "0.0.0.0/0"
}

resource "aws_vpc_endpoint" "s3" {
  vpc_id       = aws_vpc.main.id
  service_name = "com.amazonaws.us-east-1.s3"
}

resource "aws_vpc_endpoint_route_table_association" "s3" {
  vpc_endpoint_id = aws_vpc_endpoint.s3.id
  route_table_id  = aws_route_table.public.id
}

resource "aws_vpc_endpoint" "sqs" {
  vpc_id              = aws_vpc.main.id
  service_name        = "com.amazonaws.us-east-1.sqs"
  vpc_endpoint_type   = "Interface"
  private_dns_enabled = true
}

resource "aws_vpc_endpoint_subnet_association" "sqs" {
  vpc_endpoint_id = aws_vpc_endpoint.sqs.id
  subnet_id       = aws_subnet.public.id
}

resource "aws_cloudwatch_log_group" "flows" { name = "flows" }

resource "aws_flow_log" "main" {
  vpc_id          = aws_vpc.main.id
  traffic_type    = "ALL"
  log_destination = aws_cloudwatch_log_group.flows.arn
  iam_role_arn    = "arn:aws:iam::123456789012:role/flows"
}

resource "aws_ec2_tag" "default" {
  resource_id = data.aws_vpc.default.id
  key         = "team"
  value       = "shop"
}

resource "aws_network_interface" "web" {
  subnet_id   = aws_subnet.public.id
  private_ips = ["10.1.0.9"]
}

resource "aws_eip_association" "web" {
  allocation_id        = aws_eip.this["web"].id
  network_interface_id = aws_network_interface.web.id
}

resource "aws_instance" "web" {
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = data.aws_subnet.default.id
  tags          = { Name = "web" }
}

resource "aws_launch_template" "named" { name = "web" }
resource "aws_launch_template" "prefixed" { name_prefix = "jobs-" }

resource "aws_key_pair" "deploy" {
  key_name   = "deploy"
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g"
}

resource "aws_ebs_encryption_by_default" "this" {}

resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  size              = 1
  tags              = { Name = "data" }
}

resource "aws_volume_attachment" "data" {
  volume_id   = aws_ebs_volume.data.id
  instance_id = aws_instance.web.id
  device_name = "/dev/sdf"
}

resource "aws_route53_zone" "public" { name = "example.com" }

resource "aws_route53_zone" "private" {
  name = "shop.internal"
  vpc { vpc_id = data.aws_vpc.default.id }
  lifecycle { ignore_changes = [vpc] }
}

resource "aws_route53_zone_association" "main" {
  zone_id = aws_route53_zone.private.zone_id
  vpc_id  = aws_vpc.main.id
}

resource "aws_route53_record" "a" {
  for_each = { short = "www", apex = "example.com", wildcard = "*.apps.example.com", underscore = "_acme.example.com." }
  zone_id  = aws_route53_zone.public.zone_id
  name     = each.value
  type     = "A"
  ttl      = 300
  records  = ["192.0.2.1"]
}

resource "aws_route53_record" "weighted" {
  zone_id        = aws_route53_zone.public.zone_id
  name           = "pay"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "blue"
  weighted_routing_policy { weight = 50 }
}

resource "aws_cloudwatch_log_group" "queries" { name = "/aws/route53/example.com" }

resource "aws_route53_query_log" "public" {
  zone_id                  = aws_route53_zone.public.zone_id
  cloudwatch_log_group_arn = "${aws_cloudwatch_log_group.queries.arn}:*"
}
