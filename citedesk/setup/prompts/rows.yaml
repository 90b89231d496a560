task: |
  You get a table's name and its column headers, which may be in shorthand. Does each row stand for one "person", or for
  "something else"?
examples:
  - - "wf_extract_0331: PERS_NO, NM, JOB_CD, COST_CTR, STRT_DT, MGR_NM"
    - person
  - - "orders: Order No, Customer Name, Date, Total"
    - something else
  - - "roll: Ref, Surname, Forename, Class, Admitted"
    - person
  - - "stock: SKU, ITM_NM, VEND_NM, QTY, RCPT_DT"
    - something else
  - - "appointments: Appt ID, Patient, Doctor, Time"
    - something else
