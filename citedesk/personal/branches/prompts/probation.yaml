task: |
  Does the sentence give something only "after" the reader's probation, or set a rule for the time "during" it? Or does it give its "length"? Anything else is "other".
