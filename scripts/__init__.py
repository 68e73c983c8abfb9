"""Benchmarks, and generators of committed data. Run each with `python -m scripts.NAME`."""
