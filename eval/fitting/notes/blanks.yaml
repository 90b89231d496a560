# What fills the blanks of the examples beside this file. Everything here is synthetic and model-written.
x: &illnesses >-
  hypertension|hypertension|HTN|HTN|high blood pressure|dyslipidaemia|hyperlipidemia|HLD|high cholesterol|OSA|OSA|sleep apnea|obstructive sleep apnoea|hypercholesterolaemia|MTC|MTC|MEN 2|MEN2|MEN 2A|medullary thyroid carcinoma|medullary thyroid cancer|thyroid cancer|multiple endocrine neoplasia type 2|asthma|heart failure|pancreatitis|CKD|epilepsy|type 2 diabetes|Lynch syndrome|melanoma|COPD
y: *illnesses
z: gout|GERD|migraine|depression|osteoarthritis|hypothyroidism|T2DM|PCOS|fatty liver|anxiety|eczema|prediabetes|stroke|gallstones|back pain|CAD|obesity|breast cancer|diabetes|asthma|pancreatitis
c: hypertension|HTN|high blood pressure|dyslipidaemia|hyperlipidemia|high cholesterol|OSA|sleep apnea|obstructive sleep apnoea|HLD|asthma|type 2 diabetes
t: MTC|MEN 2|MEN2|MEN 2B|MEN 2A|medullary thyroid carcinoma|medullary thyroid cancer|thyroid cancer|multiple endocrine neoplasia type 2|melanoma|Lynch syndrome
s: she|he|the patient|patient|she|Mrs Adeyemi|Mr Lowe|the member
her: her|his|her|the patient's
r: mother|father|sister|brother|aunt|uncle|son|daughter|maternal grandmother|paternal grandfather|cousin|mom|dad|mum|niece|older sister|half-brother|maternal aunt|twin|grandma
o: husband|wife|partner|stepmother|stepfather|mother-in-law|brother-in-law|friend|neighbour|colleague|adoptive mother|roommate|stepson|foster father|sister-in-law|boyfriend|ex-husband|step-sister
drug: amlodipine|lisinopril 10 mg|a statin|CPAP|atorvastatin 20 mg daily|two agents|losartan|medication|diet
yr: 2009|2012|2015|2017|2019|2021|2023|2024
d: 3 May 2026|2026-04-12|04/28/2026|12/03/2025|March 2026|Jan 14, 2027|10 May 2024|2024-03-01|4/28/25|November 2026|18 Dec 2026|11/20/26|02.09.2026|Sept 2025|14-Oct-2026
ago: last month|two weeks ago|last week|yesterday|3 months ago|last year|nine months ago|two years ago|10 months ago|this week|today|6 wks ago
born: 1981-04-02|12/04/1980|3 March 1975|07/19/1968|2010-04-12|June 5, 1990|22.11.1959|09/30/2009
a: 44|47|52|38|61|29|17|16|33|58|70|19|45|14|66|25
b: 41|55|63|72|12|9|48|19|35
n: 8 months|7 months|9 months|6 months|12 months|3 months|4 months|ten months|six months|2 months|10 weeks|6 weeks|30 weeks|2 years|14 months|a year|18 months|5 months|9 mo|eight months
k: 12 months|6 months|3 months|2 weeks|4 weeks|24 weeks|9 months|a year
p: lifestyle programme|lifestyle program|weight management programme|diet and exercise programme|weight loss program|lifestyle intervention|lifestyle modification program|physiotherapy programme|rehabilitation course
name: Maria Lopez|John Okafor|Priya Nair|Wei Chen|Tolliver, Anne|SMITH, JAMES|Amara Diallo|Robert J. Hale|Fatima Khan|Lena Berg
surname: Tolliver|Okafor|Singh|Nguyen|Brandt|Costa|Whitfield|Rahman
id: 4471902|A1234567|00-38-2291|MRN-55821|88213|W99120034|943 476 5919
# A measure's name, its value and another value.
m:
  - [BMI, "31.2", "34"]
  - [BMI, "28.4", "33.1"]
  - [BMI, "36", "41.5"]
  - [BMI, "26.4", "32.1"]
  - [BMI, "42.1 kg/m2", "38"]
  - [BMI, "33", "27"]
  - [body mass index, "29.5", "35"]
  - [HbA1c, "5.8%", "6.4%"]
  - [HbA1c, "7.2%", "6.1%"]
  - [A1c, "5.6", "6.0"]
  - [a1c, "6.1", "5.4"]
  - [hemoglobin A1c, "5.9%", "6.8%"]
  - [HbA1c, "44 mmol/mol", "52 mmol/mol"]
  - [weight, "98 kg", "104 kg"]
  - [weight, "221 lb", "240 lb"]
  - [eGFR, "52", "61"]
  - [LDL, "130", "165"]
# What may stand before or after an example, and changes nothing.
before: >-
  Seen today for weight management.|44F, BMI 31.2.|Non-smoker.|She feels well.|Referred by her GP.|BP 128/82, HR 74.|No chest pain.|Works as a teacher.|Denies alcohol use.|Wants to start semaglutide.|No known drug allergies.|Exam is unremarkable.|52 yo M.|Sleeps poorly.|He has knee pain.|Not on any medication.
after: >-
  Non-smoker.|No allergies.|Review in 3 months.|She feels well.|Please advise.|Exam normal.|No chest pain.|Thanks.|Walks daily.|Denies alcohol use.|Requesting Wegovy.
heading: HPI|History|ASSESSMENT|Subjective|Plan|Summary|Clinical information|Notes|Interval history|Reason for request
aside: >-
  as was noted in the referral letter from the practice|and we talked at length about sleep, shift work and snacking|per the chart and today's interview|and the rest of the review of systems was unremarkable|which I have recorded on the funding form|and the examination today was otherwise normal|and knee pain continues to limit walking|according to the intake questionnaire
who: "36 F|52 M|Age 18|Aged 41|29 yo F|61 y/o male|Female, 47|45-year-old woman|Age: 33|70 M"
item: >-
  lifestyle programme 8 months|6 months of diet and exercise|lifestyle program 40 weeks|not pregnant|HTN|no MTC or MEN 2|on metformin|wants Wegovy|non-smoker|OSA on CPAP|lifestyle programme 3 months|BP 130/82|no comorbidities|1 year in a weight management program
