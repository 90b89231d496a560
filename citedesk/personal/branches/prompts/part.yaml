task: |
  N stands for a number of a rule. Is it what "each year" of service earns, a "cap", the "base" amount for everyone, an amount "on top" of that, a "share" of it, or something "other"?
