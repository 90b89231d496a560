started: |
  hire date: 2016-08-15, 2021-02-01, 2024-05-13, 2009-10-26 | commenced: 2018-07-09, 2022-01-31 | doj: 2020-06-01, 2017-12-18, 2023-07-03, 2025-01-06 | date of joining: 2014-03-10, 2019-09-16, 2022-11-07
  start date: 2011-01-04, 2023-09-04, 2025-03-17, 2020-02-24 | joined: 2015-05-18, 2024-10-01, 2021-08-23 | employed since: 2004-06-14, 2013-11-11, 2019-04-29 | orig hire dt: 1999-09-07, 2012-03-19, 2018-01-22, 2022-06-06
  continuous service date: 2007-04-02, 2016-10-17, 2023-02-13 | first day: 2024-01-08, 2022-08-15, 2025-06-02 | date engaged: 2010-07-19, 2020-11-30, 2017-05-08 | doh: 2021-03-15, 2008-12-01, 2024-07-22, 2015-09-28
  commencement date: 2013-02-04, 2019-06-24, 2023-10-09, 2025-02-10 | emp start: 2022-04-04, 2018-09-03 | with us since: 2006-01-16, 2021-12-06, 2014-08-11 | hired on: 2023-05-22, 2020-01-13, 2012-10-08, 2017-07-31
  service start: 2002-03-25, 2015-11-02, 2024-04-15 | entry date: 2009-08-01, 2018-02-01, 2022-10-01, 2011-05-01 | date appointed: 2005-09-01, 2016-01-05, 2021-04-19 | joining dt: 2024-08-05, 2019-01-21, 2023-03-27
  employment began: 2017-03-06, 2025-04-28, 2010-06-21 | date employed: 2001-11-12, 2014-04-07, 2020-09-14, 2023-12-04 | started: 2025-07-14, 2022-02-28, 2019-10-21 | most recent hire date: 2021-06-07, 2024-02-19, 2016-05-02
  strt dt: 2018-11-05, 2012-07-16, 2023-08-21 | on staff from: 2008-02-11, 2020-07-06, 2024-11-18 | date joined company: 2003-05-06, 2017-09-25, 2022-05-16, 2025-01-20 | employment start date: 2019-08-12, 2013-06-03, 2024-03-04
probation: |
  probation end date: 2024-11-13, 2025-09-17, 2021-08-01, 2017-02-15 | confirmation date: 2020-12-01, 2018-06-18, 2024-01-03 | prob end: 2025-12-02, 2023-02-15, 2024-07-08 | introductory period ends: 2024-04-07, 2025-08-31, 2022-11-13
  date of confirmation: 2014-09-10, 2020-03-16, 2023-05-07, 2025-07-06 | probation until: 2026-01-14, 2025-10-28 | trial period end: 2025-05-10, 2024-01-09, 2019-09-24 | confirmed on: 2019-07-21, 2025-02-05, 2023-09-27
  end of probation: 2022-10-04, 2019-03-03, 2026-02-11, 2024-10-15 | intro end dt: 2023-08-20, 2020-04-12, 2025-11-03 | probation expiry: 2025-08-10, 2024-04-09, 2013-08-04 | confirmation due: 2026-03-01, 2025-12-16, 2026-01-07
  probation passed on: 2016-07-05, 2021-10-19, 2024-09-04 | off probation: 2025-10-14, 2022-05-28, 2020-01-21 | probn end dt: 2019-05-05, 2024-02-21, 2025-06-30 | probationary period completion: 2018-03-25, 2022-11-16, 2025-07-20
  90 day probation ends: 2021-09-05, 2024-05-19, 2025-09-28 | conf dt: 2023-06-01, 2025-01-15, 2021-03-01, 2018-10-03
contract: |
  employee class: Regular, Temporary, Seasonal | employment type: Permanent, Fixed-term, Casual | contract: Permanent, Zero hours, Fixed term, Apprentice | ft pt: FT, PT | emp type: RFT, RPT, TMP, PRN
  status: Full-time, Part-time, Casual | basis: Ongoing, Fixed term, Sessional | worker type: Employee, Contractor, Intern | engagement: Permanent full-time, Permanent part-time, Casual | appointment type: Continuing, Term, Temporary
  time type: Full time, Part time | contract code: PERM, FTC, ZH | category: Permanent, Contract, Trainee, Consultant | nature of employment: On-roll, Off-roll, Fixed term | reg temp: R, T
  employment status: Regular Full-Time, Regular Part-Time, Per Diem | staff type: Substantive, Bank, Locum, Agency | terms: Permanent, Seasonal, Relief | type: Perm FT, Perm PT, Temp FT, Temp PT | full or part time: F, P
  tenure type: Indefinite, Fixed-term | empl cat: PFT, PPT, CAS | hired as: Permanent, Temp, Intern | assignment category: Fulltime-Regular, Parttime-Regular, Parttime-Temporary | work status: FT, PT, On-call
  contract kind: Open-ended, Maternity cover, Summer temp | classification: Regular, Limited term, Student worker | ee type: Reg, Temp, Seas | schedule type: Full-time, Part-time | employment basis: Full Time, Part Time, Casual, Labour Hire
  perm or temp: Perm, Temp | workforce type: Direct hire, Agency temp, Freelancer | ctr type: P-FT, P-PT, FTC-FT, CAS | position type: Regular full time, Temporary part time, Relief | roll type: Permanent, Contractual, Apprentice
  arrangement: Permanent part time, Casual, Maximum term | is part time: Yes, No | employee group: Permanent, Fixed Term, Intern | agreement type: Permanent, Annualised hours, Zero-hours | job type: Full-time, Part-time, Temporary, Internship
  emp stat: FTR, PTR, TEMP | employed on: Permanent contract, Fixed-term contract, Casual contract | personnel type: Staff, Contractor, Seasonal worker | hours status: Full time, Part time, Variable hours | contract description: Permanent 12 month, Permanent term time, Supply
department: |
  department: Finance, Operations, Marketing, Legal | dept: ENG, FIN, HR, OPS | team: Payroll, Customer Care, Platform, Field Sales | function: Technology, People, Commercial | division: Manufacturing, Logistics, Corporate Services
  business unit: Retail Banking, Treasury, Risk | org unit: Accounts Payable, Procurement, Internal Audit | home department: Housekeeping, Front Office, Kitchen, Spa | directorate: Adult Social Care, Housing, Resources | section: Despatch, Goods In, Quality Control
  dept name: Radiology, Pharmacy, Emergency, Oncology | cost centre name: IT Support, Facilities, Sales Admin | area: Bakery, Checkouts, Produce, Deli | unit: Claims, Underwriting, Actuarial | faculty: Science, Arts, Engineering, Law
  dept code: MKT, R&D, QA, SCM | works in: Warehouse, Accounts, Customer Service | service area: Libraries, Waste, Planning, Parks | practice: Audit, Tax, Advisory | dpt: Production, Maintenance, Stores
  functional area: Human Resources, Supply Chain, Information Security | dept desc: Member Services, Lending, Collections | sub department: Talent Acquisition, Learning, Compensation | group: Engineering, Design, Sales, Support | programme team: Fundraising, Advocacy, Volunteer Services
job: |
  job title: Software Engineer, Payroll Officer, Store Manager, Driver | designation: Senior Analyst, Assistant Manager, Executive - Accounts | position: Registered Nurse, Porter, Ward Clerk | role: Barista, Head Chef, Kitchen Hand, Waiter | title: Account Executive, VP Finance, Recruiter
  post: Teaching Assistant, Caretaker, Deputy Head | occupation: Electrician, Fitter, Boilermaker, Rigger | job: Picker, Forklift Operator, Dispatcher | business title: Product Designer, Data Scientist, Head of Legal | pos title: Teller, Loan Officer, Branch Manager
  desig: Sr. Developer, QA Lead, HR Executive | job name: Care Assistant, Cook, Activities Coordinator | working title: Grants Officer, Archivist, Curator | employed as: Cleaner, Receptionist, Security Guard | job desc: Machine Operator II, Line Lead, Maint Tech
  position name: Flight Attendant, Ramp Agent, Load Controller | current role: Paralegal, Solicitor, Legal Secretary | job profile: Customer Support Specialist, Solutions Architect | trade: Carpenter, Plumber, Bricklayer | post held: Lecturer, Research Fellow, Lab Technician
group: |
  grade: G3, G5, G7, G9 | band: A, B, C, D | level: 1, 2, 3, 4 | pay grade: 6, 8, 11, 14 | job level: Junior, Mid, Senior, Principal | salary band: Band 2, Band 5, Band 8a
  site: Leeds, Swindon, Dundee | location: Austin, Denver, Remote | country: India, United Kingdom, Australia, United States | work state: CA, TX, NY, WA | office: Pune, Hyderabad, Gurugram, Kochi | region: North, South West, Midlands
  shift: Day, Evening, Night | roster: 2 on 1 off, 8 on 6 off, Weekdays | shift code: 1st, 2nd, 3rd | crew: Red, Blue, Green | stream: Academic, Professional | career track: Individual Contributor, Management
  union: Teamsters, SEIU, None | bargaining unit: Local 117, Local 32, Non-represented | union member: Y, N | flsa status: Exempt, Non-exempt | flsa: E, NE | overtime eligible: Yes, No
  work mode: Hybrid, Remote, On-site | work arrangement: Office based, Home based, Field | pay basis: Hourly, Salaried | employee class: Exempt, Nonexempt | award classification: Level 1, Level 3, Level 5 | cadre: Officer, Clerical, Sub-staff
  city tier: Metro, Tier 2, Tier 3 | depot: Geelong, Dandenong, Ballarat | campus: City, Riverside, North | legal entity: Norvale Ltd, Norvale Inc, Norvale Pty | pension scheme: Final salary, Defined contribution, Opted out | medical plan: PPO, HMO, HDHP
  weighting zone: Inner London, Outer London, National | grd: M1, M2, E3, E4 | loc: SYD, MEL, BNE, PER | staff category: Teaching, Support | collar: Blue, White | pay group: Weekly, Fortnightly, Monthly
  work base: Head office, Offshore, Plant 2 | management tier: Executive, Manager, Staff | shift type: Rotating, Fixed days, Permanent nights | spine point: 12, 18, 27, 33 | ctry: GB, IE, DE, IN | branch: High Street, Airport, Harbourside
  enterprise agreement: Nurses EA, Support Services EA, Award free | benefits tier: Core, Plus, Executive
weekly hours: |
  weekly hours: 37.5, 30, 22.5, 15 | hours per week: 40, 32, 20 | contracted hours: 35, 28, 17.5, 21 | std hrs: 40, 24, 30 | hpw: 38, 30.4, 22.8 | ordinary hours: 38, 25, 19
  scheduled weekly hours: 36, 40, 24, 12 | hrs wk: 45, 48, 40 | normal working week: 39, 37, 20 | contract hrs: 16, 24, 39, 8 | basic hours: 37, 18.5, 29.6 | wkly hrs: 42, 36, 21
  guaranteed hours a week: 12, 20, 30, 0 | work week hours: 40, 37.5, 25 | rostered hours pw: 38, 32, 15.2 | standard hours: 35, 40, 20, 28 | avg hours each week: 31.5, 40, 18 | hours: 37.5, 40, 22.5, 30
weekly days: |
  days per week: 5, 4, 3, 2 | working days: 5, 3, 4 | dpw: 5, 2.5, 4 | days wk: 6, 5 | contracted days: 5, 4.5, 3, 2
  days worked each week: 3, 5, 4 | weekly days: 4, 5, 1 | work week days: 5, 6, 5.5 | rostered days pw: 2, 4, 5 | scheduled days a week: 5, 3, 4, 2
fte: |
  fte: 1, 0.8, 0.6, 0.5 | wte: 1, 0.64, 0.92 | full time equivalent: 0.4, 1, 0.75 | fte percent: 100, 80, 50, 60 | fraction: 1, 0.6, 0.2 | time fraction: 0.8, 1, 0.4
  employment percentage: 100, 75, 50 | eft: 1, 0.84, 0.63 | part time factor: 0.5, 0.7, 1 | pct of full time: 100, 90, 40 | whole time equiv: 0.53, 1, 0.8 | appointment percent: 100, 50, 25
  pro rata ratio: 1, 0.6, 0.86 | contracted fte: 0.9, 1, 0.3
pay: |
  annual salary: 42000, 58500, 91000, 33750 | hourly rate: 18.5, 22.75, 31 | base pay: 64000, 120000, 78500 | basic: 28000, 45000, 67500 | monthly basic inr: 32000, 54000, 110000 | base hourly rate: 27.14, 33.8, 41.05
  salary: 26500, 31200, 47800, 72000 | pay rate: 12.21, 13.5, 15.8 | ann sal: 88000, 102500, 69400 | wage: 17, 19.25, 24.5 | basic salary pa: 24800, 36900, 55000 | rate per hr: 29.33, 35.6, 26.9
  weekly basic pay: 520, 685, 910 | base comp usd: 135000, 98000, 172000 | fte salary: 29970, 37338, 46148 | basic pm: 21000, 38500, 76000 | hrly: 16.5, 21, 28.35, 44 | current salary gbp: 39500, 61000, 27300
  ordinary rate: 25.65, 30.12, 38.4 | annualised base: 74880, 52000, 96720 | base salary ex super: 82000, 115000, 67500 | monthly salary: 3200, 4750, 6100
balance: |
  annual leave balance hours: 146.01, 169.58, 22.8 | personal leave hours: 94.93, 351.68, 7.6 | time in lieu bank days: 4, 2, 0
  pto balance hours: 64.5, 12, 118, 0 | annual leave remaining: 14, 3.5, 22 | sick used ytd: 0, 16, 40, 8 | carried over days: 5, 0, 2.5 | vac avail: 80, 36.25, 152 | holiday taken: 11, 19, 4.5
  el bal: 18, 42.5, 7 | cl availed: 2, 6, 0, 4 | lsl accrued hours: 212.4, 0, 88.7 | toil owed: 7.5, 0, 15 | attendance points: 0, 1.5, 4, 6 | training budget spent: 450, 0, 1200
  wellness allowance left: 125, 300, 40 | personal leave balance: 38, 76, 11.4 | comp off available: 1, 0, 3 | b fwd: 3, 5, 0, 1.5 | floating holidays left: 2, 1, 0 | flexi credit hours: 4.25, -2, 11
  days booked: 12, 20, 6 | tuition reimbursed this year: 2500, 0, 5250 | volunteer hours used: 8, 0, 4 | recognition points: 1500, 320, 75 | al hrs left: 97.5, 30, 142.5 | sick days last 12 months: 0, 3, 14
  fmla hours used: 0, 120, 480 | rdo bank: 15.2, 7.6, 0 | study days taken: 1, 0, 5 | uniform credit remaining: 60, 15.5, 120 | closing leave balance: 9, 27, 16.5 | days worked abroad so far: 0, 10, 18
other: |
  term end: 2027-03-31, 2026-12-18 | fixed term end date: 2026-06-30, 2027-01-31 | contract expiry: 2025-09-30, 2026-02-28 | assignment end: 2026-08-14, 2026-11-02
  date of birth: 1984-03-12, 1997-11-02, 1969-07-25, 2001-01-30 | dob: 1990-05-17, 1975-09-08, 1988-12-21 | contract end date: 2026-03-31, 2025-12-19, 2026-08-31 | next review: 2026-02-01, 2026-04-15, 2025-11-30 | as of: 2025-09-30 | balance date: 2025-08-31, 2025-09-30
  termination date: 2024-06-28, 2025-02-14 | last promotion: 2022-04-01, 2024-10-01, 2019-07-01 | visa expiry: 2027-05-11, 2026-09-23 | leave start date: 2025-08-04, 2025-12-22, 2025-10-13 | last updated: 2025-09-12, 2025-09-15 | first aid cert issued: 2023-03-14, 2024-11-06
  last pay rise: 2025-04-01, 2024-04-01 | leave year start: 2025-01-01, 2025-04-01 | retirement date: 2041-06-30, 2033-02-28, 2056-10-31 | status: Active, Terminated, On leave | employment status: Current, Left | active: Y, N
  gender: Female, Male, Non-binary | title: Mr, Ms, Dr, Mrs | marital status: Single, Married, Divorced | manager: Priya Nair, Tom Whitlock, Dana Ruiz | reports to: J. Okafor, M. Chen | department head: Alice Brandt, Sanjay Rao
  surname: Patel, Nguyen, Brown, Kowalski | employee id: 10442, 10873, 11209 | work email: a.hill@example.com, r.das@example.com | currency: USD, GBP, INR, AUD | salary currency: EUR, GBP | age: 24, 37, 52, 61
  rating: 3, 4, 2, 5 | performance: Meets, Exceeds, Below | bonus paid: 2500, 0, 12000 | commission ytd: 8400, 21750, 960 | tax withheld: 612.4, 1180, 344.75 | dependants: 0, 2, 1, 3
  compa ratio: 0.92, 1, 1.08 | extension: 2041, 2217, 3105 | blood group: O+, A+, B-, AB+ | t shirt size: S, M, L, XL | tax code: 1257L, BR, K475 | leaving reason: Resigned, Retired, End of contract
  order date: 2025-03-02, 2025-06-19, 2025-07-08 | order type: Standard, Express, Subscription | unit price: 18.5, 42, 7.99 | quantity: 5, 3, 1, 4 | invoice due: 2025-10-15, 2025-11-01 | appointment date: 2025-10-21, 2025-10-22, 2025-11-04
  appointment type: Check-up, Follow-up, Vaccination | ticket priority: Low, High, Urgent | application stage: Screening, Interview, Offer | warranty start: 2023-02-10, 2024-09-01 | discount rate: 0.1, 0.25, 0.5 | delivery days: 2, 5, 3
  book title: Middlemarch, Dune, Beloved | machine run hours: 1240, 388.5, 9051 | leave type: Annual, Sick, Unpaid | payment method: Card, Bank transfer, Cash | free trial ends: 2025-10-09, 2025-11-17 | notes: Awaiting ID, Name changed, See file
