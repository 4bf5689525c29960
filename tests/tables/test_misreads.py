"""Files that are easy to read wrongly. Each gives the right table, or a message with the cause."""

import re
import struct
import zipfile

import numpy as np
import pandas as pd
import pytest

import mvteach as mv

HEAD = "Sample,Au,Cu,Zn\n,ppm,ppm,ppm\n"
BODY = "K1,0.118,45,143\nK2,0.025,177,104\nK3,0.094,77,212\nK4,0.061,153,93\n"
IDS = ["K1", "K2", "K3", "K4"]


@pytest.mark.parametrize(
    ("content", "decimal", "expected"),
    [
        ("id;line;x\nA1;1.1;2,651\nA2;1.2;2,712\nA3;2.1;3\n", ",", [2.651, 2.712, 3]),
        ("id;line;x\nA1;1.1;2,651\nA2;1.2;120\nA3;2.1;85\n", ",", [2.651, 120, 85]),
        ("id;line;x\nA1;1.1;1.250\nA2;1.2;870\nA3;2.1;905\n", ",", [1250, 870, 905]),
        ("a;b;x\n1.1;0.5;2,651\n1.2;0.7;2,712\n2.1;0.4;3\n", ",", [2.651, 2.712, 3]),
    ],
)
def test_weak_evidence_does_not_settle_a_mark(read, content, decimal, expected):
    with pytest.raises(mv.DataError, match="Column 'x'.*decimal="):
        read(content)
    assert read(content, decimal=decimal)["x"].tolist() == expected


@pytest.mark.parametrize(
    "label", ["LOD ppm", "LOD (ppm)", "Detection limit, mg/kg", "MDL [ppm]", ""]
)
def test_limits_under_a_known_label_or_confirmed_by_a_cell(read, label):
    table = read(HEAD + f'"{label}",0.005,1,2\n' + BODY.replace("0.025", "<0.005"))
    assert table["Sample"].tolist() == IDS
    assert table.attrs["detection_limits"] == {"Au": 0.005, "Cu": 1, "Zn": 2}


@pytest.mark.parametrize(
    "content",
    [
        HEAD + ",0.005,1,2\n" + BODY,
        HEAD + "Määritysraja,0.005,1,2\n" + BODY,
        HEAD + "Alaraja,0.005,1,2\nYläraja,10,10000,10000\n" + BODY,
        HEAD + BODY + "\nLímite,0.005,1,2\n",
        HEAD + ",197.0,63.5,65.4\n" + BODY,
        HEAD + "Wavelength,242.795,324.754,213.857\n" + BODY,
        HEAD + "LOD,0.005,1,2\n" + BODY + "LOD,0.01,2,5\n",
        HEAD + BODY + "n,4,4,4\n",
        HEAD + BODY + "Mean n=4,0.07,113,138\n",
        HEAD + BODY + "Hajonta,0.040,62.2,53.8\n",
        HEAD + BODY + "Mediaani 4 kpl,0.0775,115,123.5\n",
        HEAD + BODY + "Suurin,0.118,177,212\n",
        HEAD + BODY + "Dried,at,about,105\n",
    ],
)
def test_rows_under_unfamiliar_labels_are_not_taken_for_samples(read, content):
    with pytest.raises(mv.DataError, match="summary_rows='drop'"):
        read(content)
    assert read(content, summary_rows="drop")["Sample"].tolist() == IDS


@pytest.mark.parametrize("labels", [("Mean", "SD"), ("Mean n=3", "SD n=3"), ("Ka", "Hajonta")])
@pytest.mark.parametrize("groups", [2, 150])
def test_statistics_of_each_group_in_the_second_column(read, labels, groups):
    lines, rng = ["Rock,Sample,SiO2,MgO,CaO"], np.random.default_rng(0)
    for g in range(groups):
        values = rng.normal([50, 7, 10], 1, (3, 3)).round(1)
        rows = [*values, values.mean(axis=0).round(2), values.std(axis=0, ddof=1).round(2)]
        names = [f"B{3 * g + k}" for k in range(3)] + list(labels)
        lines += [
            ",".join([f"unit {g}", n, *map(str, r)]) for n, r in zip(names, rows, strict=True)
        ]
    with pytest.raises(mv.DataError, match="rows 5, 6, 10, 11.*summary_rows="):
        read("\n".join(lines))
    table = read("\n".join(lines), summary_rows="drop")
    assert table["Sample"].tolist() == [f"B{k}" for k in range(3 * groups)]


@pytest.mark.parametrize(
    "last",
    [
        "Spring,5 J,6 U,3",
        "Spring,lost,lost,lost",
        "Spring,(0.1),120 ± 1,88*",
        "Spring,0.07,99,150",
        ",0.07,99,150",
    ],
)
def test_an_odd_last_sample_stays_a_sample(read, last):
    table = read(HEAD + BODY + last)
    assert len(table) == 5 and table.attrs["notes"] == []


@pytest.mark.parametrize("cells", ["(<0.5),(<2),(<2)", "[0.1],[40],[90]", "missing,broken,lost"])
def test_a_first_sample_without_numbers_is_known_by_its_id(read, cells):
    table = read(f"Sample,Au,Cu,Zn\nK0,{cells}\n" + BODY)
    assert table.iloc[0].tolist() == ["K0", *cells.split(",")] and table.attrs["units"] == {}


def test_names_like_the_labels_under_them_are_still_the_header(read):
    assert list(read("var1,var2,r\nvar3,var4,0.5\nvar3,var5,0.7\n")) == ["var1", "var2", "r"]


@pytest.mark.parametrize("first", ["K0,bdl,<2,<2", "Oulu,bdl,<2,<2", "K0,0.5,,"])
def test_a_file_with_no_header_keeps_its_first_sample(read, first):
    table = read(f"{first}\n{BODY}".replace("\n", ",,\n"), names=["id", "Au", "Cu", "Zn"])
    assert table["id"].tolist() == [first.split(",")[0], *IDS]


def test_a_first_sample_below_detection_is_not_taken_for_a_header(read):
    with pytest.raises(mv.DataError, match="No header"):
        read("K0,<0.005,<1,<2\n" + BODY)


def test_a_first_sample_with_qualifiers_is_not_a_header(read):
    assert read("Sample,Au,Cu,Zn\nMW,5 J,6 U,3 J\n" + BODY)["Sample"].tolist() == ["MW", *IDS]


def test_categories_named_like_statistics_are_labels(read):
    rows = [f"W{k // 2},{['Total', 'Dissolved'][k % 2]},SD,{k * k % 7}.5,{k + 3}" for k in range(8)]
    assert len(read("\n".join(["well,fraction,state,Fe,Mn", *rows]))) == 8


@pytest.mark.parametrize(
    ("row", "limits"),
    [
        ("LOD,5 ppb,1 mg/kg,0.01", {"Cu": 1, "Fe": 0.01}),
        ("LOD (ppm),0.005,1,100", {"Au": 0.005, "Cu": 1}),
        ("LOD (95%),0.005,1,0.01", {"Au": 0.005, "Cu": 1, "Fe": 0.01}),
    ],
)
def test_a_limit_in_another_unit_is_not_taken(read, row, limits):
    table = read(f"Sample,Au,Cu,Fe\n,ppm,ppm,%\n{row}\n" + BODY)
    assert table.attrs["detection_limits"] == limits


def test_the_same_limits_may_stand_above_and_below(read):
    table = read(HEAD + "LOD,0.005,1,2\n" + BODY + "LOD,0.005,1,2\n")
    assert table["Sample"].tolist() == IDS and table.attrs["detection_limits"]["Zn"] == 2


def test_a_well_log(read):
    log = "~Version\n VERS. 2.0 : standard\n~A DEPT GR RHOB\n100.0 143.0 2.37\n100.5 100.0 2.35\n"
    with pytest.raises(mv.DataError, match="LAS file.*lasio"):
        read(log)
    with pytest.raises(mv.DataError, match="fewer cells than the 4 column names"):
        read(log, header=3)
    assert read(log, header=3, names=["DEPT", "GR", "RHOB"])["RHOB"].tolist() == [2.37, 2.35]


@pytest.mark.parametrize("name", ["Analysis", "Korn"])
@pytest.mark.parametrize("spots", [["1.1", "1.2", "1.10"], ["1.9", "1.10", "2.1"]])
def test_spot_numbers_stay_text(read, name, spots):
    content = f"{name},U\n" + "".join(f"{spot},{k}.5\n" for k, spot in enumerate(spots))
    assert read(content)[name].tolist() == spots


@pytest.mark.parametrize(
    ("code", "stored", "shown", "unit"),
    [
        ("0.00%_)", [0.45, 0.01005], [45, 1.005], "%"),
        ("0.0\\ %", [0.45, 0.07], [45, 7], "%"),
        ("0.0%;\\-0.0%;\\-", [0.45, -0.1, 0], [45, -10, 0], "%"),
        ("[Red]0%", [0.45, 0.07], [45, 7], "%"),
        ("0.0\\%", [45, 7.5], [45, 7.5], None),
        ('"<"0.0_)', [0.5, 2], ["<0.5", "<2"], None),
        ('[<0.5]"<0.5";0.0', [0.25, 0.5, 2], ["<0.5", 0.5, 2], None),
        ('0.0;-0.0;"n.d."', [0, 2], ["n.d.", 2], None),
    ],
)
def test_a_sheet_is_read_as_it_is_shown(workbook, code, stored, shown, unit):
    def style(sheet):
        for cell in sheet["B"][1:]:
            cell.number_format = code

    table = mv.read_table(workbook(style, data=[["id", "x"], *enumerate(stored)]))
    assert table["x"].tolist() == shown and table.attrs["units"].get("x") == unit


def percent(sheet):
    sheet["B2"].number_format = "0%"


def test_a_lone_percent_cell_stays_as_it_is_shown(workbook):
    path = workbook(percent, data=[["id", "x"], ["a", 0.45], ["b", 44], ["c", 47]])
    assert mv.read_table(path)["x"].tolist() == ["45%", 44, 47]


def rewritten(path, *changes):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in changes:
        assert any(re.search(old, xml) for xml in parts.values())
        parts = {name: re.sub(old, new, xml) for name, xml in parts.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return path


STRICT = [
    ("schemas.openxmlformats.org/spreadsheetml/2006/", "purl.oclc.org/ooxml/spreadsheetml/"),
    ("schemas.openxmlformats.org/officeDocument/2006/r", "purl.oclc.org/ooxml/officeDocument/r"),
]


@pytest.mark.parametrize(
    "changes", [STRICT, [("<fill>.*?</fill>", "<fill/>")], [('family val="2"', 'family val="34"')]]
)
def test_workbooks_from_other_programs(workbook, changes):
    path = rewritten(workbook(percent, data=[["id", "x"], ["a", 0.45]]), *changes)
    assert mv.read_table(path)["x"].tolist() == [45]


def test_a_formula_stored_as_zero_until_it_is_calculated(workbook):
    path = workbook(data=[["id", "x", "y"], ["a", 2, "=2*B2"]])
    with pytest.raises(mv.DataError, match="'C2' hold formulas"):
        mv.read_table(rewritten(path, ("<v ?/>|<v></v>", "<v>0</v>")))


@pytest.mark.parametrize(
    "part", ["<number:text>&lt;</number:text>", '<a office:value-type="percentage"/>']
)
def test_an_opendocument_format_that_shows_a_limit_or_a_percentage_is_refused(tmp_path, part):
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'{part}<table:table table:name="A"></table:table>')
    with pytest.raises(mv.DataError, match="save it as .xlsx"):
        mv.read_table(tmp_path / "a.ods")


def old_workbook(path, code):
    """An .xls file with the cells "Mg" and 0.45, the latter in a built-in or a custom format."""

    def record(kind, layout="", *values):
        data = struct.pack("<" + layout, *values)
        return struct.pack("<HH", kind, len(data)) + data

    custom = isinstance(code, str)
    text = (code if custom else "0.0").encode()
    book = record(0x809, "HH12x", 0x600, 5)
    book += record(0x41E, f"HHx{len(text)}s", 164, len(text), text)
    book += record(0xE0, "HHH14x", 0, 9, 0xFFF5)  # the style "Percent", which Excel always lists
    book += record(0xE0, "HHH14x", 0, 164 if custom else code, 1)
    book += record(0x85, "IHBx1s", len(book) + 17, 0, 1, b"A") + record(0x0A)
    book += record(0x809, "HH12x", 0x600, 16) + record(0x204, "HHHHx2s", 0, 0, 0, 2, b"Mg")
    book += record(0x203, "HHHd", 1, 0, 1, 0.45) + record(0x0A)
    # The container has a header, a table of sectors, a directory, and eight sectors for the book.
    head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    sectors = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = b"".join(
        struct.pack("<64sHBB3i36xiq", name.encode("utf-16-le"), 2 * len(name) + 2, *entry)
        for name, *entry in [
            ("Root Entry", 5, 1, -1, -1, 1, -2, 0),
            ("Workbook", 2, 1, -1, -1, -1, 2, 4096),
        ]
    )
    blocks = head.ljust(512, b"\xff") + sectors.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    path.write_bytes(blocks + book.ljust(4096, b"\0"))
    return path


@pytest.mark.parametrize("code", [9, 10, "0.0%", r"0\ %", '"<"0.00'])
def test_an_xls_format_that_shows_a_limit_or_a_percentage_is_refused(tmp_path, code):
    with pytest.raises(mv.DataError, match="percentages.*save it as .xlsx"):
        mv.read_table(old_workbook(tmp_path / "a.xls", code))


@pytest.mark.parametrize("code", [0, "0.00", '0.00"%"', r"0.00\%"])
def test_an_xls_format_that_shows_the_stored_number_is_read(tmp_path, code):
    assert mv.read_table(old_workbook(tmp_path / "a.xls", code))["Mg"].tolist() == [0.45]


def test_hidden_sheets_rows_and_columns(workbook):
    def hide(sheet):
        sheet.sheet_state, sheet.parent.active = "hidden", 1
        shown = sheet.parent["Final"]
        shown.row_dimensions[3].hidden = shown.column_dimensions["B"].hidden = True

    rows = [["id", "x", "y"], ["a", 1, 5], ["b", 2, 9], ["c", 4, 2]]
    table = mv.read_table(workbook(hide, Draft=rows[:3], Final=rows))
    assert table.attrs["source"]["sheet"] == "Final" and len(table) == 3
    messages = {found.kind: found.message for found in mv.audit(table)}
    assert "rows 3," in messages["hidden rows"] and "columns B," in messages["hidden columns"]


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("Базальт", "cp1251"), ("туф", "cp1251"), ("Γρανίτης", "cp1253"), ("玄武岩", "gbk")],
)
def test_another_script_needs_its_encoding(read, label, encoding):
    content = f"rock,x\n{label},1\nB,2\n"
    with pytest.raises(mv.DataError, match="encoding="):
        read(content, encoding)
    assert read(content, encoding, encoding=encoding)["rock"][0] == label


@pytest.mark.parametrize("label", ["≥1", "✅", "Å−é", "δ¹⁸O ‰", "Búðá"])
def test_utf8_is_not_taken_for_windows_text(read, label):
    assert read(f"x,{label},y\n" + "1.5,2,3\n4.5,5,6\n" * 30, header=1).columns[1] == label


def test_western_names_with_many_accents_are_read(read):
    assert read("site,x\nÞjórsá,1\nBúðá,2\n", "cp1252")["site"].tolist() == ["Þjórsá", "Búðá"]


def test_a_very_long_cell(read):
    outline = "POLYGON " + "ab cd " * 30_000 + "end"
    assert read(f'id,x,shape\nA,1.5,"{outline}"\nB,2.5,none\n')["shape"][0] == outline


@pytest.mark.parametrize(
    ("top", "names"),
    [
        (",ICP,ICP,OG\nSample,Zn,Cu,Cu\nDESCRIPTION,ppm,ppm,%\n", ["Zn", "Cu (ppm)", "Cu (%)"]),
        ("Sample,Zn,Cu,Cu\n,ppm,ppm,ppm\nMethod,ICP,ICP,XRF\n", ["Zn", "Cu (ICP)", "Cu (XRF)"]),
        (",top,,base\nSample,Zn,Cu,Cu\n", ["Zn", "Cu (top)", "Cu (base)"]),
    ],
)
def test_repeated_names_are_told_apart(read, top, names):
    assert list(read(top + BODY)) == ["Sample", *names]


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_wide_table(read, separator):
    values = np.random.default_rng(0).lognormal(3, 1, (40, 600)).round(3)
    table = pd.DataFrame(values).add_prefix("x").astype({"x5": int})
    table.iloc[7, 300] = np.nan
    content = table.to_csv(index=False, sep=separator, na_rep="NA").replace("x599", "last")
    pd.testing.assert_frame_equal(
        read(content, decimal="."), table.rename(columns={"x599": "last"})
    )


def test_a_unit_over_a_column_that_is_nearly_empty(read):
    table = read("id,Au,Cu\n,(ppm),\na,,7\nb,,9\nc,2,\n")
    assert table["id"].tolist() == ["a", "b", "c"] and table.attrs["units"] == {"Au": "ppm"}
