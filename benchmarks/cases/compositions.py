"""Log-ratios beside scikit-bio, which is given arrays. Its answer is labelled if ours is."""

from collections.abc import Callable
from typing import Any

import numpy as np
from skbio.stats import composition

import mvteach as mv

from ..case import Case, Data, by_row


def _case(ours: Callable[[Any], object], theirs: Callable[[Any], object], table: str) -> Case:
    def peer(data: Data) -> object:
        X = getattr(data, table)
        return by_row(theirs(np.asarray(X)), X)

    return Case(ours.__name__, lambda data: ours(getattr(data, table)), {"scikit-bio": peer})


CASES = [
    _case(mv.clr, composition.clr, "positive"),
    _case(mv.ilr, composition.ilr, "positive"),
    _case(mv.clr_inverse, composition.clr_inv, "X"),
]
