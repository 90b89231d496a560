"""Running a graph in ONNX Runtime. It is built from the weights once, and kept beside them in the models' cache."""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from citedesk.models.runtime import cores, on_gpu, turn
from citedesk.models.weights import Floats, Weights

if TYPE_CHECKING:
    from citedesk.models.graphs import Graph, Value

GRAPH_VERSION = 1  # raise it when the same weights would give another graph


Build = Callable[["Graph"], Sequence["Value"]]


class Session:
    def __init__(
        self, weights: Weights, part: str, build: Build, threads: int | None = None, may_use_gpu: bool = True
    ) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or cores()
        self._on_all_cores = not threads
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # each session would keep its own
        options.add_session_config_entry("session.force_spinning_stop", "1")  # the next session needs the cores
        # A GPU has no 8-bit kernels for these graphs. One that fails to start falls back to the CPU, with a warning.
        uses_gpu = may_use_gpu and on_gpu()
        providers = ["CUDAExecutionProvider"] * uses_gpu + ["CPUExecutionProvider"]
        self._session = onnxruntime.InferenceSession(_built(weights, part, build, uses_gpu), options, providers)

    def __call__(self, **inputs: Any) -> list[Floats]:
        with turn(self._on_all_cores):
            return list(self._session.run(None, inputs))

    def updating(self, memory: Mapping[str, Floats], inputs: Mapping[str, Any]) -> Floats:
        """The first output. The others are written into `memory`, which is an input too, so that none is copied."""
        binding = self._session.io_binding()
        for name, value in {**inputs, **memory}.items():
            binding.bind_cpu_input(name, value)
        first, *others = self._session.get_outputs()
        binding.bind_output(first.name)
        for output, kept in zip(others, memory.values(), strict=True):
            binding.bind_output(output.name, "cpu", 0, kept.dtype, kept.shape, kept.ctypes.data)
        with turn(self._on_all_cores):
            self._session.run_with_iobinding(binding)
        result: Floats = binding.get_outputs()[0].numpy().copy()
        return result


def graph_name(revision: str, part: str, in_floats: bool = False) -> str:
    source = hashlib.sha256(revision.encode()).hexdigest()[:12]
    return f"{source}-{part}-{'floats' if in_floats else '8bit'}-{GRAPH_VERSION}.onnx"


def _built(weights: Weights, part: str, build: Build, in_floats: bool) -> Path:
    name, folder = graph_name(weights.folder.name, part, in_floats), graphs_folder()
    if not (folder / name).exists():
        from citedesk.models.graphs import Graph

        folder = writable(folder)
        with FileLock(folder / f"{name}.lock"):
            if not (folder / name).exists():
                with (folder / f"{name}.tensors").open("wb") as tensors:
                    graph = Graph(tensors, in_floats)
                    (draft := folder / f"{name}.draft").write_bytes(graph.finished(build(graph)))
                    tensors.flush()
                    os.fsync(tensors.fileno())
                draft.replace(folder / name)  # last, so that an interrupted build is begun again
    return folder / name


def graphs_folder() -> Path:
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "citedesk")


def writable(folder: Path) -> Path:
    """That folder, made if need be, or else a temporary one."""
    if not os.access(next(place for place in (folder, *folder.parents) if place.exists()), os.W_OK):
        return Path(_scratch().name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """For a read-only cache, which costs a build at each start."""
    return tempfile.TemporaryDirectory(prefix="citedesk-")
