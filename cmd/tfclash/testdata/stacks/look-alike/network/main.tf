variable "tags" { type = map(string) }

locals {
  vpc_id  = aws_vpc.this.id
  subnets = { a = "10.30.0.0/24", b = "10.30.1.0/24" }
}

resource "aws_vpc" "this" {
  cidr_block = "10.30.0.0/16"
  tags       = merge(var.tags, { Name = "shop" })
}

resource "aws_subnet" "this" {
  for_each          = local.subnets
  vpc_id            = local.vpc_id
  cidr_block        = each.value
  availability_zone = "us-east-1${each.key}"
  tags              = { Name = "shop-${each.key}" }
}

resource "aws_internet_gateway" "this" {
  vpc_id = local.vpc_id
  tags   = { Name = "shop" }
}

resource "aws_route_table" "this" {
  vpc_id = local.vpc_id
  tags   = { Name = "shop" }
}

resource "aws_route_table_association" "this" {
  for_each       = aws_subnet.this
  subnet_id      = each.value.id
  route_table_id = aws_route_table.this.id
}

output "vpc_id" { value = local.vpc_id }
