"""Solve weaves in styles that no reader was tuned on, with their ends given: python tools/weave_accuracy.py 0 200"""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from accuracy import attempt
from drawing.unseen import unseen_weave


def verdict(seed: int) -> tuple[str, str]:
    """The weave's style, and whether its answer is right, declined or wrong."""
    drawn = unseen_weave(seed)
    return drawn.recipe[1], attempt(drawn, given_ends=True).verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("stop", type=int)
    options = parser.parse_args()
    seeds, counts = range(options.first, options.stop), defaultdict[str, Counter[str]](Counter)
    with ProcessPoolExecutor() as pool:
        for seed, (style, said) in zip(seeds, pool.map(verdict, seeds), strict=True):
            counts[style][said] += 1
            if said != "right":
                print(seed, style, said, flush=True)
    for style, count in (*counts.items(), ("all", sum(counts.values(), Counter[str]()))):
        print(style, dict(count))


if __name__ == "__main__":
    main()
