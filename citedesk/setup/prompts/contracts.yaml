task: |
  An HR system has codes for kinds of employment contract. Write what each stands for, in one or two words, as a staff
  handbook would call it. Repeat a code that you do not know.
examples:
  - - "Table kinds of employment contract: PERM = ; FTC = ; CAS = "
    - {perm: permanent, ftc: fixed-term contract, cas: casual}
  - - "Table kinds of employment contract: FT = ; PT = ; TEMP = ; APP = ; OC = an on-call worker (OC)"
    - {ft: full-time, pt: part-time, temp: temporary, app: apprentice, oc: on-call}
