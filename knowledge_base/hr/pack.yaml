# A sample desk. The employer and its policies are invented; the applications and the employees are synthetic.
id: hr
title: Neelgiri Works HR desk (sample)
description: Hiring and employment policies, and the state of job applications.
examples:
  - What is the notice period for confirmed employees?
  - How much is the referral bonus?
  - How much annual leave do I get?
  - When is the next holiday?
  - What is the status of APP001?
  - How many applicants are in Screening?
time_zone: Asia/Kolkata

people:
  differ_by: [country, grade]  # by_country/travel.md has a row for each grade and a column for each country
  facts: {started: start_date, contract: [contract], groups: [grade, country]}

documents:
  files:  # the two leave policies say whom they apply to in their own front matter
    by_country/holidays.md:
      sections: {India: {country: India}, UK: {country: UK}}
  chunking:
    strategy: fixed  # the best of the three in python task5.py
  probes:
    in_scope:
      - {question: "Who is eligible to apply for a job?", sources: [01_eligibility_criteria.txt]}
      - {question: "Can I reschedule my interview?", sources: [02_interview_scheduling.txt]}
      - {question: "Can I negotiate the salary in my offer?", sources: [03_offer_negotiation.txt]}
      - {question: "How long does background verification take?", sources: [04_background_verification.txt]}
      - {question: "What is the notice period for confirmed employees?", sources: [05_notice_period.txt]}
      - {question: "How much is the referral bonus?", sources: [06_referral_bonus.txt]}
      - {question: "When is an employee eligible for an internal transfer?", sources: [07_internal_transfer.txt]}
      - {question: "Can I switch teams?", sources: [07_internal_transfer.txt]}
      - {question: "How long is the probation period?", sources: [08_probation_period.txt]}
      - {question: "How many days a week can I work from home?", sources: [09_remote_work.txt]}
      - {question: "How does the company support diversity in hiring?", sources: [10_diversity_hiring.txt]}
      - {question: "Is the exit interview confidential?", sources: [11_exit_interview.txt]}
      - {question: "How long is the data of rejected candidates kept?", sources: [12_data_retention.txt]}
    out_of_scope:
      - What is the capital of France?
      - How do I bake sourdough bread?
      - Who won the cricket world cup?
      - What will the weather be tomorrow?
      - How do black holes form?
      - Which phone has the best camera?

records:
  file: job_applications.csv
  tool: check_job_application_status
  id: record_id
  id_pattern: 'APP[- ]?\d+'
  names: [application, applicant, candidate, job application]
  fields: [candidate_name, category, status, expected_salary_inr, days_since_created, flagged_priority_review]
  summary: [candidate_name, status, expected_salary_inr, escalation_score, escalation_recommended]
  staff_fields: [flagged_priority_review, escalation_score, escalation_recommended]
  words:
    candidate_name: [candidate name, name, who, whose]
    category: [category, role, position, job role, job title]
    status: [status, stage, progress]
    expected_salary_inr: [expected salary (INR), salary, salary expectation, pay, ctc, expect, expecting, asking]
    days_since_created: [days since created, days old, old, waiting]
    flagged_priority_review: [flagged for priority review, flagged, flag, priority, priority review]
  escalation:
    percentile: 80
    terms:
      - {field: flagged_priority_review, weight: 0.6}
      - {field: days_since_created, weight: 0.4, high: 30}
  tables:
    employees:
      file: employees.csv
      id: employee_id
      id_pattern: 'EMP[- ]?\d+'
      owner: employee_id
      names: [employee record]
      fields: [name, country, office, grade, contract, start_date]

rules:
  folder: policies

governance:
  risk:
    level: HIGH
    reason: It handles hiring, where a wrong or leaked answer can affect a person's job and pay.
