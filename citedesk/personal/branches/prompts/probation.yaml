task: |
  Does the sentence give something only "after" the reader's probation, or set a rule for the time "during" it? Anything else is "other".
