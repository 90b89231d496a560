import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from citedesk.documents.model import Block, Document
from citedesk.documents.readers import read_document
from citedesk.library import chunking, preparing
from citedesk.library.chunking import chunk_document
from citedesk.packs.documents import STRATEGIES, Chunking
from citedesk.schemas import MAX_ANSWER_CHARS
from citedesk.text.outline import split_units
from citedesk.text.sentences import split_sentences
from rag_core import fixed_chunks, sentence_chunks
from task5 import score

sentences = st.lists(st.sampled_from(["leave", "pay", "30", "days", "manager"]), min_size=2, max_size=25).map(
    lambda words: f"The {' '.join(words)} now."
)
blocks = st.builds(
    Block,
    kind=st.sampled_from(["heading", "paragraph", "item", "row"]),
    text=st.lists(sentences, min_size=1, max_size=8).map(" ".join),
    level=st.integers(1, 3),
)


def chunks_of(markdown, **settings):
    return chunk_document("a.md", read_document("a.md", markdown.encode()), Chunking(**settings))


@pytest.mark.parametrize(
    "expected",
    [
        ["Ask Dr. Rao first.", "It costs Rs. 500."],
        ["Use form No. 7, e.g. for travel.", "Is it due?", "No.", "It is not."],
        ["We close at 5 p.m.", "The U.S. Office stays open."],
        ["The gate shuts at 6 a.m.", "In winter it is later."],
        ['She said "go."', "2.5 days are left."],
        ["1. Open the form.", "Then sign it."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert split_sentences(" ".join(expected)) == expected


@given(st.text(alphabet="aB .,;?1\n", max_size=3000))
def test_splitting_loses_nothing_and_each_piece_fits_an_answer(text):
    pieces = split_sentences(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(piece) <= MAX_ANSWER_CHARS for piece in pieces)


def test_a_sentence_too_long_to_quote_is_divided_at_a_clause():
    first, second = split_sentences("You may claim " + "rail fares and tolls, " * 40 + "but not fines.")
    assert first.endswith("tolls,") and second.endswith("fines.")


@given(st.lists(sentences, min_size=1, max_size=12))
def test_fixed_chunks_overlap_by_50_and_rebuild_the_text(parts):
    chunks = fixed_chunks(" ".join(parts))
    assert all(len(chunk) == 200 for chunk in chunks[:-1]) and len(chunks[-1]) <= 200
    assert chunks[0] + "".join(chunk[50:] for chunk in chunks[1:]) == " ".join(parts)


def test_sentence_chunks_hold_two_sentences():
    assert sentence_chunks("One is. Two is. Three is.") == ["One is. Two is.", "Three is."]
    assert sentence_chunks("") == fixed_chunks(" ") == []


@given(st.lists(blocks, max_size=8), st.sampled_from(STRATEGIES))
def test_every_sentence_can_be_quoted_whole_and_nothing_else_can(content, strategy):
    passages = chunk_document("a.md", Document(content), Chunking(strategy=strategy))
    written = {sentence for block in content if block.kind != "heading" for sentence in split_sentences(block.text)}
    assert {unit.text for passage in passages for unit in split_units(passage.whole_text)} == written
    assert [passage.position for passage in passages] == list(range(len(passages)))


def test_a_passage_stays_under_its_headings():
    passages = chunks_of("# Leave\n## Sick\nTen days.\n### Notes\nBring one.\n## Annual\nTwenty days.")
    assert [(passage.locator, passage.text) for passage in passages] == [
        ("Leave > Sick", "Ten days."),
        ("Leave > Sick > Notes", "Bring one."),
        ("Leave > Annual", "Twenty days."),
    ]


def test_a_long_list_repeats_its_lead_in():
    passages = chunks_of("You may claim:\n\n" + "".join(f"- the fare of line {n}\n" for n in range(20)), size=120)
    assert len(passages) > 2
    assert all(passage.text.startswith("You may claim:\n- ") for passage in passages)


def test_a_tables_last_row_does_not_lead_in_the_list_below_it():
    table = "| Grade | Days |\n| --- | --- |\n| A | 20 |\n| B | 25 |\n\n"
    passages = chunks_of(table + "".join(f"- the fare of line {n}\n" for n in range(20)), size=120)
    assert len(passages) > 2 and sum("Days: 25" in passage.text for passage in passages) == 1


def test_a_new_chunker_has_documents_read_again_while_their_passages_go_on_serving(monkeypatch):
    index, document = preparing.index_format(), preparing.fingerprint(Chunking())
    monkeypatch.setattr(chunking, "CHUNKER_VERSION", "next")
    assert preparing.index_format() == index and preparing.fingerprint(Chunking()) != document


def test_a_locator_names_the_page():
    content = [Block("heading", "Fees", 1, 1), Block("paragraph", "Ten.", page=1), Block("paragraph", "Six.", page=2)]
    passages = chunk_document("a.pdf", Document(content), Chunking())
    assert [passage.locator for passage in passages] == ["page 1, Fees", "page 2, Fees"]


def test_an_overlap_as_long_as_the_chunk_is_refused():
    with pytest.raises(ValidationError, match="overlap"):
        Chunking(strategy="fixed", size=100, overlap=100)


def test_precision_and_recall_count_documents():
    assert score({"a", "b", "c", "d"}, {"a", "e"}) == (0.25, 0.5)
    assert score(set(), {"a"}).f1 == 0
