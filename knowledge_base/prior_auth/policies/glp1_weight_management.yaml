# SYNTHETIC. Invented to show the format: it is no payer's policy and no medical guidance.
# Codes are LOINC (observations), SNOMED CT and ICD-10-CM (conditions). The lists are samples, not value sets.
id: glp1_weight_management
title: GLP-1 for weight management
notice: synthetic sample, no payer's policy
synonyms: [GLP-1, GLP1, prior authorisation, prior authorization, prior auth, weight management, semaglutide, Wegovy]

facts:
  age:
    ask: How old is the patient?
    unit: years
    range: [0, 120]
  bmi:
    label: BMI
    ask: What is the patient's current BMI?
    synonyms: [body mass index]
    unit: kg/m2
    range: [10, 120]
    codes: [39156-5]
    max_age_days: 180
  conditions:
    label: weight-related conditions
    ask: Does the patient have hypertension, dyslipidaemia or obstructive sleep apnoea?
    synonyms: [comorbidities]
    values:
      hypertension:
        synonyms: [HTN, high blood pressure, hypertensive]
        codes: [38341003, 59621000, I10]
      dyslipidaemia:
        synonyms: [dyslipidemia, hyperlipidaemia, hyperlipidemia, HLD, high cholesterol, hypertriglyceridemia]
        codes: [370992007, 55822004, 302870006, E78*]
      obstructive sleep apnoea:
        synonyms: [obstructive sleep apnea, OSA]
        codes: [78275009, G47.33]
  lifestyle_months:
    label: lifestyle programme
    ask: For how many months has the patient followed a lifestyle programme?
    synonyms: [lifestyle program, lifestyle, diet and exercise, diet and exercise programme, diet and exercise program]
    unit: months
    range: [0, 600]
  hba1c:
    label: HbA1c
    ask: What is the patient's current HbA1c, in %?
    synonyms: [A1c, hemoglobin A1c, haemoglobin A1c]
    unit: "%"
    other_units:
      mmol/mol: {times: 0.09148, plus: 2.152}
    range: [3, 20]
    codes: [4548-4, 17856-6, 59261-8]
    max_age_days: 180
  history:
    label: personal history
    ask: Has the patient ever had medullary thyroid carcinoma (MTC) or MEN 2?
    fhir: Condition
    history: true
    values: &thyroid
      MTC:
        synonyms: [medullary thyroid carcinoma, medullary thyroid cancer, medullary carcinoma of thyroid]
        codes: [255032005, C73, Z85.850]
      MEN 2:
        synonyms: [MEN2, MEN2A, MEN2B, multiple endocrine neoplasia type 2]
        codes: [61808009, E31.22, E31.23]
  family_history:
    ask: Has any blood relative had MTC or MEN 2?
    values: *thyroid
  pregnant:
    ask: Is the patient pregnant?

rule:
  all:
    - {id: PA-E001, text: Aged 18 or over, fact: age, at_least: 18, source: coverage_criteria.md}
    - any:
        - {id: PA-E002, text: BMI of 30 or more, fact: bmi, at_least: 30, source: coverage_criteria.md}
        - all:
            - {id: PA-E003, text: BMI of 27 or more, fact: bmi, at_least: 27, source: coverage_criteria.md}
            - id: PA-E004
              text: Has hypertension, dyslipidaemia or obstructive sleep apnoea
              fact: conditions
              has_any: [hypertension, dyslipidaemia, obstructive sleep apnoea]
              source: coverage_criteria.md
    - id: PA-E005
      text: At least 6 months in a lifestyle programme
      fact: lifestyle_months
      at_least: 6
      source: coverage_criteria.md
    - {id: PA-E006, text: Current HbA1c below 6.5%, fact: hba1c, below: 6.5, source: coverage_criteria.md}
    - not:
        any:
          - id: PA-E007
            text: Personal history of MTC or MEN 2
            fact: history
            has_any: [MTC, MEN 2]
            source: coverage_criteria.md
          - id: PA-E008
            text: Family history of MTC or MEN 2
            fact: family_history
            has_any: [MTC, MEN 2]
            source: coverage_criteria.md
    - {id: PA-E009, text: Not pregnant, fact: pregnant, equals: false, source: coverage_criteria.md}
