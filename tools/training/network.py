"""Train the network: python -m training.network. It goes on from its last checkpoint, if there is one."""

import argparse
import copy
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import torch

from mazefill.vision.readers.network import unet
from training.dataset import crop, labelled_picture
from training.model import Model, Muon, losses

WEIGHTS = Path(unet.__file__).with_name("weights.npz")
FIRST_SEED = 100_000  # lower ones are kept for fitting the judge and for measuring
BATCH, WARM_UP, CHECKPOINT = 12, 100, 250  # crops, steps, steps
STEPS, RATE = 30_000, 0.003
FRESH = 0.6  # new pictures for each step


def train(folder: Path, steps: int, begin: Path | None, out: Path) -> None:
    """From random weights or those in `begin`, let the learning rate fall evenly to nothing over `steps`."""
    torch.manual_seed(0)
    model = Model().to(memory_format=torch.channels_last)
    if begin:
        model.restore(begin)
    kernels = [layer.weight for name, layer in model.items() if name != "head"]
    others = [model["head"].weight, *(layer.bias for layer in model.values())]
    parts = [model, Muon(kernels, RATE), torch.optim.Adam(others, RATE / 12, (0.9, 0.98))]
    parts.append(average := copy.deepcopy(model))  # of the latest steps, which is better than any one of them
    checkpoint, done = folder / "checkpoint.pt", 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    totals: dict[str, float] = defaultdict(float)
    for step in range(done, steps):
        rng, drawn = Random(step), 1000 + int(FRESH * step)
        # The newer a picture, the likelier, since it has been seen less.
        seeds = [FIRST_SEED + int(drawn * rng.random() ** 0.5) for _ in range(BATCH)]
        crops = [crop(labelled_picture(seed, folder / "pictures"), rng) for seed in seeds]
        planes, walls, coarse = (
            torch.from_numpy(np.stack(part, dtype=np.float32)) for part in zip(*crops, strict=True)
        )
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            raw = model(planes.contiguous(memory_format=torch.channels_last))
        errors = losses(raw.float(), walls, coarse)
        model.zero_grad()
        torch.stack(list(errors.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        for optimizer, rate in zip(parts[1:3], (RATE, RATE / 12), strict=True):
            optimizer.param_groups[0]["lr"] = rate * min((step + 1) / WARM_UP, 1.1 * (steps - step) / steps)
            optimizer.step()
        for mean, latest in zip(average.parameters(), model.parameters(), strict=True):
            mean.data.lerp_(latest.data, 1 / CHECKPOINT)
        for name, error in errors.items():
            totals[name] += error.item() / CHECKPOINT
        if (step + 1) % CHECKPOINT == 0 or step + 1 == steps:
            torch.save((step + 1, [part.state_dict() for part in parts]), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            average.store(out)
            print(time.strftime("%X"), step + 1, *(f"{name} {total:.4f}" for name, total in totals.items()), flush=True)
            totals.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"), help="for pictures and the checkpoint")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--begin", type=Path, help="stored weights to improve on, in place of random ones")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.set_flush_denormal(True)
    train(options.folder, options.steps, options.begin, options.out)


if __name__ == "__main__":
    main()
