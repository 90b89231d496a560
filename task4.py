"""Task 4: a measured threshold, and answers that are the source's sentences. Run: python task4.py [--pack clinic]"""

from contextlib import closing

from citedesk import clock
from citedesk.commands.demos import claim, document_questions, run_demo
from citedesk.errors import PackError
from citedesk.library.store import Library
from citedesk.schemas import FALLBACK_ANSWER, LOCAL_ADMIN, MAX_ANSWER_CHARS
from citedesk.search.followups import Query
from citedesk.search.probes import measure
from citedesk.search.visible import visible_to
from citedesk.storage.workspace import Workspace
from citedesk.text.outline import split_units
from rag_core import Retriever

SHOWN = 5


def demo(workspace: Workspace) -> None:
    questions, probes = document_questions(workspace)[:SHOWN], workspace.pack.config.documents.probes
    with closing(Library(workspace)) as library:
        library.sync()
        corpus, retriever = library.corpus(), Retriever(workspace, library)
        measured = measure(visible_to(corpus, True, clock.today()), probes)
        if measured is None:
            raise PackError("The threshold needs probes. List in_scope and out_of_scope under documents.probes.")
        for name, cosines in (("in scope", measured.in_scope), ("out of scope", measured.out_of_scope)):
            for question, cosine in sorted(cosines.items(), key=lambda item: -item[1]):
                print(f"{cosine:.3f}  {name:<12}  {question}")
        print(f"Threshold, midway between the two groups: {measured.threshold():.3f}")

        for question in questions:
            found = retriever.search(Query(text=question), LOCAL_ADMIN)
            print(f"\n> {question}\n{found.text}")
            claim(found.outcome == "answered" and len(found.text) <= MAX_ANSWER_CHARS, "answered, within the limit")
            for citation in found.citations:
                passages = corpus.documents[citation.source].passages
                own = {unit.text for passage in passages for unit in split_units(passage.whole_text)}
                quoted = {unit.text for unit in split_units(citation.quote)}
                claim(quoted <= own, f"in whole sentences of {citation.source}")

        replies = {retriever.search(Query(text=question), LOCAL_ADMIN).text for question in probes.out_of_scope}
        print(f"\n> {probes.out_of_scope[0]}", *replies, sep="\n")
        claim(replies == {FALLBACK_ANSWER}, f"all {len(probes.out_of_scope)} questions under the threshold get that")


if __name__ == "__main__":
    run_demo(demo)
