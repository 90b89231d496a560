"""A rule is applied to the person who asks: with the bundled models, and with a scripted one."""

import json
from dataclasses import replace

import pytest
from model_server import model_server
from small_desks import write_files

from citedesk.crew import understanding
from citedesk.models.providers import chat_model
from citedesk.personal.branches.applying import NOT_WORKED_OUT
from citedesk.safety import metering
from citedesk.schemas import Caller
from citedesk.storage.workspace import open_workspace
from crew_agents import Desk, ask

pytestmark = pytest.mark.slow

SABBATICAL = "Established staff with at least 5 years' service may take a sabbatical."
FILES = {
    "pack.yaml": """
people:
  facts: {started: joined, probation: trial, contract: [terms], weekly_hours: hours, full_time_hours: 40, pay: salary,
          groups: [site, shift], balances: [leave hours left, demerit points]}
  also_called: {NTH: [Northfield], STH: [Southbank]}
records: {id: id}
""",
    "records.csv": """id,name,terms,joined,trial,hours,salary,site,shift,leave hours left,demerit points
K1,Ines Sample,Permanent,2024-11-20,2025-05-20,40,51234,NTH,1,31.5,0.5
K2,Tariq Sample,Permanent,2027-12-02,2028-06-02,20,23456,STH,2,12.25,6.5
K3,Wen Sample,Casual,2019-02-01,2019-08-01,40,34567,NTH,3,0,1
K4,Ola Sample,Permanent,2031-03-03,2031-09-03,40,45678,STH,1,8,0
K5,Noor Sample,Permanent,,,40,41000,EST,1,9,0
""",
    "docs/handbook.md": f"""# Handbook

## Words
"Established staff" means permanent employees.

## Sabbatical
{SABBATICAL} It is unpaid.

## Notice
The notice that you must give depends on your service.

| Service | Notice |
|-|-|
| Under 2 years | 3 weeks |
| 2 to 5 years | 5 weeks |
| 6 years or more | 9 weeks |

During probation the notice is 4 days. Casual staff need give only 2 days' notice.

## Study leave
Study leave is 3 days a year, rising to 6 days after four years of service and 8 days after ten years.

## Severance
Severance is 2 weeks for each completed year of service, up to a maximum of 20 weeks.

## Book allowance
The book allowance is $300 a year. Part-time employees receive it pro rata to their hours.

## Garden leave
Staff get 10 days of garden leave a year. Part-time staff get it pro rata, rounded up to the nearest half day.

## Shift premium
| Site | 2nd shift | 3rd shift |
|-|-|-|
| Northfield | $1.10 | $1.70 |
| Southbank | $0.80 | $1.35 |

## Apron allowance
| Site | Yearly allowance |
|-|-|
| Northfield | $70 |
| Southbank | $55 |
| All other sites | $35 |

## Adoption leave
Paid adoption leave is as follows:

(a) before the third anniversary of joining – 4 weeks;

(b) from the third anniversary – 9 weeks.

## Mileage
| Vehicle | Northfield | Southbank |
|-|-|-|
| Van | $0.70 a mile | $0.60 a mile |
| Moped | $0.20 a mile | $0.15 a mile |

## Locker deposit
The locker deposit is $30. It is taken from your first pay.
Contractors pay a locker deposit of $20, and casual staff pay a deposit of $10.

## Travel pass
The travel pass is worth $90 if you work 35 hours a week or more,\
 $60 for at least 18 but fewer than 35 hours, and $25 for fewer than 18 hours.

## Exam fees
We refund 70% of an exam fee, up to $500 a year.

## Kiln training
Permanent employees with fewer than 4 demerit points may apply for kiln training.

## Gifts
You may keep a gift worth up to $60. Cash must never be accepted.
""",
    "docs/studio.md": """# Studio rules

## 1 Terms
"Quay staff" are those whose site is Southbank.

## 2 Clay
### 2.1 Clay ration
Your monthly clay ration is shown below, subject to 2.2.

| Service | Clay ration |
|-|-|
| Under 5 years | 10 kg |
| 5 years or more | 16 kg |

### 2.2 Exceptions
Casual staff get a monthly clay ration of 4 kg.

## 3 Rest days
Your rest days go by the service that you had completed on 1 October.

| Service | Rest days |
|-|-|
| Under 6 years | 2 days |
| 6 years or more | 7 days |

## 4 Wheel hire
Casual staff with 15 years' service, and permanent staff with 3 years' service, may hire a wheel.

## 5 Glaze account
Permanent staff with weekly hours of 30 or more may open a glaze account after six months of service.

## 6 Ferry money
Staff get ferry money of $5 a day. Quay staff get ferry money of $12 a day instead.

## 7 Firings
Permanent staff get 3 days (21 hours) of firing time a year; casual staff get it by arrangement.

## 8 Tool money
| Service | Tool money |
|-|-|
| More than 5 years | $45 |
| Less than 5 years | $20 |

At a coastal studio, add $10 to each amount.
""",
}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kiln")
    write_files(folder / "pack", FILES)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CITEDESK_TODAY", "2031-05-30")
        patch.setattr(
            understanding, "chances_of_kinds", lambda text, offers: {"documents": 1, **dict.fromkeys(offers, 0)}
        )
        with Desk(workspace := open_workspace(folder / "pack", folder / "home")) as desk:
            yield desk
        workspace.database.dispose()


@pytest.fixture
def say(desk, request):
    def say(who, *messages):
        caller = Caller(subject=who, role="user")
        return [ask(message, request.node.name[:99], caller=caller, desk=desk) for message in messages][-1]

    return say


@pytest.mark.parametrize(
    ("who", "question", "opening"),
    [
        ("K1", "Can I take a sabbatical?", "Yes. "),
        ("K2", "Can I take a sabbatical?", "No, not yet. It needs 5 years of service, and you have 3 years 5 months."),
        ("K3", "Can I take a sabbatical?", "No. It is for Permanent"),
        ("K1", "How much notice must I give?", "9 weeks. You have 6 years 6 months of service."),
        ("K2", "How much notice must I give?", "5 weeks. "),
        ("K4", "How much notice must I give?", "4 days. You are on probation until 3 September 2031."),
        ("K3", "How much notice must I give?", "2 days. Your terms is Casual."),
        ("K2", "How many days of study leave do I get?", "3 days. "),
        ("K3", "How many days of study leave do I get?", "8 days. "),
        ("K1", "How much severance would I get?", "12 weeks. That is 2 weeks × 6 years of completed service"),
        ("K3", "How much severance would I get?", "20 weeks. "),
        ("K2", "How much is my book allowance?", "$150. That is $300 × 20"),
        ("K1", "How much is my book allowance?", "$300"),
        ("K2", "How many days of garden leave do I get?", "5 days. That is 10 days × 20"),
        ("K2", "How much is the shift premium for me?", "$0.80. Your site is Southbank. Your shift is 2."),
        ("K5", "How much is my apron allowance?", "$35. "),
        ("K4", "How many weeks of adoption leave do I get?", "4 weeks. "),
        ("K1", "How many weeks of adoption leave do I get?", "9 weeks. "),
        ("K1", "My exam fee was $400. How much do I get back?", "$280. That is $400 × 70%, capped at $500."),
        ("K1", "I drove 30 miles in my van. How much mileage can I claim?", "$21. "),
        ("K3", "How much is my locker deposit?", "$10. "),
        ("K1", "How much is my locker deposit?", "$30"),
        ("K2", "How much is my travel pass worth?", "$60. You work 20 hours a week."),
        ("K2", "When do I reach my 10 years for study leave?", "2 December 2037. "),
        ("K1", "Can I hire a wheel?", "Yes. "),
        ("K3", "Can I hire a wheel?", "No, not yet. It needs 15 years"),
        ("K2", "How much tool money do I get?", "$20. "),
        ("K2", "Can I open a glaze account?", "No. It needs 30 hours a week"),
        ("K2", "How much ferry money do I get?", "$12. "),
        ("K1", "How many rest days do I get?", "2 days. You had 5 years 10 months of service on 1 October 2030."),
        ("K2", "Can I apply for kiln training?", "No. It needs under 4, and your demerit points is 6.5."),
        ("K1", "Can I keep a gift worth $75?", "No. $75 is more than $60."),
    ],
)
def test_the_reply_begins_with_the_askers_verdict_or_figure(say, who, question, opening):
    assert say(who, question).final_answer.startswith(opening)


def test_an_exception_is_taken_from_the_section_that_the_rule_points_to(say):
    reply = say("K3", "How much is my monthly clay ration?")
    assert reply.final_answer.startswith("4 kg. ") and reply.citations[-1].locator.endswith("2.2 Exceptions")
    assert say("K1", "How much is my monthly clay ration?").final_answer.startswith("16 kg. ")


def test_an_amount_in_brackets_is_not_given_to_the_next_group(say):
    assert not say("K3", "How much firing time do I get?").final_answer.startswith("21 hours")


def test_an_exception_that_no_fact_settles_is_shown_and_leaves_the_figure_unsure(say):
    reply = say("K1", "How much tool money do I get?")
    assert reply.final_answer.startswith("$45. ") and "coastal" in reply.final_answer and reply.certainty == "likely"


def test_the_day_of_qualifying_is_given_to_whoever_asks_when(say):
    assert say("K2", "When can I take a sabbatical?").final_answer.startswith("You qualify on 2 December 2032.")


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Do I have enough leave to take 16 hours off?", "No. 16 hours is more than your 12.25 hours."),
        ("If I take 8 hours of leave, how many will I have left?", "4.25 hours. That is 12.25 hours − 8 hours."),
    ],
)
def test_time_off_is_set_against_the_askers_balance(say, monkeypatch, question, opening):
    monkeypatch.setattr(
        understanding, "chances_of_kinds", lambda text, offers: dict.fromkeys(offers, 0) | {"own record": 1}
    )
    assert say("K2", question).final_answer.startswith(opening)


def test_one_search_serves_everyone_and_only_their_row_is_quoted(say):
    say("K1", "What notice do I have to give?")
    reply = say("K2", "What notice do I have to give?")
    assert reply.cached and "5 weeks" in reply.citations[0].quote and "9 weeks" not in reply.final_answer


def test_a_missing_fact_is_asked_for(say):
    asked = say("K5", "How much notice must I give?")
    assert asked.certainty == "likely" and asked.final_answer.endswith("How long have you worked here?")
    assert "3 weeks" in asked.final_answer and "9 weeks" in asked.final_answer
    assert say("K5", "about three years").final_answer.startswith("5 weeks. ")


def test_a_yes_or_no_that_code_cannot_settle_gets_the_whole_rule_and_is_never_sure(say):
    reply = say("K1", "Can I keep a gift from a client?")
    assert (reply.final_answer, reply.certainty) == (FILES["docs/handbook.md"].splitlines()[-1], "likely")


def test_an_unrelated_figure_is_never_multiplied(say):
    answer = say("K1", "I have 8 years of experience, how much is the book allowance?").final_answer
    assert "$300" in answer and "×" not in answer and NOT_WORKED_OUT not in answer


def test_a_summary_is_the_sections_own_sentences(say):
    assert "During probation" in say("K1", "Summarise the notice rules").final_answer


def test_a_summary_of_a_document_has_each_of_its_sections(say):
    answer = say("K1", "Give me a summary of the studio rules").final_answer
    assert "Rest days" in answer and "ferry money of $5" in answer


def test_a_real_model_reads_the_rule_once_and_never_sees_the_person(desk, say, monkeypatch):
    branches = [
        {"when": [{"fact": "terms", "test": "is not", "value": ["permanent"]}], "answer": "no", "quotes": [SABBATICAL]},
        {"when": [{"fact": "service_years", "test": ">=", "value": 5}], "answer": "yes", "quotes": [SABBATICAL]},
        {"when": [], "answer": "no", "quotes": [SABBATICAL]},
    ]
    with model_server() as script:
        settings = replace(desk.workspace.settings, llm="openai/some-model", llm_base_url=script.url)
        monkeypatch.setattr(metering, "chat_model", lambda _: chat_model(settings))
        script.answer = json.dumps({"branches": branches})
        replies = [say(who, "Is a sabbatical open to me?") for who in ("K1", "K2", "K3")]
    assert [reply.final_answer.partition(".")[0] for reply in replies] == ["Yes", "No, not yet", "No"]
    assert replies[0].citations[0].quote == SABBATICAL and len(script.requests) == 1
    sent = json.dumps([script.requests, script.sorted])
    cells = [cell for line in FILES["records.csv"].splitlines()[1:] for cell in line.split(",") if len(cell) > 2]
    assert "service_years" in sent and not [
        cell for cell in cells if cell in sent and cell not in FILES["docs/handbook.md"]
    ]
