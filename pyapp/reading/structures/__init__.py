"""Prize structures as programs write them."""
