task: |
  Say "yes" if the date in question is when the finding that the question names was made or measured.
  Say "no" if it is the date of something else.
