"""What documents call an export's codes."""

from citedesk.scoping.traits import Trait
from citedesk.setup import labels, value_names
from citedesk.setup.value_names import as_documents_spell, contract_names

DOCUMENTS = """We have a Leeds, Yorkshire depot (LDS). Established Part-Time (EPT). Bank (PRN) staff.
Zero staff (ZHC). Unpaid breaks (UK)."""


def test_a_code_is_named_by_the_words_before_its_brackets_and_a_country_is_left_alone():
    names = as_documents_spell(["LDS", "EPT", "PRN", "UK", "Hull"], DOCUMENTS)
    assert names == {"LDS": ["Leeds"], "EPT": ["Established Part-Time"]}


def test_a_contract_goes_by_each_of_its_halves(monkeypatch):
    monkeypatch.setattr(value_names, "spelt_out", lambda *_: {"ft": "full-time"})
    values = ["EPT", "Established FT", "PRN", "ZHC"]
    trait = Trait("terms", values, contract_names(values, as_documents_spell(values, DOCUMENTS), DOCUMENTS))
    named = {text: trait.covered(text) for text in ("established staff", "established part-time staff", "bank staff")}
    assert trait.called("ZHC") == "zero"
    assert list(named.values()) == [{"EPT", "Established FT"}, {"EPT"}, {"PRN"}]


def test_a_header_may_open_with_a_sections_initials():
    named = labels._by_initials(["3. Study Leave and exams", "Notice of leaving", "Internal disputes"])
    assert named == {"sl": "study leave"}
