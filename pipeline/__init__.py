"""Hybrid machine translation."""
