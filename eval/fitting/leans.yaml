follows: |
  Earlier: K-17 Now: and its price? | Earlier: M0031 Now: when did they join
  Earlier: How much is the mooring fee for a small boat? Now: and for a big one? | Earlier: Is there a discount for the course? Now: who do I ask
  Earlier: Who approves a locker rental? Now: Can juniors get it too? | Earlier: If I cancel a lesson, do I get a refund? Now: what if it's raining
  Earlier: how many passes have i used Now: and how many are left? | Earlier: What is the status of order K-17? Now: what about K-20
  Earlier: how long is adoption leave Now: is it paid? | Earlier: What is the training budget? Now: when does it reset
  Earlier: can i work abroad Now: for how long? | Earlier: Do I get a laptop? Now: can I keep it when I leave | Earlier: what is the hotel limit Now: and in London?
  Earlier: How do I claim mileage? Now: what's the deadline | Earlier: how much notice must i give Now: what about during probation
  Earlier: Is there a gym allowance? Now: how much | Earlier: How long is jury leave? Now: do I need to show proof? | Earlier: When are bonuses paid? Now: are they taxed
  Earlier: what are core hours Now: same for part timers? | Earlier: Can I buy extra leave? Now: how do I apply | Earlier: how much is a single room Now: and a double?
  Earlier: who is my manager Now: what's her email | Earlier: How many people are in Sales? Now: and in Support? | Earlier: list the open tickets Now: only the urgent ones
  Earlier: how many orders are late Now: which ones? | Earlier: Who earns the most? Now: which team are they in | Earlier: top 5 brands Now: next five
  Earlier: best three products Now: why is the first one ahead? | Earlier: tea sales in 2020 Now: and 2019 | Earlier: When is the next holiday? Now: and the one after that?
  Earlier: How long does the diving course last? Now: And what is the course fee? | Earlier: Can I rent a canoe? Now: How much does it cost a year?
  Earlier: how do i report an accident Now: what happens after that | Earlier: Can I take a career break? Now: would I keep my benefits during it
  Earlier: is there a study grant Now: do i have to pay it back if i quit | Earlier: How do I renew my licence? Now: Can I do that online?
  Earlier: what's the sick pay Now: ok and after the first month? | Earlier: When will my results be ready? Now: and for an x-ray? | Earlier: can i cancel for free Now: even on the day?
  Earlier: Can someone visit me at home? Now: how far ahead do I book one | Earlier: do we get a phone stipend Now: who is eligible
  Earlier: How much is the night allowance? Now: when would I see the money | Earlier: How many rounds are there? Now: can I move mine
  Earlier: I lost my badge, what do I do? Now: is there a charge | Earlier: What is the meal limit? Now: does that include tips | Earlier: How is overtime paid? Now: weekends?
  Earlier: who signs off travel Now: what if they are away | Earlier: is there a long service gift Now: how much at twenty years
  Earlier: Am I covered for dental? Now: my kids too? | Earlier: how many days for a parent's funeral Now: what about an uncle | Earlier: What is the dress code? Now: any exceptions?
  Earlier: how do i book a desk Now: can i cancel it later | Earlier: When is the review cycle? Now: tell me more | Earlier: What is the fee for a late return? Now: thanks. is there a cap?
  Earlier: how long is maternity leave Now: how much of that is on full pay | Earlier: Can I carry over leave? Now: by when must I use those days
  Earlier: what is the status of my claim Now: when was it submitted | Earlier: how much can i spend on a monitor Now: do i need approval first
  Earlier: Do I need a permit to park? Now: Yes, I have a van | Earlier: What is the referral reward? Now: and if it's a manager role? | Earlier: how often are drills held Now: who runs them
  Earlier: What was the score of ticket T-4? Now: what is the owner of that ticket | Earlier: how many weeks on full pay Now: and half pay afterwards?
  Earlier: how much is rent in the north house Now: if i resign how soon must i move out of it | Earlier: Can I get a salary advance? Now: how is it repaid
  Earlier: I live in York, what's my fuel allowance Now: and lodging? | Earlier: How long is study leave? Now: what if I only joined last month? | Earlier: What is the per diem in Rome? Now: Madrid?
  Earlier: How many days do I get for moving house? Now: great thanks, what about a wedding | Earlier: How do I get a second screen? Now: Do I need my manager's approval?
  Earlier: What is the probation period for interns? Now: Can they have it shortened? | Earlier: How much is the car allowance? Now: for directors? | Earlier: Can I take unpaid leave? Now: is a form needed?
  Earlier: how do i get a parking space Now: what if none are free | Earlier: How long is the lease? Now: ok, and for students | Earlier: who has the most leave left Now: and the least?
  Earlier: best three brands Now: compare the top two | Earlier: How do I claim for glasses? Now: Do I need a receipt? | Earlier: What's the bonus for engineers? Now: And designers?
  Earlier: What is the pension trust? Now: what's their address | Earlier: Who is the union rep? Now: what is his extension? | Earlier: What is occupational health? Now: what are their opening times?
  Earlier: What is the travel desk? Now: how do I reach them | Earlier: What is the staff portal? Now: what's its web address? | Earlier: Tell me about the ethics line Now: are they open at weekends?
  Earlier: What is the Benefits Centre? Now: where are their offices? | Earlier: Who are the first aiders? Now: what's their email? | Earlier: What is the Green Commute Scheme? Now: what are its rules
stands alone: |
  Earlier: What is the pension trust? Now: what's the address of the head office | Earlier: What is the travel desk? Now: can managers choose their own hours?
  Earlier: K-17 Now: How long is the warranty? | Earlier: ORD204. Now: What is the returns period? | Earlier: M0031 Now: How much is the annual subscription?
  Earlier: status of B-220 Now: How long is the notice period? | Earlier: TK1180 Now: Who approves overtime?
  Earlier: How much is the mooring fee? Now: Can I bring my dog to the clubhouse? | Earlier: how do i renew my membership Now: Also, is it possible to park overnight?
  Earlier: how many passes have i used Now: what's the limit on alcohol? | Earlier: When is the regatta? Now: ok thanks | Earlier: how long is adoption leave Now: is lunch paid?
  Earlier: What is the training budget? Now: when does the tax year start | Earlier: can i work abroad Now: how long is probation? | Earlier: Do I get a laptop? Now: who is my manager
  Earlier: what is the hotel limit Now: and how do I reset my password? | Earlier: How do I claim mileage? Now: what's the deadline for self reviews
  Earlier: how much notice must i give Now: what about the dress code, are jeans ok | Earlier: Is there a gym allowance? Now: how much is the referral bonus
  Earlier: How long is jury leave? Now: do I need a visa for business trips? | Earlier: When are bonuses paid? Now: are interns paid | Earlier: what are core hours Now: parental leave
  Earlier: Can I buy extra leave? Now: how do I apply for an internal job | Earlier: who is my manager Now: how many days of leave do i have left
  Earlier: How many people are in Sales? Now: What is the average salary in Support? | Earlier: list the open tickets Now: what is the refund policy
  Earlier: Who earns the most? Now: which team is Dana Whitlock in | Earlier: top 5 brands Now: who are the competitors in tea | Earlier: When is the next holiday? Now: can I see the same doctor?
  Earlier: how do i report an accident Now: what happens if my card is stolen | Earlier: Can I take a career break? Now: If my badge breaks, who replaces it?
  Earlier: is there a study grant Now: how long does it take to get a reference letter | Earlier: How do I renew my licence? Now: Do nurses get their own lockers?
  Earlier: what's the sick pay Now: ok. different question, where is the post room | Earlier: can i cancel for free Now: hello | Earlier: do we get a phone stipend Now: who is eligible for the pension
  Earlier: How much is the night allowance? Now: I want to talk to a person | Earlier: How many rounds are there? Now: is it ok to wear shorts
  Earlier: I lost my badge, what do I do? Now: is there a charge for parking | Earlier: What is the meal limit? Now: Who do I call about IT problems? | Earlier: How is overtime paid? Now: vpn setup?
  Earlier: who signs off travel Now: what if I am sick on a public holiday | Earlier: Am I covered for dental? Now: how many holidays are there this year
  Earlier: What is the dress code? Now: What is the status of order K-20? | Earlier: how do i book a desk Now: can i cancel my health insurance | Earlier: When is the review cycle? Now: tell me about mentoring
  Earlier: What is the fee for a late return? Now: thanks. is there a cap on gifts? | Earlier: how long is maternity leave Now: how long is paternity leave
  Earlier: Can I carry over leave? Now: Can I work from home? | Earlier: What is the notice period? Now: What is the capital of France? | Earlier: how much can i spend on a monitor Now: do i need approval for overtime
  Earlier: Do I need a permit to park? Now: my mother is ill, can i take time off to look after her | Earlier: What is the referral reward? Now: How much does a berth cost?
  Earlier: How long does the diving course last? Now: How long does the sailing course last? | Earlier: how often are drills held Now: please book me a room
  Earlier: Can I get a salary advance? Now: How do I appeal a denial? | Earlier: What is the status of ticket T-4? Now: What is the notice period?
  Earlier: how many orders are late Now: when did i join | Earlier: What are the office hours? Now: One more thing: are tips shared?
