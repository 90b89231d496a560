the writer: |
  Am I eligible for an internal transfer? | Do I qualify for a transfer? | Can I move to another team? | check my eligibility | would I get a permit | am i ok to apply | I want to know if I qualify
  I have been in my role for 14 months, can I switch teams? | Do I meet the criteria? My rating is 4 | Is my application good enough for the move? | Could I be approved for the discount? | check me against the policy
  My manager says I can't transfer. Am I eligible? | I'm 44, BMI 31, do I qualify | Will I be covered? | am I allowed an internal move yet | run the check for me, I joined last year | Am I eligible? I am APP0012
  My colleague got a transfer, could I get one too? | do i pass | I'd like to change teams, am I able to? | Can you see whether I meet the rules for a loan? | 2 years in my role, rated 3, eligible? | Is it possible for me to transfer?
somebody else: |
  Is my colleague eligible for an internal transfer? | Can Ravi transfer? I manage him | Does she qualify? | check this case: 44F, BMI 31 | would my crewmate get a permit? | I need to check Tom's eligibility | Is my patient eligible?
  One of my team wants to move, he has been in role 14 months | Can my report switch teams? | I have an employee rated 4, does he qualify? | Is Priya able to transfer? | Check a case | my friend asks if she can apply
  Can I approve a transfer for my analyst? | Does an employee with 8 months in role meet the criteria? | I am asking for my husband, is he covered? | run the check for a new member | next one: 52M | Can you check someone for me?
  Is APP0012 eligible for a transfer? | I manage Ana. Does she pass? | Would our intern get the discount? | they have been here two years, eligible? | Is my manager eligible for a move?
