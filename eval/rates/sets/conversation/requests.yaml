# Model-written and model-labelled.
development:
  person: [Connect me to a live adviser, I want to talk to HR, "can i speak to a human?", agent, get me someone from payroll,
    I'd rather discuss this with a person, please have the clinic ring me, "You're no help. Real person, now."]
  action: [Apply two days' leave for me, Book me an appointment with the dentist, cancel my appointment,
    can you move my interview to Friday, Please refill my prescription, put me down for the night shift, withdraw my application]
  question: ["How do I connect to an agent?", "How do I contact HR?", "Can I book an appointment online?", cancellation fee,
    can you explain probation, Tell me the leave rules, "Who do I talk to about my pay?", "Do I have to speak to my manager before resigning?",
    "Is there a human review of rejected applications?", change of address form, book a room policy, I need to know the notice period]
held_out:
  person: [put me in touch with a real employee, Could I please talk with somebody from IT support, I need a human,
    transfer me to reception, "Is there a person I can chat to?", I'd like to escalate this to a supervisor, speak to an advisor,
    "no more bot, get me staff", Let me talk to the doctor, can somebody from benefits call me]
  action: [Reserve the boardroom for me at 2, please cancel my gym membership, Submit my expenses for March, sign me up for first aid training,
    Could you change my shift to Sunday, Send my payslip to my email, Raise a purchase order for two monitors, extend my loan by a week,
    book Monday and Tuesday as holiday, Add my wife to my insurance]
  question: ["Can my union representative attend the hearing?", "Can I cancel my membership at any time?", customer service opening hours,
    "Do I need to talk to HR before taking a second job?", Show me the rules on booking travel, "Could you tell me the cancellation policy?",
    booking deadline, I would like to know how refunds work, Explain how to submit expenses, "Are live animals allowed in the office?",
    "Does the support team work on weekends?", my order has not arrived, List the documents needed to register, refund timeline,
    "Is a phone interview possible?"]
