import random

from citedesk.documents.versions import likely_versions


def prose(seed, words=300):
    chooser = random.Random(seed)
    return " ".join(f"w{chooser.randrange(5000)}" for _ in range(words))


def test_a_revision_is_found_by_its_name_or_its_title():
    texts = {
        "loans-2025.pdf": f"{prose(1)} {prose(2, 100)}",
        "new/Loans v2 FINAL.docx": f"{prose(3, 100)} {prose(1)}",
        "scan1.pdf": f"Parking rules 2025\n{prose(4)} {prose(5, 100)}",
        "upload.md": f"Parking rules 2026\n{prose(4)} {prose(6, 100)}",
    }
    assert likely_versions(texts) == [("loans-2025.pdf", "new/Loans v2 FINAL.docx"), ("scan1.pdf", "upload.md")]


def test_a_near_copy_is_found_under_any_name():
    assert likely_versions({"a.md": f"Keys\n{prose(1)}", "b.md": f"Locks\n{prose(1)} more"}) == [("a.md", "b.md")]


def test_sister_policies_and_namesakes_are_not_versions():
    texts = {f"{name}.md": f"{name}\n{prose(1)} {prose(name, 100)}" for name in ("tripods", "levels", "drones")}
    texts |= {"north/index.md": prose(7), "south/index.md": prose(8), "empty.md": "", "blank.md": ""}
    assert likely_versions(texts) == []


def test_one_pair_among_many_files_with_shared_boilerplate():
    texts = {f"rule-{number}.md": f"{prose(0, 40)} {prose(number, 120)}" for number in range(1, 1000)}
    texts["rule-7 copy.md"] = texts["rule-7.md"] + " amended"
    assert likely_versions(texts) == [("rule-7 copy.md", "rule-7.md")]
