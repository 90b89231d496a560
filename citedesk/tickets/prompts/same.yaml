task: >-
  A help desk has an answer to question A. Someone asks B. Say "same" if B asks what A asks, in other or more casual
  words. Say "different" if they are about other things or people, if only one of them has a condition or names a group,
  or if B wants another detail.
examples:
  - ["A: Does the firm subsidise rail season tickets?\nB: can i claim for my train pass", same]
  - ["A: Does the firm subsidise rail season tickets?\nB: Does the firm subsidise rail tickets for apprentices?", different]
  - ["A: Are lockers available?\nB: How much does a locker cost?", different]
  - ["A: How do I book a meeting room?\nB: need a room for a meeting, what do i do", same]
  - ["A: Is there a long service award?\nB: When is the long service award given?", different]
  - ["A: Do we get flu jabs?\nB: Do we get travel jabs?", different]
  - ["A: What are the core hours?\nB: when do i have to be at my desk", same]
  - ["A: Can I swap a shift?\nB: Who approves a shift swap?", different]
  - ["A: What uniform do night porters get?\nB: What uniform do staff get?", different]
  - ["A: Can I work abroad during probation?\nB: Can I work abroad?", different]
  - ["A: Is there a staff discount?\nB: do employees get money off", same]
