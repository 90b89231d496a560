"""Searches the documents as they apply to whoever asks, says so, and asks back where that is not known."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cached_property, partial

from citedesk import clock
from citedesk.errors import CitedeskError
from citedesk.library.corpus import Corpus
from citedesk.library.readers import open_to
from citedesk.personal.answering import Material, answer
from citedesk.personal.branches.applying import Application
from citedesk.personal.branches.facts import MONTHS, SERVICE, Facts
from citedesk.personal.branches.rule import section_at
from citedesk.personal.branches.walk import Branch
from citedesk.personal.desk import PersonalDesk
from citedesk.personal.evidence import ForTheAsker, WhichApplies
from citedesk.records.own import own_profile
from citedesk.schemas import MAY_HELP, Caller, Citation, CrewResponse, Evidence, Notes
from citedesk.scoping.naming import Naming, read_naming
from citedesk.scoping.narrowing import Narrowed, Standpoint, verdicts
from citedesk.scoping.setting import as_text
from citedesk.search.evidence import DocumentEvidence
from citedesk.search.followups import Query
from citedesk.search.parts import split_question
from citedesk.search.visible import VisibleDocuments, visible_to
from citedesk.search.worked_out import together

NOTES = "standpoint"  # the key of a session's notes: what the asker has said of themselves, and was just asked
NONE_OF_THESE = "None of these"

_MOST_COMPARED = 3
_MOST_OPTIONS = 8
_READ_WHOLE = 3  # for so many of the best passages, a real model gets the section
_NONE = re.compile(r"(?:none|neither)(?: of (?:these|them|those))?\W*", re.IGNORECASE)


class Asker:
    """One message, with what is known of who sent it."""

    def __init__(self, desk: PersonalDesk, caller: Caller, message: str, notes: Notes) -> None:
        self._desk, self._caller, self.setting = desk, caller, desk.setting()
        self._traits, self._asked = self.setting.traits, str(notes.get("asked") or "")
        told = notes.get("told")
        self._told = {key: str(value) for key, value in told.items()} if isinstance(told, dict) else {}
        self._said = read_naming(message, self._traits.values(), self._asked)
        self._is_a_reply = self._asked in self._traits and bool(
            _NONE.fullmatch(message) or (self._said.is_all and self._asked in self._said.values)
        )
        if self._is_a_reply:
            self._told[self._asked] = self._said.values.get(self._asked, [""])[0]
        self._known = desk.known_facts(self.setting)
        is_for_a_fact = self._asked and self._asked not in self._traits and "?" not in message
        if is_for_a_fact and (value := self._known.read_reply(self._asked, message)):
            self._told[MONTHS if self._asked in SERVICE else self._asked], self._is_a_reply = value, True
        self._told |= {column: self._said.values[column][0] for column in self._said.about_oneself}
        self._reasons: dict[Citation, dict[str, str]] = {}

    def resumed(self, previous: Query | None) -> Query | None:
        """The earlier question again, where the message only says whose rules are wanted."""
        if not previous or not (self._is_a_reply or self._said.is_all):
            return None
        earlier = read_naming(previous.text, self._traits.values())
        names = [
            f"{'in' if trait.is_place else 'for'} {' and '.join(map(trait.spoken, values))}"
            for column, values in (earlier.values | self._said.values).items()
            for trait in [self._traits[column]]
        ]
        text = " ".join([earlier.rest.rstrip("?!. "), *names]) + "?"
        return Query(text=text, follows=previous.text, calendars=previous.calendars)

    def notes_after(self, response: CrewResponse) -> dict[str, Notes]:
        asked = next((found.column for found in response.evidence if isinstance(found, WhichApplies)), "")
        asked = asked or next((found.asks_for for found in response.evidence if isinstance(found, ForTheAsker)), "")
        return {NOTES: {"told": dict(self._told), "asked": asked}} if self._traits or self._known.are_set_up else {}

    def difference(self, query: Query) -> Hashable:
        """Two people for whom this is equal get the same answer to the question."""
        own = tuple(sorted(self._recorded.items())), tuple(sorted(self._own.items()))
        return tuple(self._standpoints(query)), own, clock.today()

    @property
    def country(self) -> str | None:
        """Its ISO code, where the record gives one."""
        codes = (self._traits[column].country_code(value) for column, value in self._recorded.items())
        return next(filter(None, codes), None)

    def briefing(self) -> dict[str, object]:
        """What a real model is told of whoever asks, which is the same for all of them."""
        facts = {"facts": self._known.described()} if self._known.are_set_up else {}
        cut = {"evidence_is_already_for_their": [one.noun for one in self._traits.values()]} if self._recorded else {}
        return {"today": clock.today().isoformat(), **facts, **cut}

    def applied(
        self, query: Query, found: DocumentEvidence, branches: Sequence[Branch], shown: Sequence[Citation]
    ) -> Evidence | None:
        """What the rule means for the asker, by a real model's branches or else by the bundled models' reading."""
        standpoint, *others = self._standpoints(query)
        if others or standpoint.whole_tables or len(split_question(query.text)) > 1:
            return None
        narrowed = self.setting.narrowed(standpoint)
        application = Application(
            query.text,
            self._visible(narrowed.corpus),
            partial(self._facts, standpoint, query.text),
            self._known,
            self._visible(self.setting.corpus),
            narrowed.reasons,
            lambda question: self._desk.documents.passages(question, self._caller, narrowed.corpus),
        )
        if branches and (walked := application.to_branches(branches, shown)):
            return walked
        if not found.citations:
            return application.to_a_title(found)
        return None if found.conflict else application.to_quote(found)

    def approved(self, query: Query) -> Evidence | None:
        question, find = query.text, partial(self._desk.approvals.find, caller=self._caller, follows=query.follows)
        if not self._traits:
            return find(question)
        standpoint, *others = self._standpoints(Query(text=question))
        fitting = partial(verdicts, traits=self._traits, standpoint=standpoint)
        found = find(question, fits=lambda listed: False not in fitting(listed).values())
        if not found and not others and (rest := self._naming(question).rest) != question and rest:
            found = find(rest, fits=lambda listed: bool(listed) and False not in fitting(listed).values())
        if found and (fits := fitting(getattr(found, "applies_to", {}))):
            if unknown := [column for column, verdict in fits.items() if verdict is None]:
                return self._which(unknown[0])
            self._reasons[found.citations[0]] = {column: dict(standpoint.values)[column] for column in fits}
        return found

    def search(self, query: Query, caller: Caller) -> Evidence:
        standpoints = self._standpoints(query)
        found = [self._search(query, standpoint) for standpoint in standpoints]
        if asks := next((one for one in found if one.outcome == "needs_input"), None):
            return asks
        if len({one.text for one in found}) == 1:
            return found[0]
        differing = [pair for pair in standpoints[0].values if pair not in standpoints[1].values]
        texts = [
            f"{self._label({column: dict(standpoint.values)[column] for column, _ in differing})}\n{one.text}"
            for standpoint, one in zip(standpoints, found, strict=True)
        ]
        return together(found, texts)

    def passages(self, question: str, caller: Caller) -> list[Citation]:
        """For a real model. What may not apply is left out, as the model would not ask back."""
        narrowed = self.setting.narrowed(self._standpoints(Query(text=question))[0])
        found = self._desk.documents.passages(question, caller, narrowed.corpus)
        self._reasons |= {passage: narrowed.reasons(passage) for passage in found}
        visible, fitting = self._visible(narrowed.corpus), [one for one in found if not narrowed.doubts(one)]
        sections = (section_at(visible, passage).whole(passage) for passage in fitting[:_READ_WHOLE])
        return list(dict.fromkeys([*sections, *fitting[_READ_WHOLE:]]))

    def preface(self, citations: Sequence[Citation]) -> str:
        """Such as "For the UK, where you work:"; empty where the answer is the same for everyone."""
        places = {(citation.source, citation.locator) for citation in citations}
        reasons = {
            pair for one, why in self._reasons.items() if (one.source, one.locator) in places for pair in why.items()
        }
        ordered = {column: value for column in self._traits for key, value in reasons if key == column}
        return self._label(ordered) if reasons and len(ordered) == len(reasons) else ""

    @cached_property
    def _recorded(self) -> dict[str, str]:
        with suppress(CitedeskError):
            has_a_record = self._traits and not self._caller.documents_only
            profile = own_profile(self._desk.workspace, self._caller, list(self._traits)) if has_a_record else {}
            return {column: as_text(value) for column, value in profile.items()}
        return {}

    @property
    def _own(self) -> dict[str, str]:
        return {column: value for column, value in (self._told | self._recorded).items() if column in self._traits}

    def _visible(self, corpus: Corpus) -> VisibleDocuments:
        return visible_to(open_to(self._caller, corpus), self._caller.is_staff, clock.today())

    def _facts(self, standpoint: Standpoint, question: str) -> Facts:
        """Of a question that names another's grade or contract, only that is known."""
        profile = {}
        with suppress(CitedeskError):
            if self._known.are_set_up and not self._caller.documents_only:
                profile = own_profile(self._desk.workspace, self._caller, self._known.columns)
        facts = self._known.of(profile)
        named = self._known.contracts_in(question) | {
            column: dict(standpoint.values)[column] for column in standpoint.named
        }
        others = [
            name for name, value in named.items() if facts.groups.get(name, self._own.get(name)) not in (None, value)
        ]
        if not all(self._known.traits[name].is_place for name in others):
            facts = Facts(facts.today)
        for name, value in (self._told | dict(standpoint.values) | named).items():
            facts = (
                facts.told(name, value, is_own=self._recorded.get(name) == value)
                if value and (facts[name] is None or name in others)
                else facts
            )
        return facts

    def _naming(self, question: str) -> Naming:
        return read_naming(question, self._traits.values(), meant=self._said.values if self._said.is_all else ())

    def _standpoints(self, query: Query) -> list[Standpoint]:
        """More than one where the question compares."""
        naming = self._naming(query.text)
        named = naming.values | {column: one for column, one in self._said.values.items() if column in naming.values}
        own = dict(self._own)
        for column in (column for column in named if self._traits[column].is_place):
            # Whoever asks about another country is not asking about their own city.
            if own.get(column) not in named[column]:
                own = {key: value for key, value in own.items() if not self._traits[key].is_place}
        wanted = [own | {column: values[0] for column, values in named.items()}]
        if compared := next((column for column, values in named.items() if len(values) > 1), None):
            wanted = [wanted[0] | {compared: value} for value in named[compared][:_MOST_COMPARED]]
        return [
            Standpoint(
                tuple(sorted(values.items())),
                frozenset(column for column in named if values[column] != self._own.get(column)),
                naming.whole_tables.difference(named),
            )
            for values in wanted
        ]

    def _search(self, query: Query, standpoint: Standpoint) -> Evidence:
        narrowed, naming = self.setting.narrowed(standpoint), self._naming(query.text)
        found = None
        if naming.values and naming.rest:
            # A document for one country seldom names it, and a reader would miss the name.
            plain = self._answer(query.model_copy(update={"text": naming.rest}), narrowed, standpoint)
            is_theirs = any(narrowed.reasons(one).keys() & naming.values for one in plain.citations)
            found = plain if is_theirs or (plain.citations and naming.about_oneself) else None
        found = found or self._answer(query, narrowed, standpoint)
        if doubts := [column for citation in found.citations for column in sorted(narrowed.doubts(citation))]:
            return self._which(doubts[0])
        own = [citation for citation in found.citations if narrowed.reasons(citation)]
        if isinstance(found, DocumentEvidence) and found.conflict and len(own) == 1:
            # A rule for some people stands before the rule for all.
            changes = {"text": f"{MAY_HELP}\n\n{own[0].quote}", "remarks": [MAY_HELP], "citations": own}
            found = found.model_copy(update=changes | {"conflict": False})
        self._reasons |= {one: narrowed.reasons(one) for one in (*found.citations, *getattr(found, "passages", ()))}
        return found

    def _answer(self, query: Query, narrowed: Narrowed, standpoint: Standpoint) -> Evidence:
        documents, caller = self._desk.documents, self._caller
        material = Material(
            self._visible(narrowed.corpus), lambda text: documents.search(Query(text=text), caller, narrowed.corpus)
        )
        return answer(query, material, has_boundaries=bool(self._desk.workspace.pack.config.boundaries))

    def _which(self, column: str) -> WhichApplies:
        options = self.setting.options[column]
        listed = " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
        which = f"Which is yours: {listed}?" if 1 < len(options) <= _MOST_OPTIONS else "Which is yours?"
        return WhichApplies(
            outcome="needs_input",
            text=f"That depends on your {self._traits[column].noun}. {which}",
            column=column,
            options=[*options[:_MOST_OPTIONS], NONE_OF_THESE],
        )

    def _label(self, values: dict[str, str]) -> str:
        parts = []
        for column, value in values.items():
            trait, is_own = self._traits[column], self._recorded.get(column) == value
            if trait.is_place:
                own_place = self._desk.workspace.pack.config.people.own_place
                parts.append(f"{trait.spoken(value)}, {own_place}" if is_own else trait.spoken(value))
            else:
                parts.append(f"your {trait.noun}, {value}" if is_own else trait.spoken(value))
        return f"For {(', and ' if any(',' in part for part in parts) else ' and ').join(parts)}:"
