"""Rebuilds everything in src/lexlink/data that is learned. Each step needs those before it."""

from importlib import import_module

for step in ("vectors", "double_layer", "link", "attach", "pivot", "judge"):
    print(f"Training {step}", flush=True)
    import_module(f"training.{step}").main()
