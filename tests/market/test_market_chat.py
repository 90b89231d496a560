import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics_tool import market_lookup
from autogen_review import review
from citedesk.lookups import Question
from citedesk.market.formatting import FIGURES
from citedesk.market.requests import Asked, Limit
from citedesk.market.trends import TRENDS
from citedesk.schemas import Caller
from citedesk.storage.workspace import open_workspace


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    workspace = open_workspace("market", tmp_path_factory.mktemp("home"))
    yield market_lookup(workspace)
    workspace.database.dispose()


def answer(tool, task, **asked):
    return tool.answer(Asked(task=task, **asked), Question(""))


@pytest.mark.parametrize(
    ("task", "asked", "expected"),
    [
        (
            "rank",
            {"figure": "growth", "names": ["lipids"]},
            "by growth, in 2025 (size at least 250 INR million; within Lipids)",
        ),
        ("rank", {"figure": "value", "limits": [Limit(figure="growth", test=">", value=15)]}, "(growth above +15.0%)"),
        (
            "rank",
            {"limits": [Limit(figure="value", test=">", value=5e9, has_scale=True)]},
            "size above 5,000 INR million",
        ),
        ("rank", {"level": "segment", "figure": "growth", "first": "lowest", "count": 3}, "Lowest 3 of 6"),
        ("rank", {"level": "segment"}, "Top 6 of 6"),
        ("rank", {"without": ["statins"]}, "without Statins"),
        ("rank", {"figure": "value", "names": ["Halvexa"]}, "Top 5 of 112 at level molecule, by our sales"),
        ("rank", {"only": "will_shrink"}, "forecast to decline"),
        ("rank", {"figure": "value", "years": [2028]}, "by size in 2028 (forecast)"),
        ("rank", {"skip": 5}, "Places 6 to 10"),
        ("rank", {"names": ["Quorvane"], "figure": "value"}, "Where Quorvane sold most"),
        ("rank", {"names": ["apixaban", "warfarin"], "figure": "growth"}, "Warfarin (molecule) in 2025: growth"),
        ("count", {"only": "white_space", "names": ["the hypertension segment"]}, "within Hypertension"),
        ("figure", {"names": ["apixaban"], "figure": "value", "years": [2023]}, "Apixaban (molecule): size in 2023"),
        (
            "figure",
            {"names": ["statins"], "figure": "company_value", "years": [2024]},
            "our sales in the period before",
        ),
        ("figure", {"names": ["statins"], "figure": "units"}, "units"),
        ("figure", {"names": ["statins"], "figure": "company_growth", "years": [2025, 2024]}, "our growth"),
        ("forecast", {"names": ["statins"], "years": [2027]}, "2027 is a forecast"),
        ("forecast", {"names": ["ramipril"]}, "Ramipril (molecule), from"),
        ("explain", {"names": ["atorvastatn"]}, 'Taking "atorvastatn" to mean Atorvastatin'),
        ("compare", {"names": ["amlodipine", "telmisartan"]}, "ranks highest of these"),
        ("competitors", {"names": ["amlodipine telmisartan"]}, "Telmisartan + Amlodipine (combination)"),
        ("figure", {"names": ["Quorvane", "statins"]}, "- Quorvane: rank"),
        ("sensitivity", {}, "500 re-weightings"),
        ("signals", {"names": ["Triple therapy"]}, "[S12]"),
    ],
)
def test_requests_are_answered_and_cited(tool, task, asked, expected):
    evidence = answer(tool, task, **asked)
    assert expected in evidence.text
    assert (evidence.outcome, bool(evidence.citations), evidence.personal) == ("answered", True, False)


@pytest.mark.parametrize(
    ("task", "asked", "expected"),
    [
        ("rank", {"names": ["Kerala"]}, 'no "Kerala"'),
        ("forecast", {"names": ["nimodipine"]}, "do you mean"),
        ("forecast", {"names": ["apixaban"], "years": [2040]}, "forecast to 2028"),
        ("rank", {"figure": "growth", "years": [2023]}, "only for 2025"),
        ("rank", {"count": 900}, "at most 50"),
    ],
)
def test_what_the_table_lacks_is_asked_back(tool, task, asked, expected):
    evidence = answer(tool, task, **asked)
    assert (evidence.outcome, evidence.citations) == ("needs_input", [])
    assert expected in evidence.text


def test_one_of_several_names_is_picked_without_a_model(tool):
    asked = answer(tool, "forecast", names=["isosorbide"])
    reply = Question("dinitrate", notes=asked.notes, continues=True)
    assert "Isosorbide dinitrate (molecule), from" in tool.answer(tool.at_once(reply), reply).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("Rank the molecules from best to worst|next 5", "Places 6 to 10 of"),
        ("the 3 smallest segments", "Lowest 3 of 6 at level segment, by size"),
        ("largest combinations with growth above 15%", "by size, in 2025 (growth above +15.0%)"),
        ("What is the profit margin of apixaban?", "cannot say"),
        ("Who leads in statins in Kerala?", 'has no "Kerala"'),
    ],
)
def test_the_bundled_model_reads_a_question(tool, conversation, expected):
    notes = {}
    for message in conversation.split("|"):
        question = Question(message, notes=notes, continues=bool(notes))
        evidence = tool.answer(tool.read("market", question), question)
        notes = evidence.notes
    assert expected in evidence.text


def test_a_user_is_refused_and_learns_no_name(tool):
    question = Question("forecast for apixaban", Caller(subject="someone", role="user"))
    assert tool.read("market", question) == Asked(is_clear=False)
    evidence = tool.answer(Asked(task="forecast", names=["apixaban"]), question)
    assert (evidence.outcome, evidence.tables, evidence.citations) == ("refused", [], [])


NAMES = st.lists(
    st.sampled_from(["statins", "apixaban", "Lipids", "Quorvane", "Halvexa", "segment", "é", ""]), max_size=2
)
NUMBERS = [key for key, (_, kind) in FIGURES.items() if kind != "text"]


@given(
    st.builds(
        Asked,
        task=...,
        first=...,
        names=NAMES,
        without=NAMES,
        level=st.sampled_from([None, "segment", "combination"]),
        figure=st.sampled_from([*NUMBERS, "history", "other"]),
        years=st.lists(st.integers(2020, 2029), max_size=2),
        count=st.none() | st.integers(0, 60),
        only=st.sampled_from(["", *TRENDS]),
        limits=st.lists(st.builds(Limit, figure=st.sampled_from(NUMBERS), value=st.floats(0, 1e9)), max_size=1),
    )
)
def test_any_request_gets_a_well_formed_reply(tool, asked):
    evidence = tool.answer(asked, Question(""))
    assert evidence.text
    assert bool(evidence.citations) == (evidence.outcome == "answered")


@pytest.mark.slow
def test_the_review_holds_a_draft_to_the_figures_of_the_space_that_it_names(tool):
    evidence = answer(tool, "compare", names=["apixaban", "rosuvastatin"])
    apixaban, rosuvastatin = evidence.tables[0].rows
    growth, size = apixaban["growth"], apixaban["value"]
    assert review(f"Apixaban grew {growth:.1%}.", [evidence]).approved
    for draft in (
        f"Apixaban grew {growth + 0.004:.1%}.",
        f"Apixaban fell by {growth:.1%}.",
        f"Apixaban grew {rosuvastatin['growth']:.1%}.",
        f"Apixaban is worth {size:,.0f} billion.",
        f"Apixaban grew {apixaban['score']:.1f}%.",
        "Apixaban has twelve players.",
        "Apixaban doubled.",
        f"Apixaban grew {growth:.1%}. It is banned, so exit the market.",
        "",
    ):
        assert not review(draft, [evidence]).approved, draft


@pytest.mark.slow
def test_the_review_holds_a_draft_to_the_signals_that_were_found(tool):
    evidence = answer(tool, "signals", names=["atorvastatin"])
    assert review("A price ceiling weighs on it [S04].", [evidence]).approved
    for draft in ("See [S99].", "As S01 shows, it is weak.", "See signal X-9.", "See signals/other.md."):
        assert not review(draft, [evidence]).approved, draft
