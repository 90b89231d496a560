task: |
  Zeta stands for a group of people. Is what the sentence gives "for" them, "not for" them, or "also for" them as it is for everyone? Or are they only an "aside"?
