"""The experiment file, and the plan of cached steps that follows from it."""
