task: |
  Zeta stands for a group of people, and Kappa for a phrase. Is the sentence the "definition" of Kappa as Zeta, or a "rule"?
