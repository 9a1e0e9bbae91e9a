import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from bot.features.lobby import uploads
from engine.core.errors import RequestError
from engine.registry import RULESETS


@pytest.mark.parametrize("rules", RULESETS)
async def test_sample_files_are_valid_uploads(harness, ann, rules):
    samples = (await ann.run_command("game files", rules=rules)).files
    assert samples
    for name, content in samples.items():
        post = await ann.run_command("game new", rules=rules, file=(name, content))
        assert "the host's own" in post
        assert "board.png" in post.files


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
async def test_map_upload_accepts_crlf_and_bom(harness, ann, bob, encoding):
    rows = "\r\n".join([". . . . . . ."] * 6 + [". . m . . . ."] + [". . . . . . ."] * 5)
    await harness.start_game(ann, bob, file=("Our Map.TXT", rows.encode(encoding)))
    assert "Mud: c7" in await bob.send_dm("board text")


async def test_csv_roster_provides_characters(harness, ann):
    lines = [
        "Name;Year;Stamina;Evasion;Strength;Wisdom;Arcane Power;Accuracy",
        "Zoë Müller;2;9;9;9;9;9;9",
        "José Peña;1;5;5;5;5;5;5",
    ]
    roster = ("players.csv", "\r\n".join(lines).encode())
    await ann.run_command("game new", rules="jungle", team_size=1, opponent="computer", file=roster)
    await ann.tap_label("Claim from the roster…")
    assert "José Peña" in ann.last_dm.stored.components[0]["components"][0]["options"][0]["label"]
    assert "Zoë Müller" in await ann.tap_label("Zoë Müller")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("map.txt", b". . .\n. .\n. . .\n. . .", "map row 2"),
        ("map.txt", b". . .\n. @ .", "is not a terrain"),
        ("map.txt", b". . .\n. . .", "no room"),
        ("map.txt", b"." * 200_001, "the limit is 200 KB"),
        ("map.txt", ". . .".encode("utf-16"), "save the file as UTF"),
        ("map.toml", "rows = “““\n. . .\n”””".encode(), "line 1 has a curly quote"),
        ("map.png", b"\x89PNG", "takes one map"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_invalid_upload_reports_cause(harness, ann, name, content, cause):
    response = await ann.run_command("game new", file=(name, content))
    assert response.is_ephemeral
    assert cause in response
    assert await harness.env.bot.store.get_last_game_id() == 0


HEADINGS = ["Name", "Year", "Stamina", "Evasion", "Strength", "Wisdom", "Arcane Power", "Accuracy"]
STATS = [2, 3, 4.0, 5, 6, 7, 8]
ROSTER_ROWS = [HEADINGS, ["Zoë, the Bold", *STATS, "a note"], [], ["Пётр", *STATS]]


def build_workbook(hidden_titles=(), **rows_by_title):
    workbook, output = Workbook(), BytesIO()
    for title, rows in rows_by_title.items():
        worksheet = workbook.create_sheet(title)
        worksheet.sheet_state = "hidden" if title in hidden_titles else "visible"
        for row in rows:
            worksheet.append(row)
    workbook.save(output)
    return output.getvalue()


def rewrite_member(content, member_name, transform):
    output = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(output, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, transform(source.read(name)) if name == member_name else source.read(name))
    return output.getvalue()


def read_names(file_name, content):
    return [sheet["name"] for sheet in uploads.parse_uploads(RULESETS["jungle"], [(file_name, content)])["roster"]]


async def test_xlsx_roster_provides_characters(ann):
    roster = ("Players.XLSX", build_workbook(Notes=[["Name", "Year"]], Players=ROSTER_ROWS))
    await ann.run_command("game new", rules="jungle", team_size=1, opponent="computer", file=roster)
    await ann.tap_label("Claim from the roster…")
    assert "Пётр" in await ann.tap_label("Пётр")


def test_hidden_worksheets_are_ignored():
    content = build_workbook(["Old"], Old=[HEADINGS, ["Gone", *STATS]], New=ROSTER_ROWS)
    assert read_names("roster.xlsx", content) == ["Zoë, the Bold", "Пётр"]


def test_csv_requires_utf8():
    text = ",".join(HEADINGS) + "\nПётр,2,3,4,5,6,7,8"
    assert read_names("roster.csv", text.encode()) == ["Пётр"]
    with pytest.raises(RequestError, match=r"line 2 is not UTF.*CSV UTF.*attach the \.xlsx"):
        read_names("roster.csv", text.encode("cp1251"))


@pytest.mark.parametrize(
    ("rows_by_title", "cause"),
    [
        ({"One": ROSTER_ROWS, "Two": [HEADINGS, ["Bo"]]}, "“One” and “Two” each have the headings"),
        ({"One": [*ROSTER_ROWS, ["Bo", 2.5]]}, "sheet “One”, roster, row 5.*Year must be a whole number"),
        ({"One": [["notes"]]}, "no row has the headings"),
        ({"One": [["x" * 30_000]] * 10}, "too much text"),
    ],
)
def test_invalid_workbook_reports_cause(rows_by_title, cause):
    with pytest.raises(RequestError, match=cause):
        read_names("roster.xlsx", build_workbook(**rows_by_title))


SHEET_ELEMENT = re.compile(rb'<sheet [^>]*name="One"[^>]*>')


@pytest.mark.parametrize(
    ("member_name", "transform", "cause"),
    [
        ("xl/worksheets/sheet2.xml", lambda xml: xml + b" " * 3_000_000, "the limit is 2 MB"),
        ("xl/worksheets/sheet2.xml", lambda xml: xml[:-200], "damaged"),
        ("xl/worksheets/sheet2.xml", lambda xml: xml.replace(b'<row r="4"', b'<row r="999999999"'), "too many rows"),
        ("xl/workbook.xml", lambda xml: SHEET_ELEMENT.sub(lambda sheet: sheet[0] * 5000, xml), "too large"),
    ],
    ids=["unpacked size", "truncated", "row index", "repeated sheet"],
)
def test_corrupt_or_oversized_workbook_is_rejected(member_name, transform, cause):
    content = rewrite_member(build_workbook(One=ROSTER_ROWS), member_name, transform)
    assert len(content) < uploads.MAX_UPLOAD_BYTES
    with pytest.raises(RequestError, match=cause):
        read_names("roster.xlsx", content)
