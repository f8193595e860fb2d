terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}

# Its id is not known until apply.
resource "kubernetes_namespace_v1" "shop" {
  metadata { name = "shop" }
}

resource "kubernetes_ingress_class_v1" "public" {
  metadata {
    name        = "public"
    annotations = { "ingressclass.kubernetes.io/is-default-class" = "true" }
  }
  spec { controller = "ingress.k8s.aws/alb" }
}

resource "kubernetes_ingress_class" "broken" {
  metadata { name = "broken" }
  spec {
    controller = "ingress.k8s.aws/alb"
    parameters {
      kind = "IngressClassParams"
      name = "shared"
    }
  }
}

resource "kubernetes_service" "front" {
  metadata {
    name      = "front"
    namespace = kubernetes_namespace_v1.shop.id
  }
  spec {
    port {
      port        = 80
      target_port = 8080
    }
  }
}

resource "kubernetes_service_v1" "no_node_ports" {
  metadata { name = "no-node-ports" }
  spec {
    type                              = "LoadBalancer"
    load_balancer_class               = "service.k8s.aws/nlb"
    allocate_load_balancer_node_ports = false
    port { port = 443 }
  }
}

resource "kubernetes_service_v1" "node_ports" {
  metadata { name = "node-ports" }
  spec {
    type                = "LoadBalancer"
    load_balancer_class = "service.k8s.aws/nlb"
    port { port = 443 }
  }
}

resource "kubernetes_ingress_v1" "default_class" {
  metadata {
    name      = "default-class"
    namespace = kubernetes_namespace_v1.shop.id
  }
  spec {
    default_backend {
      service {
        name = "front"
        port { number = 80 }
      }
    }
  }
}

resource "kubernetes_ingress_v1" "wrong_parameters" {
  metadata { name = "wrong-parameters" }
  spec {
    ingress_class_name = "broken"
    default_backend {
      service {
        name = "node-ports"
        port { number = 443 }
      }
    }
  }
}

resource "kubernetes_ingress" "legacy" {
  metadata {
    name      = "legacy"
    namespace = "shop"
  }
  spec {
    ingress_class_name = "public"
    rule {
      http {
        path {
          path = "/*"
          backend {
            service_name = "front"
            service_port = 8080
          }
        }
      }
    }
  }
}

resource "terraform_data" "class" {
  input = "nginx"
}

resource "kubernetes_ingress_v1" "pending" {
  metadata {
    name      = "pending"
    namespace = "shop"
  }
  spec {
    ingress_class_name = terraform_data.class.output
    default_backend {
      service {
        name = "front"
        port { number = 80 }
      }
    }
  }
}
