"""Scoring the desk on labelled questions."""
