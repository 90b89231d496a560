id: market
title: Cardiac market (synthetic)
description: >-
  A synthetic market for heart medicines. The molecule names are real; the companies, the sales and the signals are
  invented.
examples:
  - Which spaces should we prioritise, and how sure is that?
  - Explain the score of Rosuvastatin
  - Compare Apixaban and Rivaroxaban
  - Who are the competitors in Telmisartan + Amlodipine?
  - What is the forecast for statins?
  - Where is our white space?
  - Which signals affect Triple therapy?

documents:
  staff_folders: [signals]

market:
  file: cardiac_market.csv  # written by dataset.py
  unit: INR million
  levels: [segment, sub_segment, molecule, combination]
  default_level: molecule
  player: company
  company: [Halvexa]
  periods: {2021: sales_2021, 2022: sales_2022, 2023: sales_2023, 2024: sales_2024, 2025: sales_2025}
  volume: {2024: units_2024, 2025: units_2025}
  weights: {attractiveness: 0.35, outlook: 0.25, competition: 0.2, right_to_win: 0.2}
  min_size: 250

governance:
  risk:
    level: MEDIUM
    reason: It informs commercial decisions and holds no personal data.
