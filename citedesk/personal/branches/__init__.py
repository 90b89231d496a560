"""A rule is read into branches without the asker. Code then picks the asker's branch, and does the sum."""
