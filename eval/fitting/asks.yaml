whether: |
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
  there are rumours about cuts. how much is that in dollars for me | I've been ill all week. how much redundancy pay would i get | I need it for a mortgage form. how much allowance do I get on my hours?
  is this the right place to ask? if i take 4 more days how many will be left | thinking of doing a course, if i was made redundant today how many weeks pay would i get | I've been ill all week. what's my bonus in actual money
  there are rumours about cuts. what will my balance be after booking a week | thinking of doing a course, how much do i get back in total for 4 days of meals | I've been ill all week. work out my loyalty payment
  got an operation coming up. calculate my travel claim for 210 km | planning next summer already lol, how many pounds a year does the company put in my pension | a colleague said I could ask here. if I'm laid off what would my payout be
  sorry if this is obvious but what is my pro rata entitlement | I need it for a mortgage form. how much gratuity have i built up
  what does my loyalty bonus come to | if i was made redundant today how many weeks pay would i get | im part time, how many days does that work out at | how much allowance do I get on my hours? | drove 150 miles to see a customer, how much do i claim
  how much is my service bonus on the years ive done so far | 6 weeks in a shared room, how much rent in total | cutting back to 4 days a wk, how much vacation do i get | I drove 250 km, what do I get back? | I started on 20 April, how much vacation do I get? | what's 5 nights of allowance
  i drove 140 miles, how much can i claim | how much redundancy pay would i get | what would my severance come to | what's my bonus in actual money | 3 nights away, what's the total allowance
  i work 3 days a week so how many days leave is that | i joined on 1 september, how much holiday do i get this year | how much will I earn for 6 hours of overtime | what does that work out to for me
  did 85 km to the client and back, what do i get | how much gratuity have i built up | if i'm on call 5 nights what will i be paid | what would 4 weeks of rent add up to | how much is that in dollars for me
  if I'm laid off what would my payout be | what is my pro rata entitlement | i'm at 60% fte, what's my leave | calculate my travel claim for 210 km | how much do i get back in total for 4 days of meals
  if i take 4 more days how many will be left | what will my balance be after booking a week | how many pounds a year does the company put in my pension | work out my loyalty payment | 12 hours on a sunday comes to how much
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
  we're moving house next month. how far in advance do i need to ask | been offered another job. what happens if I'm late | thinking of doing a course, what's the number for the helpline
  I do a lot of driving for work, am I required to work public holidays | hi, quick one: will i lose my unused days | my dad is in hospital, is friday a holiday
  a colleague said I could ask here. what documents do i need to bring | is this the right place to ask? when is payday | we're moving house next month. when do they have to be used by
  sorry if this is obvious but can my manager refuse my leave | not sure this job is for me tbh, are weekends counted as leave | I need it for a mortgage form. will I be penalised for being late
  want to take my partner away, do i have to pay the course back if i leave | planning next summer already lol, why was the policy changed | my dad is in hospital, do i need a doctor's note for 3 days
  my dad is in hospital, is the bonus taxed | sorry if this is obvious but what number do i ring | we're moving house next month. how do i book leave
  I do a lot of driving for work, when can I apply for promotion | a colleague said I could ask here. who do I tell if I'm sick | planning next summer already lol, do i need approval for a conference
  want to take my partner away, does the office close at christmas | a colleague said I could ask here. which form do i use for a transfer | is this the right place to ask? what should i wear
  thinking of doing a course, which insurer do we use | a colleague said I could ask here. when do i get paid | want to take my partner away, must I tell my manager about a second job
  money is tight this month so what does core hours mean
  how far in advance do i need to ask | how often are licences checked | what number do i ring | when do i get paid | when do they have to be used by
  when is payday | who approves my expenses | how do i book leave | where do I send a sick note | what happens if I'm late | what counts as gross misconduct | which form do i use for a transfer
  how do i report harassment | when does the leave year start | what's the number for the helpline | who do I tell if I'm sick | why was the policy changed | what should i wear | how do I reset my password
  do i need a doctor's note for 3 days | do I have to give notice in writing | must I tell my manager about a second job | will i lose my unused days | do i need approval for a conference
  is there a dress code | is the exit interview confidential | does the office close at christmas | are weekends counted as leave | is friday a holiday | do i have to pay the course back if i leave
  what documents do i need to bring | when do carried days expire | switched banks, how do i update it | what do I do if my payslip is wrong | which insurer do we use | when are reviews held
  is the bonus taxed | am I required to work public holidays | can my manager refuse my leave | can the company change my shifts | should i keep receipts | what does core hours mean | when can I apply for promotion
  how does the swap process work | will I be penalised for being late | can they extend my probation | is it true that I can't take leave in December | wifi reimbursement
anyone: |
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
