"""The benchmarks. Each prints Markdown tables."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would land in a table
