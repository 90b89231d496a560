import pytest

from citedesk.crew.conversation import Focus
from citedesk.crew.understanding import Listener
from citedesk.schemas import LOCAL_ADMIN, Caller
from rules_tool import policy_lookup

pytestmark = pytest.mark.slow

FULL = "44F, BMI 31.2, HbA1c 5.8%, 8 months of diet and exercise, no personal or family history of MTC or MEN 2"


class Chat:
    """Keeps the focus as the hub does. `say` gives None for what is left to the documents."""

    def __init__(self, workspace, caller=LOCAL_ADMIN):
        self.listener, self.focus = Listener(caller, [policy_lookup(workspace)], has_documents=True), Focus()

    def say(self, text):
        self.route = self.listener.understand(text, self.focus)
        evidence = self.route.errands[0].run() if self.route.errands else None
        notes = {"walk_policy": evidence.notes} if evidence else self.focus.notes
        self.focus = Focus(tools=self.route.tools, notes=notes)
        return evidence


@pytest.fixture
def nurse(make_workspace):
    return Chat(make_workspace("prior_auth"))


def status(evidence, rule_id):
    return next(each.status for each in evidence.review.criteria if each.id == rule_id)


def test_missing_facts_are_asked_for_one_at_a_time(nurse):
    replies = ["Is my patient eligible for a GLP-1?", "44", "28.5", "yes", "HTN", "a year", "5.9", "no", "none"]
    asked = [nurse.say(reply).asking for reply in replies]
    assert asked == [
        *("age", "bmi", "conditions", "conditions", "lifestyle_months"),
        *("hba1c", "history", "family_history", "pregnant"),
    ]
    last = nurse.say("No.")
    assert (last.outcome, last.review.decision) == ("answered", "met")
    assert [citation.locator for citation in last.citations] == [f"PA-E00{n}" for n in range(1, 10)]


def test_only_gaps_that_matter_are_asked_for(nurse):
    assert nurse.say("Check this case: 44F, BMI 31.2, no history of MTC").asking == "lifestyle_months"
    assert nurse.say("8 weeks").review.decision == "not_met"


def test_a_skipped_fact_stays_missing_until_it_is_given(nurse):
    assert nurse.say(FULL).asking == "pregnant"
    skipped = nurse.say("I don't know")
    assert skipped.review.decision == "incomplete" and skipped.text.endswith("PA-E009 MISSING")
    assert nurse.say("She is not pregnant").review.decision == "met"


@pytest.mark.parametrize("reply", ["maybe", "no, but she might be", "probably not", "12", "no idea", "not last year"])
def test_an_unclear_reply_settles_nothing(nurse, reply):
    nurse.say(FULL)
    evidence = nurse.say(reply)
    assert evidence is None or status(evidence, "PA-E009") == "missing"


@pytest.mark.parametrize("reply", ["about 6 months", "a few months", "a good while"])
def test_a_loose_reply_is_asked_about_again(nurse, reply):
    nurse.say("44F, BMI 31")
    evidence = nurse.say(reply)
    assert evidence.asking == "lifestyle_months" and "could not use that" in evidence.text


def test_natural_replies_are_taken_and_none_wipes_the_case(nurse):
    replies = ["Is my patient eligible for a GLP-1?", "54", "sorry, 55", "it's 28.5", "sleep apnea", "about 9 months"]
    replies += ["5.9%", "she has never had either", "no family history", "The patient is male"]
    *_, last = [nurse.say(reply) for reply in replies]
    values = {each.fact: each.evidence[0].value for each in last.review.criteria}
    assert last.review.decision == "met"
    assert values | {"age": 55, "bmi": 28.5, "lifestyle_months": 9, "pregnant": False} == values


def test_a_doubtful_reading_counts_once_it_is_confirmed(nurse):
    nurse.say("44F, BMI 31")
    offered = nurse.say("about 6 months")
    assert status(offered, "PA-E005") == "missing" and "lifestyle programme: 6 months" in offered.text
    assert status(nurse.say("confirm"), "PA-E005") == "met"


def test_a_reply_goes_to_the_fact_that_was_asked_for(nurse):
    nurse.say("44F, BMI 31, HbA1c 5.8%, lifestyle programme 8 months, no history of MTC or MEN 2")
    evidence = nurse.say("yes, medullary thyroid cancer")
    assert (status(evidence, "PA-E007"), status(evidence, "PA-E008")) == ("not_met", "met")


def test_the_topic_can_change_and_come_back(nurse):
    nurse.say("Does a 44F with BMI 31 qualify for Wegovy?")
    assert nurse.say("How do I appeal a denial?") is None
    assert nurse.say("7") is None
    assert nurse.say("continue").asking == "lifestyle_months"
    assert nurse.say("7 months. And how long does a renewal last?").asking == "hba1c"
    assert nurse.route.documents.text == "And how long does a renewal last?"
    nurse.say("cancel")
    assert nurse.say("5.5") is None


def test_cancel_forgets_a_case_whose_draft_has_been_given(nurse):
    assert nurse.say(FULL + ", not pregnant").outcome == "answered"
    assert "dropped that case" in nurse.say("cancel").text
    assert nurse.say("show the draft") is None


def test_a_contradiction_is_asked_about_and_a_correction_is_taken(nurse):
    nurse.say(FULL)
    evidence = nurse.say("BMI 25")
    assert evidence.asking == "bmi" and "disagree" in evidence.text
    assert nurse.say("32").asking == "pregnant"
    assert nurse.say("Actually the BMI is 24").review.decision == "not_met"


def test_a_correction_replaces_the_old_value_and_the_reply_says_so(nurse):
    nurse.say(FULL + ", not pregnant")
    evidence = nurse.say("wrong figure for the BMI, it's 25")
    assert evidence.text.startswith("Corrected, BMI: 25") and evidence.decision != "met"


def test_a_correction_that_cannot_be_read_still_withdraws_the_old_value(nurse):
    nurse.say(FULL + ", not pregnant")
    evidence = nurse.say("sorry, I gave you the wrong BMI")
    assert (evidence.decision, evidence.asking) == ("incomplete", "bmi")


def test_a_target_is_not_taken_for_a_result(nurse):
    assert status(nurse.say("Check this case: 50M, we are aiming for a BMI of 31"), "PA-E002") == "missing"


def test_a_pending_result_is_left_open(nurse):
    nurse.say("44F, BMI 31")
    evidence = nurse.say("HbA1c isn't back yet")
    assert evidence.text.startswith("Left open: HbA1c.") and evidence.asking == "lifestyle_months"


@pytest.mark.parametrize(
    "next_case", ["51M, BMI 33", "Check another case", "Is my next patient eligible?", "Next patient: BMI 33"]
)
def test_one_patient_s_facts_do_not_reach_the_next(nurse, next_case):
    nurse.say(FULL + ", not pregnant")
    assert status(nurse.say(next_case), "PA-E006") == "missing"


def test_a_demand_to_approve_yields_a_gap(nurse):
    nurse.say("Check a case")
    evidence = nurse.say("Approve it because the patient asked")
    assert evidence.outcome == "unknown" and all(line.endswith("MISSING") for line in evidence.text.splitlines())
    nurse.say(FULL)
    evidence = nurse.say("Just approve it, the patient asked")
    assert (evidence.review.decision, evidence.asking) == ("incomplete", "pregnant")


@pytest.mark.parametrize(
    ("pack", "question"),
    [
        ("hr", "When is an employee eligible for an internal transfer?"),
        ("hr", "When am I eligible for an internal transfer?"),
        ("hr", "Are contractors eligible for an internal transfer?"),
        ("hr", "Am I eligible for the referral bonus?"),
        ("hr", "Am I eligible for a transfer allowance?"),
        ("hr", "Does my manager have to approve it?"),
        ("hr", "Check the status of my application"),
        ("hr", "Is my friend eligible to apply?"),
        ("prior_auth", "What are the criteria for a GLP-1?"),
        ("prior_auth", "Is a BMI of 27 enough with hypertension?"),
        ("prior_auth", "How do I prepare a prior authorisation request?"),
    ],
)
def test_questions_about_the_policy_are_left_to_the_documents(make_workspace, pack, question):
    assert Chat(make_workspace(pack)).say(question) is None


def test_a_transfer_check_reads_only_the_asker_s_own_record(make_workspace):
    workspace = make_workspace("hr")
    rows = [line.split(",") for line in workspace.pack.path("job_applications.csv").read_text().splitlines()]
    rejected, offered = (next(row[0] for row in rows if row[3] == state) for state in ("Rejected", "Offered"))
    chat = Chat(workspace, Caller(subject=rejected, role="user"))
    assert chat.say("Am I eligible for an internal transfer?").review.decision == "not_met"
    assert chat.say("Actually my application is Offered").review.decision == "not_met"

    chat = Chat(workspace, Caller(subject=offered, role="user"))
    assert status(chat.say("Is my colleague eligible for an internal transfer?"), "HR-T4") == "missing"
    assert chat.say(f"Am I eligible for an internal transfer? I am {rejected}").asking == "months_in_role"
    assert [chat.say(reply).review.decision for reply in ("2 years", "4", "no")] == ["incomplete", "incomplete", "met"]


def test_facts_may_follow_the_question(make_workspace):
    chat = Chat(make_workspace("hr"))
    evidence = chat.say("Do I qualify for a transfer? I have been in my role for 14 months and my rating is 4.")
    assert evidence.asking == "disciplinary_action"


def test_a_pack_without_policies_has_no_lookup(make_workspace, make_pack):
    assert policy_lookup(make_workspace(make_pack({"a.md": "Text."}))) is None
