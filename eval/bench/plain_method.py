"""The benchmark's yardstick: one embedding and one Chroma search over HTTP, and nothing else."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from citedesk.schemas import AskRequest
from citedesk.settings import load_settings

_BATCH = 5000  # Chroma takes no more at once


@asynccontextmanager
async def _index(app: FastAPI) -> AsyncIterator[None]:
    import chromadb
    from sentence_transformers import SentenceTransformer

    texts = [path.read_text() for path in Path(load_settings().pack).rglob("*") if path.suffix in (".md", ".txt")]
    pieces = [text[start : start + 200] for text in texts for start in range(0, len(text), 150)]
    app.state.encode = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode
    start = time.perf_counter()
    app.state.pieces = chromadb.EphemeralClient().create_collection("pieces")
    for first in range(0, len(pieces), _BATCH):
        batch = pieces[first : first + _BATCH]
        app.state.pieces.add([str(first + n) for n in range(len(batch))], app.state.encode(batch), documents=batch)
    app.state.indexing_seconds = time.perf_counter() - start
    yield


app = FastAPI(lifespan=_index)


@app.get("/health")
def health() -> dict[str, float]:
    return {"indexing": False, "indexing_seconds": app.state.indexing_seconds}


@app.post("/ask")
def ask(request: AskRequest) -> dict[str, str]:
    nearest = app.state.pieces.query(app.state.encode([request.query]), n_results=3)
    return {"final_answer": " ".join(nearest["documents"][0])}
