"""Probation's length and a group's exclusion often stand far from the rule that is asked about."""

from datetime import date
from types import SimpleNamespace

import pytest

from citedesk.library.passages import Passage
from citedesk.packs.people import PeopleConfig
from citedesk.personal.branches.elsewhere import Elsewhere
from citedesk.personal.branches.facts import Facts
from citedesk.personal.branches.known import KnownFacts
from citedesk.schemas import Citation
from citedesk.scoping.traits import Trait

pytestmark = pytest.mark.slow

TODAY = date(2031, 5, 30)
TRIAL = "Probation lasts two months for grades 1 and 2, and five months for grade 3."
LEFT_OUT = "Apprentices do not receive the tool allowance."
TRAITS = {"grade": Trait("grade", ["1", "2", "3"]), "terms": Trait("terms", ["Permanent", "Apprentice"])}
RULE = SimpleNamespace(source="terms.md", heading="Tool allowance")


class Documents:
    def __init__(self, *texts):
        passages = [Passage("terms.md", place, "Terms", text) for place, text in enumerate(texts)]
        self.documents = {"terms.md": SimpleNamespace(passages=passages)}


def elsewhere(own=(TRIAL, LEFT_OUT)):
    known = KnownFacts(PeopleConfig(facts={"started": "joined"}), TRAITS, [])
    found = [Citation(source="terms.md", locator="Terms", quote=TRIAL)]
    return Elsewhere(known, Documents(*own), Documents(TRIAL, LEFT_OUT), lambda question: found)


@pytest.mark.parametrize(
    ("groups", "on_probation", "ends"),
    [({"grade": "2"}, False, date(2031, 4, 10)), ({"grade": "3"}, True, date(2031, 7, 10)), ({}, None, None)],
)
def test_probation_is_counted_from_the_day_of_joining(groups, on_probation, ends):
    facts = elsewhere().with_probation(Facts(TODAY, date(2031, 2, 10), groups=groups))
    assert (facts.on_probation, facts.probation_ends) == (on_probation, ends)


def test_the_records_word_on_probation_stands():
    assert elsewhere().with_probation(Facts(TODAY, date(2020, 1, 1), on_probation=True)).on_probation


def test_an_exclusion_bars_only_its_group_from_its_subject_and_only_in_their_own_documents():
    apprentice, asked = Facts(TODAY, groups={"terms": "Apprentice"}), "Do I receive the tool allowance?"
    assert elsewhere().bar(asked, RULE, apprentice)[1].quote == LEFT_OUT
    assert elsewhere().bar(asked, RULE, Facts(TODAY, groups={"terms": "Permanent"})) is None
    assert elsewhere().bar("Can I park here?", SimpleNamespace(source="terms.md", heading="Cars"), apprentice) is None
    assert elsewhere(own=[TRIAL]).bar(asked, RULE, apprentice) is None
