"""Times tiji beside its baselines: `python -m benchmarks.speed [SECTION…]`."""
