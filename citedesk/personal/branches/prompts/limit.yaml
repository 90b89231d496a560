task: |
  A question gives a figure. Say which amount in the rule is the limit for that very thing, and whether it is a maximum
  or a minimum. Write none if no amount in the rule limits it.
examples:
  - - "Rule: Meals are repaid up to $30, or $45 abroad.\nQuestion: spent $38 on dinner in Paris on a work trip, can I claim it\nFigure: $38"
    - {limit: $45, kind: maximum}
  - - "Rule: Ask at least 10 days ahead. Your manager replies within 3 days.\nQuestion: can I take 6 days off in May\nFigure: 6 days"
    - {limit: none, kind: none}
  - - "Rule: Ask at least 10 days ahead. Your manager replies within 3 days.\nQuestion: can i book a day off that is only 4 days away\nFigure: 4 days"
    - {limit: 10 days, kind: minimum}
  - - "Rule: Nobody may be away for more than 3 weeks at once.\nQuestion: could I go for 5 weeks\nFigure: 5 weeks"
    - {limit: 3 weeks, kind: maximum}
  - - "Rule: A cabin is provided on crossings longer than five hours. Book 2 hours ahead.\nQuestion: the ferry takes 7 hours, do i get a cabin\nFigure: 7 hours"
    - {limit: five hours, kind: minimum}
