"""From passages to an answer: chunking, ranking, choosing sentences, and deciding whether to answer."""
