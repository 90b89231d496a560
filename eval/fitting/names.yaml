# Zeta stands for a place, a grade or a group of staff that a message names.
own: |
  I'm in Zeta | I am based in Zeta, how much leave do I get? | im in the Zeta office | I work in Zeta. What is my notice? | I'm a Zeta, what's the hotel limit | as a Zeta employee do I get this | I live in Zeta, is monday a holiday | i am Zeta
  since I'm in the Zeta, how long is maternity leave | I'm from the Zeta team, how many sick days | I work from Zeta. how much is the allowance | sorry, I'm located in Zeta | i'm employed in Zeta so what do i get | I'm on Zeta, what's my bonus
  being a Zeta, can I fly business | my contract is with Zeta, how much vacation | we're at the Zeta site, when is payday | I am at Zeta level. how much notice? | actually I'm based in the Zeta | I joined the Zeta branch last month, what's my probation
  how much leave do I get? I'm in Zeta | what's the mileage rate, i work at Zeta | my grade is Zeta | I'm working in Zeta, is the 26th off | hi, Zeta employee here. how many holidays | I'm an Zeta, how long is my notice
rules: |
  and in Zeta? | and in the Zeta? | what about Zeta | for Zeta | Zeta? | sick pay in the Zeta? | Sick pay for Zeta employees | what do Zeta staff get | how much annual leave in Zeta | notice period for Zeta | hotel cap for Zeta | Zeta maternity leave
  sick pay in Zeta vs France | sick pay in Peru vs Zeta | compare leave in Zeta and Chile | how does Japan compare to Zeta | is it the same in Zeta | what is the limit for an Zeta | Zeta holidays list | is friday a holiday in Zeta | when is the next holiday in the Zeta office
  if I move to Zeta how much leave will I get | I'm transferring to Zeta, what's the notice there | does this apply to Zeta | if I'm in Zeta what do i get | what if I were Zeta | how many days do people in Zeta get | what's the bonus at Zeta | Zeta per diem
  my report is in Zeta, how much paternity leave does he get | do Zeta get a car | what is the Zeta's pension rate | how about for Zeta | same for Zeta? | I meant Zeta | how long is probation for our Zeta team | leave policy Zeta | can Zeta fly business class
  relocating to Zeta next year, how many vacation days there | what will I get once I'm promoted to Zeta | what is the mileage rate in Zeta | How much bereavement leave do employees in Zeta get? | what's the difference between L2 and Zeta | and Zeta
journey: |
  do I lose leave if I fly to Zeta | flying to Zeta next week, what's the hotel limit | visiting Zeta for a client, per diem? | I have a conference in Zeta, what can I claim | on holiday in Zeta and fell ill, what do i do | trip to the Zeta, can I book business
  going to Zeta for 3 days, how much for meals | drove to Zeta and back, how much do i claim | can I work from Zeta for a month | I'm travelling to Zeta for work | what's the hotel cap when I visit the Zeta office | business trip in Zeta, dinner limit?
  can I do it from Zeta? | heading to Zeta on monday, which class can I fly | 2 nights in Zeta for training, what's the allowance | taxi to Zeta airport, is it covered | I'm being sent to Zeta for two weeks | do i need approval to travel to Zeta
  spending the summer in Zeta, can I work remotely | my wedding is in Zeta, do I get travel days | the funeral is in Zeta, how many days do I get | took the train to Zeta, can I claim first class | staying over in Zeta tonight, how much for a room
aside: |
  must my Zeta approve a hotel | can my Zeta refuse my leave | who is my line Zeta | does the hiring Zeta need to sign | our Zeta said I could ask here, how do I book leave | do I tell the Zeta if I'm sick | my Zeta is away, who approves expenses
  does it need a Zeta's approval | I had a row with my Zeta, how do I complain | been offered a job in Zeta, how much notice do i have to give | my sister lives in Zeta and had a baby, can I take a day off | who in Zeta do I send it to | should I ask Zeta first
  the client in Zeta gave me a gift, can I keep it | my wife got a job in Zeta, what's my notice | what if my Zeta says no | can a Zeta see my sick notes | their Zeta wants a reference | is the Zeta allowed to cancel my holiday
  I bought my laptop in Zeta, can I claim it | my degree is from Zeta, does it count | how do I contact the Zeta | my parents are coming from Zeta, can I take a week off | I need my Zeta to sign it, where's the form | when does my Zeta review my pay
