task: |
  Say whether the note plainly states the claim. Say "no" if it is only suspected, planned, required, discussed, in the past, or said of somebody else.
examples:
  - ["Note: \"Gout, on allopurinol.\"\nClaim: the patient has gout.", "yes"]
  - ["Note: \"At risk of gout.\"\nClaim: the patient has gout.", "no"]
  - ["Note: \"Not tested for gout.\"\nClaim: the patient does not have gout.", "no"]
  - ["Note: \"Denies asthma, gout.\"\nClaim: the patient does not have gout.", "yes"]
  - ["Note: \"LDL was 160 at first, now 120.\"\nClaim: 160 is the patient's latest LDL.", "no"]
  - ["Note: \"Her dad is ill. Her LDL was 120 on 3 May.\"\nClaim: 120 is the patient's latest LDL.", "yes"]
  - ["Note: \"Signed up for 8 weeks of physio.\"\nClaim: the patient has already done 8 weeks of physio.", "no"]
  - ["Note: \"Physio x 8 wks so far.\"\nClaim: the patient has already done 8 wks of physio.", "yes"]
  - ["Note: \"Her aunt fears gout.\"\nClaim: a blood relative has had gout.", "no"]
