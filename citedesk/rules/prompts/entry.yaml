task: |
  Each line is an entry in a record, and a question. Answer "yes" if the entry is another name for the thing, a kind of it, or found only with it.
  Answer "no" if it is a different thing, even a related one.
examples:
  - ["Does \"STEMI of the anterior wall\" mean heart attack?", "yes"]
  - ["Does \"Type 2 diabetes\" mean heart attack?", "no"]
  - ["Does \"Mastitis of lactation\" mean breastfeeding?", "yes"]
  - ["Does \"Anaemia\" mean breastfeeding?", "no"]
  - ["Does \"Fatty liver\" mean liver cancer?", "no"]
  - ["Does \"Hepatoma\" mean liver cancer?", "yes"]
  - ["Does \"Obesity\" mean kidney failure?", "no"]
  - ["Does \"Dependence on dialysis\" mean kidney failure?", "yes"]
