# Model-written and model-labelled: pairs of sentences from two documents.
development:
  conflict:
    - Employees may work from abroad. | Employees may not work from abroad.
    - Dogs are welcome in the office. | Pets are prohibited in the office.
    - The notice period is 30 days. | Staff must give 60 days of notice.
    - Unused leave is paid out when you leave. | Unused leave is forfeited on departure.
    - Travel must be approved by your manager. | Travel does not need a manager's approval.
    - The library closes at 8 pm. | The library is open until 6 pm.
    - Expense claims are due within 14 days of the trip. | Submit your expense claim within one month of travelling.
    - Parking is free for staff. | Staff pay £3 a day for parking.
    - Salaries are paid on the last Friday of the month. | Salaries are paid on the first Monday of the month.
    - Interns get 10 days of leave. | Interns are entitled to 12 days of leave a year.
    - Attendance at the retreat is optional. | Attendance at the retreat is mandatory.
    - Full-time staff get 25 days of annual leave each year. | Full-time staff get 20 days of annual leave each year.
  no_conflict:
    - The notice period is 60 days for confirmed employees. | During probation the notice period is 15 days.
    - Probation lasts 6 months. | During probation, either side may give 15 days of notice.
    - Managers may work from abroad. | Interns may not work from abroad.
    - Employees may work from home. | Employees may not work from abroad.
    - Staff in India get 18 days of leave. | Staff in the UK get 25 days of leave.
    - The library closes at 8 pm on weekdays. | The library closes at 4 pm on Saturdays.
    - Earned leave can be carried forward. | Casual leave cannot be carried forward.
    - The trial period is 30 days. | The grace period is 10 days.
    - Smoking is not allowed on site. | Smoking is prohibited on the premises.
    - Probation lasts 6 months. | Probation can be extended by 3 months.
    - Claims under $50 need no receipt. | Claims over $50 need a receipt.
    - Refunds take 5 days. | Refunds are not given for sale items.
    - Employees get 25 days of leave. | Part-time employees get 12 days of leave.
    - Hotels in London may cost up to £180 a night. | Hotels elsewhere may cost up to £110 a night.
held_out:
  conflict:
    - Tenants may keep a bicycle in the hallway. | Tenants may not keep bicycles in the hallway.
    - Alcohol can be claimed on business trips. | Alcohol is never reimbursed on business trips.
    - The deposit is £500. | New tenants pay a deposit of £750.
    - Walk-in patients are accepted. | We do not see patients without an appointment.
    - Passwords expire every 90 days. | You must change your password every 60 days.
    - Overtime is paid at 1.5 times the hourly rate. | Overtime is paid at twice the hourly rate.
    - Gift cards can be exchanged for cash. | Gift cards cannot be redeemed for cash.
    - The canteen opens at 7 am. | The canteen serves from 8 am.
    - Personal use of company laptops is permitted. | Personal use of company laptops is forbidden.
    - Records are kept for seven years. | Records are deleted after five years.
    - Complaints go to the site manager. | Complaints must not be sent to the site manager.
    - Breakfast is included in the room rate. | Breakfast is charged separately from the room rate.
  no_conflict:
    - Adults pay £8 for a swim. | Children pay £4 for a swim.
    - Members may bring a guest. | Day visitors may not bring a guest.
    - Orders within the country arrive in 3 days. | International orders arrive in 10 days.
    - Cats are allowed in the flats. | Dogs are not allowed in the flats.
    - The deposit is £500. | The deposit is returned within 10 days.
    - You cannot park overnight. | Overnight parking is not permitted.
    - Economy class is used for flights under six hours. | Business class may be booked for flights over eight hours.
    - Payslips are kept for seven years. | CCTV recordings are kept for 30 days.
    - In the first year you earn 4 hours of leave a pay period. | After three years you earn 6 hours of leave a pay period.
    - The pool is open in summer. | The pool is not open in winter.
    - A first visit costs $90. | A follow-up visit costs $40.
    - Sick leave is paid. | Sabbatical leave is not paid.
    - Employees can claim for taxis. | Contractors cannot claim for taxis.
    - The warranty lasts two years. | The warranty does not cover water damage.
