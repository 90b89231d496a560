"""Checks of a drafted answer against its evidence."""
