"""Each method beside its fastest peer: ``python -m benchmarks.library [words in a name]``."""

import argparse
import importlib
import pkgutil
import statistics
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from . import cases
from .case import SIZES, Case, simulate
from .timing import best_times

KINDS = ("array", "frame")


class Timing(NamedTuple):
    case: Case
    size: tuple[int, int]
    kind: str
    ours: float
    theirs: float
    peer: str

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def meets_bound(self) -> bool:
        """No slower than the peer or, if it is wrapped, by at most 10% or 0.2 ms."""
        allowance = max(0.1 * self.theirs, 2e-4) if self.case.wrapped else 0.0
        return self.ours <= self.theirs + allowance

    def __str__(self) -> str:
        note = ""
        if self.case.wrapped:
            added = self.ours - self.theirs
            note = f" (wrapped: adds {added * 1e3:.2f} ms, {added / self.theirs:.0%})"
        return (
            f"{self.case.name:28}{'{} x {}'.format(*self.size):>14} {self.kind:7}"
            f"{self.ours * 1e3:10.3f}{self.theirs * 1e3:11.3f}{self.ratio:8.2f}  {self.peer}{note}"
        )


def named_cases(words: Sequence[str]) -> list[Case]:
    """The cases with any of these words in their names; all of them, if there are no words."""
    modules = (f"{cases.__name__}.{found.name}" for found in pkgutil.iter_modules(cases.__path__))
    every = [case for name in modules for case in importlib.import_module(name).CASES]
    return [case for case in every if not words or any(word in case.name for word in words)]


def measure(chosen: list[Case], clock: Callable[[], float]) -> Iterator[Timing]:
    # After the peers are imported, since statsmodels turns its own warnings back on.
    warnings.simplefilter("ignore")
    data_for = cache(simulate)
    for case in chosen:
        for size in case.sizes:
            for kind in KINDS:
                data = data_for(*size, kind == "frame")
                calls = [partial(call, data) for call in (case.ours, *case.peers.values())]
                ours, *theirs = best_times(calls, clock=clock)
                yield Timing(case, size, kind, ours, *min(zip(theirs, case.peers, strict=True)))


def summarise(timings: list[Timing]) -> None:
    own = [timing for timing in timings if not timing.case.wrapped]
    subsets = {"all": own}
    subsets |= {f"{n:,} rows": [t for t in own if t.size[0] == n] for n, _ in SIZES}
    subsets |= {f"{kind}s": [t for t in own if t.kind == kind] for kind in KINDS}
    subsets |= {t.case.name: [other for other in own if other.case is t.case] for t in own}
    print(f"\n{'Times faster':28}{'cases':>6}{'least':>8}{'geometric mean':>16}{'most':>8}")
    for name, subset in subsets.items():
        if ratios := [timing.ratio for timing in subset]:
            mean = statistics.geometric_mean(ratios)
            print(f"{name:28}{len(ratios):6}{min(ratios):8.1f}{mean:16.2f}{max(ratios):8.1f}")
    slower = [timing for timing in timings if not timing.meets_bound]
    print(
        f"\nSlower than the peer, or wrapped and adding too much: {len(slower)}", *slower, sep="\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.library")
    parser.add_argument("words", nargs="*", help="run the cases with these words in their names")
    parser.add_argument(
        "--cpu", action="store_true", help="use processor time: for one thread on a busy machine"
    )
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    print(f"{'method':28}{'size':>14} {'input':7}{'ours, ms':>10}{'peer, ms':>11}{'ratio':>8}")
    timings = []
    for timing in measure(named_cases(options.words), clock):
        timings.append(timing)
        print(timing, flush=True)
    summarise(timings)


if __name__ == "__main__":
    main()
