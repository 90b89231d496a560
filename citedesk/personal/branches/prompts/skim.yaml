task: |
  What does this message to a support desk ask for?
  - whether: if the writer may do something, gets it or qualifies for it
  - amount: how much or how long a rule gives
  - total: a sum that has to be worked out
  - when: the day on which the writer qualifies
  - enough: if their balance covers so much time off
  - left: what is left of their balance after so much time off
  - overview: a summary of a subject
  - anyone: what holds for other people, or for all
  - other: anything else
