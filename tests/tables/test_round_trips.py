"""Random tables, written in many forms and read again."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import mvteach as mv

NAMES = ["SiO2", "Na", "NA", "Nd", "grain µm", "d18O ‰", "Fe, total", "K", "pH", "Cu (ppm)"]
LABELS = ["Fjäll", "Beach sands", "tuff; wet", "a,b", 'the "old" flow', "NA", "B-2"]
AWKWARD = [
    "=A1+1",
    "-x",
    "+1",
    "@home",
    "'=A1",
    "007",
    "1E5",
    "12",
    "Mean",
    "true",
    "<5",
    "#1",
    "a\nb",
]


@st.composite
def tables(draw, names, labels):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n = draw(st.sampled_from([3, 4, 9, 40, 2100]))
    chosen = draw(st.lists(st.sampled_from(names), min_size=2, max_size=6, unique=True))
    values = rng.normal(1, 1, (n, len(chosen))) * 10.0 ** rng.integers(0, 5, len(chosen))
    table = pd.DataFrame(values.round(draw(st.sampled_from([1, 2, 4, 17]))), columns=chosen)
    table.iloc[1:] = table.iloc[1:].mask(rng.random((n - 1, len(chosen))) < 0.05)
    rocks = draw(st.lists(st.sampled_from(labels), min_size=1, max_size=3))
    table.insert(draw(st.integers(0, len(chosen))), "rock", rng.choice(rocks, n))
    table.insert(0, "sample", [f"{k:03}" for k in range(n)])
    return table


@settings(max_examples=100)
@given(
    table=tables(NAMES, LABELS).filter(lambda table: (table["rock"][:3] != "NA").any()),
    dialect=st.sampled_from([",.", ";,", ";.", "\t.", "\t,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from(["", "Report 12, May 2024\n", "Results\n\n"]),
    notes=st.sampled_from(["", "\nDried at 105 C; weighed twice\n"]),
    units=st.booleans(),
)
def test_as_people_save_them(
    tmp_path_factory, table, dialect, encoding, line_end, title, notes, units
):
    separator, decimal = dialect
    head, body = table.to_csv(
        sep=separator, decimal=decimal, index=False, lineterminator="\n"
    ).split("\n", 1)
    if units:
        head += "\n" + separator.join("" if name in ("sample", "rock") else "ppm" for name in table)
    path = tmp_path_factory.mktemp("saved") / "table.txt"
    path.write_text(f"{title}{head}\n{body}{notes}", encoding, newline=line_end)
    assert_frame_equal(mv.read_table(path), table, check_dtype=False, check_exact=True)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@settings(max_examples=40)
@given(table=tables([*NAMES, "=B2", "-log p", "63"], LABELS + AWKWARD), units=st.booleans())
def test_our_own_output(tmp_path_factory, suffix, table, units):
    table = table.head(50) if suffix == ".xlsx" else table
    table.attrs["units"] = (
        dict.fromkeys(table.select_dtypes("number"), "image units") if units else {}
    )
    path = tmp_path_factory.mktemp("written") / f"table{suffix}"
    mv.write_table(table, path)
    again = mv.read_table(path)
    assert_frame_equal(again, table, check_dtype=False, check_exact=True)
    assert again.attrs["units"] == table.attrs["units"]


# Files as the first release wrote them. Each has a sample whose label and values stand out.
STORED = [
    "sample,Cu,Zn\r\nOre,1260.0,360.0\r\nK0,12.5,31.0\r\nK1,40.0,8.25\r\nK2,22.0,17.0\r\n",
    "sample,x0,x1\r\nK0,6.0,499.0\r\nK1,7.0,12.0\r\nOre,2.0,9.0\r\n",
    "sample,x0,x1\r\nK0,6.0,5.0\r\nK1,6.0,5.0\r\nK2,6.0,5.0\r\nK9b,6.0,4.0\r\n",
]


@pytest.mark.parametrize("content", STORED)
def test_a_stored_sample_that_stands_out_is_still_a_sample(read, tmp_path, content):
    expected = pd.read_csv(io.StringIO(content))
    assert_frame_equal(read(content, "utf-8-sig"), expected, check_dtype=False)
    for suffix in (".csv", ".xlsx"):
        mv.write_table(expected, tmp_path / f"again{suffix}")
        assert_frame_equal(mv.read_table(tmp_path / f"again{suffix}"), expected, check_dtype=False)
    assert (tmp_path / "again.csv").read_bytes() == content.encode("utf-8-sig")


@pytest.mark.parametrize("spelling", ["{:g}", "{:.2f}"])
def test_such_a_row_from_a_spreadsheet_is_doubtful(read, spelling):
    content = re.sub(r"\d+\.\d+", lambda number: spelling.format(float(number[0])), STORED[0])
    with pytest.raises(mv.DataError, match="Row 2 looks like a summary"):
        read(content, "utf-8-sig")
