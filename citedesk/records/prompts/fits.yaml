task: |
  Someone asks about their own record. X stands for a value. Does the reply give what they ask for: "yes" or "no"?
