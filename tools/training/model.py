"""`mazefill.vision.readers.network.unet` in PyTorch, with what it is marked on and how its weights are stored."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from mazefill.vision.readers.network.sites import BEST_PITCH, LEAST_PITCH
from mazefill.vision.readers.network.unet import INPUTS, LEVELS, NEARBY, OUTPUTS


class Model(nn.ModuleDict):
    """The same layers, under the same names."""

    def __init__(self) -> None:
        super().__init__()
        widths = [INPUTS, *(width for width, _ in LEVELS)]
        for level, (width, extra) in enumerate(LEVELS):
            self[f"down{level}"] = nn.Conv2d(widths[level], width, 3 if level else 4, 2, 1)
            self.update({f"deep{level}{n}": nn.Conv2d(width, width, 3, 1, 1) for n in range(extra)})
            if level:
                self[f"up{level - 1}"] = nn.Conv2d(width, widths[level], 1)
                self[f"mix{level - 1}"] = nn.Conv2d(widths[level], widths[level], 3, 1, 1)
        self["head"] = nn.Conv2d(widths[1], OUTPUTS, 1)
        with torch.no_grad():
            self["head"].bias[5:8] = -5  # ends and bridges are rare
            for level in range(len(LEVELS)):
                self[f"down{level}"].weight *= 2

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for level, (_, extra) in enumerate(LEVELS):
            x = self[f"down{level}"](x).relu_()
            for n in range(extra):
                x = x + self[f"deep{level}{n}"](x).relu_()
            skips.append(x)
        for level in reversed(range(len(LEVELS) - 1)):
            x = skips[level] + functional.interpolate(self[f"up{level}"](x), scale_factor=2)
            x = x + self[f"mix{level}"](x).relu_()
        return self["head"](x)

    def store(self, file: Path) -> None:
        """Write each kernel as bytes, with a scale for each of its outputs."""
        arrays: dict[str, Any] = {}
        for name, layer in self.items():
            kernel = layer.weight.detach().permute(0, 2, 3, 1).numpy()
            scale = np.abs(kernel).max((1, 2, 3)) / np.float32(127)
            arrays[name] = np.ascontiguousarray((kernel / scale[:, None, None, None]).round(), np.int8)
            arrays[f"{name}.scale"], arrays[f"{name}.bias"] = scale, layer.bias.detach().numpy()
        np.savez_compressed(file, **arrays)

    def restore(self, file: Path) -> None:
        """Take the weights as they were stored."""
        with np.load(file) as stored, torch.no_grad():
            for name, layer in self.items():
                kernel = stored[name] * stored[f"{name}.scale"][:, None, None, None]
                layer.weight.copy_(torch.from_numpy(kernel).permute(0, 3, 1, 2))
                layer.bias.copy_(torch.from_numpy(stored[f"{name}.bias"]))


def losses(raw: Tensor, walls: Tensor, coarse: Tensor) -> dict[str, Tensor]:
    """The weighted error of each kind of output. The arguments are as `dataset.crop` gives them."""
    raw, error = raw.contiguous(), functional.binary_cross_entropy_with_logits
    inside, bridge = coarse[:, :1], coarse[:, 3:4]
    pitch = NEARBY * coarse[:, 6:7, :1, :1].exp()
    legible = (pitch > LEAST_PITCH) * (BEST_PITCH / pitch).square().clamp(max=1)  # or one huge end would outweigh many
    walls = functional.pixel_unshuffle(walls[:, None], 2)
    sure = 0.3 + (2 * walls - 1) ** 2  # a wall's very edge matters little, and its middle and the floor's much
    return {
        "wall": 2 * (error(raw[:, :4], walls, reduction="none") * sure * (0.2 + legible)).mean(),
        "inside": 1.6 * error(raw[:, 4:5], inside),
        "ends": 28 * (error(raw[:, 5:7], coarse[:, 1:3], reduction="none") * legible).mean(),
        "bridge": 20 * (error(raw[:, 7:8], bridge, reduction="none") * legible).mean(),
        "angle": 12 * ((raw[:, 8:10] - coarse[:, 4:6]).square() * bridge * legible).mean(),
        "widths": 0.4 * ((raw[:, 10:] - coarse[:, 6:]).abs() * inside).mean(),
    }


class Muon(torch.optim.Optimizer):
    """Momentum whose step for each kernel is made orthogonal. PyTorch's own takes no kernels, and is slow on a CPU."""

    def __init__(self, kernels: list[Tensor], lr: float) -> None:
        super().__init__(kernels, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            step = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.07), 0.93).reshape(len(kernel), -1)
            step = step / (step.norm() + 1e-9)
            for _ in range(4):  # Newton and Schulz's iteration brings every singular value near to 1
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            kernel.mul_(1 - 0.02 * group["lr"]).sub_(step.reshape(kernel.shape), alpha=group["lr"])
