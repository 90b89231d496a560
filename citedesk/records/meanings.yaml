# Examples, not a list of words: a text is of the kind whose example is nearest to it in meaning.
headers:
  pay: [salary, base pay, annual compensation, hourly rate, day rate, wages, monthly income, gross, net amount paid,
    basic, ctc, bonus, commission, housing allowance, overtime pay, stock options, salary increase percent, stipend,
    total comp, package, earnings, take home, hrly rate, payslips, payroll]
  deduction: [deductions, tax withheld, wage garnishment, child support, loan repayment, salary advance recovery,
    union dues, attachment of earnings, court order]
  note: [notes, comments, remarks, hr note, manager feedback, observations, internal memo]
  reason: [reason for leaving, termination reason, exit type, why they left, absence reason, leave reason,
    cause of absence, cause of separation, reason, eligible for rehire]
  status: [status, employment status, employee status, worker state, emp stat]
  has_left: [attrition, terminated, has left, left, termd, leaver, resigned, inactive, exited]
  is_current: [active, is active, currently employed, current employee]
  leaving_date: [termination date, leaving date, exit date, date left, last working day, date of separation,
    relieving date, term dt, lwd]
  other: [name, id, department, job title, grade, pay grade, salary band, pay frequency, location, country, manager,
    employment type, contract type, shift, full time, overtime, remote, on leave, on probation, hire date,
    date of joining, start date, end date, contract end date, probation end date, last promotion date, last login,
    leave start date, leave end date, date of birth, age, years of service, hours per week, fte, leave type,
    leave balance, days left, days taken, annual leave allowance, sick leave, carried over, notice period,
    marital status, visa status, training status, approval status, cost centre, postcode, year, description, product,
    price, quantity, order total, fee, email, phone, education, distance from home, level, status date, payroll id,
    labour cost, holiday left, resignation date]
statuses:
  left: [Terminated, Termed, Resigned, Left, Leaver, Exited, Separated, Dismissed, Retired, Deceased, Inactive,
    Former employee, Ex-employee, No longer employed, Laid off, Redundant, Absconded, Relieved, Offboarded,
    Contract ended, Voluntarily terminated, Term, T]
  stays: [Active, Current, Employed, Confirmed, Permanent, Temporary, Contractor, Casual, Full time, Part time, Intern,
    Probation, Leave, On leave, Leave of absence, Maternity leave, Sabbatical, Not started,
    Furloughed, Suspended, Seconded, Transferred,
    Serving notice, Resigned - serving notice, Leaving soon, Retiring, New joiner, Future start, Onboarding, Rehired,
    Applied, Screening, Interview, Offered, Hired, Rejected, Withdrawn, On hold, Pending, Approved, Open, Closed,
    Completed, Cancelled, Scheduled, Shipped, Returned, Expired, Discharged, Unknown, Other]
