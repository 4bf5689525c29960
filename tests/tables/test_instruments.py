"""Files laid out as instruments and programs write them. The numbers are made up."""

import pytest
from pandas.testing import assert_frame_equal

CLEAN = "No.,SiO2,MgO,Comment\n1,40.12,48.21,core\n2,39.87,46.9,rim\n3,40.45,49.01,core\n"
HEAD, BODY = CLEAN.split("\n", 1)
FORMS = {
    "microprobe listing": (
        "Mass percent    Group : silicates   Sample : run12    Page 1\n\n"
        + "".join(f"   {line.replace(',', '    ')}\n" for line in CLEAN.splitlines())
    ),
    "data library with a description": (
        "/* DESCRIPTION:\nCitation:\tOlivine of core 12 (2020)\nSize:\t6 data points\n*/\n"
        + CLEAN.replace(",", "\t")
    ),
    "database with references": (
        CLEAN.replace("\n", ",\n")
        + '\nAbbreviations: WR: WHOLE ROCK\n\nReferences:\n"[12] TITLE, JOURNAL 3 [1991] 5-9"\n'
    ),
    "certificate in quotation marks": (
        '"VA24 - Finalized"\n"CLIENT : ""Survey"""\n"# of SAMPLES : 3"\n,XRF,XRF,\n' + CLEAN
    ),
    "Markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in [HEAD, "---,---,---,---", *BODY.split()]
    ),
    "DOS end-of-file mark": CLEAN.replace("\n", "\r\n") + "\x1a",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_table(read, form):
    assert_frame_equal(read(FORMS[form]), read(CLEAN))


def test_minutes_and_seconds_of_arc_are_not_quotation_marks(read):
    places = [("54°12'30\"N", "7°10'05\"E"), ("54°13'10\"N", "7°11'45\"E")]
    rows = [f"W{k},{north},{east},7.{k},45{k}\n" for k, (north, east) in enumerate(places)]
    table = read("Site,Lat,Long,pH,EC\n" + "".join(rows))
    assert list(zip(table["Lat"], table["Long"], strict=True)) == places
