task: |
  N stands for a number. If it is a length of service or of the working week, does what the sentence gives hold "from" N on or "until" N? Anything else is "other".
