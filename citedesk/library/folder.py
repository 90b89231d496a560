"""Which files in a pack's folder are documents, and what an uploaded one may be called."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path

from citedesk.documents.archives import is_litter
from citedesk.documents.readers import SUPPORTED_SUFFIXES
from citedesk.errors import InputError, PackError
from citedesk.packs.documents import DocumentsConfig
from citedesk.packs.pack import PACK_FILE, Pack

MAX_NAME_CHARS = 255


def document_files(pack: Pack, skip: Iterable[Path] = ()) -> dict[str, Path]:
    """Each file by its source name, in nested and linked folders too."""
    root = pack.documents_folder
    if not root.is_dir():
        raise PackError(f"There is no folder {root}. Connect its drive, or correct documents.folder in pack.yaml.")
    logo = [pack.path(pack.config.brand.logo)] if pack.config.brand.logo else []
    left_out = {path.resolve() for path in (*pack.lookup_paths, *skip, *logo, pack.folder / PACK_FILE)}
    files = {}
    for folder, subfolders, names in os.walk(root, followlinks=True, onerror=_unreadable):
        here = Path(folder)
        left_out.add(here.resolve())  # a link may lead back to a folder above it
        subfolders[:] = sorted(n for n in subfolders if not is_litter(n) and (here / n).resolve() not in left_out)
        for path in (here / name for name in sorted(names) if not is_litter(name)):
            if path.is_file() and path.resolve() not in left_out:
                name = path.relative_to(root).as_posix().encode(errors="replace").decode()
                files[unicodedata.normalize("NFC", name)] = path
    return files


def is_under(folder: str, source: str) -> bool:
    name = unicodedata.normalize("NFC", folder).replace("\\", "/").removeprefix("./").strip("/")
    return f"{source.casefold()}/".startswith(f"{name.casefold()}/")


def in_staff_folder(config: DocumentsConfig, source: str) -> bool:
    return any(is_under(folder, source) for folder in config.closed_paths)


def missing_staff_folders(pack: Pack, sources: Collection[str]) -> list[str]:
    """Those that pack.yaml names and the disk lacks."""
    return [
        folder
        for folder in pack.config.documents.closed_paths
        if Path(folder).suffix.lower() not in SUPPORTED_SUFFIXES
        and not any(is_under(folder, source) for source in sources)
        and not (pack.documents_folder / folder).is_dir()
    ]


def source_name(name: str) -> str:
    """The name of an upload, checked: a relative path that stays under the documents folder."""
    name = unicodedata.normalize("NFC", name.strip().replace("\\", "/"))
    parts = name.split("/")
    if len(name) > MAX_NAME_CHARS or not name.isprintable() or name[1:2] == ":" or not all(map(_is_plain, parts)):
        raise InputError(
            f"{name[:80]!r} cannot name a document. Use a relative path such as leave/parental.md, of at most "
            f"{MAX_NAME_CHARS} characters, in which no part is empty or starts with a dot."
        )
    return name


def _is_plain(part: str) -> bool:
    return bool(part) and part == part.strip() and not is_litter(part)


def _unreadable(error: OSError) -> None:
    # Going on would take the folder's documents for deleted.
    raise PackError(f"The folder {error.filename} cannot be read: {error.strerror}. Check its permissions.")
