# X stands for the field's value.
"yes": |
  Question: how many hols are left for me Reply: Your leave balance is X. | Question: what did i bring forward from last year Reply: Your leave balance forward is X. | Question: days i have left Reply: Your annual leave balance is X.
  Question: how many holidays do i still have Reply: Your earned leave balance is X. | Question: vacation left? Reply: Your annual leave balance is X. | Question: how many days off have i got left Reply: Your privilege leave balance is X. | Question: hols remaining Reply: Your paid leave balance days is X. | Question: how much holiday is left Reply: Your pto balance is X. | Question: pto balance pls Reply: Your paid time off balance hours is X. | Question: how much annual leave have i got Reply: Your annual leave balance hours is X. | Question: what's my hourly rate Reply: Your basic pay is X. | Question: what do i earn Reply: Your base pay is X. | Question: what band am i on Reply: Your classification is X. | Question: which level am i Reply: Your grade is X. | Question: what's my full leave allowance Reply: Your holiday entitlement is X. | Question: how many days do i get in total this year Reply: Your leave entitlement is X. | Question: how many sick days have i got left Reply: Your personal leave balance hours is X.
  Question: how much vacation do i have left Reply: Your vacation available hours is X. | Question: how much vacation do i have left Reply: Your vacation balance is X.
  Question: how many vacation hours have i used so far Reply: Your vacation used hours is X. | Question: whats my pto at Reply: Your pto balance hours is X.
  Question: how fast do i earn pto Reply: Your pto accrual rate is X. | Question: How many days of annual leave do I get a year? Reply: Your annual leave entitlement days is X.
  Question: How many days of annual leave have I still got? Reply: Your annual leave remaining days is X. | Question: My sister's getting married in Crete and I want to stay on after. how much holiday is left Reply: Your holiday days remaining is X.
  Question: My sister's getting married in Crete and I want to stay on after. how much holiday is left Reply: Your al balance is X. | Question: whats the most holiday i can carry into next year Reply: Your carry over limit days is X.
  Question: how many days did i bring over from last year Reply: Your carried over days is X. | Question: how many days did i bring over from last year Reply: Your leave brought forward is X.
  Question: sick hours left? Reply: Your sick balance hours is X. | Question: Had flu twice since January, ugh. How much sick time have I taken this year? Reply: Your sick used year to date is X.
  Question: how many sick days are we given each year Reply: Your sick leave annual entitlement is X. | Question: Kindly tell my casual leave balance Reply: Your casual leave balance is X.
  Question: Kindly tell my casual leave balance Reply: Your cl available is X. | Question: how many ELs have I availed till date Reply: Your earned leave availed is X.
  Question: Worked last two Saturdays for the release. how many comp offs are pending with me Reply: Your comp off balance is X. | Question: how much long service leave have i racked up Reply: Your long service leave accrued hours is X.
  Question: how many sickies have i got up my sleeve Reply: Your personal sick leave balance is X. | Question: got any RDOs banked? Reply: Your rdo balance hours is X.
  Question: how much toil am i owed Reply: Your time off in lieu balance is X. | Question: do i still have a floating holiday to use Reply: Your floating holidays remaining is X.
  Question: We're expecting in March! how many weeks of parental leave will I get Reply: Your parental leave entitlement weeks is X. | Question: how much of my fmla is left Reply: Your fmla hours remaining is X.
  Question: who's my manager Reply: Your reports to is X. | Question: who's my manager Reply: Your line manager is X.
  Question: Been three reorgs since I went on leave and I've lost track. who do i report to now Reply: Your supervisor name is X. | Question: who is my HR business partner Reply: Your hr partner is X.
  Question: when did i start Reply: Your hire date is X. | Question: when did i start Reply: Your commenced is X.
  Question: Filling in a rental application and they want exact dates. What's my date of joining? Reply: Your doj is X. | Question: Filling in a rental application and they want exact dates. What's my date of joining? Reply: Your start date is X.
  Question: when does my probaton end Reply: Your probation end date is X. | Question: what is my confirmation date pls Reply: Your confirmation date is X.
  Question: what is my confirmation date pls Reply: Your probation ends is X. | Question: when is payday Reply: Your next pay date is X.
  Question: when does my fixed term run out Reply: Your contract end date is X. | Question: when's my next appraisal Reply: Your next review date is X.
  Question: what did i get in my last review Reply: Your last performance rating is X. | Question: when did i last get a raise Reply: Your last pay increase date is X.
  Question: what's my hourly rate Reply: Your base hourly rate is X. | Question: what's my hourly rate Reply: Your pay rate per hour is X.
  Question: what's my overtime rate Reply: Your overtime hourly rate is X. | Question: how much OT have i done this year Reply: Your overtime hours year to date is X.
  Question: The mortgage broker keeps ringing me. what is my annual salary Reply: Your base salary annual is X. | Question: The mortgage broker keeps ringing me. what is my annual salary Reply: Your salary is X.
  Question: how much was my bonus Reply: Your last bonus amount is X. | Question: what's my bonus target Reply: Your target bonus percent is X.
  Question: what shift am i on Reply: Your shift is X. | Question: what shift am i on Reply: Your shift pattern is X.
  Question: how much extra do i get for my shift Reply: Your shift premium per hour is X. | Question: what grade am i Reply: Your grade is X.
  Question: what grade am i Reply: Your pay band is X. | Question: Got an offer elsewhere, haven't told anyone yet. what's my notice period Reply: Your notice period weeks is X.
  Question: which office am i attached to Reply: Your work base is X. | Question: which office am i attached to Reply: Your site is X.
  Question: how much is my location allowance Reply: Your location allowance monthly is X. | Question: what dept am i listed under Reply: Your department is X.
  Question: what dept am i listed under Reply: Your org unit is X. | Question: what's my official job title Reply: Your job title is X.
  Question: what's my official job title Reply: Your designation is X. | Question: am i perm or casual Reply: Your employment type is X.
  Question: how many hours am i contracted for Reply: Your contracted weekly hours is X. | Question: whats my fte Reply: Your fte is X.
  Question: am i exempt or non exempt Reply: Your flsa status is X. | Question: how many days a week am i down for Reply: Your working days per week is X.
  Question: Locked out of the payslip site and it wants a number. whats my employee id Reply: Your employee number is X. | Question: Locked out of the payslip site and it wants a number. whats my employee id Reply: Your staff id is X.
  Question: how much training budget have i got left Reply: Your learning budget remaining is X. | Question: how much of my training money have i spent Reply: Your learning budget spent is X.
  Question: what's the yearly cap on tuition reimbursement Reply: Your tuition annual limit is X. | Question: Bus was late twice last week. how many attendance points do i have Reply: Your attendance points is X.
  Question: what % am i putting in my 401k Reply: Your 401k employee contribution percent is X. | Question: how much does the company match Reply: Your employer match percent is X.
  Question: which super fund am i with Reply: Your super fund name is X. | Question: what health plan did i pick Reply: Your medical plan is X.
  Question: what comes out of my check for medical Reply: Your medical premium per pay period is X. | Question: what's my UAN Reply: Your pf uan number is X.
  Question: who have you got down as my emergency contact Reply: Your emergency contact name is X. | Question: We moved in August and no post has come. which address do you hold for me Reply: Your home address is X.
  Question: am i paid weekly or monthly Reply: Your pay frequency is X. | Question: what tax code am i on Reply: Your tax code is X.
  Question: am i in the union Reply: Your union membership is X. | Question: how much are my union dues Reply: Your union dues monthly is X.
  Question: how long have i worked here Reply: Your years of service is X. | Question: how long have i worked here Reply: Your length of service is X.
  Question: when does my forklift ticket expire Reply: Your forklift licence expiry is X. | Question: has my expense claim been paid yet Reply: Your expense claim status is X.
  Question: what's the hotel limit for my band Reply: Your hotel cap per night is X. | Question: how many volunteer days can i still take this yr Reply: Your volunteer days left is X.
  Question: how many of my shares have vested Reply: Your vested shares is X. | Question: how much do i still owe on my season ticket loan Reply: Your travel loan outstanding is X.
  Question: who approves my timesheet Reply: Your timesheet approver is X. | Question: when do my carried days expire Reply: Your carry over expiry date is X.
  Question: Kids break up on the 18th and I've no childcare. how many days have i already booked Reply: Your leave booked days is X. | Question: what is my CTC Reply: Your annual ctc is X.
  Question: what was my take home last month Reply: Your last net pay is X. | Question: hw much anual leave hav i got rn Reply: Your annual leave balance hours is X.
  Question: how much car allowance do i get Reply: Your car allowance annual is X. | Question: am i down as hybrid or remote Reply: Your work mode is X.
  Question: how long is the probation period for me Reply: Your probation length months is X. | Question: need new boots, mine have split. whats left on my uniform allowance Reply: Your uniform allowance balance is X.
  Question: whats my full uniform allowance for the year Reply: Your uniform allowance per year is X. | Question: Not what's left, I mean the whole year. how much pto do i get Reply: Your pto annual allotment hours is X.
  Question: how many study days have i had Reply: Your study leave taken is X. | Question: when am i due back from mat leave Reply: Your expected return date is X.
  Question: what's the max pto i can bank before it stops accruing Reply: Your pto accrual cap hours is X. | Question: how much life cover do i have Reply: Your life insurance amount is X.
  Question: who did i name on my life insurance Reply: Your life insurance beneficiary is X. | Question: Doing my taxes tonight. how much have i earned so far this year Reply: Your gross earnings year to date is X.
  Question: when is my next shift Reply: Your next shift start is X. | Question: how many hours of flexi am i up Reply: Your flexitime balance is X.
  Question: whats in my fsa Reply: Your fsa available balance is X. | Question: what account does my pay go into Reply: Your bank account last four is X.
  Question: Please let me know my PL count as on today, need to plan for Diwali Reply: Your privilege leave closing balance is X. | Question: how much unpaid leave have i had this year Reply: Your unpaid days taken ytd is X.
  Question: which cost centre do i put on the form Reply: Your cost centre is X. | Question: Booked Bali without checking, classic me. how much rec leave is sitting there Reply: Your recreation leave balance is X.
  Question: when does my visa run out according to your records Reply: Your work permit expiry is X. | Question: how many personal days remain Reply: Your personal days avail is X.
  Question: whats my commission so far this quarter Reply: Your commission quarter to date is X. | Question: when do i become eligible for a sabbatical Reply: Your sabbatical eligible from is X.
  Question: did my leave request get approved Reply: Your leave request status is X. | Question: how much holiday have i burned through Reply: Your holiday hrs taken is X.
  Question: how much paid sick time is still there for me? my daughter's got an ear infection Reply: Your paid sick avail hrs is X. | Question: what's my basic per month Reply: Your monthly basic pay is X.
  Question: what's the on call payment Reply: Your on call allowance is X. | Question: what step am i on Reply: Your pay step is X.
  Question: when do i move up to the next pay point Reply: Your next increment date is X. | Question: when's my appointment Reply: Your appointment date is X.
  Question: when's my appointment Reply: Your next visit is X. | Question: Knee's much better, thanks. which doctor am i seeing Reply: Your clinician name is X.
  Question: what time do i need to be there on thursday Reply: Your appointment time is X. | Question: where is my scan being done Reply: Your clinic location is X.
  Question: how many repeats are left on my script Reply: Your refills remaining is X. | Question: when was i last in for a check up Reply: Your last visit date is X.
  Question: any update on my application? Reply: Your application status is X. | Question: any update on my application? Reply: Your current stage is X.
  Question: Applied to so many places I'm muddled. which role did i apply for Reply: Your position applied for is X. | Question: when is my interview Reply: Your interview date is X.
  Question: who's my recruiter Reply: Your recruiter name is X. | Question: what does the job i applied for pay Reply: Your advertised salary range is X.
  Question: what plan am i on Reply: Your membership plan is X. | Question: what plan am i on Reply: Your tier is X.
  Question: when does my membership renew Reply: Your renewal date is X. | Question: how much am i paying a month for the gym Reply: Your monthly fee is X.
  Question: Mate's visiting from Perth and wants a swim. how many guest passes have i got left Reply: Your guest passes remaining is X. | Question: how many guest passes come with gold each year Reply: Your guest passes per year is X.
  Question: where's my order Reply: Your order status is X. | Question: where's my order Reply: Your tracking status is X.
  Question: It's for my nephew's birthday on Saturday. when will it arrive Reply: Your estimated delivery date is X. | Question: how much did my order come to Reply: Your order total is X.
  Question: how long do i have to return it Reply: Your return by date is X. | Question: has my refund gone through Reply: Your refund status is X.
  Question: loyalty points balance pls Reply: Your points available is X. | Question: how much of my deductible have i met Reply: Your deductible paid to date is X.
  Question: when are my library books due back Reply: Your due date is X. | Question: how much data have i got left this month Reply: Your data remaining gb is X.
  Question: what do i owe in fees this semester Reply: Your tuition outstanding is X. | Question: vacay days remaining? Reply: Your vacation days available is X.
  Question: Haven't had a proper break since Easter and I'm knackered. what leave have i got to play with Reply: Your annual leave bal is X. | Question: what's my yearly vacation allowance Reply: Your vacation entitlement is X.
  Question: how much pto can roll over at year end Reply: Your max rollover hours is X. | Question: how much pto rolled over for me in january Reply: Your pto carryover hours is X.
  Question: How many leaves can be carried forward in my case? Reply: Your carry forward cap is X. | Question: how many days have i been off sick Reply: Your sickness absence days is X.
  Question: Dentist wants me in for two afternoons. got enough sick time? whats the balance Reply: Your sick available hours is X. | Question: how many weeks of full sick pay do i get Reply: Your full sick pay entitlement weeks is X.
  Question: pto used ytd? Reply: Your pto taken year to date is X. | Question: how many carer's days are left for me Reply: Your carers leave remaining is X.
  Question: tell me my SL balance Reply: Your sick leave bal is X. | Question: how much bereavement leave have i used Reply: Your bereavement days used is X.
  Question: Cake's been promised for my work anniversary lol. what day was i hired Reply: Your original hire date is X. | Question: what date does my trial period finish Reply: Your probation end date is X.
  Question: Landlord wants to know I'm past the intro period. when is mine up Reply: Your introductory period end is X. | Question: what day does salary get credited Reply: Your salary credit day is X.
  Question: when do i get my first paycheck Reply: Your first pay date is X. | Question: what's the night differential for me Reply: Your night differential rate is X.
  Question: am i on days or nights Reply: Your shift is X. | Question: Swapped onto arvos last month. what loading do i get Reply: Your shift loading percent is X.
  Question: what do i make an hour Reply: Your base hourly rate is X. | Question: what do i get an hour after 40 Reply: Your ot rate is X.
  Question: how big is my annual bonus Reply: Your annual bonus amount is X. | Question: what would my redundancy payout be Reply: Your redundancy estimate is X.
  Question: wats my base Reply: Your base pay is X. | Question: how much notice do i have to give Reply: Your notice period days is X.
  Question: which level am i mapped to Reply: Your job level is X. | Question: who's my boss on the system Reply: Your reports to is X.
  Question: how many people report to me Reply: Your direct reports count is X. | Question: Parking permit form asks for it. where's my official base Reply: Your work base is X.
  Question: how much london weighting do i get Reply: Your london weighting amount is X. | Question: am i full time or part time on paper Reply: Your time type is X.
  Question: how long is my lunch break Reply: Your unpaid break minutes is X. | Question: what's the mileage rate for me Reply: Your mileage rate is X.
  Question: how many miles have i claimed since april Reply: Your miles claimed year to date is X. | Question: Eyeing up a standing desk. how much wfh stipend is unspent Reply: Your home office stipend remaining is X.
  Question: how much does the firm pay into my pension Reply: Your employer pension percent is X. | Question: when did i join the pension Reply: Your pension enrolment date is X.
  Question: who's covered on my mediclaim Reply: Your insured dependants is X. | Question: whats my sum insured Reply: Your mediclaim sum insured is X.
  Question: when's my last working day as per records Reply: Your last working day is X. | Question: what retention bonus am i down for Reply: Your retention bonus is X.
  Question: how many days abroad have i used up Reply: Your overseas work days used is X. | Question: how many days a year can i work overseas Reply: Your overseas work days limit is X.
  Question: Can't remember if I did it before Christmas. have i completed fire safety training Reply: Your fire safety training status is X. | Question: what's my locker number Reply: Your locker no is X.
  Question: what mobile number do you have for me Reply: Your personal mobile is X. | Question: how much is my HRA Reply: Your house rent allowance is X.
  Question: how much leave loading do i get Reply: Your leave loading percent is X. | Question: when was i last promoted Reply: Your last promotion date is X.
  Question: how many wellness days have i not used yet Reply: Your wellness days balance is X. | Question: what is my team called in the system Reply: Your team name is X.
  Question: Saving for a deposit so every bit counts. what's in my PF Reply: Your pf balance is X. | Question: how much annual leave do i build up each fortnight Reply: Your leave accrual per fortnight is X.
  Question: how many physio sessions have i got left Reply: Your sessions remaining is X. | Question: Cleaning out my wallet and found the card. who's my registered gp Reply: Your registered doctor is X.
  Question: what's my copay Reply: Your copay amount is X. | Question: is my appointment in person or by phone Reply: Your appointment mode is X.
  Question: did i get shortlisted Reply: Your application stage is X. | Question: when did i send in my application Reply: Your date applied is X.
  Question: I've another offer waiting so timing matters. when will i hear back Reply: Your decision expected by is X. | Question: how long have i been a member Reply: Your member since is X.
  Question: how many class credits are on my account Reply: Your class credits balance is X. | Question: is my membership still frozen Reply: Your membership status is X.
  Question: whats my tracking number Reply: Your tracking no is X. | Question: We're away next week so just checking. what address is my parcel going to Reply: Your shipping address is X.
  Question: how much was postage on my order Reply: Your shipping charge is X. | Question: what size did i order Reply: Your item size is X.
  Question: when does my warranty end Reply: Your warranty expiry is X.
"no": |
  Question: how many hols are left for me Reply: Your leave balance forward is X. | Question: days i have left Reply: Your holiday brought forward is X. | Question: how much vacation is left Reply: Your opening balance is X.
  Question: what's my night shift diff Reply: Your shift is X. | Question: how much is my site allowance Reply: Your site is X. | Question: what's my grade's bonus Reply: Your grade is X.
  Question: how much vacation do i have left Reply: Your vacation used hours is X. | Question: how much vacation do i have left Reply: Your sick available hours is X.
  Question: how many vacation hours have i used so far Reply: Your vacation available hours is X. | Question: whats my pto at Reply: Your pto accrual rate is X.
  Question: how fast do i earn pto Reply: Your pto balance hours is X. | Question: How many days of annual leave do I get a year? Reply: Your annual leave remaining days is X.
  Question: How many days of annual leave do I get a year? Reply: Your annual leave taken days is X. | Question: How many days of annual leave have I still got? Reply: Your annual leave entitlement days is X.
  Question: How many days of annual leave have I still got? Reply: Your annual leave taken days is X. | Question: My sister's getting married in Crete and I want to stay on after. how much holiday is left Reply: Your holiday days taken is X.
  Question: whats the most holiday i can carry into next year Reply: Your holiday days remaining is X. | Question: whats the most holiday i can carry into next year Reply: Your carried over days is X.
  Question: how many days did i bring over from last year Reply: Your carry over limit days is X. | Question: sick hours left? Reply: Your sick used year to date is X.
  Question: sick hours left? Reply: Your pto balance hours is X. | Question: Had flu twice since January, ugh. How much sick time have I taken this year? Reply: Your sick balance hours is X.
  Question: Had flu twice since January, ugh. How much sick time have I taken this year? Reply: Your vacation used year to date is X. | Question: how many sick days are we given each year Reply: Your sick days remaining is X.
  Question: how many sick days are we given each year Reply: Your sick days taken is X. | Question: Kindly tell my casual leave balance Reply: Your earned leave balance is X.
  Question: how many ELs have I availed till date Reply: Your earned leave balance is X. | Question: how many ELs have I availed till date Reply: Your casual leave availed is X.
  Question: Worked last two Saturdays for the release. how many comp offs are pending with me Reply: Your privilege leave balance is X. | Question: how much long service leave have i racked up Reply: Your annual leave accrued hours is X.
  Question: how many sickies have i got up my sleeve Reply: Your long service leave balance is X. | Question: got any RDOs banked? Reply: Your ordinary hours per week is X.
  Question: how much toil am i owed Reply: Your annual leave balance is X. | Question: do i still have a floating holiday to use Reply: Your vacation balance hours is X.
  Question: We're expecting in March! how many weeks of parental leave will I get Reply: Your pto balance hours is X. | Question: We're expecting in March! how many weeks of parental leave will I get Reply: Your annual leave entitlement days is X.
  Question: how many days off do i get for a funeral Reply: Your annual leave remaining days is X. | Question: how many days off do i get for a funeral Reply: Your sick balance hours is X.
  Question: how much of my fmla is left Reply: Your fmla hours used is X. | Question: who's my manager Reply: Your department is X.
  Question: Been three reorgs since I went on leave and I've lost track. who do i report to now Reply: Your job title is X. | Question: who is my HR business partner Reply: Your reports to is X.
  Question: when did i start Reply: Your probation end date is X. | Question: Filling in a rental application and they want exact dates. What's my date of joining? Reply: Your date of birth is X.
  Question: when does my probaton end Reply: Your hire date is X. | Question: when does my probaton end Reply: Your contract end date is X.
  Question: what is my confirmation date pls Reply: Your date of joining is X. | Question: when is payday Reply: Your hire date is X.
  Question: when is payday Reply: Your annual salary is X. | Question: when does my fixed term run out Reply: Your probation end date is X.
  Question: when does my fixed term run out Reply: Your contract type is X. | Question: when's my next appraisal Reply: Your last review date is X.
  Question: what did i get in my last review Reply: Your last review date is X. | Question: when did i last get a raise Reply: Your base salary is X.
  Question: what's my hourly rate Reply: Your weekly hours is X. | Question: what's my overtime rate Reply: Your base hourly rate is X.
  Question: what's my overtime rate Reply: Your overtime hours year to date is X. | Question: how much OT have i done this year Reply: Your overtime hourly rate is X.
  Question: The mortgage broker keeps ringing me. what is my annual salary Reply: Your pay frequency is X. | Question: how much was my bonus Reply: Your base salary annual is X.
  Question: what's my bonus target Reply: Your annual salary is X. | Question: Heard the plant might be sold. how much severance would i get Reply: Your base salary is X.
  Question: Heard the plant might be sold. how much severance would i get Reply: Your hire date is X. | Question: what shift am i on Reply: Your shift premium per hour is X.
  Question: how much extra do i get for my shift Reply: Your shift is X. | Question: how much extra do i get for my shift Reply: Your base hourly rate is X.
  Question: what grade am i Reply: Your notice period weeks is X. | Question: Got an offer elsewhere, haven't told anyone yet. what's my notice period Reply: Your grade is X.
  Question: Got an offer elsewhere, haven't told anyone yet. what's my notice period Reply: Your contract type is X. | Question: which office am i attached to Reply: Your department is X.
  Question: how much is my location allowance Reply: Your work base is X. | Question: what dept am i listed under Reply: Your work location is X.
  Question: what's my official job title Reply: Your employment type is X. | Question: am i perm or casual Reply: Your job title is X.
  Question: how many hours am i contracted for Reply: Your holiday balance hours is X. | Question: whats my fte Reply: Your flsa status is X.
  Question: am i exempt or non exempt Reply: Your full time part time is X. | Question: how many days a week am i down for Reply: Your leave days remaining is X.
  Question: how many days a week may i work from home Reply: Your working days per week is X. | Question: how many days a week may i work from home Reply: Your work base is X.
  Question: Locked out of the payslip site and it wants a number. whats my employee id Reply: Your manager employee id is X. | Question: how much training budget have i got left Reply: Your learning budget spent is X.
  Question: how much of my training money have i spent Reply: Your learning budget remaining is X. | Question: what's the yearly cap on tuition reimbursement Reply: Your tuition reimbursed year to date is X.
  Question: Bus was late twice last week. how many attendance points do i have Reply: Your recognition points is X. | Question: at how many points do you get written up Reply: Your attendance points is X.
  Question: what % am i putting in my 401k Reply: Your 401k employer match percent is X. | Question: what % am i putting in my 401k Reply: Your 401k balance is X.
  Question: how much does the company match Reply: Your employee contribution percent is X. | Question: which super fund am i with Reply: Your super contribution rate is X.
  Question: what health plan did i pick Reply: Your dental plan is X. | Question: what comes out of my check for medical Reply: Your medical plan is X.
  Question: what's my UAN Reply: Your pan number is X. | Question: who have you got down as my emergency contact Reply: Your manager name is X.
  Question: We moved in August and no post has come. which address do you hold for me Reply: Your work email is X. | Question: We moved in August and no post has come. which address do you hold for me Reply: Your office address is X.
  Question: am i paid weekly or monthly Reply: Your pay grade is X. | Question: what tax code am i on Reply: Your cost code is X.
  Question: am i in the union Reply: Your pension scheme member is X. | Question: how much are my union dues Reply: Your union membership is X.
  Question: how long have i worked here Reply: Your age is X. | Question: what do i get for my ten year award Reply: Your years of service is X.
  Question: when does my forklift ticket expire Reply: Your forklift licence number is X. | Question: has my expense claim been paid yet Reply: Your expense claim amount is X.
  Question: what's the hotel limit for my band Reply: Your band is X. | Question: how many volunteer days can i still take this yr Reply: Your volunteer days used is X.
  Question: how many of my shares have vested Reply: Your unvested shares is X. | Question: how much do i still owe on my season ticket loan Reply: Your travel loan original amount is X.
  Question: who approves my timesheet Reply: Your timesheet status is X. | Question: how do i book time off Reply: Your pto balance hours is X.
  Question: how do i book time off Reply: Your annual leave entitlement days is X. | Question: when do my carried days expire Reply: Your carried over days is X.
  Question: Kids break up on the 18th and I've no childcare. how many days have i already booked Reply: Your leave unbooked days is X. | Question: what is my CTC Reply: Your monthly hra is X.
  Question: how much gratuity will i get if i leave Reply: Your monthly basic is X. | Question: how much gratuity will i get if i leave Reply: Your date of joining is X.
  Question: what was my take home last month Reply: Your last gross pay is X. | Question: hw much anual leave hav i got rn Reply: Your carers leave balance hours is X.
  Question: how much car allowance do i get Reply: Your company car registration is X. | Question: am i down as hybrid or remote Reply: Your work country is X.
  Question: how long is the probation period for me Reply: Your hire date is X. | Question: need new boots, mine have split. whats left on my uniform allowance Reply: Your uniform allowance per year is X.
  Question: whats my full uniform allowance for the year Reply: Your uniform allowance balance is X. | Question: Not what's left, I mean the whole year. how much pto do i get Reply: Your pto available hours is X.
  Question: how many study days have i had Reply: Your study leave entitlement is X. | Question: when am i due back from mat leave Reply: Your maternity leave start date is X.
  Question: what's the max pto i can bank before it stops accruing Reply: Your pto balance hours is X. | Question: how much life cover do i have Reply: Your life insurance beneficiary is X.
  Question: who did i name on my life insurance Reply: Your emergency contact name is X. | Question: Doing my taxes tonight. how much have i earned so far this year Reply: Your annual base salary is X.
  Question: what's the sunday penalty rate Reply: Your ordinary hourly rate is X. | Question: what's the sunday penalty rate Reply: Your roster is X.
  Question: when is my next shift Reply: Your hire date is X. | Question: how many hours of flexi am i up Reply: Your contracted hours is X.
  Question: whats in my fsa Reply: Your fsa annual election is X. | Question: what account does my pay go into Reply: Your payroll number is X.
  Question: Please let me know my PL count as on today, need to plan for Diwali Reply: Your privilege leave opening balance is X. | Question: Please let me know my PL count as on today, need to plan for Diwali Reply: Your sick leave closing balance is X.
  Question: how much unpaid leave have i had this year Reply: Your paid leave taken ytd is X. | Question: which cost centre do i put on the form Reply: Your work centre address is X.
  Question: Booked Bali without checking, classic me. how much rec leave is sitting there Reply: Your recreation leave taken is X. | Question: when does my visa run out according to your records Reply: Your contract end date is X.
  Question: how many personal days remain Reply: Your personal days used is X. | Question: whats my commission so far this quarter Reply: Your base pay is X.
  Question: when do i become eligible for a sabbatical Reply: Your hire date is X. | Question: did my leave request get approved Reply: Your leave balance days is X.
  Question: how much holiday have i burned through Reply: Your holiday hrs entitlement is X. | Question: how much paid sick time is still there for me? my daughter's got an ear infection Reply: Your vacation avail hrs is X.
  Question: what's my basic per month Reply: Your monthly gross pay is X. | Question: what's the on call payment Reply: Your on call rota is X.
  Question: what step am i on Reply: Your next step date is X. | Question: when do i move up to the next pay point Reply: Your pay point is X.
  Question: when's my appointment Reply: Your date registered is X. | Question: when's my appointment Reply: Your last visit date is X.
  Question: Knee's much better, thanks. which doctor am i seeing Reply: Your clinic location is X. | Question: what time do i need to be there on thursday Reply: Your appointment type is X.
  Question: where is my scan being done Reply: Your referring doctor is X. | Question: how many repeats are left on my script Reply: Your refills dispensed is X.
  Question: what's the fee if i cancel my appointment Reply: Your appointment date is X. | Question: what's the fee if i cancel my appointment Reply: Your account balance is X.
  Question: when was i last in for a check up Reply: Your next appointment date is X. | Question: any update on my application? Reply: Your date applied is X.
  Question: Applied to so many places I'm muddled. which role did i apply for Reply: Your application status is X. | Question: when is my interview Reply: Your application received date is X.
  Question: who's my recruiter Reply: Your referee name is X. | Question: what does the job i applied for pay Reply: Your candidate current salary is X.
  Question: what plan am i on Reply: Your member since is X. | Question: when does my membership renew Reply: Your join date is X.
  Question: how much am i paying a month for the gym Reply: Your joining fee is X. | Question: Mate's visiting from Perth and wants a swim. how many guest passes have i got left Reply: Your guest passes used is X.
  Question: how many guest passes come with gold each year Reply: Your guest passes remaining is X. | Question: how much notice to cancel my membership Reply: Your membership plan is X.
  Question: how much notice to cancel my membership Reply: Your member since is X. | Question: where's my order Reply: Your order total is X.
  Question: It's for my nephew's birthday on Saturday. when will it arrive Reply: Your order date is X. | Question: how much did my order come to Reply: Your item quantity is X.
  Question: how long do i have to return it Reply: Your dispatch date is X. | Question: has my refund gone through Reply: Your delivery status is X.
  Question: loyalty points balance pls Reply: Your points redeemed is X. | Question: how much of my deductible have i met Reply: Your annual deductible is X.
  Question: when are my library books due back Reply: Your borrowed on is X. | Question: how much data have i got left this month Reply: Your data used gb is X.
  Question: how much data have i got left this month Reply: Your monthly data allowance gb is X. | Question: what do i owe in fees this semester Reply: Your tuition paid is X.
  Question: vacay days remaining? Reply: Your vacation days per year is X. | Question: Haven't had a proper break since Easter and I'm knackered. what leave have i got to play with Reply: Your annual leave used is X.
  Question: what's my yearly vacation allowance Reply: Your vacation available hours is X. | Question: how much pto can roll over at year end Reply: Your pto balance hours is X.
  Question: how much pto rolled over for me in january Reply: Your pto used hours is X. | Question: How many leaves can be carried forward in my case? Reply: Your earned leave balance is X.
  Question: how many days have i been off sick Reply: Your holiday days taken is X. | Question: Dentist wants me in for two afternoons. got enough sick time? whats the balance Reply: Your sick used year to date is X.
  Question: how many weeks of full sick pay do i get Reply: Your sick days taken is X. | Question: pto used ytd? Reply: Your pto balance hours is X.
  Question: how many carer's days are left for me Reply: Your annual leave remaining is X. | Question: tell me my SL balance Reply: Your casual leave bal is X.
  Question: how much bereavement leave have i used Reply: Your sick days used is X. | Question: Cake's been promised for my work anniversary lol. what day was i hired Reply: Your next review date is X.
  Question: what date does my trial period finish Reply: Your start date is X. | Question: Landlord wants to know I'm past the intro period. when is mine up Reply: Your hire date is X.
  Question: what day does salary get credited Reply: Your date of joining is X. | Question: when do i get my first paycheck Reply: Your hire date is X.
  Question: what's the night differential for me Reply: Your shift is X. | Question: am i on days or nights Reply: Your shift allowance is X.
  Question: Swapped onto arvos last month. what loading do i get Reply: Your shift type is X. | Question: what do i make an hour Reply: Your overtime rate is X.
  Question: what do i get an hour after 40 Reply: Your base hourly rate is X. | Question: how big is my annual bonus Reply: Your basic salary is X.
  Question: what would my redundancy payout be Reply: Your annual salary is X. | Question: wats my base Reply: Your bonus target is X.
  Question: how much notice do i have to give Reply: Your job level is X. | Question: which level am i mapped to Reply: Your notice period days is X.
  Question: who's my boss on the system Reply: Your direct reports count is X. | Question: how many people report to me Reply: Your reports to is X.
  Question: Parking permit form asks for it. where's my official base Reply: Your home postcode is X. | Question: how much london weighting do i get Reply: Your office location is X.
  Question: am i full time or part time on paper Reply: Your work mode is X. | Question: how long is my lunch break Reply: Your weekly hours is X.
  Question: what's the mileage rate for me Reply: Your miles claimed year to date is X. | Question: how many miles have i claimed since april Reply: Your mileage rate is X.
  Question: Eyeing up a standing desk. how much wfh stipend is unspent Reply: Your home office stipend used is X. | Question: how much does the firm pay into my pension Reply: Your pension scheme name is X.
  Question: when did i join the pension Reply: Your hire date is X. | Question: who's covered on my mediclaim Reply: Your mediclaim sum insured is X.
  Question: whats my sum insured Reply: Your mediclaim policy number is X. | Question: when's my last working day as per records Reply: Your resignation submitted date is X.
  Question: what retention bonus am i down for Reply: Your base salary is X. | Question: how many days abroad have i used up Reply: Your overseas work days limit is X.
  Question: how many days a year can i work overseas Reply: Your overseas work days used is X. | Question: Can't remember if I did it before Christmas. have i completed fire safety training Reply: Your first aid training status is X.
  Question: what's my locker number Reply: Your badge no is X. | Question: what mobile number do you have for me Reply: Your emergency contact phone is X.
  Question: how much is my HRA Reply: Your basic pay is X. | Question: how much leave loading do i get Reply: Your annual leave balance is X.
  Question: when was i last promoted Reply: Your current grade is X. | Question: how many wellness days have i not used yet Reply: Your wellness days taken is X.
  Question: what is my team called in the system Reply: Your team leader is X. | Question: Saving for a deposit so every bit counts. what's in my PF Reply: Your pf account number is X.
  Question: how much annual leave do i build up each fortnight Reply: Your annual leave balance hours is X. | Question: how many physio sessions have i got left Reply: Your sessions attended is X.
  Question: Cleaning out my wallet and found the card. who's my registered gp Reply: Your practice phone is X. | Question: what's my copay Reply: Your insurance provider is X.
  Question: is my appointment in person or by phone Reply: Your appointment date is X. | Question: did i get shortlisted Reply: Your job reference is X.
  Question: when did i send in my application Reply: Your closing date is X. | Question: I've another offer waiting so timing matters. when will i hear back Reply: Your date applied is X.
  Question: how long have i been a member Reply: Your renewal date is X. | Question: how many class credits are on my account Reply: Your class credits per month is X.
  Question: is my membership still frozen Reply: Your membership type is X. | Question: whats my tracking number Reply: Your order date is X.
  Question: We're away next week so just checking. what address is my parcel going to Reply: Your billing address is X. | Question: how much was postage on my order Reply: Your shipping method is X.
  Question: what size did i order Reply: Your item colour is X. | Question: when does my warranty end Reply: Your purchase date is X.
