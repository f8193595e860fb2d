# The orders unit has this name too. Each plan is clean on its own; check.sh finds the clash.
resource "aws_ecs_cluster" "payments" {
  name = "shop"
}
