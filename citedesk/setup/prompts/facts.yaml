task: |
  These are the columns of a table. If it lists staff, name the column that holds each fact about an employee. Write none
  where no column holds that very fact.
  started: the date of hire. probation: the date on which probation ends. contract: the kind of employment.
  full_or_part_time: whether they work full-time. grade: their grade, band or level. fte: their share of a full week.
  pay: their basic pay, salary or rate.
examples:
  - - |
      birth date: date
      date of joining: date
      confirmation date: date
      status: Active, Left
      worker type: Regular, Intern, Temp
      band: B1, B2, B3
      function: Sales, Legal, Finance
      city: Pune, Delhi
      age: number
      monthly gross: number
    - {started: date of joining, probation: confirmation date, contract: worker type, full_or_part_time: none, grade: band, department: function, country: none, weekly_hours: none, weekly_days: none, fte: none, pay: monthly gross}
  - - |
      order date: date
      delivery date: date
      order type: Web, Phone
      country: Peru, Chile
      quantity: number
      total: number
    - {started: none, probation: none, contract: none, full_or_part_time: none, grade: none, department: none, country: none, weekly_hours: none, weekly_days: none, fte: none, pay: none}
  - - |
      commenced: date
      contract end: date
      employment: Ongoing, Casual
      basis: Full Time, Part Time
      job title: Nurse, Porter, Clerk
      nation: NZ, Australia
      standard hours: number
      fte: number
      base pay: number
      pay frequency: Hourly, Annual
    - {started: commenced, probation: none, contract: employment, full_or_part_time: basis, grade: none, department: none, country: nation, weekly_hours: standard hours, weekly_days: none, fte: fte, pay: base pay}
