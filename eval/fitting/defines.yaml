# Zeta stands for a kind of contract or a grade, and Kappa for a phrase that another sentence uses too.
definition: |
  (b) An employee is Kappa if he or she is Zeta and works 30 hours or more. | A worker is Kappa when employed as Zeta. | You count as Kappa if you are Zeta and have a year of service. | Staff are Kappa only if they are Zeta.
  A Kappa is anyone who is Zeta. | "Kappa" means employees in Zeta. | Zeta together are the Kappa. | Kappa are those on Zeta contracts. | Kappa are Zeta employees, but not temps. | 2.3 A Kappa is someone who is Zeta.
  Kappa: a Zeta employee who has passed probation. | In this policy, "Kappa" refers to Zeta. | We call Zeta staff Kappa. | By Kappa we mean Zeta. | Kappa means Zeta. | Staff in Zeta are known as Kappa.
  The term Kappa covers Zeta employees. | Kappa are Zeta employees who work 30 hours or more. | Term: Kappa; Meaning: someone on a Zeta contract | You are a Kappa if you are Zeta. | Kappa means Zeta or Zeta.
  Zeta are referred to as the Kappa. | For the purposes of this handbook, a Kappa is a person employed on a Zeta basis. | Kappa are Zeta. | Kappa are employees in Zeta. | Staff in Zeta are called "Kappa" in this policy.
  A Kappa is a Zeta colleague with a year's service. | Zeta employees count as Kappa. | Kappa is defined as Zeta. | Kappa: all Zeta employees. | When we say Kappa, we mean anyone in Zeta. | 1.4 "Kappa" shall mean any Zeta employee.
  Kappa includes Zeta employees. | Zeta staff ("Kappa") have further benefits. | The Kappa are Zeta and above. | A "Kappa" is a Zeta employee, other than an intern. | Anyone in Zeta is a Kappa. | Zeta make up the Kappa.
rule: |
  A Kappa is eligible for benefits if he or she is Zeta. | A Kappa counts as established when employed as Zeta. | Any Kappa who is Zeta may apply.
  On Kappa, our HR system, these appear as Zeta. | In Kappa these are coded as Zeta. | Kappa shows Zeta staff their balance. | Zeta report to the Kappa. | Kappa is paid to Zeta. | A Zeta is your Kappa. | Zeta staff use Kappa.
  Zeta employees may apply for a Kappa. | Zeta staff are not eligible for Kappa. | Staff in Zeta receive a Kappa. | Probation lasts three months in Zeta and six months in the Kappa. | Zeta workers accrue Kappa by the hour.
  Zeta colleagues are paid Kappa at 1.5 times. | Kappa are open to Zeta staff. | Zeta employees are entitled to 25 days of Kappa. | Kappa is for Zeta employees who have passed probation. | Grade: Zeta; Kappa: 4 weeks
  Zeta staff are not Kappa. | Zeta employees get the Kappa in proportion. | Kappa are approved by Zeta. | Kappa applies to Zeta too. | A Zeta contract ends on its Kappa. | Kappa is provided to Zeta employees. | Kappa is not paid to Zeta.
  Zeta employees who have Kappa can borrow $500. | Everyone in Zeta shares in the Kappa. | The Kappa for Zeta is $200. | Zeta staff are enrolled in the Kappa. | Zeta Kappa may buy extra days. | Zeta employees with two years of Kappa may apply.
  A Zeta employee's Kappa depends on service. | Kappa in Zeta must give three months' notice. | You must be Zeta to get Kappa. | This Kappa applies to Zeta employees. | Only Zeta may work Kappa. | Zeta can claim $650, and Kappa up to $2,000.
  The Kappa and the Zeta team cannot claim it. | Zeta means a Kappa for 35 hours a week or more. | A Zeta colleague is engaged for a season with a stated Kappa. | Kappa is available to Zeta. | Kappa is 20 days for Zeta. | Zeta do not receive Kappa.
  Kappa is paid by the Zeta team. | The Kappa is the same for Zeta staff. | Kappa is limited to Zeta. | Zeta and Kappa share the pool. | For Zeta, Kappa is one month. | Ask Zeta about Kappa. | Kappa are sent to the Zeta office.
