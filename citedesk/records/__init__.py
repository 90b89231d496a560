"""Lookups and totals over a pack's table of records."""
