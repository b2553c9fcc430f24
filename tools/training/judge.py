"""Fit the judge: python -m training.judge. Run it after any change to the network, a proposer or a measure."""

import argparse
import json
import pickle
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from mazefill import vision
from training.questions import QUESTIONS, Choice
from training.trials import Trial, trials

JUDGE = Path(vision.__file__).with_name("judge.json")
FIRST_SEED, PICTURES = 50_000, 3000
MEMBERS, HIDDEN = 10, 8  # small networks that are fitted apart and averaged, and the units of each
DECAY, SHAKE = 3e-4, 0.2  # both keep it from leaning on what holds for drawn pictures alone
STEPS, BATCH = 3000, 2000  # the batch in options


def kept_trials(folder: Path, seed: int) -> list[list[Trial]]:
    """The trials of a picture, from `folder` if an earlier run left them there."""
    file = folder / f"{seed}.pickle"
    if not file.exists():
        file.with_suffix(".part").write_bytes(pickle.dumps(trials(seed)))
        file.with_suffix(".part").replace(file)
    return pickle.loads(file.read_bytes())


def fit(choices: Iterator[Choice]) -> list[Any]:
    """A network, as it is stored, whose scores are the log odds that an option is the right one."""
    torch.manual_seed(0)
    tables, truths = [], []
    for options, right in choices:
        names = list(options[0])
        tables.append(torch.tensor([list(option.values()) for option in options], dtype=torch.float32))
        truths.append(torch.tensor(right))
    measures, truth, counts = torch.cat(tables), torch.cat(truths), torch.tensor([len(table) for table in tables])
    mean, spread = measures.mean(0), measures.std(0) + 0.05
    standard, rows_of = (measures - mean) / spread, torch.arange(len(measures)).split(counts.tolist())

    shapes = (MEMBERS, len(names), HIDDEN), (MEMBERS, 1, HIDDEN), (MEMBERS, HIDDEN, 1), (MEMBERS, 1, 1)
    hidden, hidden_bias, out, out_bias = layers = [(0.1 * torch.randn(shape)).requires_grad_() for shape in shapes]
    optimizer = torch.optim.Adam(layers)
    for step in range(STEPS):
        batch = torch.randint(len(counts), (min(BATCH * len(counts) // len(measures), BATCH // 4),))
        rows = torch.cat([rows_of[n] for n in batch.tolist()])
        shaken = standard[rows] + SHAKE * torch.randn(len(rows), len(names))
        scores = (torch.tanh(shaken @ hidden + hidden_bias) @ out + out_bias)[..., 0]
        error = _surprise(scores, truth[rows], counts[batch])
        optimizer.zero_grad()
        (error + DECAY * (hidden.square().sum() + out.square().sum() / 10) / MEMBERS).backward()
        optimizer.param_groups[0]["lr"] = 0.02 * (1 - step / STEPS)
        optimizer.step()

    joined = torch.cat(list(hidden), 1) / spread[:, None]
    stored = joined, hidden_bias.flatten() - mean @ joined, out.flatten() / MEMBERS, out_bias.mean()
    first, *rest = (np.round(layer.detach().double().numpy(), 4).tolist() for layer in stored)
    return [dict(zip(names, first, strict=True)), *rest]


def _surprise(scores: torch.Tensor, truth: torch.Tensor, counts: torch.Tensor) -> torch.Tensor:
    """The cross-entropy of choices that have `counts` options. One option alone is a question of yes or no."""
    if len(counts) == len(truth):
        return torch.nn.functional.binary_cross_entropy_with_logits(scores, truth.float().expand_as(scores))
    odds, choice = scores.clamp(-30, 30).exp(), torch.repeat_interleave(counts)
    every, right = (torch.zeros(MEMBERS, len(counts)).index_add(1, choice, each) for each in (odds, odds * truth))
    return (every / right).log().mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/trials"), help="where to go on from; empty it first")
    parser.add_argument("--pictures", type=int, default=PICTURES)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(kept_trials, options.folder), range(FIRST_SEED, FIRST_SEED + options.pictures))
        sites = [site for picture in found for site in picture]
    fitted = {question: fit(choices(sites)) for question, choices in QUESTIONS.items()}
    JUDGE.write_text(json.dumps(fitted).replace('], "', '],\n "') + "\n")


if __name__ == "__main__":
    main()
