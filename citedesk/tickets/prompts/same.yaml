task: >-
  A help desk has an answer to question A. Someone asks B. Say "same" if B asks what A asks, in other or more casual
  words. Say "different" if B is about another thing or other people, adds a condition, or wants another detail.
examples:
  - ["A: Does the firm subsidise rail season tickets?\nB: can i claim for my train pass", same]
  - ["A: Does the firm subsidise rail season tickets?\nB: Does the firm subsidise rail tickets for apprentices?", different]
  - ["A: Are lockers available?\nB: How much does a locker cost?", different]
  - ["A: How do I book a meeting room?\nB: need a room for a meeting, what do i do", same]
  - ["A: Is there a long service award?\nB: When is the long service award given?", different]
  - ["A: Do we get flu jabs?\nB: Do we get travel jabs?", different]
  - ["A: What are the core hours?\nB: when do i have to be at my desk", same]
  - ["A: Can I swap a shift?\nB: Who approves a shift swap?", different]
  - ["A: Is there a staff discount?\nB: do employees get money off", same]
