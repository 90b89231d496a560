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
  how many casual leaves | how many sick days | how many holidays a year | how many personal days | how many earned leaves are given
  they cancelled my shift last minute, am i still paid | my flight got cancelled on a work trip, what can i claim | my booked leave was cancelled by my boss, do i get my costs back | i was sent home early from my shift, do i lose pay | what's my bonus in actual money | what is my target bonus in dollars | doing 3 weeks on call, how much extra is that in total
  what's my meal allowance when travelling | how much notice do i have to give under the policy | what's my night shift premium | how does my 401k match work | when does my probation end under the policy | how much of my leave can i carry over
  what's the cap on my hotel spend | how is my overtime calculated | does my unused pto get paid out when i quit | how many days bereavement leave do i get | what's my mileage rate | can my probation be extended
  Got an offer from a startup and I'm tempted. What does the handbook say my notice is? | We're expecting in February! How long is my parental leave? | what happens to my holiday if i'm sick during it | is my commute claimable
  what does my dental cover | when does my carried over leave expire under the rules | how is my gratuity worked out | what is my LTA eligibility as per policy | can i encash my earned leave | do my casual leaves lapse at year end
  how much leave loading do i get | whats my sunday penalty rate | can i take my long service leave in bits | does my super get paid on parental leave | Heading to Brisbane for a client next week. what's my per diem | how long is my lunch break meant to be
  what's my boot allowance | how do i claim my internet costs | what is my referral bonus if my friend gets hired | can my manager turn down my holiday | do i lose my bonus if i resign before march | how is my severance decided
  My laptop bag finally fell apart. Does my equipment allowance cover a new one? | what's the limit on my tuition reimbursement | do i have to repay my course fees if i leave | how many days can i work from home | whats my on call allowance | can i use my sick leave for my kid
  how does my vacation go up with service | what's the most pto i can bank | how is my holiday pro rated if i go part time | do bank holidays come out of my allowance | Just hit five years, can't believe it. What's my service award? | what's my staff discount
  when does my health insurance start after joining | can i add my partner to my medical | what happens to my pension if i take a career break | how much does the company match on my contributions | what's the vesting schedule for my match | is my gym membership reimbursable
  Knee op is booked for November. How long does my sick pay last? | do i need a certificate for my sick day | who has to approve my expenses over 500 | how soon must i submit my receipts | what class can i fly for my work trips | whats my relocation allowance
  can i buy out my notice period | is my notice shorter during probation | can I take leave while serving my notice | Kindly tell the rule for my comp off validity | what is my maternity benefit | are my parents covered under the mediclaim policy
  Moving flat on the 12th. do i get a day off for my move | how is my shift swap approved | what's my rest break on a ten hour shift | does my premium apply on overtime hours too | whats my call out minimum | how is my holiday pay calculated
  can i sell some of my days back | how far ahead do i book my vacation | what's my jury duty pay | how many study days does the policy give me | My cousin's getting hitched in Goa. Can I join my leave to the public holiday? | does my pto accrue on unpaid leave
  what can i spend my wellness allowance on | does my training budget roll over | what's the max i can put into the share plan | how often is my salary reviewed | how is my bonus determined | how do i appeal my rating
  Phone's on its last legs. How often can my work mobile be replaced? | can my spouse drive my company car | what's my fuel allowance under the car policy | do i keep my air miles | what's my limit for client dinners | can i bring my dog to the office
  what happens if i go over my attendance points | when do my points drop off under the policy | is my doctor's appointment paid time | what are my core hours supposed to be | Trains are a shambles this month. What's the rule if my commute makes me late? | how much flexi can i carry between months
  whats my paternity entitlment | can i split my parental leave | do i keep my benefits on mat leave | how many keeping in touch days can i do | will my job be held during my sabbatical | how long must i be in my role before transferring
  My mum's in Lisbon and I'd love a month there. How long can I work abroad? | do i need to declare my side gig | can i keep a gift from my client | who owns the code i write on my own time | what's my uniform allowance meant to cover | can i wear my nose ring on shift
  how long does my cover continue after i leave | what's my redundancy entitlement under the policy | does my earlier stint count to my service if i'm rehired | when is my final pay due after resigning | Last day's coming up and I've a drawer of gear. Do I have to return my monitor? | can my holiday be cancelled by the company
  what's my acting up allowance if i cover for my boss | is my travel time paid | what do i get if my shift is cancelled last minute | how many volunteer days am i allowed | whats my eye test allowance | how many free counselling sessions do i get
  Money's a bit tight after Christmas. What's the most I can take as an advance on my pay? | how does my season ticket loan get repaid | what's my childcare subsidy | what multiple of my salary is the life cover | can my RDO be moved | what's my tool allowance under the agreement
  Started on Monday and still finding the loos. How long is my probation meant to be? | wat is the sandwich rule for my leaves | how many of my sick days carry forward | does my allowance go up in london
  what's my yearly vacation allotment | what is my annual PTO grant | how many sick hours am i given per year | what's my total holiday entitlement for the year, not what's left | how much leave do i accrue each year | what's my night shift premium | what's my location allowance | what's my shift differential
  how many hours can i roll over | what is my notice period | what's my yearly learning budget | how much life insurance do i have through work | what's my bonus percentage | what's my pension match | comparing job offers, what is my annual leave allowance here | what percent vested am i | what's my yearly leave accrual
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
  who's down as my supervisor | whats my hourly rate | why was my summer week turned down
  do i have enough vacation to take 40 hours off in may | have i got enough leave left for 10 days at christmas | will my pto cover 24 hours next week | is my leave balance sufficient for 6 days | planning a trip. do i have enough holiday for 15 days | enough time off left to take 2 days? | sick leave balance please
  how much pto have i got left | what's my sick balance | who is listed as my manager | what's my hire date | what grade am i on | how many days have i taken this year
  whats my employee number | how many days did i carry over from last year | what probation end date is on my record | what is my current salary | which shift am i assigned to | how much of my training budget have i spent
  Kindly share my EL balance | how many attendance points am i sitting on | what's my job title in the system | am i down as full time or part time | how much long service leave have i accrued so far | which health plan am i enrolled in
  wats my hourly rate | what address do you have for me | how many toil hours have i banked | what's my fte | which department am i in | what was my last rating
  how many comp offs are in my account | when does my contract end | what percent am i currently putting in my 401k | how many sickies have i used | who's my emergency contact | hols left?
  what are my contracted hours | which site am i based at | how much is left of my wellness allowance | what's my UAN number | how many floating holidays do i still have
  My sister's just booked a villa in Spain and wants me along. How many days have I got left? | Had that cold going round twice now. how many sick hours have i used | The bank wants it for the loan form. What's my date of joining?
  Two managers left in a month and I'm confused. Who do I report to on the system? | Applying for a flat and the agent's nagging. what's my annual salary | Locked out of the portal again, typical. What's my staff ID?
  Diwali is coming and I want to go to my native place. What is my casual leave balance? | Thinking of taking the van up the coast. how much annual leave is in my bank | Spotted a great Excel course. How much learning budget do I have remaining?
  Overslept on Tuesday, my own fault. How many points are on my record now? | Updating my LinkedIn for once. What's my official title? | We moved in the spring and I can't recall if I told you. What home address is on file?
  My wife and I are comparing insurance tonight. Which plan did I pick? | Stayed late all through stocktake. what's my time in lieu balance | A mate and I are arguing over who's been here longer. When did I start?
  I lost my diary with everything in it. How many days have I booked so far? | Doing a budget for the first time in my life. whats my base hourly rate | The nursery form asks about my work. How many hours a week am I contracted for?
  New year, new spreadsheet. How many days came over from last year for me? | Saw an internal ad that needs band 5. What band am I? | Changed banks last month. Which account is my pay going to?
  My tax agent is chasing me. Which super fund have you got for me? | Kids are off school next week and I'm scrambling. how much pto is available to me right now | Visa paperwork is endless. What contract end date do you have for me?
  Bought trainers and a yoga mat in March. How much of my wellness money have I used? | Just back from maternity and everything's changed. What team am I listed under? | Helped at the food bank a couple of times. how many volunteer hours have i logged
  I want to bake something for the day. What confirmation date is recorded for me? | Car insurance renewal wants my workplace. Which office is my base? | My dad says I should be saving more. What's my current pension contribution set to?
  Fishing trip's on for the long weekend. how many RDOs have i got saved | Never opened the letter, oops. What did I get in my last appraisal? | Filing my returns this weekend. What PAN do you have on record for me?
  Split my work trousers bending over, very dignified. whats my uniform credit balance | Someone at lunch asked and I had no idea. Am I marked exempt or non-exempt?
  how much annual leave have i got | how much sick time do i have in the bank | been unwell all week, how much sick leave do i have left | how many hours of vacation do i have available right now | what shift am i on | how many attendance points do i have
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
