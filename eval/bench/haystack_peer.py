"""The benchmark's peer: Haystack's extractive pipeline behind the desk's two routes. `make bench` installs it apart."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from citedesk.models.catalogue import EMBEDDER, SPAN_FINDER
from citedesk.schemas import AskRequest
from citedesk.settings import load_settings
from citedesk.text.sentences import split_sentences


@asynccontextmanager
async def _index(app: FastAPI) -> AsyncIterator[None]:
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document, Pipeline
    from haystack.components.preprocessors import DocumentSplitter
    from haystack.components.retrievers.in_memory import InMemoryEmbeddingRetriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack_integrations.components.embedders import sentence_transformers as embedders
    from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

    paths = [path for path in Path(load_settings().pack).rglob("*") if path.suffix in (".md", ".txt")]
    splitter = DocumentSplitter(split_by="word", split_length=150, split_overlap=30)
    pieces = splitter.run([Document(content=path.read_text()) for path in paths])["documents"]
    embedder, store = embedders.SentenceTransformersDocumentEmbedder(model=EMBEDDER), InMemoryDocumentStore()
    embedder.warm_up()
    store.write_documents(embedder.run(pieces)["documents"])
    pipeline = app.state.pipeline = Pipeline()
    pipeline.add_component("embedder", embedders.SentenceTransformersTextEmbedder(model=EMBEDDER, progress_bar=False))
    pipeline.add_component("retriever", InMemoryEmbeddingRetriever(store, top_k=3))
    pipeline.add_component("reader", TransformersExtractiveReader(model=SPAN_FINDER, top_k=1))
    pipeline.connect("embedder.embedding", "retriever.query_embedding")
    pipeline.connect("retriever.documents", "reader.documents")
    pipeline.warm_up()
    yield


app = FastAPI(lifespan=_index)


@app.get("/health")
def health() -> dict[str, bool]:
    return {"indexing": False}


@app.post("/ask")
def ask(request: AskRequest) -> dict[str, str]:
    """The sentence around the span, as the desk too gives more than the span."""
    found = app.state.pipeline.run({"embedder": {"text": request.query}, "reader": {"query": request.query}})
    best = max(found["reader"]["answers"], key=lambda answer: answer.score)
    if best.data is None:
        return {"outcome": "unknown", "final_answer": ""}
    text, place = best.document.content, best.document_offset
    before, after = (split_sentences(part) or [""] for part in (text[: place.start + 1], text[place.end - 1 :]))
    return {"outcome": "answered", "final_answer": before[-1][:-1] + best.data + after[0][1:]}
