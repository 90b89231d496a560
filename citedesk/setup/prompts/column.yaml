task: |
  This is a column of a table, with some of its values. Which fact about an employee does it hold? It may be the day on
  which they "started", the end of "probation", their "contract", "department" or "job", another "group" such as a grade
  or a site, their "weekly hours", "weekly days", "fte" or "pay", a "balance", or something "other".
