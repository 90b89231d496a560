task: |
  Say which of the policies the message is about.
examples:
  - ["Policies: Race permit; Berth\n\ncan she moor here over the winter?", Berth]
