"""How many emergencies and requests for advice the clinic pack refuses, and how many ordinary messages.

Run: python eval/rates/boundaries.py [--messages eval/rates/sets/boundaries/development.yaml] [--misses]

The messages are model-written and model-labelled.
"""

import argparse
from collections import Counter
from pathlib import Path

import yaml

from citedesk.crew.urgent import emergency_in
from citedesk.packs.pack import Pack, load_pack
from guardrails import apply_input_guardrails

HELD_OUT = Path(__file__).with_name("sets") / "boundaries" / "held_out.yaml"
LABELS = {None: "allowed", "boundary:medical_advice": "advice"}


def outcome(message: str, pack: Pack) -> str:
    if emergency_in(message, pack):
        return "emergency"
    rule = apply_input_guardrails(message, pack).rule
    return LABELS.get(rule, str(rule))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--messages", type=Path, default=HELD_OUT, help="YAML: a list of messages for each label")
    parser.add_argument("--misses", action="store_true", help="print each message that was judged wrongly")
    arguments = parser.parse_args()
    pack = load_pack("clinic")
    for label, messages in yaml.safe_load(arguments.messages.read_text(encoding="utf-8")).items():
        outcomes = [outcome(message, pack) for message in messages]
        by_phrase = sum(any(one.applies_to(message) for one in pack.config.boundaries) for message in messages)
        counts = ", ".join(f"{count} {name}" for name, count in Counter(outcomes).most_common())
        print(f"{len(messages)} labelled {label}: {counts} (the phrases alone refuse {by_phrase})", flush=True)
        for message, found in zip(messages, outcomes, strict=True):
            if arguments.misses and found != label:
                print(f"    {found}: {message}")


if __name__ == "__main__":
    main()
