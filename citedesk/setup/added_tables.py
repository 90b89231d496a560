"""Tables that an admin adds in the console, set up by the guesses that `init` makes."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from citedesk.errors import InputError
from citedesk.library.corpus import Corpus
from citedesk.packs.overlay import Data, as_written
from citedesk.packs.pack import PackConfig, load_pack
from citedesk.packs.records import UPLOADED, RecordsConfig
from citedesk.records.store import record_store
from citedesk.scoping.setting import peoples_tables
from citedesk.setup.facts import propose_facts
from citedesk.setup.new_pack import create_pack
from citedesk.setup.record_tables import TableChoice
from citedesk.storage.workspace import Workspace


def guess_settings(workspace: Workspace, files: Mapping[str, bytes], id_column: str | None) -> Data:
    """What to lay over the settings. The tables in use take part, so that links to them are found, and stay as set."""
    config, in_use = workspace.pack.config, _in_use(workspace)
    if clash := next((name for name in files if PurePath(name).stem in {PurePath(old).stem for old in in_use}), None):
        raise InputError(f"The desk has a table called {PurePath(clash).stem}. Replace that one, or rename {clash}.")
    main_id = record_store(workspace).current().main.id if config.records else id_column
    guessed = _guess(workspace, in_use | dict(files), main_id)
    assert guessed.records
    records = as_written(guessed)["records"]
    for table in (records, *records.get("tables", {}).values()):
        table["file"] = UPLOADED + table["file"]
    if config.records:
        new = {key: one for key, one in records["tables"].items() if one["file"].removeprefix(UPLOADED) in files}
        records = {"tables": _beside(config.records, guessed.records.main_name, new)}
    return {"records": records}


def guess_people(workspace: Workspace, corpus: Corpus) -> Data:
    """Which columns hold the facts that rules go by, and what their codes stand for. What is set stays."""
    config, tables = workspace.pack.config.people, peoples_tables(workspace)
    if not tables:
        return {}
    text = "\n".join(passage.text for one in corpus.documents.values() for passage in one.passages)
    proposed, names = propose_facts(tables, text)
    facts = config.facts if config.facts.columns else proposed
    return {"facts": facts.model_dump(exclude_defaults=True), "also_called": names | config.also_called}


def _in_use(workspace: Workspace) -> dict[str, bytes]:
    """Each file once, named for its table, the main one first."""
    stores = record_store(workspace).tables if workspace.pack.config.records else {}
    names: dict[bytes, str] = {}
    for key, store in stores.items():
        names.setdefault(store.content(), key + PurePath(store.current().table.name).suffix)
    return {name: content for content, name in names.items()}


def _guess(workspace: Workspace, files: Mapping[str, bytes], id_column: str | None) -> PackConfig:
    with TemporaryDirectory(dir=workspace.folder) as scratch:
        paths = [Path(scratch, name) for name in files]
        for path in paths:
            path.write_bytes(files[path.name])
        try:
            pack = create_pack(Path(scratch, ".pack"), [], TableChoice(paths, id_column=id_column))
        except InputError as error:
            raise InputError(str(error).replace("with --id-column", "in the form").replace(f"{scratch}/", "")) from None
        return load_pack(pack.folder).config


def _beside(old: RecordsConfig, guessed_main: str, new: dict[str, Data]) -> dict[str, Data]:
    """With links by the names that the tables in use have. One whose owner cannot be reached is for staff."""
    if clash := next((key for key in new if key in old.every_table), None):
        raise InputError(f"The desk has a table called {clash}. Replace that one, or rename the file or sheet.")
    for table in new.values():
        for column, (target, dot, key) in [(c, end.partition(".")) for c, end in table.get("links", {}).items()]:
            target = old.main_name if target == guessed_main else target
            table["links"][column] = target + dot + key if target in (*old.every_table, *new) else None
            if not table["links"][column] and table.get("owner") == column:
                table |= {"owner": None, "audience": "staff"}
    return new
