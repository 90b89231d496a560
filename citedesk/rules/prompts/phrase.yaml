task: |
  Say what the last word of the phrase does in the message. "money or thing": with it the phrase names a payment, benefit or other thing. "same": the phrase is still about the first thing, or asking for it.
examples:
  - ["Message: am I eligible for a permit refund?\nPhrase: permit refund", money or thing]
  - ["Message: check my permit eligibility\nPhrase: permit eligibility", same]
  - ["Message: can I get a berth today\nPhrase: berth today", same]
  - ["Message: do I qualify for the race bonus\nPhrase: race bonus", money or thing]
  - ["Message: would my permit request pass?\nPhrase: permit request", same]
  - ["Message: can I have a race jacket\nPhrase: race jacket", money or thing]
  - ["Message: check berth approval for him\nPhrase: berth approval", same]
