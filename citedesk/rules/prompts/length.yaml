task: |
  Say what the words in question are, for the activity that the question names.
  spent: how long the person whom the note is about has really taken part.
  since: the day on which they began, if they kept to it up to now or up to a day that is given.
  until: the day on which they stopped.
  other: a planned, required, missed or long past time, somebody else's, or anything else.
