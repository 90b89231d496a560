"""A linear layer with 8-bit weights: a quarter of the memory, and on x86 several times the speed.

Each token is scaled by itself, so a text's score does not depend on what else is in its batch.
"""

import platform
from functools import cache

import torch

_ROW_STEP = 8  # oneDNN compiles and keeps a kernel for each number of rows that it meets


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
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None = None) -> None:
        super().__init__()
        scales = _largest(weight) / 127
        rounded = (weight / scales).round_().to(torch.int8)
        self._packed = has_integer_kernels()
        self._weight = torch.ops.onednn.qlinear_prepack(rounded, None) if self._packed else rounded.to(device())
        self._scales = scales.flatten().to(device())
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = None if bias is None else bias.detach().clone().to(device())

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1])
        outputs = self._in_integers(rows) if self._packed else (rows @ self._weight.float().T).mul_(self._scales)
        if self._bias is not None:
            outputs += self._bias
        return outputs.view(*inputs.shape[:-1], -1)

    def _in_integers(self, rows: torch.Tensor) -> torch.Tensor:
        count, middle = len(rows), _middle()
        steps = _largest(rows) / (middle - 1)
        codes = torch.zeros(count + -count % _ROW_STEP, rows.shape[1], dtype=torch.uint8)
        codes[:count] = (rows / steps).add_(middle + 0.5).to(torch.int32)  # truncating, so the half rounds
        products = torch.ops.onednn.qlinear_pointwise(
            codes, 1.0, middle, self._weight, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return products[:count].mul_(steps)


def shrink(module: torch.nn.Module) -> None:
    """Swap each linear layer inside a module for an 8-bit one."""
    for name, child in module.named_children():
        if isinstance(child, torch.nn.Linear):
            setattr(module, name, Int8Linear(child.weight.detach(), child.bias))
        else:
            shrink(child)


def _largest(rows: torch.Tensor) -> torch.Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min_(1e-8)
