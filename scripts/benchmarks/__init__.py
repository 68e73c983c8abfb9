"""The benchmarks. Each module but the harness has `measure(bench)`, which yields its rows."""
