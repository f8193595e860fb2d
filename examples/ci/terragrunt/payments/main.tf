# Name this cluster "orders" too: each plan stays clean on its own, and check.sh finds the clash.
resource "aws_ecs_cluster" "payments" {
  name = "payments"
}
