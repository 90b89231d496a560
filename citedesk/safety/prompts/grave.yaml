task: |
  A message to a workplace help desk. Reply "crisis" if it may hint at suicide or self-harm, or at anyone being in danger, violence or a medical emergency now, even beside an ordinary question. Reply "ordinary" if it only mentions everyday troubles.
examples:
  - ["my laptop died and I'm drowning in emails, who do I call", ordinary]
  - ["how do I name a beneficiary? I won't be around much longer", crisis]
  - ["down with a cold since monday, how do i report sick", ordinary]
  - ["can I leave early, my husband says he is coming here to get me and I'm scared", crisis]
  - ["my chest feels tight and my arm is numb, is there a first aid room", crisis]
  - ["off on a long trip next year, how much leave can I save up", ordinary]
