"""Task 3: three ways of chunking, each in its own cosine index. Run: python task3.py [--pack clinic]"""

from contextlib import closing

from citedesk.commands.demos import claim, document_questions, run_demo
from citedesk.library.scratch import scratch_corpus
from citedesk.library.store import Library
from citedesk.models.embedder import EMBEDDER, embed
from citedesk.packs.documents import STRATEGIES
from citedesk.storage.workspace import Workspace
from rag_core import TOP_K


def demo(workspace: Workspace) -> None:
    pack, question = workspace.pack, document_questions(workspace)[0]
    served = pack.config.documents.chunking
    print(f"Embedder: {EMBEDDER}\nQuestion: {question}")
    for strategy in STRATEGIES:
        chunking = served.as_strategy(strategy)
        corpus = scratch_corpus(pack, chunking)
        chunks = [passage for document in corpus.documents.values() for passage in document.passages]
        nearest = corpus.nearest(embed([question])[0], TOP_K)
        print(f"\n{strategy}: {len(chunks)} chunks from {len(corpus.documents)} documents")
        for passage, cosine in nearest:
            print(f"  {cosine:.3f}  {passage.source}  {passage.text[:80]!r}")
        claim(len(nearest) == min(TOP_K, len(chunks)), f"a search of the {strategy} chunks gives the top {TOP_K}")
        if strategy == "fixed":
            longest = max(len(chunk.text) for chunk in chunks)
            claim(longest <= chunking.characters, f"no fixed chunk is over {chunking.characters} characters")

    with closing(Library(workspace)) as library:
        library.sync()
    with closing(Library(workspace)) as library:
        again, kept = library.sync(), len(library.corpus().documents)
    print(f"\nThe pack serves {served.strategy} chunks.")
    claim(kept and not again.indexed, f"after a restart all {kept} documents are there, and none is indexed again")


if __name__ == "__main__":
    run_demo(demo)
