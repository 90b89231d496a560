task: |
  Say what the words in question are, for the measure that the question names.
  current: the latest value, of the person whom the note is about. It may have a date.
  earlier: a starting, previous, highest or outdated value of theirs.
  other: a goal, a limit, a change, a guess, a mistake, somebody else's value or another measure.
