"""Whether what a document said at some moment still stands: the section as it was, against the section in force."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Literal

from citedesk import clock
from citedesk.library.corpus import Corpus, IndexedDocument
from citedesk.library.differences import Piece, marked, sections
from citedesk.library.history import History, Version
from citedesk.library.rows import DocumentRows
from citedesk.models import embedder
from citedesk.text.sentences import split_sentences
from citedesk.text.words import plain, share, words

Reason = Literal["changed", "moved", "superseded", "added to", "removed"]
Sections = Mapping[str, Sequence[str]]

_SHORT_SECTION = 12  # sentences; in a longer one, a change counts if it is beside the quote or on its subject
_BESIDE = 2
_QUOTED = 0.6  # of a sentence's words
_SAME_SUBJECT = 0.45  # a cosine; low, as a needless flag costs a glance and a missed one leaves someone misled
_NEIGHBOURS = 8


@dataclass(frozen=True)
class Shift:
    reason: Reason
    now_in: str = ""  # the document to read now
    heading: str = ""
    pieces: list[Piece] = field(default_factory=list)


class QuoteTracker:
    """For one list of answers, as it remembers what it has read."""

    def __init__(self, rows: DocumentRows, corpus: Corpus, in_force: Sequence[IndexedDocument]) -> None:
        self._corpus, self._histories = corpus, rows.histories()
        self._in_force = {document.source: document for document in in_force}
        self._text = cache(lambda edition: sections(rows.passages(edition)))
        self._text_now = cache(lambda source: sections(corpus.documents[source].passages))
        self._vector = cache(lambda text: embedder.embed([text])[0])
        self._nearest = cache(
            lambda quote: corpus.nearest(self._vector(quote), _NEIGHBOURS, self._in_force.__contains__)
        )
        self._compared = cache(self._compare)
        starts = (version.added_at for history in self._histories.values() for version in history.versions)
        self._last_added = max(starts, default=None)
        self._last_begun = max((one.effective for one in in_force if one.effective), default=None)

    def shift(self, source: str, locator: str, quote: str, moment: datetime) -> Shift | None:
        """None if it still stands."""
        then = self._history(source).as_of(moment)
        found = self._compared(source, locator, quote, then.number if then and then.state == "ready" else 0)
        has_news = (self._last_added and self._last_added > moment) or (
            self._last_begun and self._last_begun > clock.date_of(moment)
        )
        return found or (self._added_elsewhere(source, quote, moment) if has_news else None)

    def had_one_text(self, source: str, first: datetime, last: datetime) -> bool:
        return self._history(source).as_of(first) == self._history(source).as_of(last)

    def _history(self, source: str) -> History:
        return self._histories.get(source, History())

    def _compare(self, source: str, locator: str, quote: str, number: int) -> Shift | None:
        now, then = self._in_force.get(source), self._history(source).numbered(number)
        current = self._history(source).in_force(clock.today())
        is_being_read = current and current.state in ("ready", "waiting") and source not in self._corpus.documents
        if is_being_read or (now and now.version == number):
            return None
        if not then:  # its text of that day is not kept
            if not now:
                return self._ended(source)
            return None if _occurs(quote, now) else Shift("changed", source)
        heading, before = _quoted_section(self._text(then.edition), locator, quote)
        if not now:
            ended = self._ended(source)
            heirs = (one for one in self._in_force.values() if one.supersedes or _same_name(one.title, then.title))
            is_kept = any(_same(before, _under(heading, self._text_now(one.source))) for one in heirs)
            return None if is_kept else ended
        after = _under(heading, self._text_now(source)) if _same_name(then.title, now.title) else []
        return self._between(before, after, heading, now, (locator, quote))

    def _between(
        self, before: Sequence[str], after: Sequence[str], heading: str, now: IndexedDocument, cited: tuple[str, str]
    ) -> Shift | None:
        """What became of a section in a document that is still in force. `cited` is a locator and its quote."""
        source, (locator, quote) = now.source, cited
        if _same(before, after):
            return None
        quoted = {plain(sentence) for sentence in before if _is_quoted(sentence, quote)}
        if quoted and not quoted <= set(map(plain, after)):
            for other, sentences in self._text_now(source).items():
                if quoted <= set(map(plain, sentences)):
                    return Shift("moved", source, other or now.title, marked(before, sentences))
        if not after:
            after = _quoted_section(self._text_now(source), locator, quote)[1]
        elif len(before) > _SHORT_SECTION and quoted and not self._bears_on(quote, quoted, before, after):
            return None
        return Shift("changed", source, heading, marked(before, after))

    def _ended(self, source: str) -> Shift:
        document = self._corpus.documents.get(source)
        is_there = document and not (document.effective and document.effective > clock.today())
        return Shift("superseded" if is_there else "removed")

    def _bears_on(self, quote: str, quoted: set[str], before: Sequence[str], after: Sequence[str]) -> bool:
        def around(sentences: Sequence[str]) -> list[str]:
            places = [at for at, sentence in enumerate(sentences) if plain(sentence) in quoted]
            return [plain(one) for at in places for one in sentences[max(at - _BESIDE, 0) : at + _BESIDE + 1]]

        return around(before) != around(after) or any(self._is_about(quote, one) for one in {*before} ^ {*after})

    def _is_about(self, quote: str, sentence: str) -> bool:
        return bool(self._vector(quote) @ self._vector(sentence) >= _SAME_SUBJECT)

    def _added_elsewhere(self, source: str, quote: str, moment: datetime) -> Shift | None:
        """An exception or a reversal may come in another section, or in another document."""
        cited = self._corpus.documents.get(source)
        for passage, _ in self._nearest(quote):
            document, history = self._in_force[passage.source], self._history(passage.source)
            if document.staff_only and not (cited and cited.staff_only):
                continue
            then = history.as_of(moment) or self._renamed_from(history.numbered(document.version), moment)
            if (then and then.edition == _edition(history, document)) or (passage.source == source and not then):
                continue
            known = {plain(one) for section in self._text(then.edition).values() for one in section} if then else set()
            ((heading, sentences),) = sections([passage]).items()
            new = [one for one in sentences if plain(one) not in known and plain(one) not in plain(quote)]
            if new := [one for one in new if self._is_about(quote, one)]:
                return Shift("added to", passage.source, heading, marked([], new))
        return None

    def _renamed_from(self, version: Version | None, moment: datetime) -> Version | None:
        earlier = (history.as_of(moment) for history in self._histories.values())
        return next((one for one in earlier if one and version and one.digest and one.digest == version.digest), None)


def _edition(history: History, document: IndexedDocument) -> str | None:
    version = history.numbered(document.version)
    return version.edition if version else None


def _quoted_section(text: Sections, locator: str, quote: str) -> tuple[str, Sequence[str]]:
    """By the quote's words, since a table's rows are quoted in another form than they are stored in."""
    wanted = set(words(quote))
    return max(
        text.items(),
        key=lambda item: (
            round(share(wanted, set(words(" ".join(item[1])))), 1),
            bool(item[0]) and locator.endswith(item[0]),
        ),
        default=("", []),
    )


def _is_quoted(sentence: str, quote: str) -> bool:
    found = set(words(sentence))
    return share(found, set(words(quote))) >= (1 if "|" in quote else _QUOTED)


def _under(heading: str, text: Sections) -> Sequence[str]:
    return text.get(heading) or next((found for other, found in text.items() if _same_name(heading, other)), [])


def _same_name(one: str, other: str) -> bool:
    """A new edition has another year in its title, and may number its sections afresh."""
    bare = [words(re.sub(r"(?:^|(?<=> ))[\d.]+ |\b(?:19|20)\d\d\b", "", name)) for name in (one, other)]
    return bare[0] == bare[1]


def _same(before: Sequence[str], after: Sequence[str]) -> bool:
    return list(map(plain, before)) == list(map(plain, after))


def _occurs(quote: str, document: IndexedDocument) -> bool:
    """A quote may join pieces that do not stand together: a list's lead-in and one item, or a table's cells."""
    text = plain(" ".join(passage.as_written for passage in document.passages))
    parts = re.split(r"[\n|]|[:;]\s", quote)
    pieces = (plain(sentence).strip("-:;.?! ") for part in parts for sentence in split_sentences(part))
    return all(re.search(rf"(?<!\w){re.escape(piece)}(?!\w)", text) for piece in pieces if piece)
