"""Masking, screening, boundaries and budgets."""
