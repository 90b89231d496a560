# SYNTHETIC. Invented to show the format: it is no payer's policy and no medical guidance.
# Codes are LOINC (observations), SNOMED CT and ICD-10-CM (conditions). The lists are samples, not value sets.
id: glp1_weight_management
title: GLP-1 for weight management
notice: synthetic sample, no payer's policy
synonyms: [GLP-1, GLP1, prior authorisation, prior authorization, prior auth, weight management, semaglutide, Wegovy]

subject: patient
abbreviations:
  pt: patient
  h/o: history of
  hx: history
  k/c/o: known case of
  kco: known case of
  r/o: need to rule out
  s/p: after
  dx: diagnosis
  FHx: family history
  FH: family history
  PMH: past medical history
  PMHx: past medical history
  neg: negative
  -ve: negative
  pos: positive
  +ve: positive
  UPT: urine pregnancy test
  w/: with
  w/o: without

facts:
  age:
    ask: How old is the patient?
    unit: years
    range: [0, 120]
    different: [gestational age, bone age, maternal age]
  bmi:
    label: BMI
    ask: What is the patient's current BMI?
    synonyms: [body mass index]
    unit: kg/m2
    range: [10, 120]
    codes: [39156-5]
    max_age_days: 180
    product_of: {weight: 1, height: -2}
  weight:
    synonyms: [weighs, weighing, wt]
    unit: kg
    range: [20, 700]
    codes: [29463-7, 3141-9]
    max_age_days: 180
  height:
    synonyms: [ht, tall]
    unit: m
    range: [0.9, 2.6]
    codes: [8302-2]
  conditions:
    label: weight-related conditions
    ask: Does the patient have hypertension, dyslipidaemia or obstructive sleep apnoea?
    synonyms: [comorbidities, co-morbidities, past medical history, medical history, medical problems, medical conditions]
    values:
      hypertension:
        synonyms: [HTN, high blood pressure, high BP, hypertensive, systemic hypertension, arterial hypertension]
        related: [antihypertensive, raised blood pressure, elevated blood pressure]
        different:
          [pulmonary hypertension, pulmonary arterial hypertension, portal hypertension, intracranial hypertension,
           ocular hypertension, gestational hypertension, pregnancy-induced hypertension]
        codes: [38341003, 59621000, 1201005, I10]
      dyslipidaemia:
        synonyms:
          [hyperlipidaemia, HLD, high cholesterol, raised cholesterol, elevated cholesterol, hypercholesterolaemia,
           hypertriglyceridaemia, mixed hyperlipidaemia, familial hypercholesterolaemia, pure hypercholesterolaemia,
           mixed dyslipidaemia]
        broader: [lipid disorder, lipid problems, cholesterol problems]
        related: [statin, atorvastatin, rosuvastatin, simvastatin]
        codes: [370992007, 55822004, 302870006, 13644009, 267434003, E78.0*, E78.1, E78.2, E78.3, E78.4*, E78.5]
      obstructive sleep apnoea:
        synonyms: [OSA, OSAS, sleep apnoea, obstructive sleep apnoea syndrome]
        related: [CPAP]
        different: [central sleep apnoea]
        codes: [78275009, G47.33]
  lifestyle_months:
    label: lifestyle programme
    ask: For how many months has the patient followed a lifestyle programme?
    synonyms:
      [lifestyle program, lifestyle, lifestyle modification, lifestyle intervention, diet and exercise,
       diet and exercise programme, diet and exercise program, weight management programme, weight management program,
       weight loss programme, weight loss program]
    related: [dietitian, dietician, nutritionist, diet, programme, program]
    unit: months
    range: [0, 600]
  hba1c:
    label: HbA1c
    ask: What is the patient's current HbA1c, in %?
    synonyms: [A1c, HgbA1c, haemoglobin A1c, glycated haemoglobin, glycosylated haemoglobin]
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
        synonyms:
          [medullary thyroid carcinoma, medullary thyroid cancer, medullary thyroid ca, medullary carcinoma of thyroid,
           medullary carcinoma of the thyroid, medullary cancer of the thyroid]
        broader: [thyroid cancer, thyroid carcinoma, thyroid malignancy, thyroid tumour, thyroid disease, thyroid ca]
        related: [thyroidectomy, medullary]
        related_codes: [C73, Z85.850]
        different: [papillary thyroid cancer, papillary thyroid carcinoma, follicular thyroid cancer]
        codes: [255032005]
      MEN 2:
        synonyms:
          [multiple endocrine neoplasia type 2, MEN 2A, MEN 2B, MEN type 2, MEN II, multiple endocrine neoplasia 2,
           multiple endocrine neoplasia type 2A, multiple endocrine neoplasia type 2B,
           multiple endocrine neoplasia syndrome type 2, MEN 2 syndrome, Sipple syndrome]
        broader: [multiple endocrine neoplasia, MEN syndrome, endocrine tumour, endocrine neoplasia, endocrine cancer]
        related: [phaeochromocytoma, RET mutation]
        codes: [61808009, E31.22, E31.23]
  family_history:
    ask: Has any blood relative had MTC or MEN 2?
    synonyms: [family history]
    values: *thyroid
  pregnant:
    ask: Is the patient pregnant?
    synonyms: [pregnancy status]
    tests: [pregnancy test, hCG, choriogonadotropin]
    codes: [82810-3, 2106-3, 2118-8]
    max_age_days: 90
    false_for: male
    values:
      true:
        synonyms: [pregnancy, weeks gestation, weeks of gestation, trimester]
        broader: [gestation]
        related: [antenatal, prenatal]
        related_codes: [O*, Z32.01, Z36*, 11884-4, 11778-8]
        codes: [77386006, 72892002, LA15173-0, Z33.1, Z34*, Z3A*, O09*]
      false:
        synonyms: [postmenopausal, post-menopausal, hysterectomy]
        codes: [60001007, LA26683-5]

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
