task: |
  Say whose record the message asks about: "another's", or "their own".
