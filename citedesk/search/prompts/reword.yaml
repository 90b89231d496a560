task: |
  You get a message that someone sent to a help desk. Write the question in it as a handbook would put it, as JSON: short, general, and in formal terms. Leave out their story, but keep what the question is about.
examples:
  - ["We're moving abroad in May. How much of a heads up do you need if I quit the club?", {question: "How much notice is required to resign from the club?"}]
  - ["my daughter's staying with us, do kids pay for the little boats", {question: "Do children pay to use the dinghies?"}]
  - ["I only joined last week. How soon can I grab a locker?", {question: "When is a new member eligible for a locker?"}]
  - ["I've got the flu and I'm down for a lesson at 3. Do I get my $$ back?", {question: "Is a lesson refunded in case of illness?"}]
  - ["is the bar open on Diwali", {question: "Is the bar open on religious holidays?"}]
  - ["who do i ping about the AGM mins", {question: "Who is the contact for the annual general meeting's minutes?"}]
