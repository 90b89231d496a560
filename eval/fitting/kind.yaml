greeting: |
  hi | hello there | hey | good morning | good evening everyone | how are you today | namaste | hiya | yo | hello, anyone there? | morning! | Hello.
thanks: |
  thanks | thank you so much | cheers | ok | great, that helps | got it | perfect | bye | see you | that's all for now
  thx | ta very much | okay thanks, bye | brilliant thank you | cool | Thanks for your help! | Thank you.
help: |
  help | what can you do | who are you | what can I ask you | how can you help me | are you a bot | can you help me
  what do you know about | What can you help me with? | what is this chat for

# It asks for one person's case to be checked, or gives its facts.
case: |
  check this case: 52M, eGFR 44, on dialysis | is my patient eligible for the infusion? | does this member qualify for a home nurse
  need an auth for an MRI, 38F, back pain 10 weeks | can you run a check for me? 67 y/o man, COPD, wants home oxygen | new case | start a new check
  got a 25 yo woman here, doctor wants her on a biologic, failed two drugs | will the pump get covered for my pt? he's 14, type 1
  pre-auth please - 71F, T-score -2.8, no fractures | working on a request for knee surgery. male, 59, physio 3 months
  am I eligible for a sabbatical? | do I qualify for the promotion round? I've been in grade 2 years | check my eligibility for a secondment
  would i meet the criteria for a transfer | is my colleague eligible for the housing grant | can you check if she qualifies, 45F, LDL 190
  61M, weight 98 kg, smoker, no history of stroke | 33 year old female, 4 migraines a month, tried propranolol | review this request against the policy
  draft an authorisation for my patient | trying to get him approved for therapy, he is 9 | does a 50 year old with a score of 12 qualify?
  next patient: 80F, two falls this year | hi, I have a client who needs a wheelchair, can we go through the criteria
  I need to get a scan approved for a 40M | applicant is 22, income 18000, resident 3 years. eligible? | Can I check a case?
  I have been in my role 18 months with a rating of 4, can I move teams? | does he meet the requirements | assess this one for me: age 47, BP 150/95

# It asks when a day is, or what is on a day.
calendar: |
  when is the next public holiday | next bank holiday | is Monday a holiday | is tomorrow a day off | holidays in March
  list the public holidays | show the holiday calendar | are we closed on the 26th | is the office open on Friday
  when is Easter | what date is Diwali this year | when is Thanksgiving | do we get Good Friday off | which day is Eid
  do I have to work on 1 May | any days off next week | which holidays are left this year | upcoming closures
  when is the next pay date | when is the next training day | what is on 12 June | when does the next term start
  whens the next long weekend | how many public holidays are in december | what holidays are coming up | is 15 aug off
  are we shut over new year | what day is Independence Day on | any bank hols this month | is the day after tomorrow a holiday
  when's our next company holiday | is Boxing Day a holiday for us | which days is the site closed in April | holiday list 2029
  what's the date of the spring bank holiday | is this thursday a working day | when is Labour Day next year | next day off for everyone?

# It asks to be put through to someone.
person: |
  I want to talk to a human | let me speak to a real person | can I talk to someone | put me through to somebody
  human please | operator | representative | get me a person | I need a real human being | are there any humans I can talk to
  transfer me to support | I'd like to speak with the manager | can someone call me back | have somebody contact me
  escalate this | please escalate to your team | raise a ticket | open a ticket for me | pass my question to the staff
  I don't want a bot | stop, I want a person | this is useless, give me someone real | can I chat with an adviser
  I need to speak to someone in accounts | connect me with the front desk | I would like to talk to a member of staff
  hand me over to a colleague | is there someone I can speak to | forward this to the office | talk to customer service
  I want to speak to the people team | get me in touch with an actual employee | live chat with support staff

# It asks the desk to carry something out.
action: |
  book me in for Tuesday | please book a room for me tomorrow | reserve a desk for Friday | schedule a meeting for 3 pm
  cancel my booking | please cancel my order | move my slot to next week | reschedule me to Monday morning
  sign me up for the course | register me for the event | enrol me in the plan | put me on the waiting list
  submit my claim | file this request for me | can you send in my form | put in a request for three days off
  mark me as absent today | log eight hours for yesterday | take Friday off for me | can you apply on my behalf
  update my address | change my bank details to the new account | reset my password for me | delete my account
  order me a new keyboard | refund my payment now | pay my bill | renew my membership please | approve my request
  email my manager that I am late | send me a copy of my statement | could you book that for me | go ahead and submit it
  kindly apply 3 days sick leave from 8 to 10 feb | book 12-14 june off for me pls | raise a half day for tomorrow | Cancel my leave on the 9th | Please cancel my locker for me
  pls add my new number to my file | put me down for the late shift | get my laptop replaced | tell payroll to stop the deduction
  apply two days leave for me | withdraw my application please | make me an appointment for tomorrow | print my letter and post it

# It asks about a rule, however personally it is put.
documents: |
  whats my notice if i resign this month | how much notice would i have to work if I quit | what is my full yearly allowance under the policy | how much would i be paid for working a public holiday | will the company pay for my taxi tonight
  they cancelled my shift at short notice, do i still get paid | what does my bonus come to | how much would I earn for a sunday shift | I'm finishing late on friday, will work cover a cab | how much severance would i get
  Who wrote Hamlet? | who won the World Cup in 1998 | What is the capital of Peru? | Who invented the telephone? | how tall is Mount Fuji | Who directed Jaws?
  How do I reach the on-call engineer? | how do I transfer a call to an agent | How can I get through to the switchboard? | how do I contact a supervisor at night | what number do I dial for the operator
  when do I become eligible for a sabbatical? | how soon am I eligible for promotion | when would I qualify for a secondment | am I eligible for a relocation allowance?
  what are the criteria for an insulin pump? | what are the requirements for a biologic | list the criteria for knee surgery | what does a patient need to qualify for an MRI?
  is an eGFR of 45 enough with diabetes? | is a T-score of -2.5 low enough? | is 6 weeks of physio sufficient? | does asthma count as a qualifying condition? | what LDL is needed for a PCSK9
  what is the refund policy | how do I book a meeting room | how do I cancel my membership | can I cancel my order
  how do I update my address | how can I change my bank details | can I reschedule an interview | how do I submit a timesheet
  how do I apply for a visa | how do I register a birth | who approves overtime | who signs off a new hire
  who do I talk to about harassment | who do I contact about my pension | what is the phone number of the security office
  can I talk to the press | how do I contact the tax office | what does an estate agent do | how do I connect to the printer
  how do I transfer to another team | how are complaints escalated | how do I raise a grievance | can I speak to a counsellor in confidence
  what does the operator of a forklift need | how many people can share a room | can a person bring a guest
  what is the deadline for tax returns | what's the limit on gifts | is there a cap on bonuses | is there a minimum wage
  what is the price of a season ticket | is there a penalty for smoking | what are the rules on alcohol | who is eligible for a bursary
  what documents do I need for a mortgage | do I need a licence to fish | do I need receipts for taxis | do I need a visa
  is there a charge for towels | do I have to pay for uniforms | how do I pay a speeding fine | is there a gym | is there a crèche
  what are the office hours | what are the core hours | where is the post room | where do I park | when is lunch | when is the audit
  how long is maternity pay | how long is the lease | how much is the bus fare | how much is a passport | how often are salaries reviewed
  how many holidays do we get | how many sick days | what is flexitime | what is a P45 | what are the benefits | what are our values
  can I smoke on site | can I wear shorts | can I use my own phone | can I work abroad | can I take a second job | can I date a colleague
  am I insured on trips | do we get stock options | do we have a union | are tips shared | is tea free | is the roof open
  what happens if there is a fire | what happens when I retire | what should I do in a flood | what should I bring on my first day
  I forgot my PIN | my badge stopped working | I am pregnant | I want to resign | I need a new chair | I was injured at work
  bereavement leave | health insurance | expense policy | opening times | vpn setup | salary advance | data retention
  tell me about the mentoring programme | explain the grading system | show me the travel policy
  give me the steps to file a patent | help me understand my payslip | send-off parties, who pays | find the rule on gifts
  who is the chief executive | who wrote Hamlet | what is the weather like | why is the sky blue | when did the war end
  how do I get a reference letter | how do I order business cards | how do I report a leak | where can I see my rota
  when do I get my contract | can I get a prescription online | are walk-ins accepted | which insurers do you take
  how are candidates shortlisted | when are exit surveys sent | do you deliver on Saturdays | what does the warranty cover
  how many days of leave do I get each year | how much paid time off am I entitled to | what's my notice period if I resign
  how long do I get off if I have a baby | can I carry unused days into next year | do I get paid if I'm off ill
  my grandad died last night, how many days can i take | im getting married in june, is there any extra leave for that
  i broke my wrist skiing and cant work for a month, what happens to my wages | do i need a doctors note for two days off
  my kid is ill and i cant come in, what do i do | can i work from home on fridays | can I work from Portugal for a month
  i stayed late three nights this week, do i get that time back | am i allowed to take unpaid leave to travel
  i've been here four years, do i get anything for that | am I eligible for the bike scheme | do i qualify for dental cover
  how much does the firm pay into my retirement plan | when do we get paid | how is my bonus worked out | when are raises decided
  i took a taxi home after the client dinner, can i claim it | whats the most i can spend on a hotel in Paris | how much can i claim per mile
  i drove 140 km to the depot, what do i get back | lost my receipt, can i still get reimbursed | how long have i got to send in a claim
  a supplier sent me concert tickets, am i allowed to keep them | my friend wants a job here, is there a reward for recommending her
  short of cash this month, is there any kind of loan | can i take the whole of august off | can i have next monday off without notice
  how do i report being ill | who do i tell if im running late | how do i change my tax details | how do I put in for leave
  what happens if i fail probation | how long is probation | can my probation be extended | can i take holiday during probation
  how long does a warning last | my manager keeps shouting at me, what can i do | can i appeal my rating | what if i disagree with my review
  i want to do an evening course, will you help with the fees | is there a budget for books | can I go part time | can i swap shifts
  how long is my lunch break on a long shift | do i get extra for working sundays | what's the overtime rate | do part timers get the same
  what happens to my unused leave when i quit | can i sell back my holiday | do I lose my days if I don't use them | can i borrow leave from next year
  is my wife covered by the health plan | how do I add my newborn to the insurance | what do i get if i'm made redundant
  i'm a contractor, do i get sick days | as an intern can I claim travel | i only work three days a week, how is my leave worked out
  i have jury service next week, will i be paid | what do i wear on site | can i bring my dog in | where do i pick up my pass
  is there a discount for my family | what perks do i get | how much is the night allowance | what is the relocation package for me
  give me a summary of the leave policy | explain how the commission scheme works | overview of the grievance steps pls
  I missed my appointment, will I be charged | can I cancel on the day | how do I cancel my appointment | can I see the same doctor again
  how long until my test results come back | how much is a consultation | what is the no-show fee | can a nurse visit me at home
  how do I get a repeat prescription | do I need a referral | what should I bring to my visit | who can see my file
  what happens if my application is rejected | when can I apply again | can I withdraw my application | how many interview rounds are there
  can I negotiate my offer | how many roles can a candidate apply for | which candidates are eligible to apply | what documents do applicants need
  how long is the data of former customers kept | how many people sit on the panel | how many visitors can a resident have | how many staff must be on duty
  how many days can an employee take in a row | which grades get a car | what is the salary range for grade 4 | which expenses need approval
  how many weeks do managers have to give | what is the fee for a late return | which countries does the policy cover | list the steps to hire someone
  how long does a first authorisation last | what must a request include | what are the criteria for approval | how do I appeal a denial
  can i return something i bought last week | my parcel came damaged, what are my rights | when will a refund reach my card
  do i have to give a reason for leaving | if i leave in march do i still get my bonus | what if i get sick while on vacation
  i'm fine again after a fever, when may i come back | new here, when can i start taking days off | is there help with childcare costs
  when is an employee eligible for a transfer | who qualifies for home oxygen | are contractors eligible for the scheme | what score must the patient have
  is a reading of 140 enough with diabetes? | how recent must the lab result be | how do I prepare a request | how quickly is an urgent request decided
  whats the most hours i can bank | how many days can i save up at most | when does my first wage arrive | what's my limit for meals | what is my parental leave
  how many vacation days am i allowed annually | how many sick days per year | what's my allowance for a phone | how much holiday do I get
  validity of time in lieu | taxi limit for grade 2 in spain | which day of the month is payday | who won the last olympics | how tall is everest
  What is the notice period for confirmed staff? | How much is the joining bonus? | How long does a reference check take? | Is the survey confidential?
  How are disputes about invoices handled? | What does the policy say about data retention? | In what year was the treaty signed? | How many pages may a report have?
  paternity leave how many weeks | sick pay rules | notice period | carry over limit | mileage rate | meal allowance abroad | wfh policy
  is it ok if i leave early for the dentist | am i supposed to clock out for breaks | will i be told if my rota changes
  do I get paid double on a public holiday | what if a holiday falls on my day off | how many public holidays am I entitled to
  what does my contract say about side jobs | when is my salary paid | how is my leave accrued | why is tax taken from my bonus

# It asks for something that is stored about the writer.
own record: |
  leave balance | holiday balance? | remaining vacation | balance of sick days | days remaining | toil balance
  I'm applying for a visa and they want the date I was hired | how many days rolled over for me from last year | I'm on a 0.6 contract, what's my allowance this year
  which phone number do you hold for me | my grade and office please
  how many days of leave do I have left | what's my leave balance | holiday balance | vacation days remaining? | pto left
  how much annual leave have i used | how many days have i taken so far | how many sick days have i got remaining | my casual leave balance
  how many days did i carry over | how much comp time do i have saved up | got any days left to book? | check my balance pls
  planning a trip, how many days do i still have | how many sick days did i use this year | have i used up all my leave | flex hours in the bank?
  who is my manager | who do i report to | whos my supervisor these days | name of my team lead | which department am i in
  what is my job title | what grade am i | which band am i on | what office am i based at | what's my cost centre | which site do you have me at
  when did i join | what's my start date | my date of joining | how long have i worked here | mortgage people want to know when i started
  when was i hired | when does my contract end | when is my probation over | am i still on probation | what's my contract end date
  what is my salary | how much do i earn | whats my pay rate | what am i paid per hour | my current ctc | what's my base pay on the system
  what are my weekly hours | how many hours am i down for | am i full time or part time | what type of contract am i on | what's my fte
  what is my employee number | what's my staff id | what email do you have for me | what address is on my file | show my record | my details
  what do you have on file for me | show me my profile | what's my status | is my account active | when is my next review due
  has my leave been approved | did my manager sign off my request | what's the status of my request | is my time off for easter confirmed
  what leave have i got booked | when am i next off | remind me which dates i booked in july | list my leave requests | do i have anything pending
  put in for a week in spring, heard nothing, where is it at | was my request turned down | why was my request declined | who approved my last leave
  when was i last off sick | which days was i absent in may | how many requests have i made this year | any of my requests rejected?
  what is the status of my application | have i been shortlisted | was i rejected | any news on my application | am i through to the next round
  did they make me an offer | which role did i apply for | what salary did i ask for | where has my application got to
  when is my appointment | is my appointment confirmed | what appointments do i have | which department is my visit with | show my bookings
  what's the fee on my booking | do i have a follow-up due | was my visit cancelled | how much do i owe | what was i charged last time
  where is my order | has my order shipped | what did i order last month | is my repair ready | state of my repair | total of my invoices
  when does my membership run out | which plan am i on | how many points do i have | what's my credit limit | how many sessions have i got left
  has my expense claim been paid | how much of my training budget is left | what laptop is assigned to me | what was my last rating
  anything coming up for me? | do i have any visits booked | have i been told to come back | did the dentist ask to see me again | what's my eye test going to cost me
  how much will my scheduled session be | pull up my application | show my order | let me see my booking | did i get it? | how many EL do i have | what's my SL balance
  my start date | my grade | my manager | my salary | study days left? | leave remaining | hi, could you tell me my remaining holiday

# It asks to look up, list, count or rank rows.
table: |
  who is in my team | list my direct reports | show the leave balances of my team | what is the average grade of my staff | how many people report to me | which of my people are still on probation | how much holiday do my reports have left
  how many employees do we have | how many people work in Finance | headcount by department | how many staff joined last year
  what is the average salary in Sales | who earns the most | list everyone in the Leeds office | who are the five longest serving people
  whose contract ends next month | who is off tomorrow | who on my team is away this week | who reports to me | who reports to Dana Whitlock
  which staff are still on probation | how many leave requests are pending | who has more than 20 days left | total sick days by team
  what is Tom Becker's leave balance | who is Priya Nair's manager | when did Luis Ortega join | which department is Mei Chen in | show employee E1042
  status of order 5521 | look up ticket T-88 | what's the fee for booking B-204 | any news on application 17 | details for customer C110
  how many applicants are in screening | list the rejected candidates | which applications are flagged | average expected salary for analysts
  how many appointments were cancelled | which patients need a follow-up | total fees collected in Cardiology | no-shows per department
  how many orders are overdue | total revenue in March | top 10 customers by spend | which product is the cheapest | which supplier has most late deliveries
  what percentage of invoices are unpaid | number of tickets per agent | median resolution time | list open tickets older than 30 days
  show all products under 20 dollars | which vehicles are due for service | count of assets by location | who has the oldest laptop
  find the names of students older than 20 | what is the minimum and maximum price | give me the number of rooms for each building
  which city has the most members | return the ids of all flats with two bathrooms | how many different categories are there
  which customers never placed an order | for each course, how many are enrolled | which teacher has the fewest classes | sum of hours logged last week
  how many repairs are waiting | list the repairs at the harbour shop | highest labour cost | average rating by region | newest five hires
  who left this year | how many part timers are there | which managers have more than six reports | anyone starting next week | grade breakdown
  sales year to date | which policies cover today | whose certificate expires in the next 60 days | what stock is below reorder level
  which segments grew fastest | rank the brands by sales | who are the main competitors in snacks | what is our share in dairy | forecast for tea
  compare coffee and cocoa | where should we invest | how big was the juice market in 2021 | top three categories to go after | which are shrinking
  show dairy and snacks next to each other | if I change the weights, do the top brands stay? | Zentrol against Fenoxil | any risks for skin care
  what threats are there for antacids | any headwinds for the sedatives market? | should we prioritise inhalers? | tell me about the score of Zentrol
  how sure is that ranking | explain the score of oat milk | where is our white space | what did we sell in biscuits last year
  how many of those are in Berlin | what is the phone extension of Sam Ruiz | what is the price of the desk lamp | how many units of A-113 are in stock
