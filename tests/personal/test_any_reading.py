"""Whatever the models say of a rule, code keeps to its words and figures."""

import random
from datetime import date
from decimal import Decimal
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from citedesk.library.passages import Passage
from citedesk.models import scorers, serving
from citedesk.packs.people import PeopleConfig
from citedesk.personal.branches import applying, choosing
from citedesk.personal.branches.facts import FULL_WEEK, HOURS, PATTERN, Amount, Facts
from citedesk.personal.branches.known import KnownFacts
from citedesk.schemas import Citation
from citedesk.scoping.traits import Trait
from citedesk.search.evidence import DocumentEvidence
from citedesk.text.outline import as_tables

LINES = [
    "Permanent staff with at least 5 years' service may take between two and six months.",
    "Casual staff cannot. During probation it is 1 week.",
    "It is 20 days, rising to 23 days after three years and 25 days after 9999 years.",
    "Part-time staff get it pro rata, rounded up to a half day. The year starts on 29 February.",
    "You get £45 or €50 for each year of service, up to £540. We pay 42p a mile and 12% of salary.",
    "Table A: Days",
    "Service: Under 2 years; Days: 22\nService: 2 to 4; Days: 24\nService: On probation; Days: 0",
    "Kind: Leave; Up to one year: 5 days; 1 year or more: 9 days",
    "The notice is:\n- Casual: a day\n- Permanent: twelve (12) weeks",
    "Probation lasts three months for permanent staff and 10 days for casual staff.",
    "Casual staff get half of it. After the third anniversary we add 2 days.",
    "The budget is:\n- Casual\n  - Under 2 years – Nil\n  - 2 years or more – £90\n- Others: £5",
    "Kind: Casual; Permanent: 5; Rest: 7\nKind: All others; Permanent: Nil; Rest: 9",
    "We repay 80% of a fee, up to £900.",
    "Core staff means permanent staff. Core staff get half a day.",
]
QUESTIONS = [
    "Can I take 3 months?",
    "I have been here 5000 years, how much?",
    f"I drove {'9' * 250} miles, how much?",
    "I drove 20 miles for 25 quid, how much?",
    "It cost £2,000, how much?",
    "I joined on 31 May, how many days?",
    "I work 0 hours a week, or 3 days a week",
]
ASKERS = [
    Facts(date(2032, 2, 29)),
    Facts(date(2032, 2, 29), date(2032, 1, 31), groups={"terms": "Permanent"}),
    Facts(date(2032, 2, 29), date(2033, 1, 1), True, groups={"terms": "Casual"}),
    Facts(
        date(2032, 2, 29),
        date(2020, 2, 29),
        False,
        groups={"terms": "Permanent", PATTERN.column: "part-time"},
        amounts={HOURS: Amount(Decimal(20)), FULL_WEEK: Amount(Decimal(40))},
    ),
]
TRAITS = {"terms": Trait("terms", ["Permanent", "Casual"]), PATTERN.column: PATTERN}


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(LINES), min_size=1, max_size=4, unique=True),
    st.sampled_from(QUESTIONS),
    st.sampled_from(ASKERS),
    st.integers(0, 10**6),
)
def test_the_reply_ends_in_the_rules_own_words(lines, question, facts, seed):
    rng, text = random.Random(seed), "\n".join(lines)

    def fill(form, prompt, asked):
        return form(**{name: rng.choice(field.annotation.__args__) for name, field in form.model_fields.items()})

    visible = type("Visible", (), {"documents": {"a.md": SimpleNamespace(passages=[Passage("a.md", 0, "A", text)])}})()
    known = KnownFacts(PeopleConfig(facts={"started": "joined"}), TRAITS, [])
    citation = Citation(source="a.md", locator="A", quote=as_tables(rng.choice(lines)))
    found = DocumentEvidence(outcome="answered", text=citation.quote, citations=[citation], passages=[citation])

    def search(question):
        return [citation]

    with (
        patch.object(
            serving, "_chosen", lambda _, said, options: random.Random(f"{seed}{said}").sample(range(9), len(options))
        ),
        patch.object(serving, "_filled", fill),
        patch.object(scorers, "log_odds_of_yes", lambda _: rng.uniform(-3, 3)),
        patch.object(scorers, "likelihoods", lambda _, options: [rng.uniform(-5, 0) for _ in options]),
        patch.object(choosing, "nearness", lambda _, texts: [rng.random() for _ in texts]),
    ):
        reply = applying.Application(question, visible, lambda: facts, known, visible, lambda _: {}, search).to_quote(
            found
        )
    for cited in reply.citations if reply else []:
        assert cited.quote in reply.text
        assert all(word in text for word in cited.quote.replace("|", " ").split())
