"""A linear layer with 8-bit weights: a quarter of the memory, and on x86 several times the speed.

Each token is scaled by itself, so a text's score does not depend on what else is in its batch.
"""

import platform
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from safetensors import safe_open

# oneDNN compiles and keeps a kernel of about 0.3 MB for each number of rows that it meets, so it meets few.
_ROW_STEP, _MOST_ROWS = 16, 192
_USUAL_ROWS = 128
_BLOCK_ROWS = 128  # few enough to stay in the CPU's cache while they are rounded


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_integer_kernels() -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return is_x86 and device().type == "cpu" and bool(torch.backends.mkldnn.is_available())


@cache
def _middle() -> int:
    """Half the range of an input. Without VNNI, the products of full 8-bit inputs overflow."""
    return 128 if torch.cpu._is_vnni_supported() else 64


class Int8Linear(torch.nn.Module):
    def __init__(self, *weights: torch.Tensor, bias: torch.Tensor | None = None) -> None:
        """Several weights make one layer, with their outputs side by side."""
        super().__init__()
        rounded, scales = _quantised(weights)
        self._packed = has_integer_kernels()
        usual = [_USUAL_ROWS, rounded.shape[1]]
        self._weight = torch.ops.onednn.qlinear_prepack(rounded, usual) if self._packed else rounded.to(device())
        self._scales = scales.to(device())
        self._zeros = torch.zeros(len(scales), dtype=torch.long)
        self._bias = None if bias is None else bias.detach().clone().to(device())

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1])
        outputs = self._in_integers(rows) if self._packed else (rows @ self._weight.float().T).mul_(self._scales)
        if self._bias is not None:
            outputs += self._bias
        return outputs.view(*inputs.shape[:-1], -1)

    def _in_integers(self, rows: torch.Tensor) -> torch.Tensor:
        outputs, middle = torch.empty(len(rows), len(self._scales)), _middle()
        for block, output in zip(rows.split(_MOST_ROWS), outputs.split(_MOST_ROWS), strict=True):
            count, steps = len(block), _largest(block) / (middle - 1)
            codes = torch.zeros(count + (-count % _ROW_STEP if count > 1 else 0), block.shape[1], dtype=torch.uint8)
            codes[:count] = (block / steps).add_(middle + 0.5).to(torch.int32)  # truncating, so the half rounds
            products = torch.ops.onednn.qlinear_pointwise(
                codes, 1.0, middle, self._weight, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
            )
            torch.mul(products[:count], steps, out=output)
        return outputs


def mapped_tensor(file: Path, name: str) -> torch.Tensor:
    """The file is opened anew for each: pages that stay mapped count as this process's memory."""
    with safe_open(file, "pt") as tensors:
        return tensors.get_tensor(name)


def shrink_bert(model: torch.nn.Module, file: Path) -> None:
    """Give a freshly loaded model 8-bit layers and a 16-bit vocabulary, and let go of its weights' file."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, torch.nn.Linear) and ".layer." in name:
            model.set_submodule(name, Int8Linear(mapped_tensor(file, f"{name}.weight"), bias=layer.bias))
    for name, parameter in model.named_parameters():
        if "word_embeddings" in name:
            parameter.data = mapped_tensor(file, name).half()
        else:
            parameter.data = parameter.data.clone()
    model.to(device())


def _quantised(weights: Sequence[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    rounded = torch.empty(sum(map(len, weights)), weights[0].shape[1], dtype=torch.int8)
    scales, start = torch.empty(len(rounded), 1), 0
    for block in (block for weight in weights for block in weight.split(_BLOCK_ROWS)):
        rows = slice(start, start := start + len(block))
        scales[rows] = _largest(block) / 127
        rounded[rows] = (block / scales[rows]).round_()
    return rounded, scales.flatten()


def _largest(rows: torch.Tensor) -> torch.Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min_(1e-8)
