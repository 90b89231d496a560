"""Metrics, scores and forecasts over a market table."""
