"""Policy graphs, the cases that they are checked against, and the drafts that report the result."""
