"""Neural translation and combination, on the optional PyTorch extra."""

import os

# By default PyTorch's idle threads spin so long that, beside any other job, training is ten times as slow.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
