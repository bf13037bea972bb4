"""The timing and the workloads that `fastttt bench` and the benchmarks folder share."""
