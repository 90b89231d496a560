task: |
  What does this message to a support desk ask for?
  - whether: if the writer may do something, gets it or qualifies for it
  - amount: how much or how long a rule gives
  - total: a sum that has to be worked out
  - overview: a summary of a subject
  - anyone: what holds for other people, or for all
  - other: anything else
