"""Store what PyTorch makes of a picture, for the test of the numpy pass: python -m training.reference"""

from pathlib import Path

import numpy as np
import torch

import drawing
from mazefill.vision.readers.network.unet import inputs
from training.model import Model
from training.network import WEIGHTS

REFERENCE = Path(__file__).parents[2] / "tests" / "vision" / "readers" / "reference.npz"


def main() -> None:
    colours = np.asarray(drawing.maze("round", cells=6, corridor=9, margin=0, ends="dots").image)[:32, :48]
    colours = colours.transpose(2, 0, 1)
    model = Model()
    model.restore(WEIGHTS)
    raw = model(torch.from_numpy(inputs(colours, np.ones(colours.shape[1:], bool), None))[None])[0]
    np.savez_compressed(REFERENCE, colours=colours, raw=raw.detach().numpy())


if __name__ == "__main__":
    main()
