"""Running a plan: the stage cache, and the Luigi tasks over it."""
