"""Larger material for the benchmark, made from the documents that it is given."""

import random
import shutil
import uuid
from dataclasses import replace
from datetime import timedelta
from itertools import cycle
from pathlib import Path

import numpy as np
import yaml

from citedesk.documents.model import Block, Document
from citedesk.library.audiences import Audiences
from citedesk.library.chunking import chunk_document
from citedesk.library.filing import Filing
from citedesk.library.fine_vectors import pack
from citedesk.library.history import Version
from citedesk.library.passages import Prepared
from citedesk.library.rows import DocumentRows
from citedesk.library.schema import document_versions
from citedesk.models.embedder import DIMENSIONS
from citedesk.packs.documents import Chunking
from citedesk.packs.pack import BUNDLED_PACKS
from citedesk.samples.market import write_sample
from citedesk.storage.database import now
from citedesk.storage.traces import traces
from citedesk.storage.workspace import Workspace

_PASSAGES_A_FILE = 100


def hr_pack(folder: Path, applications: int, people: int) -> Path:
    """The sample's rows again and again, each with an id of its own."""
    shutil.copytree(BUNDLED_PACKS / "hr", folder)
    for name, prefix, count in (("job_applications.csv", "APP", applications), ("employees.csv", "EMP", people)):
        header, *samples = (folder / name).read_text().splitlines()
        cells = [sample.partition(",")[2] for sample in samples]
        rows = (f"{prefix}{n + 1:03},{cells[n % len(cells)].replace('@', f'{n}@')}" for n in range(count))
        (folder / name).write_text("\n".join([header, *rows]))
    config = yaml.safe_load((folder / "pack.yaml").read_text())
    config["governance"]["requests_per_minute"] = 100_000
    (folder / "pack.yaml").write_text(yaml.safe_dump(config))
    return folder


def market_pack(folder: Path, copies: int) -> Path:
    shutil.copytree(BUNDLED_PACKS / "market", folder)
    write_sample(folder, copies)
    return folder


def copy_pages(documents: Path, folder: Path, pages: int) -> None:
    """Each file is a page. They are taken in turn until there are enough."""
    folder.mkdir()
    for number, path in zip(range(pages), cycle(sorted(documents.rglob("*.*")))):
        shutil.copyfile(path, folder / f"{number}-{path.name}")


def add_history(workspace: Workspace, count: int, people: int) -> None:
    """A month of questions like those that the desk has had. One in ten went unanswered, each in its own words."""
    chance, words, start = random.Random(1), _words_of(workspace.pack.documents_folder), now() - timedelta(days=29)
    with workspace.database.begin() as connection:
        had = [dict(row) for row in connection.execute(traces.select().filter_by(outcome="answered")).mappings()]
        unanswered = {"outcome": "unknown", "certainty": None, "citations": [], "tools": ["rag_search"]}
        rows = []
        for number in range(count):
            row = chance.choice(had) | {"trace_id": uuid.uuid4().hex, "role": "user"}
            row["subject"] = f"EMP{chance.randrange(people) + 1:03}"
            row["created_at"] = start + timedelta(days=29) * number / count
            if number % 10 == 0:
                row |= unanswered | {"question": f"What about {' '.join(chance.choices(words, k=6))}?"}
            rows.append(row)
        connection.execute(traces.insert(), rows)
        connection.execute(document_versions.update().values(added_at=start, dated_at=start))


def add_filler(workspace: Workspace, documents: Path, passages: int) -> None:
    """Stores passages of the documents' own words in random order, with random vectors."""
    words = _words_of(documents)
    chance, noise = random.Random(1), np.random.default_rng(1)
    filing = Filing(workspace, DocumentRows(workspace), Audiences(workspace))

    def phrase(length: int) -> str:
        return " ".join(chance.choices(words, k=length)).capitalize()

    for number in range(passages // _PASSAGES_A_FILE):
        source, blocks = f"filler/{number}.md", []
        for _ in range(_PASSAGES_A_FILE):
            blocks += [Block("heading", phrase(3), 1), Block("paragraph", " ".join(f"{phrase(16)}." for _ in range(3)))]
        made = chunk_document(source, Document(blocks), Chunking())
        made = [replace(passage, fine_vector=pack(noise.random(768, np.float32) - 0.5)) for passage in made]
        vectors = noise.normal(size=(len(made), DIMENSIONS)).astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        filing.file(Version(source, "ready", "upload", suffix=".md"), b"filler", Prepared(made, list(vectors)))


def _words_of(documents: Path) -> list[str]:
    words = (word for path in sorted(documents.rglob("*.*")) for word in path.read_text(errors="ignore").split())
    return [word for word in words if word.isalpha()]
