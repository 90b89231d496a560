is it off: |
  is monday a bank hol? | are we closed on the 14th | is 3 June a holiday | is tomorrow a day off | do we have friday off | no work on the 26th? | is today a public holiday
  are we shut on 2 January | is next tuesday a holiday for us | is 15 aug off
what is on: |
  Is the office open on friday next week? | anything on the day after tomorrow? | do I have to work on 1 May | what is on 12 June | why are we closed on monday | is thursday a working day
  which holiday is on 9 March | do i need to come in on the 24th | what's happening on the 3rd
next: |
  whens our next day off | when is the next public holiday | next bank holiday | upcoming holiday? | what's the nearest holiday | when is the next pay date | when's the next closure
  next stat day pls | which holiday comes next | when is the next training day
list: |
  How many public holidays are there in May? | list the public holidays | holidays in March | show the holiday calendar | any days off next week | holiday list 2029
  which days is the site closed in April | what are the company holidays | any bank hols this month | how many public holidays do we have in 2030
those left: |
  which training days are still to come | which holidays are left this year | what holidays are coming up | remaining public holidays | how many holidays are still ahead | upcoming closures
date: |
  when is payday | when is the next salary date | what day is the summer party | when is the year end
  When is Canada Day this year | do we get Whit Monday off | what date is Diwali | when is Easter | which day is Eid next year | is Boxing Day a holiday for us | what day does Thanksgiving fall on
  date of the spring bank holiday | when's the harvest festival holiday in 2030 | is the office closed for Holi
other: |
  when do we get paid | when does my probation end | when are bonuses paid | when is the expenses deadline
  Do I get paid extra for working a holiday? | what if a holiday falls on my day off | how many holidays do I get a year | can I swap a public holiday | what day do we get paid
  when is the pay review | can i take leave next to a holiday | do part timers get public holidays | when does the leave year start
