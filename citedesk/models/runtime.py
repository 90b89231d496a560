"""Where and when models run: loading once, the device, the cores, and taking turns."""

import ctypes
import logging
import os
import platform
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from citedesk.errors import InputError
from citedesk.settings import setting

_MOST_CORES = 8
_MALLOC_OPTIONS = {-8: 1, -3: 32 << 20, -1: 128 << 20}  # M_ARENA_MAX, M_MMAP_THRESHOLD, M_TRIM_THRESHOLD

Item = TypeVar("Item")
Result = TypeVar("Result")

_loaded: dict[str, Any] = {}
_loading: dict[str, Lock] = {}
_all_cores = Lock()  # two runs that each spread over all cores take longer together than one after the other


def load_once(name: str, load: Callable[[], Result]) -> Result:
    with _loading.setdefault(name, Lock()):
        if name not in _loaded:
            _reuse_freed_memory()
            _loaded[name] = load()
            return_freed_memory()
        model: Result = _loaded[name]
        return model


@cache
def cores() -> int:
    asked = setting("OMP_NUM_THREADS") or ""
    if asked.isdecimal() and int(asked):
        return int(asked)
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, _MOST_CORES)


@contextmanager
def turn(on_all_cores: bool) -> Iterator[None]:
    """Held while a model runs. More jobs at once than there are cores would only make each one slower."""
    with _all_cores if on_all_cores else nullcontext(), _free_cores():
        yield


@cache
def _free_cores() -> BoundedSemaphore:
    return BoundedSemaphore(cores())


def side_by_side(job: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """For short texts, a core each is quicker than all cores on one after the other."""
    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(job, items))


@cache
def on_gpu() -> bool:
    device = (setting("CITEDESK_DEVICE") or "cpu").lower()
    if device not in ("cpu", "cuda"):
        raise InputError(f"CITEDESK_DEVICE is {device!r}. Set it to cpu or cuda.")
    if device == "cpu":
        return False
    import onnxruntime

    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        return True
    logging.getLogger("citedesk").warning(
        "CITEDESK_DEVICE is cuda, but ONNX Runtime has no CUDA here, so the CPU is used. Install onnxruntime-gpu."
    )
    return False


@cache
def _reuse_freed_memory() -> None:
    """By default each thread has a heap, and each tensor gets new pages: a fifth of a question's time, and 300 MB."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def return_freed_memory() -> None:
    """glibc would keep the hundreds of MB that loading or indexing has used and freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
