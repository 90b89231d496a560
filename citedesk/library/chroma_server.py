"""A Chroma server, through its HTTP API. Chroma's own client waits for ever, and has no setting for that."""

from base64 import b64encode
from typing import Any
from urllib.parse import unquote, urlsplit

import httpx
import numpy as np

from citedesk.errors import InputError

_COLLECTIONS = "api/v2/tenants/default_tenant/databases/default_database/collections"


class ChromaServer:
    """It takes the calls of Chroma's client and collection that the index makes."""

    def __init__(self, url: str, timeout: float) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("CITEDESK_CHROMA_URL must look like http://host:8000.")
        headers = {}
        if parts.password is not None:
            pair = f"{unquote(parts.username or '')}:{unquote(parts.password)}"
            headers["Authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
        elif parts.username:
            headers["Authorization"] = f"Bearer {unquote(parts.username)}"
        address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._http, self._collection = httpx.Client(base_url=address, headers=headers, timeout=timeout), ""

    def get_or_create_collection(self, name: str, configuration: object, embedding_function: None) -> "ChromaServer":
        self._collection = self._post("", name=name, configuration=configuration, get_or_create=True)["id"]
        return self

    def get(self, include: list[str]) -> Any:
        return self._post(f"/{self._collection}/get", include=include)

    def upsert(self, ids: list[str], embeddings: Any) -> None:
        self._post(f"/{self._collection}/upsert", ids=ids, embeddings=embeddings.tolist())

    def delete(self, ids: list[str]) -> None:
        self._post(f"/{self._collection}/delete", ids=ids)

    def query(self, query_embeddings: Any, **options: object) -> Any:
        return self._post(f"/{self._collection}/query", query_embeddings=np.array(query_embeddings).tolist(), **options)

    def _post(self, path: str, **body: object) -> Any:
        reply = self._http.post(_COLLECTIONS + path, json=body)
        if reply.status_code in (401, 403):
            raise PermissionError("it refused the credentials in CITEDESK_CHROMA_URL")
        if not reply.is_success:
            raise ConnectionError(f"it replied {reply.status_code}: {reply.text[:200]}")
        return reply.json()
