# N stands for a number of a question.
whole: |
  I drove N km to the client in my car how much can i claim | how much do i get back for N miles | N hours on a bank holiday, what do i earn | what's the mileage for a N miles journey | total of N km last month, how much will be repaid | I was away N nights, how much allowance is that
  went to the other site and back, N miles altogether. what can i claim | N days of per diem comes to what? | rent for N weeks? | what do N nights on call pay | how much is N km on a motorbike | i did N hours of overtime on saturday, how much is that
  I drove N km, what do I get back? | drove N miles to see a customer, how much do i claim | N nights away, what's the total allowance | how much will I earn for N hours of overtime | did N km there and back in total, what do i get
  if i'm on call N nights what will i be paid | what would N weeks of rent add up to | calculate my travel claim for N km | how much do i get for N days of meals | round trip was N miles, how much is that | N miles all in for the conference, claim?
  I worked N hours on nights last week, what's the premium | stayed N nights in the cab, how much night out money | my trip is N days, total per diem? | used my car for N miles this month | N weeks in the staff house, how much rent
  I cycled N km for work, what is that worth | there and back came to N km | how much for N days on site | I covered N shifts, what do i get
repeated: |
  the office is N km away and I drove there and back | N miles each way for three days | I drove N km both ways, how much | N km per day for a week, what can i claim | it's N miles one way, how much for the return trip | twice N km, what do I get
  N hours every night for four nights | I cycle N km daily, what's the monthly amount | N miles a trip and I did two | i go N km to the depot and N km back
  I drove N km each way, what do I get back? | it's N miles one way, and I came back the same day | I drive N km every day, how much for the week | N miles there and the same back | went twice, N km per trip
  I do N hours of nights each week, what's that a month | N km to the site and back again, three times | it is N miles each direction | I travelled N km a day for the course | N miles out, N miles home | N nights every month, how much a year | each leg was N km
working week: |
  I work N days a week, how much annual leave do i get | working N hours a week now, how many days off is that | I'm part time on N days a week, how much holiday | if I switch to N days a week how much leave will i have | i work N% of full time, what's my allowance
  how much leave for someone on N hours per week | my hours are N hours a week, what training budget do I get | going down to N days a week after maternity, how many vacation days | I'm contracted for N days a week
  I work N days a week. How much vacation do I get? | cutting back to N days a wk, how much leave do i get | i'm on N hours a week, what's my allowance | i'm at N% fte, what's my leave | if I went down to N days per week what would i get
  part time N days, how much holiday | my contract is for N hours weekly, how many days is that | I'm a N% employee, how many sick days | as someone working N days a week what is my entitlement | dropping to N hours a week in may, what happens to my leave
  i only do N days a week, how much is the budget | what's the leave for a N day week
other: |
  I work remotely N days a week, how much leave do I get | how much is the bonus after N years | I have N days left, how many can I carry over | if i book another N days how many will be left | I travel N days a week, what is my notice period
  my commute is N km, how much is the home office allowance | N colleagues are coming, what's the limit | I'm at home N days a week, what is the internet allowance | I gave N weeks notice, how much leave is paid out
  I work from home N days a week. How much vacation do I get? | I have N years of experience, what is my salary | I'm in the office N days a week, what's my leave | i have N kids, how much leave do i get | I'm N years old, what is my pension rate
  my manager gave me N days notice, how much do i get | i already took N days, what is the yearly allowance | I do N hours of overtime a week, how much holiday do i get | baby due in N months, how many weeks do I get | I live N miles away, how many days can i work from home
  been off N days, how long is sick pay | the course is N months, what's the budget | I'm in team N, what's my notice | got N weeks left on my contract, how much is the bonus | we are N people, what's the meal limit
