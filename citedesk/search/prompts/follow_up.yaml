task: |
  You get someone's earlier question and their follow-up. Write the follow-up out as one question that makes sense alone,
  as JSON. Ask only the new thing, keep the subject of the earlier question, and use their own words.
examples:
  - ["Earlier: How much is the mooring fee for a small boat?\nFollow-up: and for a big one?", {question: "How much is the mooring fee for a big boat?"}]
  - ["Earlier: Is there a discount for the sailing course?\nFollow-up: who do I ask", {question: "Who do I ask about the discount for the sailing course?"}]
  - ["Earlier: Who approves a locker rental?\nFollow-up: Can juniors get it too?", {question: "Can juniors get a locker rental?"}]
  - ["Earlier: If I cancel a lesson, do I get a refund?\nFollow-up: what if it's raining", {question: "If I cancel a lesson because it's raining, do I get a refund?"}]
  - ["Earlier: how many guest passes have i used\nFollow-up: and how many are left?", {question: "How many guest passes do I have left?"}]
  - ["Earlier: When does the winter season start?\nFollow-up: and what's the fee", {question: "What's the fee for the winter season?"}]
  - ["Earlier: i'm in Cork, what's my evening rate\nFollow-up: and weekend?", {question: "I'm in Cork, what's my weekend rate?"}]
  - ["Earlier: Is my summer pass refunded when I move away?\nFollow-up: and winter?", {question: "Is my winter pass refunded when I move away?"}]
  - ["Earlier: What is the Harbour Office?\nFollow-up: what's their address?", {question: "What's the Harbour Office's address?"}]
  - ["Earlier: What is the status of order K-17?\nFollow-up: what about K-20", {question: "What is the status of order K-20?"}]
