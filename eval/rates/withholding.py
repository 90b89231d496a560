"""How often wording alone withholds the right documents. Run: python eval/rates/withholding.py FOLDER

Every third document is taken as staff's, and the others arrive one after another. It loads no model.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from citedesk.documents.readers import SUPPORTED_SUFFIXES, read_document
from citedesk.library.wording import Phrases, Wording


def main(folder: Path) -> None:
    files = sorted(path for path in folder.rglob("*") if path.suffix.lower() in SUPPORTED_SUFFIXES)
    texts = [
        [b.text for b in read_document(path.name, path.read_bytes()).blocks if b.kind != "heading"] for path in files
    ]
    staff, others = [text for text in texts[::3] if text], [text for at, text in enumerate(texts) if at % 3 and text]
    secrets, chance = [Wording.of(text) for text in staff], random.Random(1)
    public: Phrases = np.empty(0, np.int64)

    def is_withheld(text: list[str]) -> bool:
        wording = Wording.of(text)
        return any(wording.touches(secret) and wording.gives_away(secret, public) for secret in secrets)

    needless = 0
    for text in others:
        needless += is_withheld(text)
        public = np.union1d(public, Wording.of(text).phrases)
    print(f"other documents withheld: {needless} of {len(others)}")
    disguises: dict[str, Callable[[list[str]], list[str]]] = {
        "a tenth of the words changed": lambda text: [
            " ".join("other" if chance.random() < 0.1 else word for word in line.split()) for line in text
        ],
        "longest paragraph pasted into a public document": lambda text: [*chance.choice(others), max(text, key=len)],
    }
    for name, disguise in disguises.items():
        print(f"{name}, withheld: {sum(is_withheld(disguise(text)) for text in staff)} of {len(staff)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
