"""Task 2: the knowledge base, read as the desk reads it. Run: python task2.py [--pack clinic]"""

from citedesk.commands.demos import claim, run_demo
from citedesk.documents.readers import read_document
from citedesk.errors import CitedeskError
from citedesk.library.folder import document_files
from citedesk.storage.workspace import Workspace
from citedesk.text.sentences import split_sentences

SAMPLE_PACKS = ("hr", "clinic")
SAMPLE_POLICIES = 12


def demo(workspace: Workspace) -> None:
    pack = workspace.pack
    titles, sentences = {}, {}
    for source, file in sorted(document_files(pack).items()):
        try:
            document = read_document(source, file.read_bytes())
        except CitedeskError as error:
            print(error)
            continue
        prose = " ".join(block.text for block in document.blocks if block.kind != "heading")
        titles[source], sentences[source] = document.title, len(split_sentences(prose))
        print(f"{source}: {titles[source]}, {sentences[source]} sentences")
    claim(titles or pack.lookup_paths, f"{pack.title} has material to answer from: {len(titles)} documents")
    cited = {source for probe in pack.config.documents.probes.in_scope for source in probe.sources}
    claim(cited <= titles.keys(), f"the {len(cited)} documents that its probes name can be read")
    if pack.id in SAMPLE_PACKS:
        policies = [count for source, count in sentences.items() if "/" not in source]
        claim(len(policies) == SAMPLE_POLICIES, f"it has {SAMPLE_POLICIES} policies for everyone")
        claim(all(2 <= count <= 5 for count in policies), "each has 2 to 5 sentences")
        claim(all("sample" in title for title in titles.values()), "each is marked as a sample in its title")


if __name__ == "__main__":
    run_demo(demo)
