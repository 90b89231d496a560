whether: |
  can i carry five days into january | Am I eligible for paternity leave? | do i get a shift premium at all | is my 45 quid taxi claimable | can i join the pension yet | do I qualify for gratuity
  Boiler packed in and the engineer says any time from 8 to 6. ok if i work from home that day? | My brother's wedding is in Jaipur this winter. Can I club casual leave with earned leave?
  reckon i can take my long service leave at half pay? | am i alowed to take half days | do i get mileage for driving to the other depot | Kindly confirm if I am eligible for LTA
  We're adopting a little boy in the autumn. Do I get paid time off for it? | will the company match my 401k | would i get severance if my role went | is my wife covered on my medical
  Glasses snapped in half this morning lol. does my plan cover new frames | can i use sick time for a dentist visit | 8 months in, do i qualify for tuition help | any chance of swapping my bank holiday for another day
  Flight lands at 2am. Am I allowed to expense an airport hotel? | do i get leave loading | can i salary sacrifice a car | may I encash my unused leaves
  I've been temping here since spring and love it. Can I apply for the permanent vacancy? | im on probation can i still book hols | is 180 a night ok for me to book in chicago | do i get paid if the site shuts for snow
  Got picked for the county cricket side! can i have unpaid time off for the tour | am i good to take 3 wks in one go | will i be paid for the public holiday on monday | do i get a referral bonus if my cousin is hired
  My lease ends in May and we're thinking of Denver. Could I keep my job and work from another state? | can i get a standing desk thru work | am i entitled to comp off for working sunday | would my degree count for the study allowance
  Nan passed away last week and the funeral's in Cork. Do I get compassionate leave? | can i opt out of the health plan | do i get a car on my band | Is cab facility available to me for late shift?
  i only do 20 hrs, do i get benefits | can i borrow against next years pto | Started selling candles at weekend markets. Am I allowed a side business? | will my unused vacation be paid out to me when i go
  am i ok to wear shorts on site | can i claim my broadband | Uni exams are in November. can i get study leave | do i still get my bonus if im on mat leave
  could i drop to three days a week | have i done enough time for pro rata long service | Phone went through the wash. Will work replace it for me? | can i add my parents to mediclaim
  is my notice something i can buy out | do i get double time on christmas day | A vendor sent over a hamper, must be worth 60 dollars. Can I keep it? | am i in line for the retention payment or not
  can i take a sabbatical next spring | elligible for the cycle scheme? been here 4 months | My son starts school in September. Am I able to shift my hours earlier? | do i get a meal break on a 5 hr shift
  can i get paid leave to vote | would work cover my CPA exam fee | Just joined the army reserves. Do I get time off for camp? | am i permitted to use the pool car at weekends
  can i have my birthday off as an extra day | do i qualify for fmla | We're relocating to the Chennai office in July. Will my shifting charges be reimbursed? | is a 12 hour flight enough for me to get premium economy
  can i use my staff discount online | do i get on call pay | Was crook for two days of my holiday. Can I get those days back? | am i eligble for an increment this cycle
  ok for me to claim parking? | Trying to get fit before forty. can i put running shoes on the wellness stipend | do i earn pto while im on unpaid leave
  I'll have 30 hours left in december. will all of it carry over? | can i wfh on mondays | covering for my boss for 2 days, do i get acting pay | will they all roll over | is my 90 dollar dinner covered | do i get to keep my laptop | have i got enough service for the award | am i able to cash in my days
  I need it for a mortgage form. can i buy extra days | is this the right place to ask? can i take unpaid leave | we're moving house next month. do i get the night premium on my grade
  just had a baby!! ok to keep a voucher a customer gave me? | been offered another job. can i apply for a transfer yet | we're moving house next month. will i get a bonus this year
  sorry if this is obvious but if i go off sick next week will i be paid | I've been ill all week. will work pay for my cab home | I need it for a mortgage form. will the company pay for my glasses
  I've been ill all week. receipt is from 70 days ago can i still claim it | can't find it in the handbook. can i cash out my leave | been offered another job. Is a 120 hotel room within the limit?
  been offered another job. is it possible for me to apply for an internal role | a colleague said I could ask here. does the gym discount apply to me | hi, quick one: does someone on my contract get the loading
  I've been ill all week. can I book two weeks in a row | planning next summer already lol, am i in the bonus scheme | a colleague said I could ask here. am i due a long service award
  not sure this job is for me tbh, could I get a laptop loan | hi, quick one: do i get paid for jury duty | thinking of doing a course, is it ok to bring my dog in
  planning next summer already lol, do i qualify for parental pay yet | I need it for a mortgage form. have i been here long enough for a sabbatical | just had a baby!! are we allowed to accept tickets from a supplier
  my manager didn't know. can I still claim if it's been 2 months | is this the right place to ask? do i get private medical | my manager didn't know. am i allowed to work abroad for a month
  want to take my partner away, do I have the right to a parking space
  have i been here long enough to apply | is that within what I can claim? hotel was 135 | my uncle died, do i get paid leave for that | if i go off sick next week will i be paid | do i get private medical | would i get the enhanced pay
  found a bike for 900, can I get it on the scheme | running low on days. allowed to buy more? | can i apply for a transfer yet | am i covered | is the company going to pay my registration fee | I'd like a year off, is that an option for me
  do i still get the payment if i leave early | ok to keep a voucher a customer gave me? | can I still claim if it's been 2 months | does someone on my contract get the loading | am i due a long service award | can i get a room | will work pay for my cab home
  can i take unpaid leave | am I eligible for the share plan | do i get paid for jury duty | am i allowed to work abroad for a month | will the company pay for my glasses
  is it ok to bring my dog in | could I get a laptop loan | do i qualify for parental pay yet | may I carry days into next year | can I claim for a taxi after the party
  my sister's getting married in june, can i get a day off for it | only been here since march. am i covered by the dental plan? | would i be able to do a 4 day week
  i spent 70 on dinner with a client, will that be reimbursed | does the gym discount apply to me | am i entitled to a company phone
  broke my wrist skiing!! do I get sick pay | is there any chance i can get an advance on salary | have i been here long enough for a sabbatical | can i work from home 4 days a week
  do i get overtime for saturday | worked 11 hours yesterday, do I get a meal allowance | are we allowed to accept tickets from a supplier | can i cash out my leave
  receipt is from 70 days ago can i still claim it | will i get a bonus this year | thinking about a masters, would work fund it? | Can I do it from Portugal? | am i in the bonus scheme
  can I book two weeks in a row | any way i can get the relocation money | is it possible for me to apply for an internal role | eligible for wfh stipend?
  my kid is ill, am I able to take carer's leave | can i fly business class | do I have the right to a parking space | can i buy extra days | do i get the night premium on my grade
  Is a 120 hotel room within the limit? | i'm on a fixed term contract, do i still get the training budget | can i get my course paid for
amount: |
  how many days am i allowed to carry into january | How long is paternity leave for me? | what's the shift premium on my rota | whats the most i can claim for a taxi | what percentage do they put in my pension | how many casual leaves do I get in a year
  My brother's wedding is in Jaipur this winter. How many casual leaves can I take at a stretch? | how many weeks long service leave do i get | what do i get per mile | Kindly confirm my annual LTA limit
  We're adopting a little boy in the autumn. How many weeks do I get? | whats my 401k match | how many weeks severance per year of service do i get | what's my dental maximum
  Glasses snapped in half this morning lol. how much do i get towards frames | how many sick days a yr do i get | tuition cap for me? | what percent is my leave loading
  Flight lands at 2am. What's the nightly cap for an airport hotel? | how many leaves can I encash at most | how many months is my probation | whats my hotel limit in chicago
  Got picked for the county cricket side! how much unpaid leave can i have | whats the longest stretch of holiday i can take in one go | how much is the referral bonus for me | what multiplier do i get on public holidays
  Nan passed away last week and the funeral's in Cork. How many days compassionate leave do I get? | car allowance on my band? | What is my notice period after confirmation? | how much pto do i accrue per paycheck
  how much broadband can i claim a month | Uni exams are in November. how many study days do i get | how many weeks of mat leave are on full pay for me | what's my sum insured under mediclaim
  A vendor sent over a hamper. What's the most a gift to me can be worth? | how long a sabbatical can i have | whats the limit on the cycle scheme | how long is my meal break
  Just joined the army reserves. How many paid days do I get for camp? | how many weeks of fmla do i get | We're relocating to the Chennai office in July. What is my relocation limit? | how big is my staff discount
  whats the on call rate per night | Trying to get fit before forty. how much is my wellness stipend | how meny floating holidays do i get | daily meal allowance for me in sydney?
  Recruiter's been in touch and it sounds good. how many weeks notice am i on | how many days in the office do i have to do each week | what's my pto cap | how much leave can i buy each year
  My boots are falling to bits. How much do I get for a new pair? | what's the per km rate for my two wheeler | how many carers days a year am i given | how many days a year can i work overseas
  Hit five years on Monday, time flies. What's my vacation allowance now? | what's my deductible | how many volunteer hours do we get | how much rest do i get between shifts
  Rent's gone up again. What's the biggest salary advance I can have? | whats my super rate | how many optional holidays can I avail | how long can i stay on half pay
  Setting up the spare room as an office. what's my equipment budget | what share of my premium does the company pay | how many keeping in touch days do i get | whats the acting up allowance for my grade
  Twins on the way, still in shock. how much parental leave do i get | how many times salary is my death in service | max overtime hours i can do a week? | what's my monthly phone allowance
  what discount do i get on the share plan | Been called for jury duty in October. How many days will I be paid for? | my yearly EL quota pls
  How many hours of leave do I get per year? | whats my yearly holiday allotment | what percent vested am i | how high does the match go for me | what's my shift premium | how much extra an hour do i get on my shift | boot allowance for me? | what do i get a month for where im based | how many days can i roll over
  there are rumours about cuts. pto accrual rate | I do a lot of driving for work, what is the per diem | got an operation coming up. what % goes into my super
  thinking of doing a course, how many points am i on | just had a baby!! notice i need to work if i resign? | is this the right place to ask? notice period
  a colleague said I could ask here. how many days off if a parent dies | just had a baby!! what discount do I get | want to take my partner away, how many days a week can I work from home
  is this the right place to ask? what's my annual leave | money is tight this month so how much notice do I need to give if I quit | not sure this job is for me tbh, how much sick pay am I eligible for
  want to take my partner away, what do I get for long service | want to take my partner away, what redundancy terms apply to me | got an operation coming up. and half pay after that? how many weeks
  there are rumours about cuts. how many weeks would i qualify for | got an operation coming up. what's my yearly allowance for kit | money is tight this month so what's the max I can claim for lunch
  thinking of doing a course, what pension contribution do i get | money is tight this month so how long does sick pay last for me | we're moving house next month. what percent does the company pay into my pension
  I do a lot of driving for work, how many weeks of sick pay would i get | just had a baby!! what allowance do i get for nights | my manager didn't know. the bank is asking how much life cover i have
  been offered another job. how many free nights do i get | want to take my partner away, how many weeks of leave am i entitled to | just had a baby!! how big is the deposit
  just had a baby!! how much am i allowed to spend | money is tight this month so what is my yearly limit for courses | I've been ill all week. how many days do i get with the time ive been here
  just had a baby!! how much does the firm put towards my phone | money is tight this month so how many vacation days per year correspond to me | been offered another job. what level of life cover do I have
  there are rumours about cuts. what's my bonus target | sorry if this is obvious but how long is my probation | hi, quick one: how long can i be away
  hi, quick one: What notice do I have to give?
  What notice do I have to give? | what leave am I entitled to | what sick pay do I get | what's my annual leave | what pension contribution do i get | what do I get for long service | holiday entitlement | what redundancy terms apply to me
  how many weeks of leave am i entitled to | how much sick pay am I eligible for | how many days can i take | how much am i allowed to spend | how long can i be away | how many weeks would i qualify for
  whats my notice if i quit this week | notice i need to work if i resign? | not what's left, what's my full yearly allowance | how long does sick pay last for me | the bank is asking how much life cover i have | what is my yearly limit for courses
  how many weeks paternity would i be entitled to | how many points am i on | how many free nights do i get | how many vacation days per year correspond to me | how much will the company pay towards a course | and half pay after that? how many weeks
  how much is it at ten years | what % goes into my super | how many days do i get with the time ive been here | how long can a career break be | how many days off if a parent dies | what's the most i can claim for a hotel
  how many days holiday do i get | what's my notice period | how much is the car allowance for me | how long is my probation | what percent does the company pay into my pension
  how many weeks of sick pay would i get | whats the hotel limit for my grade | how much notice do I need to give if I quit | how much paternity leave | what is my training budget
  got a new job offer, how long do i have to stay after resigning | what's the mileage rate | how many study days am i allowed | what's my bonus target | my leave entitlement?
  how much do i get for a referral | I've been here six years, how much vacation do I get | how long can I be off on full pay | what allowance do i get for nights | notice period
  how many days can i carry over | what is the per diem | how many days a week can I work from home | what's the max I can claim for lunch | how much is the long service award
  having an operation soon, how many weeks will i be paid | annual leave days for me | what discount do I get | how big is the deposit | what rate is overtime paid at
  how much does the firm put towards my phone | what's my yearly allowance for kit | how long is maternity leave | what level of life cover do I have | pto accrual rate
total: |
  did 212 miles this week, whats that come to | 7 night shifts this month, how much premium is that altogether | work out my gratuity for 9 years on a basic of 48000 | what's my 401k match in dollars on 72k
  Just back from four days at the Perth site. What do my meal allowances add up to? | if i drop to 28 hours what does my holiday work out at | i did 9 hrs OT at time and a half, how much is that in pay | how much will i get if i encash 12 leaves
  They're talking about closing our branch. What would my redundancy come to after 11 years? | course is 2400 and work pays a percentage, whats my share | calculate my pro rata bonus, i joined in august | 3 weekends on call = how much money
  what would buying 5 extra days cost me | how much pto will i have built up by december 1 | rode 64 km each way for 3 days, total claim?
  I'm leaving on 30 June to go travelling. How much holiday will I have earned by then? | what's my leave loading in dollars on two weeks off | referred 3 people who all got hired, whats my total | hotel was 165 a night for 4 nights, how much of it is over the cap
  Covered for my supervisor all of last month. what does the acting pay add up to for 22 days | im 0.7 fte so how many sick hours does that make | what's 8 hours on a public holiday worth at my rate | pls calculate notice buyout for 45 days
  Baby's due in April and we're doing a budget. How much maternity pay will I get in total? | how much will i lose if i take 6 days unpaid | what does 10 percent target come to on my salary | add up my per diem for 2 days in delhi and 3 in pune
  Found a bike for 1,200 and I'm tempted. What would come out each month over a year? | if i sell back 40 hours whats the payout | how much super goes in over a year on my wage | my 2 unused days plus next years allowance, how many all up
  Thinking of moving on after 14 months. How much of my 6000 relocation would I have to repay? | dental bill is 850, how much do i end up paying | whats my severence in actual dollars
  my course costs $900, how much of that do i get back | fee was 1,200, how much will be refunded | whats my overtime rate per hour | 2 days in the capital, how much meal money in total
  there are rumours about cuts. how much is that in dollars for me | I've been ill all week. how much redundancy pay would i get | I need it for a mortgage form. how much allowance do I get on my hours?
  thinking of doing a course, if i was made redundant today how many weeks pay would i get | I've been ill all week. what's my bonus in actual money
  thinking of doing a course, how much do i get back in total for 4 days of meals | I've been ill all week. work out my loyalty payment
  got an operation coming up. calculate my travel claim for 210 km | planning next summer already lol, how many pounds a year does the company put in my pension | a colleague said I could ask here. if I'm laid off what would my payout be
  sorry if this is obvious but what is my pro rata entitlement | I need it for a mortgage form. how much gratuity have i built up
  what does my loyalty bonus come to | if i was made redundant today how many weeks pay would i get | im part time, how many days does that work out at | how much allowance do I get on my hours? | drove 150 miles to see a customer, how much do i claim
  how much is my service bonus on the years ive done so far | 6 weeks in a shared room, how much rent in total | cutting back to 4 days a wk, how much vacation do i get | I drove 250 km, what do I get back? | I started on 20 April, how much vacation do I get? | what's 5 nights of allowance
  i drove 140 miles, how much can i claim | how much redundancy pay would i get | what would my severance come to | what's my bonus in actual money | 3 nights away, what's the total allowance
  i work 3 days a week so how many days leave is that | i joined on 1 september, how much holiday do i get this year | how much will I earn for 6 hours of overtime | what does that work out to for me
  did 85 km to the client and back, what do i get | how much gratuity have i built up | if i'm on call 5 nights what will i be paid | what would 4 weeks of rent add up to | how much is that in dollars for me
  if I'm laid off what would my payout be | what is my pro rata entitlement | i'm at 60% fte, what's my leave | calculate my travel claim for 210 km | how much do i get back in total for 4 days of meals
  how many pounds a year does the company put in my pension | work out my loyalty payment | 12 hours on a sunday comes to how much
overview: |
  just had a baby!! give me an overview of the expenses rules | I do a lot of driving for work, describe the leave policy in a few lines | I've been ill all week. what's the gist of the travel policy
  not sure this job is for me tbh, recap the probation rules | planning next summer already lol, quick rundown of the code of conduct pls | can't find it in the handbook. tl;dr of the remote work policy
  my manager didn't know. can u give me the gist of how overtime works here | we're moving house next month. explain the bonus scheme in short | can't find it in the handbook. key points on sick leave
  a colleague said I could ask here. i need a short version of the data policy for my team | I need it for a mortgage form. could you give me the highlights of the pension section | a colleague said I could ask here. walk me through the benefits in a nutshell
  can't find it in the handbook. main points of the security policy
  can u give me the gist of how overtime works here | sum up the complaints process, i have to explain it to my team | quick overview of the car rules pls | Summarise section 4 | what's the pension scheme all about, briefly | describe the leave policy in a few lines
  summarise the leave policy | give me an overview of the expenses rules | sum up the disciplinary procedure | what's the gist of the travel policy | tl;dr of the remote work policy
  can you summarize parental leave for me | quick rundown of the code of conduct pls | main points of the security policy | explain the bonus scheme in short | key points on sick leave
  brief summary of the grievance process | walk me through the benefits in a nutshell | outline the overtime rules | i need a short version of the data policy for my team | recap the probation rules
  could you give me the highlights of the pension section | summary of house rules | in brief, what does the whistleblowing policy say | overview of onboarding | give me the basics of how appraisals work
other: |
  wfh policy | travel policy? | sick leave rules | maternity policy pls | remote work | dress code | expense policy | what is the policy on gifts
  how do i carry days into january | who signs off paternity leave | where do i upload taxi receipts | how do i change my pension contribution | what is the procedure for leave encashment
  Boiler packed in and I'm stuck waiting for the engineer. who do i let know? | My brother's wedding is in Jaipur this winter. Which form is used for leave? | when is open enrollment | what does vesting mean
  when do timesheets have to be in | do i have to show receipts for parking | Glasses snapped in half this morning lol. who is our vision provider | why is my payslip different this month | where can i find my w2
  what happens to my laptop when i leave | We moved last weekend, boxes everywhere. How do I change my address? | when is the christmas shutdown | is there a canteen at the new site | how do i get my form 16
  must i use the company travel agent | Lost my badge somewhere on the train. What do I do? | who do i talk to about a reference | when are bonuses paid out | what's the difference between toil and flexi
  do i need a med cert for a monday off | Got married in June and finally sorted my passport. How do I update my name? | what time does payroll close | where's the holiday calendar | can my boss cancel leave thats already approved
  how do i hand in my notice | Been called for jury duty in October. Where do I send the summons? | is the staff survey anonymous | how r shifts allocated | what goes in a self review
  I clocked in but the machine beeped red. how do i fix a missed punch | which airline are we supposed to book | Please guide on how to get relieving letter | what happens at a return to work meeting | do i have to go to the offsite
  A mate of mine would be perfect for the analyst job. Where do I submit a referral? | whats the EAP phone number | when does the new expenses policy take effect | how do i nominate a super fund | is mileage taxable
  we're moving house next month. how far in advance do i need to ask | been offered another job. what happens if I'm late | thinking of doing a course, what's the number for the helpline
  I do a lot of driving for work, am I required to work public holidays | hi, quick one: will i lose my unused days | my dad is in hospital, is friday a holiday
  a colleague said I could ask here. what documents do i need to bring | is this the right place to ask? when is payday | we're moving house next month. when do they have to be used by
  sorry if this is obvious but can my manager refuse my leave | not sure this job is for me tbh, are weekends counted as leave | I need it for a mortgage form. will I be penalised for being late
  want to take my partner away, do i have to pay the course back if i leave | planning next summer already lol, why was the policy changed | my dad is in hospital, do i need a doctor's note for 3 days
  my dad is in hospital, is the bonus taxed | sorry if this is obvious but what number do i ring | we're moving house next month. how do i book leave
  a colleague said I could ask here. who do I tell if I'm sick | planning next summer already lol, do i need approval for a conference
  want to take my partner away, does the office close at christmas | a colleague said I could ask here. which form do i use for a transfer | is this the right place to ask? what should i wear
  thinking of doing a course, which insurer do we use | a colleague said I could ask here. when do i get paid | want to take my partner away, must I tell my manager about a second job
  money is tight this month so what does core hours mean
  how far in advance do i need to ask | how often are licences checked | what number do i ring | when do i get paid | when do they have to be used by
  when is payday | who approves my expenses | how do i book leave | where do I send a sick note | what happens if I'm late | what counts as gross misconduct | which form do i use for a transfer
  how do i report harassment | when does the leave year start | what's the number for the helpline | who do I tell if I'm sick | why was the policy changed | what should i wear | how do I reset my password
  do i need a doctor's note for 3 days | do I have to give notice in writing | must I tell my manager about a second job | will i lose my unused days | do i need approval for a conference
  is there a dress code | is the exit interview confidential | does the office close at christmas | are weekends counted as leave | is friday a holiday | do i have to pay the course back if i leave
  what documents do i need to bring | when do carried days expire | switched banks, how do i update it | what do I do if my payslip is wrong | which insurer do we use | when are reviews held
  is the bonus taxed | am I required to work public holidays | can my manager refuse my leave | can the company change my shifts | should i keep receipts | what does core hours mean
  how does the swap process work | will I be penalised for being late | can they extend my probation | is it true that I can't take leave in December | wifi reimbursement
anyone: |
  do casuals get leave loading | how much notice do directors have to give | One of my reports is adopting in the autumn. How much leave does he get? | which grades are eligible for a company car
  are apprentices allowed to do overtime | what's the vacation allowance at each length of service | I'm hiring two summer interns. Do they get paid holidays? | when do new joiners become eligible for mediclaim
  can agency staff use the gym | My teammate is too shy to ask. Does she qualify for study leave?
  just had a baby!! how many days do contractors get | thinking of doing a course, who is eligible for the bonus | just had a baby!! which employees qualify for a car
  we're moving house next month. how does leave go up with service | I need it for a mortgage form. what are the conditions for remote work | planning next summer already lol, how much leave do other people have
  is this the right place to ask? does everyone get the same leave | been offered another job. what would a new joiner's allowance be | is this the right place to ask? what is the notice for confirmed employees
  money is tight this month so how many days does my manager get | hi, quick one: when is an employee eligible for a transfer | sorry if this is obvious but can a temp apply for internal jobs
  we're moving house next month. what do managers get | can't find it in the handbook. do part timers get the allowance | sorry if this is obvious but is a new starter entitled to sick pay
  how much notice does a new hire have to give | can my team member take a sabbatical | one of my staff wants to buy leave, are they allowed | how many days do contractors get | what does a director get | how much leave do other people have
  who is eligible for the bonus | when is an employee eligible for a transfer | what are the conditions for remote work | who is covered by the policy | can casuals join the pension | do part timers get the allowance | are interns allowed to work remotely
  what is the notice for confirmed employees | how does leave go up with service | show me the whole holiday table | my colleague has been here a while, how much sick pay does she get | what do managers get | is a new starter entitled to sick pay
  someone in my team is leaving, how much notice must he give | what are the sick pay tiers | how much holiday do senior people get | which employees qualify for a car | does everyone get the same leave | what's the most anyone can get
  can a temp apply for internal jobs | an employee asked me for a career break, is she eligible | what would a new joiner's allowance be | list the notice periods for each level | how many days does my manager get
when: |
  when can i join the 401k | from which date will I be eligible for gratuity | how long till i can take long service leave | what day does my probation wrap up
  Started three weeks ago and my tooth's already playing up. When does my health cover start? | when do i qualify for tuition help | By when will I become eligible for earned leave? | whats the first date i can apply for an internal move
  We're hoping to start a family next year. From when would I qualify for enhanced maternity pay? | when do i hit the next vacation tier | when will my match be fully vested | how soon am i allowed to book hols after starting
  The commute is doing my head in. when do i become eligible for hybrid | wen do i start getting company sick pay | on what date do i reach my ten year award | when am i able to ask to convert to permanent
  Dreaming of six months in South America. What's the earliest date I'd qualify for a sabbatical? | when does my staff discount kick in | how much longer before i'm eligible for fmla | which month do i become eligible for the car scheme
  when do i come off probation | what date is my trial period over | when does my probation end | when can i take a sabbatical | from what date am i eligible for the share plan
  when will i qualify for parental pay | how long until i can apply for a transfer | what date can i start using my leave | when do i become eligible for health cover | how much longer till i get the long service award
  saving for a house, when can i join the pension | my manager didn't know. when is the earliest i can apply | when am i allowed to start working from home | on what day does my introductory period finish | how soon can I take study leave
  hi, quick one: when will i be entitled to sick pay | when does my dental kick in | how long do i have to wait before i can buy leave | earliest date i could go on a career break? | when will I have been here long enough for the bonus
enough: |
  do i have enough vacation to take 40 hours off in may | have i got enough leave left for 10 days at christmas | is my balance enough for a week and a half, so 7 days | will my pto cover 24 hours next week | got enough days to book 5 days off?
  can my remaining holiday cover 12 days in august | do I have 3 days of sick leave left | is there enough in my bank for 16 hours | planning a trip. do i have enough annual leave for 15 days | enough time off left to take 2 days?
  would 8 days fit in what i have left | do i still have 20 hours available | my sister is visiting, have I enough holiday for 4 days | is my leave balance sufficient for 6 days | can i afford to take 9 days out of my balance | have i accrued enough for 32 hours off
left: |
  Planning a big trip for Christmas. If I book 13 days now what will be left? | is this the right place to ask? if i take 4 more days how many will be left | there are rumours about cuts. what will my balance be after booking a week | if i take 4 more days how many will be left | what will my balance be after booking a week
  if i book 3 days in june, what will i have left | what's my balance after another 16 hours off | taking 10 days at easter, how many does that leave me | how many hours remain if I use 24 hours next week | after 6 more days of leave what am i down to
  say i take 2 days on monday, whats left | how much pto is left once i take 40 hours | going away for 8 days, how many will i still have | if I use 5 days of sick leave what remains | what would my holiday be minus the 7 days i want in august
