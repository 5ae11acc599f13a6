"""Choosing among the candidates of several systems."""
