task: |
  What does this sentence of a policy state: a "benefit" or rule of its own, a "requirement" for one that was named before, or a sum that goes "by service", "by pay" or "pro rata"?
