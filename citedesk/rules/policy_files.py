"""Policies read from YAML files or JSON objects, with errors that name the place."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import ConfigDict, ValidationError

from citedesk.documents.encoding import decode_text
from citedesk.errors import InputError, PackError
from citedesk.packs.yaml_files import line_of, load_yaml_model
from citedesk.rules.conversions import implied_unit
from citedesk.rules.policy import (
    Criterion,
    Fact,
    FactOptions,
    Group,
    Kind,
    Node,
    Policy,
    Resource,
    Scalar,
    Test,
    Vocabulary,
    Words,
    criteria_in,
    plain,
)
from citedesk.rules.value_sets import read_value_set
from citedesk.schemas import Strict, storable
from citedesk.text.fuzzy import closest

MAX_DEPTH = 100
MAX_CRITERIA = 10_000
TESTS = get_args(Test)
_CRITERION_KEYS = ("id", "text", "fact", "source")
_RESOURCE_BY_NAME: dict[str, Resource] = {
    r"family\b.*": "FamilyMemberHistory",
    r"(active |current )?(conditions?|diagnos[ie]s|comorbidit(y|ies)|problems?)": "Condition",
    r"(active |current )?medications?": "Medication",
    r"allerg(y|ies)": "AllergyIntolerance",
}

Place = tuple[str | int, ...]
Entry = TypeVar("Entry", bound=Vocabulary)


class _PolicyFile(Strict):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Words
    title: Words | None = None
    notice: str = ""
    subject: Words | None = None
    abbreviations: dict[Words, Words] = {}
    synonyms: list[Words] = []
    facts: dict[str, FactOptions] = {}
    rule: Any  # read by _RuleReader, which can name a cycle and a repeated id


class _Fault(Exception):
    def __init__(self, place: Place, problem: str) -> None:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).lstrip(".")
        super().__init__(f"{path if len(path) < 120 else path[:50] + '...' + path[-50:]}: {problem}")
        self.place = place


def load_policy(path: Path, cited_as: str | None = None) -> Policy:
    try:
        return _build(load_yaml_model(path, _PolicyFile), cited_as or path.name, path.parent)
    except _Fault as fault:
        line = line_of(yaml.compose(decode_text(path.read_bytes())), fault.place)
        raise PackError(f"{path}, line {line}, {fault}") from fault


def parse_policy(data: Mapping[str, Any]) -> Policy:
    try:
        return _build(_PolicyFile.model_validate(data), "inline policy", None)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"The policy, {_Fault(first['loc'], first['msg'])}. Correct that key.") from error
    except _Fault as fault:
        raise InputError(f"The policy, {fault}") from fault


def _build(file: _PolicyFile, cited_as: str, folder: Path | None) -> Policy:
    reader = _RuleReader()
    rule = reader.node(file.rule, ("rule",), negated=False, above=())
    by_fact: dict[str, list[Criterion]] = defaultdict(list)
    for criterion in criteria_in(rule):
        by_fact[criterion.fact].append(criterion)
    for name, options in file.facts.items():
        for factor in options.product_of:
            if factor not in file.facts or file.facts[factor].product_of:
                raise _Fault(("facts", name, "product_of"), f"{factor} must be a measured fact. Add it under facts.")
            by_fact.setdefault(factor, [])
    for name in file.facts.keys() - by_fact.keys():
        raise _Fault(("facts", name), f"no criterion tests this fact. Remove it{_or_write(name, list(by_fact))}.")
    facts = {
        name: _fact(
            name, criteria, _with_codes(file.facts.get(name, FactOptions()), ("facts", name), folder), reader.places
        )
        for name, criteria in by_fact.items()
    }
    for name in (factor for fact in facts.values() for factor in fact.options.product_of):
        if facts[name].kind != "number":
            raise _Fault(("facts", name), f"{name} is not tested as a number, so it can be no factor of a product.")
    title, notice = " ".join((file.title or file.id).split()), " ".join(file.notice.split())
    subject = file.subject or ("patient" if any(fact.resource for fact in facts.values()) else "person")
    return Policy(file.id, title, notice, tuple(file.synonyms), rule, facts, cited_as, subject, file.abbreviations)


def _with_codes(entry: Entry, place: Place, folder: Path | None) -> Entry:
    changes: dict[str, Any] = {}
    if isinstance(entry, FactOptions):
        values = entry.values.items()
        changes["values"] = {key: _with_codes(each, (*place, "values", key), folder) for key, each in values}
    if entry.value_set:
        if folder is None:  # a caller's policy must not have the server's files read
            raise _Fault((*place, "value_set"), "only a policy file can name a file. List the codes under codes.")
        try:
            changes["codes"] = [*entry.codes, *read_value_set(folder / entry.value_set)]
        except InputError as error:
            raise _Fault((*place, "value_set"), str(error)) from error
    return entry.model_copy(update=changes)


def _fact(name: str, criteria: list[Criterion], options: FactOptions, places: dict[str, Place]) -> Fact:
    kind = _kind_of(criteria[0].expected[0]) if criteria else "number"
    for criterion in criteria:
        if (other := _kind_of(criterion.expected[0])) != kind:
            problem = f"{criterion.id} tests {name} as {other}, but {criteria[0].id} as {kind}. Use two facts."
            raise _Fault(places[criterion.id], problem)
    if options.product_of and kind != "number":
        raise _Fault(("facts", name, "product_of"), f"{name} is not tested as a number. Remove product_of.")
    if options.range and options.range[0] > options.range[1]:
        raise _Fault(("facts", name, "range"), "the range runs backwards. Write [lowest, highest].")
    if any(criterion.test == "has_any" for criterion in criteria):
        kind = "set"
    by_name = (resource for pattern, resource in _RESOURCE_BY_NAME.items() if re.fullmatch(pattern, plain(name)))
    unit = options.unit or (implied_unit(name, criteria) if kind == "number" else None)
    return Fact(name, kind, options, tuple(criteria), unit, options.fhir or next(by_name, None))


def _kind_of(value: Scalar) -> Kind:
    return "boolean" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"


def _or_write(word: str, known: list[str]) -> str:
    close = closest(word, known)
    return f", or did you mean {close}" if close else ""


class _RuleReader:
    def __init__(self) -> None:
        self.places: dict[str, Place] = {}

    def node(self, raw: object, place: Place, negated: bool, above: tuple[int, ...]) -> Node:
        if id(raw) in above:
            raise _Fault(place, "a cycle of YAML anchors: this node holds itself. Remove the alias.")
        if len(above) > MAX_DEPTH:
            raise _Fault(place, f"nested more than {MAX_DEPTH} levels deep. Flatten the rule.")
        if not isinstance(raw, dict):
            raise _Fault(
                place, "this is not a node. Write all, any, not or a criterion with id, text, fact and a test."
            )
        operator = next((key for key in ("all", "any", "not") if key in raw), None)
        if operator is None:
            return self._criterion(raw, place, negated)
        if len(raw) > 1:
            raise _Fault(
                place, f"{operator} stands alone in its node, which has {', '.join(map(str, raw))}. Nest them."
            )
        inner, place, above = raw[operator], (*place, operator), (*above, id(raw))
        if operator == "not":
            if isinstance(inner, list):
                raise _Fault(place, "not takes one node, not a list. Put the list under all or any.")
            return Group("not", (self.node(inner, place, not negated, above),))
        if not isinstance(inner, list) or not inner:
            raise _Fault(place, f"{operator} takes a list of at least one node. Start each with '- '.")
        children = [self.node(child, (*place, index), negated, above) for index, child in enumerate(inner)]
        return Group("all" if operator == "all" else "any", tuple(children))

    def _criterion(self, raw: dict[Any, Any], place: Place, negated: bool) -> Criterion:
        rule_id = _words(raw, "id", place)
        if not re.fullmatch(r"\w[\w.()/:-]{0,39}", rule_id) or rule_id == "MISSING":
            raise _Fault((*place, "id"), f"{rule_id!r} cannot end a line of a draft. Use a short id such as E1.")
        if rule_id in self.places:
            raise _Fault(place, f"the id {rule_id} is repeated. Give each criterion an id of its own.")
        if len(self.places) >= MAX_CRITERIA:
            raise _Fault(place, f"a policy has at most {MAX_CRITERIA:,} criteria. Split it.")
        self.places[rule_id] = place
        for key in raw:
            if key not in TESTS + _CRITERION_KEYS:
                fix = f"Use one of {', '.join(TESTS)}{_or_write(str(key), [*TESTS, *_CRITERION_KEYS])}."
                raise _Fault((*place, str(key)), f"{rule_id} has an unknown test, {key}. {fix}")
        tests = [key for key in raw if key in TESTS]
        if len(tests) != 1:
            fix = "Make a criterion of each, under all." if tests else f"Add one of {', '.join(TESTS)}."
            raise _Fault(place, f"{rule_id} has {len(tests)} tests and needs one. {fix}")
        return Criterion(
            id=rule_id,
            text=_words(raw, "text", place),
            fact=_words(raw, "fact", place),
            test=tests[0],
            expected=_expected(rule_id, tests[0], raw[tests[0]], (*place, tests[0])),
            negated=negated,
            source=_words(raw, "source", place) if "source" in raw else None,
        )


def _words(raw: dict[Any, Any], key: str, place: Place) -> str:
    value = raw.get(key)
    if value is None or value == "":
        keys = ", ".join(map(str, raw)) or "no keys"
        raise _Fault(place, f"this node has {keys}, but no {key}. Add it, or make the node all, any or not.")
    if type(value) not in (str, int) or not str(value).strip():
        raise _Fault((*place, key), f"{key} must be text. Put it in quotes.")
    return " ".join(storable(str(value)).split())


def _expected(rule_id: str, test: Test, raw: object, place: Place) -> tuple[Scalar, ...]:
    takes_list = test in ("one_of", "has_any")
    if takes_list != isinstance(raw, list) or raw == []:
        raise _Fault(place, f"{rule_id}: {test} takes {'a list, such as [a, b]' if takes_list else 'one value'}.")
    values: list[Any] = raw if isinstance(raw, list) else [raw]
    for value in values:
        if not isinstance(value, Scalar) or (isinstance(value, float) and not math.isfinite(value)):
            raise _Fault(place, f"{rule_id}: {test} takes numbers, words, true or false. Put anything else in quotes.")
        if not takes_list and test != "equals" and _kind_of(value) != "number":
            raise _Fault(place, f"{rule_id}: {test} takes a number, not {value!r}. A unit goes under facts.")
    if len({_kind_of(value) for value in values}) > 1:
        raise _Fault(place, f"{rule_id}: the list mixes kinds of value. Quote words such as no, on and 12.")
    return tuple(values)
