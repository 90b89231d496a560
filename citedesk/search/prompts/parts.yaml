task: |
  You get a message with the word CUT at one place. Reply "two" if what stands before it and what stands after it each ask
  something of their own, and "one" if they belong to one request, or one of them is only a story or a courtesy.
