task: |
  The message asks for a check against a policy. Say who is to be checked: "the writer" or "somebody else".
