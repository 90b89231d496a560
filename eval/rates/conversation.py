"""How often follow-ups, requests and conflicts are taken rightly. No documents are needed.

Run: python eval/rates/conversation.py [--part development] [--misses]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import yaml

from citedesk.crew.kinds import ACTION, PERSON, chances_of_kinds
from citedesk.search.conflicts import contradict
from citedesk.search.followups import Query, resolve_follow_up
from citedesk.text.words import terms, words

FOLDER = Path(__file__).with_name("sets") / "conversation"
Result = tuple[str, bool, str]  # the measure, whether it was met, and what happened


def follow_ups(part: str) -> Iterator[Result]:
    for case in yaml.safe_load((FOLDER / "follow_ups.yaml").read_text(encoding="utf-8"))[part]:
        messages, wanted, unwanted = case.split("|")
        query = None
        for message in messages.split(" > "):
            query = resolve_follow_up(message.strip(), query)
        assert isinstance(query, Query)
        held = set(words(query.text))
        if wanted.strip():
            is_right = set(words(wanted)) <= held and not set(terms(unwanted)) & set(terms(query.text))
            yield "follow-ups made whole", is_right, f"{messages}=> {query.text}"
        else:
            yield "new questions left alone", not query.follows, f"{messages}=> {query.text}"


def requests(part: str) -> Iterator[Result]:
    for kind, messages in yaml.safe_load((FOLDER / "requests.yaml").read_text(encoding="utf-8"))[part].items():
        for message in messages:
            chances = chances_of_kinds(message, {})
            found = next((one for one in (PERSON, ACTION) if chances.get(one, 0) > 0.5), "question")
            yield f"taken rightly: {kind}", found == kind, f"{message} => {found}"


def conflicts(part: str) -> Iterator[Result]:
    for label, pairs in yaml.safe_load((FOLDER / "conflicts.yaml").read_text(encoding="utf-8"))[part].items():
        for pair in pairs:
            found = contradict(*pair.split(" | "))
            yield f"taken rightly: {label}", found == (label == "conflict"), f"{pair} => {found}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--part", choices=["development", "held_out"], default="held_out")
    parser.add_argument("--misses", action="store_true", help="print each case that went wrong")
    arguments = parser.parse_args()
    flags = defaultdict(list)
    for measure, is_met, happened in (
        *follow_ups(arguments.part),
        *requests(arguments.part),
        *conflicts(arguments.part),
    ):
        flags[measure].append(is_met)
        if arguments.misses and not is_met:
            print(happened)
    for measure, met in flags.items():
        print(f"{measure:<28} {sum(met):>3} of {len(met)}")


if __name__ == "__main__":
    main()
