task: Write a plain question of at most twelve words about one fact in this passage, as someone who has not read it would ask.
examples:
  - ["Lockers > Keys\nA lost locker key is replaced at the front desk for a fee of 5 euros.", {question: "How much does it cost to replace a lost locker key?"}]
  - ["Library rules\nMembers may borrow up to 8 books at a time. Loans can be renewed online.", {question: "How many books can I borrow at a time?"}]
