"""Questions and documents that are not in English."""
