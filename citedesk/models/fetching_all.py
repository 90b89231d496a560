"""Every model fetched, verified and built ahead of its first use."""

import shutil
from pathlib import Path

from huggingface_hub import constants

from citedesk.models import instructed, scorers
from citedesk.models.catalogue import cache_folder, files_of, releases, spent_weights
from citedesk.models.downloads import ModelFile, damaged, download
from citedesk.models.sessions import graphs_folder


def stock(home: Path | None = None) -> list[ModelFile]:
    """Returns the files that were damaged. With `home`, this process goes on as if HF_HOME named that folder."""
    usual_cache = cache_folder()
    if home:
        constants.HF_HUB_CACHE, constants.HF_ASSETS_CACHE = str(home / "hub"), str(home / "assets")
    if replaced := damaged(files_of(releases()), cache_folder()):
        shutil.rmtree(graphs_folder(), ignore_errors=True)  # they may have been built from the damage
    for file in replaced:
        file.path(cache_folder()).resolve().unlink()  # the hub's own client leaves links to the content
    download(files_of(releases()), cache_folder(), usual_cache)
    instructed.instructed_model()
    scorers.load_all()
    scorers.multilingual_embed(["Its graph is built when it is first used."])
    return replaced


def build_instructed_model() -> None:
    """Only if that has never been done. It takes minutes, for which no question should wait."""
    if not spent_weights():
        instructed.instructed_model()
