"""A long file is read by a faster path, which must give just what the plain one gives."""

from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import mvteach as mv
from mvteach.tables.read import body, text_files

ODD_CELLS = [
    *["", " ", "NA", "nan", "inf", "-", "bdl", "<0.5", "< 2", "lost", "not analysed", "TRUE"],
    *["007", "1E5", "+3", "-0", "−2.5", " 4.5 ", "1.50", "1.005", "1,005", "1 250", ".5", "5."],
    *["12345678", "123456789012345678901", "1e400", "12 ppm", "ååååå", '"7"', ' "a;b"', '5" core'],
]
ODD_LINES = ["", "# recalibrated", "Upper flows", "Mean", '"open', '"two\nlines"']
TITLES = ["", "Report 12\n\n", '"Report\nof May"\n', 'The 5" core\n', "\n"]
STYLES = {
    "decimals": lambda k, x: f"{x:.2f}",
    "thousandths": lambda k, x: f"{x:.3f}",
    "whole": lambda k, x: f"{x:.0f}",
    "whole at first": lambda k, x: f"{x:.{0 if k < 250 else 1}f}",
    "labels": lambda k, x: ["Fjäll", "tuff"][k % 2],
    "labels at last": lambda k, x: f"{x:.1f}0" if k < 60 else "tuff",
    "empty at first": lambda k, x: "" if k < 250 else f"{x:.2f}",
}


@st.composite
def files(draw):
    separator, mark = draw(st.sampled_from([",.", ";,", ";.", "\t.", "\t,", " ."]))
    styles = ["decimals", *draw(st.lists(st.sampled_from(list(STYLES)), min_size=1, max_size=4))]
    values = np.random.default_rng(0).lognormal(3, 1, (520, len(styles))).tolist()
    rows = [
        [f"S{k}", *(STYLES[style](k, x) for style, x in zip(styles, row, strict=True))]
        for k, row in enumerate(values)
    ]
    places = st.sampled_from([2, 300, 301, 519])
    odd = st.tuples(places, st.integers(0, len(styles)), st.sampled_from(ODD_CELLS))
    for k, c, cell in draw(st.lists(odd, max_size=4)):
        rows[k][c] = cell
    lines = [separator.join(row).replace(".", mark) for row in rows]
    for line in draw(st.lists(st.sampled_from(ODD_LINES), max_size=1)):
        lines.insert(draw(places) + 1, line)
    head = separator.join(["sample", *"abcde"[: len(styles)]])
    foot = draw(st.sampled_from(["", "\n", "\n\nDried first\n"]))
    text = draw(st.sampled_from(TITLES)) + "\n".join([head, *lines]) + foot
    text = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "cp1252"])), "replace")


def outcome(path, **options):
    try:
        return mv.read_table(path, **options)
    except mv.DataError as error:
        return error


def assert_both_paths_agree(path, **options):
    with mock.patch.object(text_files, "SMALL_FILE", 0):
        quick = outcome(path, **options)
    with mock.patch.object(body, "parse_columns", return_value=None):
        plain = outcome(path, **options)
    assert type(quick) is type(plain), (quick, plain)
    if isinstance(plain, pd.DataFrame):
        assert_frame_equal(quick, plain, check_exact=True)
        assert quick.attrs == plain.attrs


@settings(max_examples=100)
@given(data=files(), decimal=st.sampled_from([None, None, ".", ","]))
def test_both_paths_agree(tmp_path_factory, data, decimal):
    path = tmp_path_factory.getbasetemp() / "long.csv"
    path.write_bytes(data)
    assert_both_paths_agree(path, decimal=decimal)


@pytest.mark.parametrize("late", ["X,1.5,007", "X,<0.5,not analysed", "X,1.5"])
def test_a_file_large_enough_for_pandas_to_share_among_threads(tmp_path, late):
    remark = "weathered" * 100
    rows = [f"S{k},{k}.25,{k % 90},{remark}" for k in range(7000)]
    rows[6000] = late + f",{remark}" * (late.count(",") == 2)
    path = tmp_path / "large.csv"
    path.write_text("\n".join(["Report", "id,a,b,remark", *rows, "", "Dried"]), newline="\r\n")
    assert_both_paths_agree(path)


def test_a_clean_long_file_is_not_split_row_by_row(read):
    with mock.patch.object(body, "split_rows", side_effect=AssertionError):
        table = read("id,a,b\n" + "".join(f"S{k},{k}.5,{k}\n" for k in range(2000)))
    assert table.iloc[-1].tolist() == ["S1999", 1999.5, 1999]


def test_too_many_cells_are_refused_before_parsing(read):
    head = ",".join(f"x{c}" for c in range(1000)) + "\n" + ("1.5," * 999 + "1.5\n") * 40
    with pytest.raises(mv.DataError, match="limit is 50,000,000"):
        read(head + "1\n" * 50_000, separator=",")
