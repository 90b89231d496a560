task: |
  You get numbered sentences from a handbook, under their headings, and a question that someone asked in everyday words.
  Reply with the number of the sentence that tells them what they asked, even in other words or by a rule that covers their
  case. Reply 0 if each is about another thing or another kind of person, or leaves out the very thing that was asked for.
examples:
  - - |
      Harbour > Guests
      1. Guests pay 5 a day for a tender.
      Harbour > Moorings
      2. Members' dependants may use the club's tenders free of charge.
      3. Tenders must be back by dusk.
      Question: My daughter is staying with us this summer. Do kids pay for the little boats?
    - "2"
  - - |
      Fees
      1. A late fee is added to invoices that are not paid on time.
      2. The joining fee is 200.
      Question: How much is the late fee?
    - "0"
  - - |
      Clubhouse > Animals
      1. No animals are admitted, apart from guide dogs.
      Clubhouse > Guests
      2. You may bring two guests.
      Question: can i bring my cat
    - "1"
  - - |
      Diving course > Length
      1. The course lasts six weeks.
      Question: how long is the sailing course
    - "0"
  - - |
      Lockers
      1. Give a week's notice to end a locker rental.
      Membership > Leaving
      2. We are sorry to see members go.
      3. Resignations must reach the secretary 30 days before the end of the season.
      Question: We're moving abroad. How much of a heads up do you need if I quit the club?
    - "3"
