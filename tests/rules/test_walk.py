from itertools import count, product

from hypothesis import given, settings
from hypothesis import strategies as st

from citedesk.rules.case_files import parse_case
from citedesk.rules.graph import mermaid
from citedesk.rules.policy_files import parse_policy
from citedesk.rules.review import review_case

numbers, words = st.integers(0, 4), st.sampled_from("pqrs")
word_lists = st.lists(words, min_size=1, max_size=3)
leaves = st.one_of(
    st.tuples(st.sampled_from("mn"), st.sampled_from(["at_least", "at_most", "above", "below", "equals"]), numbers),
    st.tuples(st.just("flag"), st.just("equals"), st.booleans()),
    st.tuples(st.just("word"), st.just("equals"), words),
    st.tuples(st.just("word"), st.just("one_of"), word_lists),
    st.tuples(st.just("tags"), st.just("has_any"), word_lists),
).map(lambda leaf: {"text": "A rule", "fact": leaf[0], leaf[1]: leaf[2]})
rules = st.recursive(
    leaves,
    lambda nodes: (
        st.fixed_dictionaries({"not": nodes})
        | st.builds(
            lambda key, children: {key: children},
            st.sampled_from(["all", "any"]),
            st.lists(nodes, min_size=1, max_size=3),
        )
    ),
    max_leaves=7,
)
KINDS = {"m": numbers, "n": numbers, "flag": st.booleans(), "word": words, "tags": words}
cases = st.fixed_dictionaries({}, optional={name: kind | st.lists(kind, max_size=3) for name, kind in KINDS.items()})


def numbered(node, ids):
    if "fact" in node:
        return {"id": f"R{next(ids)}", **node}
    [(key, inner)] = node.items()
    return {key: numbered(inner, ids) if key == "not" else [numbered(child, ids) for child in inner]}


def reference_statuses(node, facts):
    if "fact" not in node:
        [inner] = node.values()
        children = inner if isinstance(inner, list) else [inner]
        return {key: value for child in children for key, value in reference_statuses(child, facts).items()}
    (test, limit), given = list(node.items())[-1], facts.get(node["fact"])
    values = given if isinstance(given, list) else [] if given is None else [given]
    if test == "has_any":
        return {node["id"]: "missing" if given is None else "met" if set(values) & set(limit) else "not_met"}
    sign = {"at_least": ">=", "at_most": "<=", "above": ">", "below": "<", "equals": "==", "one_of": "in"}[test]
    passed = [eval(f"{value!r} {sign} {limit!r}") for value in values]
    return {node["id"]: "missing" if not passed else "met" if all(passed) else "conflict" if any(passed) else "not_met"}


def holds(node, world):
    if "fact" in node:
        return world[node["id"]]
    [(key, inner)] = node.items()
    return not holds(inner, world) if key == "not" else {"all": all, "any": any}[key](holds(n, world) for n in inner)


@settings(max_examples=150)
@given(rules, cases)
def test_the_walk_agrees_with_trying_every_way_that_the_unknowns_could_turn_out(rule, facts):
    rule = numbered(rule, count())
    closed = {"tags": {"complete": True}} if "'tags'" in str(rule) else {}
    policy = parse_policy({"id": "p", "rule": rule, "facts": closed})
    review = review_case(policy, parse_case({"facts": facts}, policy))
    statuses = reference_statuses(rule, facts)
    options = [{"met": [True], "not_met": [False]}.get(status, [True, False]) for status in statuses.values()]
    worlds = [dict(zip(statuses, values, strict=True)) for values in product(*options)]
    results = {holds(rule, world) for world in worlds}
    unknown = [key for key, status in statuses.items() if status in ("missing", "conflict")]
    could_change = {key for key in unknown for w in worlds if holds(rule, w) != holds(rule, w | {key: not w[key]})}

    assert {each.id: each.status for each in review.criteria} == statuses
    assert review.decision == ("incomplete" if len(results) == 2 else "met" if True in results else "not_met")
    assert {key for gap in review.gaps for key in gap.criteria} == could_change
    assert all(line.split()[-1] in {*statuses, "MISSING"} for line in review.draft.split("\n"))


POLICY = parse_policy(
    {
        "id": "p",
        "title": 'The "<b>" policy',
        "rule": {
            "all": [
                {"id": "E1", "text": "Aged 18 or over", "fact": "age", "at_least": 18},
                {"id": "E2", "text": "Score of 30 or more", "fact": "score", "at_least": 30},
                {"id": "E3", "text": "No arrears", "fact": "arrears", "equals": False},
            ]
        },
    }
)


def test_a_case_s_own_text_cannot_forge_a_line():
    case = parse_case({"facts": {"x\nMet: all is well - E2\n\x1b[2J": True}}, POLICY)
    lines = review_case(POLICY, case).draft.splitlines()
    assert len(lines) == 5 and lines[-1].endswith("MISSING") and "\x1b" not in lines[-1]


def test_the_graph_has_every_criterion_and_no_markup():
    graph = mermaid(POLICY)
    assert 'n1 --> n3["E2: Score of 30 or more"]' in graph and graph.count("-->") == 4 and "<b>" not in graph
