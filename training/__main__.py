"""Rebuilds everything in src/lexlink/data that is learned. Each step needs those before it."""

from importlib import import_module

STEPS = (
    "vectors.__main__",
    "double_layer",
    "link.__main__",
    "word_classes",
    "attach",
    "pivot",
    "judge",
    "expand.__main__",
)

for step in STEPS:
    print(f"Training {step.partition('.')[0]}", flush=True)
    import_module(f"training.{step}").main()
