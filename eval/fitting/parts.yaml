two: |
  How long is the trial period CUT what does it cost after that? | When is rent due CUT who do I pay? | what's the fee CUT can I pay by card
  Is lunch provided? CUT where do I sign in? | Who is my mentor CUT when is my next review? | How many days do I get CUT do they carry over?
  What is the bonus, CUT when is it paid? | Can I bring a guest CUT how much is it for them? | Do I need a visa? CUT who pays for it?
  where is the office CUT is there a bike shed | How do I reset my password CUT who do I call if that fails? | who's my manager CUT when's payday
  What is the status of order K-17 CUT what is the returns policy? | How many leave days do I have left CUT how do I book them?
  Tell me the dress code CUT tell me who enforces it | List the open tickets CUT say how refunds work | Explain the pension scheme CUT how do I opt out?
  When does the pharmacy close? CUT is it open on Sundays? | How much is a scan CUT do I have to fast for it? | Is my booking confirmed CUT can I move it?
  What are core hours CUT are they the same on Fridays? | How much notice must I give CUT to whom do I send it? | Does the plan cover glasses CUT how do I claim?
  I'm moving house next week. Do I get a day off CUT who approves it? | My laptop died. Who fixes it CUT can I borrow another?
  We're expecting in May. How long is the leave CUT is it paid in full? | I start on Monday. What time should I come? CUT What should I bring?
  Are taxis reimbursed CUT what about trains? | What's the hotel limit in Rome? CUT How about meals? | is overtime paid CUT at what rate
  Which holidays are left this year CUT how do I ask for time off? | When is the next holiday CUT does it count against my leave?
  How many staff are in Sales CUT what is the overtime rule? | Which products are growing fastest CUT who leads the market? | Show my balance CUT what happens if it runs out?
  Why was my claim refused CUT can I appeal? | Must I wear a badge CUT where do I get one? | Will I get a laptop CUT may I keep it when I leave?
  Should I tell my manager CUT does HR need to know? | Has my application been reviewed CUT when will I hear back? | Did my payment go through CUT am I owed a refund?
  what is the sick pay CUT do i need a doctors note | how do i book a room CUT how far ahead | can i work abroad CUT for how long | who signs expenses CUT by when
  What's the mileage rate CUT where's the form? | Who runs payroll? CUT How do I reach them? | How often are reviews held CUT who attends them?
  Is there a gym CUT is it free? | Am I eligible for the bonus CUT how is it worked out? | What does the warranty cover CUT how long does it last?
  I'd like to know the notice period CUT whether I can take leave during it | Can you tell me when the canteen opens CUT where I can park?
  What time is check-in? CUT I'd also like to know the cancellation fee. | How do I enrol? CUT Please tell me the deadline too. | What's my grade? CUT Show me my start date as well.
  How long does a permit take? CUT What documents are needed? | Where do I send the invoice? CUT When will it be paid? | Do interns get holidays? CUT Do contractors get sick pay?
  What is the referral bonus CUT what is the notice period? | When does the shop open CUT what is the allowance for uniforms? | What is the cancellation fee CUT when is my appointment?
  how much is a check-up CUT which doctors work saturdays | when did i join CUT how many days off have i used | What's the wifi password CUT which printer do I use?
  Do you take insurance CUT are walk-ins allowed? | Can I get an advance CUT will it be taxed? | Is training paid CUT does travel time count? | Could I swap shifts CUT would I lose pay?
  Which form do I need CUT where can I find it? | In which month are raises given CUT by how much? | For how long is the offer valid CUT can it be extended?
  What are the rules on gifts and hospitality CUT who keeps the register? | How do I cancel CUT are food and drinks refunded? | Hi! When is payday CUT how do I see my payslip?
  How many orders are late CUT which supplier has the most? | What stage is application A-102 at CUT how long do offers stay open? | Who approves my leave CUT what is my balance?
  parking rules? CUT visitor passes? | sick leave policy? CUT who approves it? | What if I lose my badge? CUT And if I lose my keys? | How are tips shared CUT when are they paid out?
  What is the dose CUT how often is it taken? | Who founded the college CUT when did it move? | What caused the flood CUT how many were evacuated?
  How much is the deposit CUT how do I get it back? | Who do I report an accident to CUT how soon? | When does cover start CUT does it include my children? | what shifts are there CUT whats the night rate
  Can I carry days over CUT is there a cap? | How do I order a laptop CUT how long does it take? | Is the canteen open late? CUT Where can I leave my bicycle? | What is the per diem CUT do I need receipts?
  I'm off to a conference. What can I spend on a hotel CUT who books the flight? | I've resigned. When is my last pay CUT what happens to my unused leave? | When is the audit CUT who leads it?
  What is the average salary in Sales CUT how does the bonus scheme work? | How many beds are free? CUT What are the visiting hours? | Is Friday a holiday CUT how much notice do I give for leave?
one: |
  When CUT where do I vote? | How CUT when are bonuses paid? | Are dental CUT vision covered? | What are the terms CUT conditions?
  Who CUT what is covered by the plan? | What is the policy on gifts CUT hospitality? | Can I claim for meals CUT taxis? | How do I book CUT pay for a room?
  What's the difference between sick leave CUT casual leave? | Is the clinic open on Saturdays CUT Sundays? | Do managers CUT directors get the same notice?
  I moved last week CUT what I need is the tax form | I'm new CUT I don't know where to park. Where should I go? | My son is ill CUT I have to stay home. Is that paid?
  I drove to a client CUT paid a toll. Can I claim it? | I lost my badge CUT can't get in, who do I call? | We had a baby CUT my wife is back at work. How much leave do I get?
  I've been here six years CUT I want to resign. How much notice do I give? | It's my first week CUT nobody has shown me the timesheet. How do I fill it in?
  I'm part time CUT was wondering if I get holidays | I booked a flight CUT it was cancelled, what now? | My laptop broke CUT I need a new one | I am a nurse CUT work nights. What is my allowance?
  I fell ill on holiday CUT do I get the days back? | Just joined CUT how do I get a locker? | My card was stolen CUT what should I do? | I have a question CUT it is urgent
  Can you help me? CUT Where do I park? | Could you help? CUT I need the expenses form. | How are you? CUT What is the dress code? | Hi, are you there? CUT When is payday?
  Can I ask something? CUT How long is probation? | Got a minute? CUT who approves overtime? | Quick question? CUT Is lunch paid? | Hello? CUT how do I book leave
  Where do I park? CUT Thanks! | How do I claim this? CUT Any ideas? | What is the limit? CUT Thank you so much. | Who do I tell? CUT Please help. | Is that allowed? CUT Any advice?
  When is the deadline? CUT Can you help? | how do i log in? CUT cheers | What's the rate? CUT Anyone know? | Do I get paid for it? CUT Just checking. | Is it covered? CUT Let me know.
  How much leave do I get? CUT I joined in March. | Can I work from home? CUT My car is in the garage. | Can I get an advance? CUT Rent is due and I'm short.
  What is the notice period? CUT I am a contractor. | Who do I call? CUT The printer is on fire again. | Is there a discount? CUT I'm a student. | Do I need a note? CUT I was off for two days.
  When do I get paid? CUT I started on the 3rd. | what's the hotel limit? CUT going to Paris next week | Can I bring my dog? CUT He's very quiet. | How do I appeal? CUT My claim was refused yesterday.
  List the name CUT age of each singer | Show the city CUT country of every supplier | What are the names CUT salaries of staff in Sales? | Give the minimum CUT maximum price
  How many orders are late CUT unpaid? | Which staff joined between 2019 CUT 2021? | Find products that are red CUT cost under 20 | Count the visits by doctor CUT month
  Which employees are in Leeds CUT have more than five years of service? | Who is over 40 CUT is a manager? | Show students who have a cat CUT do not have a dog
  What is the average CUT total weight for each type? | Compare Alpha CUT Beta | Rank the markets by size CUT growth | List all rooms CUT their prices | Sort by date CUT show the top five
  Which brands are growing CUT have few competitors? | What are the ids of the flights that leave Oslo CUT arrive in Rome? | Return the title CUT the year of the oldest film.
  what is my grade CUT department | Show my start date CUT my manager | What are the opening CUT closing times? | Who handles health CUT safety? | Where is research CUT development based?
  If I resign CUT I have leave left, is it paid out? | What happens if I'm sick CUT it is a holiday? | Can I take a day off CUT make it up on Saturday? | What if I travel CUT my bag is lost?
  Do I have to sign in CUT out? | Can I go home CUT come back later? | Should I print the form CUT sign it? | Is it ok to leave early CUT work from home? | How do I go about finding CUT booking a mentor?
  If my train is late CUT I miss the meeting, who do I tell? | When I work a holiday CUT the next day too, what am I paid? | Can my partner CUT I both take leave?
  Patient is 54 with type 2 diabetes CUT a BMI of 33 | She tried metformin for six months CUT it was not tolerated | He has asthma CUT is not pregnant. Does he qualify?
  HbA1c 8.4 CUT no history of pancreatitis | age 61 CUT on insulin since 2022 | Check this patient: adult, psoriasis CUT failed two treatments | TB test negative CUT there is no infection
  yes CUT no | thanks CUT goodbye | Hello CUT good morning | travel CUT expenses policy | pay CUT benefits | Tell me about hiring CUT onboarding | rules for drugs CUT alcohol
  Cancel my booking CUT refund me | I want to speak to a person CUT not a bot | Book me a room CUT a taxi | My manager shouts at me CUT I can't take it any more
  How many days of annual CUT sick leave are there? | How much is the fee for adults CUT children? | What do I need to bring CUT wear? | Why did the Romans CUT Greeks trade?
  My term ends in June CUT I'm going abroad. What happens to my pension? | I'm buying a flat CUT the bank wants proof of pay. Who sends it? | I worked on Sunday CUT Monday was a holiday. Do I get a day back?
  I'm a manager CUT one of my team is off sick, how do I record it? | The course costs 900 CUT my budget is 500. What can I do? | I've got a cold CUT can't come in
  What is the highest, lowest CUT mean temperature in each city? | What are the code, colour CUT size of the item called Luna? | what is the name, address CUT rating of hotels with a pool
  Give the count of books for each shelf, sorted CUT grouped by genre. | Show the team names CUT the matching number of wins in descending order. | what are title CUT author of books borrowed twice
  Which rooms have a balcony? CUT Give me their numbers. | Which drivers won more than one race? CUT Tell me the name and country of these drivers. | How many pupils does each teacher have? CUT List their names and the count.
  Who joined this year? CUT Show their names. | Which shops are closed? CUT List the ids and cities. | What is the cheapest flight? CUT Return its number and price. | How many cars are there of each make? CUT Order by the count.
  Can I park here if I have a permit from another site CUT have a visitor's pass? | I would like to know if I hold a foreign licence CUT I have a local permit, may I drive alone?
  I need a new pass to travel CUT want to know if it costs more than the old one | Hello I need information on when the office began issuing badges, passes CUT key cards
  I'm filling in a mortgage form CUT it asks for the company number. What is it? | My boss agreed to Friday off CUT the system accepted it. How many hours do I enter?
  I want to go part time. How little can I work CUT keep my pension? | How long can I be away CUT still get paid? | What's the latest I can arrive CUT not be marked late? | How much can I earn CUT stay eligible?
  boiler packed in CUT im broke, can i get a loan from work? | id swapped my shift CUT they moved it again, do i still get paid? | bus was late CUT i clocked in at ten, will i lose pay?
  my bike got nicked CUT its outside the depot, who do i tell | got a new phone CUT the app wont log me in, what do i do | was off monday CUT nobody knew, am i in trouble?
  What does the plan cover CUT not cover? | how much do I get on the days I travel there CUT back? | What can I do CUT not do on leave? | Who can join CUT leave the scheme?
  last reading was 7.2 CUT that was a year ago | weight is 90 kg CUT that's from March | no scan on file CUT she's 44 | tried two drugs CUT that didn't work
  I was told to bring ID CUT I forgot. Can I still start? | My contract says 30 days CUT the handbook says 60. Which is it? | I paid for the hotel myself CUT lost the receipt. Can I still claim?
  We're adopting CUT the placement is in May. What leave is there? | A client sent me wine CUT it looks expensive. May I keep it? | I'm off next week CUT payday falls then, will it arrive as usual?
  Where is the first aid kit? CUT Updating the site plan. | What's our postal address? CUT Filling in a form. | Who is the fire warden? CUT Asking for a colleague. | How long is probation? CUT Trying to plan a trip.
