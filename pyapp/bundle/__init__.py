"""Builds and serves the static site. It is not shipped to the browser."""
