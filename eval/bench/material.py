"""Larger material for the benchmark, made from the documents that it is given."""

import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

from citedesk.documents.model import Block, Document
from citedesk.library.audiences import Audiences
from citedesk.library.chunking import chunk_document
from citedesk.library.filing import Filing
from citedesk.library.fine_vectors import pack
from citedesk.library.history import Version
from citedesk.library.passages import Prepared
from citedesk.library.rows import DocumentRows
from citedesk.models.embedder import embed
from citedesk.packs.documents import Chunking
from citedesk.packs.pack import BUNDLED_PACKS
from citedesk.storage.workspace import Workspace

_PASSAGES_A_FILE = 100


def hr_pack_with_rows(folder: Path, rows: int) -> Path:
    shutil.copytree(BUNDLED_PACKS / "hr", folder)
    table = folder / "job_applications.csv"
    header, *samples = table.read_text().splitlines()
    cells = [sample.partition(",")[2] for sample in samples]
    table.write_text("\n".join([header, *(f"APP{n + 1:03},{cells[n % len(cells)]}" for n in range(rows))]))
    return folder


def add_copies(documents: Path, folder: Path, copies: int) -> None:
    """All at once, so that the desk does not start on half of them."""
    staging = folder / ".staging"
    for number in range(copies):
        shutil.copytree(documents, staging / str(number), copy_function=shutil.copyfile)
    staging.rename(folder / f"copies-{copies}")


def add_filler(workspace: Workspace, documents: Path, passages: int) -> None:
    """Stores passages of the documents' own words in random order, with random vectors."""
    words = [word for path in sorted(documents.rglob("*.*")) for word in path.read_text(errors="ignore").split()]
    words = [word for word in words if word.isalpha()]
    chance, noise = random.Random(1), np.random.default_rng(1)
    filing = Filing(workspace, DocumentRows(workspace), Audiences(workspace))
    dimensions = embed(["a"]).shape[1]

    def phrase(length: int) -> str:
        return " ".join(chance.choices(words, k=length)).capitalize()

    for number in range(passages // _PASSAGES_A_FILE):
        source, blocks = f"filler/{number}.md", []
        for _ in range(_PASSAGES_A_FILE):
            blocks += [Block("heading", phrase(3), 1), Block("paragraph", " ".join(f"{phrase(16)}." for _ in range(3)))]
        made = chunk_document(source, Document(blocks), Chunking())
        made = [replace(passage, fine_vector=pack(noise.random(768, np.float32) - 0.5)) for passage in made]
        vectors = noise.normal(size=(len(made), dimensions)).astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        filing.file(Version(source, "ready", "upload", suffix=".md"), b"filler", Prepared(made, list(vectors)))
