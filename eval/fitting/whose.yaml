# Model-written, with invented names.
another's: |
  What's Dara Quill's leave balance? | How many sick days has Tomas taken this year? | what does Mei Orlo earn | When did Kofi Brandt join? | Is Ana still on probation?
  Can you tell me Ravi's salary, I think I'm underpaid | I need Joan Pell's home address for a card | What grade is Idris on? | Does Lena Fosk have any holiday left? I want to swap with her | who is Omar Tey's manager
  My colleague Bea has been away a lot. How many days has she had? | show me the record for Piet Halm | When is Noor's next appointment? | Has Sam Ide's request been approved? | how much overtime did Carla do in May
  I'm covering for Hugo Marn, how much leave does he have booked? | What is the date of birth of Yuki Sand? | Is Femi full time or part time? | My husband Leo works here too, what's his balance? | tell me what bonus Greta Voss got
  How long has Mr Adair been with the firm? | What are Tess Olin's contracted hours? | Just curious, is Jun on a higher band than me? | which office is Marta Keel based at | When does Abdul's contract end?
  What was Rosa Dunn's last rating? | Did Ivan carry any days over? | pull up Zara Holt's time in lieu for me | How much does Dr Amin get paid? | what is the status of Nell Ward's claim
their own: |
  Is Dara Quill my manager? | Do I still report to Tomas? | Hi, this is Mei Orlo. How many days have I got left? | Has Kofi approved my request yet? | Ana said I have four days left, is that right?
  How much leave do I have left before Easter? | balance as of September please | Enough days for a week in Portugal? | Am I based in Leeds or York on the system? | what's the Holiday Balance
  Sick Days left? | Did my Diwali leave go through? | Is my grade Senior or Lead? | When is my appointment with Dr Amin? | Am I in the Finance department?
  How many days did I take in August? | any days left for Thanksgiving week | My manager Joan asked for my start date, what is it? | What does Workday have as my job title? | It's Ravi here, what's my salary?
  Am I on the Gold plan? | how much TOIL is showing on Friday | I'm off to Japan with Sam, how much holiday is there to use? | What's my Employee Number | Was it Idris who declined my leave?
  Do I have enough for Monday and Tuesday off? | Remaining Vacation pls | Is Lena down as my emergency contact? | how many hours are left until New Year | Does my contract end in December?
