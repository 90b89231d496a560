# N stands for a number of a rule. What part does it play in a sum by years of service?
each year: |
  You receive N weeks' pay for each year of service. | Severance is $N per completed year. | Gratuity is N days' salary for every year worked. | You get N days extra for each full year with us, up to five. | Notice is N weeks per year of service, to a maximum of 12 weeks.
  The loyalty payment is $N multiplied by your years of service. | We add $N for every complete year of employment. | Redundancy pay is N weeks for each completed year, capped at 30 weeks. | Leave is 20 days plus N days for every year of service.
  For each year that you have worked here, you earn N weeks of long service leave. | The award is worked out at $N a year of service. | Each completed year adds N days. | You are paid N months salary per year of continuous service.
  Staff with at least 3 years of service receive a yearly bonus of $N for each completed year. | Employees with two years' service get N weeks for each year, up to 30 weeks. | Your award is years of service times $N. | It grows by N days with every anniversary.
  The company pays N% more for each year of tenure. | You earn $N for each full year since you joined. | The payment is N days' wages for each year employed, and no more than two years' pay. | Starting from 15 days, it rises by N days per year of service.
cap: |
  You get two days for each year, up to N days. | Notice is one week per year of service, to a maximum of N weeks. | Redundancy pay is three weeks for each year, capped at N weeks. | The bonus is capped at $N. | The most that we pay is $N.
  The total cannot exceed N weeks. | No more than N years count. | It stops rising at N days. | The payment is limited to N months pay. | Maximum: $N. | Service beyond N years is ignored. | Staff get 2 weeks' pay for each year, up to a maximum of N weeks pay.
  It will never be more than $N. | There is a ceiling of N days. | We pay $50 a year of service until you reach $N. | You may claim up to $N a year. | The limit is N days.
base: |
  Leave is N days plus one day for every year of service. | Starting from N days, it rises by a day per year of service. | You get N weeks, and another two weeks for each year worked. | Everyone receives $N, plus $20 for each year with us.
  Staff get N days of annual leave a year. | The allowance is $N a year. | Full-time employees are entitled to N days of vacation per year. | The basic entitlement is N days. | You can claim a wellbeing allowance of $N each year. | Each year you get N days of sick leave.
  You have N days for each leave year. | The payment is N weeks pay plus one week per year of service. | We give every employee $N per year for books. | Annual leave: N days | You accrue N days per year. | The yearly budget is $N.
other: |
  Staff with at least N years of service receive $45 for each completed year. | Employees with N years service get 2 weeks for each year. | Once you have completed one year this rises to N weeks. | After five years it rises to N weeks. | Apply N months ahead.
  It is paid within N days of leaving. | You get one day for every N years of service. | After ten years you receive an award of $N. | Claims must be made within N days. | Those with less than two years get N weeks. | After N years you get 25 days.
  Service: 5 to 9 years; Days: N | You must repay it if you leave within N months. | We pay $N a mile. | The hotel limit is $N a night. | Someone contracted for N hours gets a quarter. | A full week is N hours. | Bereavement leave is N days. | With five years of service, notice is N weeks.
