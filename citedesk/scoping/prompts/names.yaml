task: |
  Zeta stands for a place, a grade or a group of staff in a message to a support desk. Does the writer give it as their
  "own", ask for its "rules", name it as the end of a "journey", or only mention it as an "aside"?
