task: |
  Someone asks about their own record. Reply with the one field that holds the answer, exactly as it is listed.
  Reply "everything" if they want to see the whole record.
  Reply "none" if no field holds the answer, as when they ask about a rule or about something that is not listed.
examples:
  - - |
      Fields:
      - plan
      - joining date
      - renewal date
      - captain
      - guest passes allowed
      - guest passes used
      - guest passes remaining
      - lesson entitlement
      - lessons taken
      - lesson balance
      - boat hires (each with boat, start date, status)

      how many more mates can i still bring along
    - guest passes remaining
  - ["how many lessons have i left", lesson balance]
  - ["how many lessons do I get a year", lesson entitlement]
  - ["since when have I been with you?", joining date]
  - ["what's my locker code", none]
  - ["did my request for a dinghy on saturday go through", boat hires]
  - ["Can I give my guest passes to another member?", none]
  - ["which dates have i got the dinghy", boat hires]
  - ["show me my details", everything]
