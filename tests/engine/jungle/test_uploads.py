import json
import tomllib

import pytest

from engine.core.errors import InvalidScenarioError
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.games.jungle import arena
from engine.games.jungle.characters import roster
from engine.games.jungle.characters.sheets import sanitise_text
from engine.games.jungle.ruleset import JUNGLE

HEADER_ROW = "Name,Year,Stamina,Evasion,Strength,Wisdom,Arcane Power,Accuracy\n"
ANN_SHEET = {
    "name": "Ann",
    "year": 2,
    "stamina": 3,
    "evasion": 4,
    "strength": 5,
    "wisdom": 6,
    "arcane": 7,
    "accuracy": 8,
}


def edit_sample_arena(old, new):
    assert old in arena.SAMPLE_ARENA
    return arena.SAMPLE_ARENA.replace(old, new, 1)


def test_sample_uploads_parse_to_valid_json_scenario():
    scenario = {key: upload.parse_file(*upload.sample_files.values()) for key, upload in JUNGLE.upload_types.items()}
    assert json.loads(json.dumps(scenario)) == scenario
    assert Match.start_game(JUNGLE, scenario, KeyedRandom("files"))


def test_custom_arena_survives_state_round_trip():
    text = edit_sample_arena("[3, 4]]", "[3, 4], [4, 1]]").replace("spot = [16, 19]", "spot = [2, 3]")
    match, _ = Match.start_game(JUNGLE, {"arena": arena.parse_arena(text)}, KeyedRandom("files"))
    for seat in match.seats:
        match.submit_order(seat, "ready")
    match = Match.decode_state(JUNGLE, match.rng, match.encode_state())
    assert match.submit_order("b1", "move 4")
    assert "DC 2)" in JUNGLE.build_menu(match.get_view("b2"), "").rows[-1].choices[0].label


@pytest.mark.parametrize(
    "text",
    [
        edit_sample_arena("rounds = 10", "rounds =\xa010"),
        arena.SAMPLE_ARENA.replace("\n", "\r"),
        f"```toml\n{arena.SAMPLE_ARENA}```",
    ],
    ids=["no-break space", "old line endings", "copied from a chat"],
)
def test_arena_parser_normalises_file_text(text):
    assert arena.parse_arena(text) == arena.parse_arena(arena.SAMPLE_ARENA)


def test_description_is_sanitised_to_one_line():
    read = arena.parse_arena(edit_sample_arena('"Old giants stand', '" \\u202e\\u0000Old\\n giants stand'))
    assert read["zones"][0]["description"].startswith("Old giants stand")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rounds = 10", "rounds = ", r"not valid TOML.*line 6"),
        ('"Rootwall"', "“Rootwall”", r"line 38 has a curly quote \(“\)"),
        ('"Rootwall"', '"Rootwall”', "line 38 has a curly quote"),
        ("rounds = 10", "rounds = 0", "arena, rounds: expected 'int' >= 1"),
        ("rounds = 10", "", "missing required field 'rounds'"),
        ('scenery = "falls"', 'senery = "falls"', "zones number 2: contains unknown field 'senery'"),
        ("{ evasion = -2 }", "{ luck = -2 }", "zones number 2, modifiers: invalid value 'luck'"),
        ('kind = "iara"', 'kind = "@everyone"', "obstacles number 2, kind: invalid value '@everyone'"),
        ("grab = [19, 23]", "grab = 19", "dcs, grab: expected 'array'"),
        ("[2, 3], [3, 4]]", "[3, 4]]", "zone 3 cannot be reached"),
        ("[3, 4]]", "[3, 5]]", "links number 3: give two different zones from 1 to 4"),
        ("red = 4", "red = 1", "bases: give two different zones"),
        ("[11, 20]", "[10, 20]", "obstacles number 2, d100: 10 already brings Jaguar"),
        ("[11, 20]", "[20, 11]", "lower roll first"),
        ('"Dazzle"', '"STING"', "spells number 2, name: number 1 has the same name"),
        ('"Rootwall"', f'"{"x" * 500}"', "zones number 1: a name may have up to 24"),
    ],
)
def test_invalid_arena_error_names_path_and_cause(old, new, message):
    with pytest.raises(InvalidScenarioError, match=message):
        arena.parse_arena(edit_sample_arena(old, new))


@pytest.mark.parametrize(
    "text",
    [
        HEADER_ROW + "Ann,2,3,4,5,6,7,8",
        (HEADER_ROW + "Ann,2,3,4,5,6,7,8\n").replace(",", ";").replace("\n", "\r\n"),
        (HEADER_ROW + "Ann,2,3,4,5,6,7,8\n").replace(",", "\t").replace("\n", "\r"),
        "Spring event,,\n\n" + HEADER_ROW.upper() + ",,,\n" + ' "Ann" , Year 2,3.0,4,5,6,7,8,,\n',
        "Player,Acc,Arc,Wis,Str,Eva,Sta,Yr,Character name\nsomeone,8,7,6,5,4,3,2,Ann",
        "Timestamp,Name,Character’s name" + HEADER_ROW[4:] + "today,Real Person,Ann,2,3,4,5,6,7,8",
        "Name,Character" + HEADER_ROW[4:] + "Real Person,Ann,2,3,4,5,6,7,8",
        "What is your name?,What is your character's full name?,What year are they in?,Stamina (1-20),Evasion (EVA),"
        "Stats [Strength],Wisdom (out of 20),Arcane Power score,Accuracy,Accuracy bonus\nReal,Ann,2,3,4,5,6,7,8,1",
        "Max stamina," + HEADER_ROW + "9,Ann,2,3,4,5,6,7,8\n9,Total,,3,4,5,6,7,8",
        "Player name," + HEADER_ROW + "Real Person,Ann,2,3,4,5,6,7,8",
        "Paid,Total," + HEADER_ROW + "TRUE,33,Ann,2,3,4,5,6,7,8\nFALSE,0,,,,,,,,\nFALSE,0,0,0,0,0,0,#N/A,0,0",
        f"```csv\n{HEADER_ROW}Ann,2,3,4,5,6,7,8\n```\n",
        f"```{HEADER_ROW}Ann,2,3,4,5,6,7,8```",
        (HEADER_ROW + "---," * 7 + ":-:\nAnn,2,3,4,5,6,7,8").replace(",", " | "),
    ],
)
def test_roster_parser_accepts_spreadsheet_variants(text):
    assert roster.parse_roster(text) == [ANN_SHEET]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row has the headings"),
        (HEADER_ROW, "from 1 to 100 characters, not 0"),
        (HEADER_ROW.replace("Wisdom,", ""), "row 1: the heading row has no Wisdom column"),
        (HEADER_ROW.replace("Wisdom", "Wis,Wisdom"), "more than one Wisdom"),
        (HEADER_ROW + "Ann,2,3,4,5,6,7,8\n\nBo,2,3,four,5,6,7,8", "row 4: Evasion must be a whole number, not “four”"),
        (HEADER_ROW + "Ann,2,3.5,4,5,6,7,8", "row 2: Stamina must be a whole number"),
        (HEADER_ROW + "Ann,2,3,4,5,6,7", "row 2: Accuracy is empty"),
        (HEADER_ROW + "Ann,2,3,4,5,6,7,8,9", "row 2: it has more cells"),
        (HEADER_ROW + ",2,3,4,5,6,7,8", "row 2: Name is empty"),
        ("Paid," + HEADER_ROW + "yes,Ann,2,3,4,5,6,7,8\nyes;Bo;2;3;4;5;6;7;8", "row 3: Name is empty"),
        (
            "Wizard name," + HEADER_ROW + "Ann,Real Person,2,3,4,5,6,7,8",
            "whether “Wizard name” is the character's name",
        ),
        ("Your n" + HEADER_ROW[1:] + "Real Person,2,3,4,5,6,7,8", "whether “Your name” is the character's name"),
        (HEADER_ROW + "Ann,9,3,4,5,6,7,8", "row 2: the year must be from 1 to 7, not 9"),
        (HEADER_ROW + "Ann,2,3,4,5,6,7,8\nANN,2,3,4,5,6,7,8", "row 3: ANN is already in row 2"),
        (HEADER_ROW + "x" * 500 + ",2,3,4,5,6,7,8", "row 2: a name may have up to 32"),
        (HEADER_ROW + '"' + "x" * 200_000, "not a CSV file"),
    ],
    ids=lambda value: value[-30:],
)
def test_invalid_roster_error_names_row_and_cause(text, message):
    with pytest.raises(InvalidScenarioError, match=message):
        roster.parse_roster(text)


@pytest.mark.parametrize(
    "scenario",
    [
        {"options": {"team_size": 7}},
        {"map": "meadow"},
        {"roster": [ANN_SHEET | {"year": 0}]},
        {"roster": "Ann"},
        {"arena": tomllib.loads(edit_sample_arena("red = 4", "red = 9"))},
    ],
)
def test_start_game_rejects_invalid_scenario(scenario):
    with pytest.raises(InvalidScenarioError):
        Match.start_game(JUNGLE, scenario, KeyedRandom("files"))


@pytest.mark.parametrize("description", ["They call it “the Wall”", "#1 in height", "a = “b”", "``` moss"])
def test_valid_toml_is_parsed_unaltered(description):
    text = edit_sample_arena('description = "Old giants stand', f'description = """\n{description}\n"""\n# "')
    assert arena.parse_arena(text)["zones"][0]["description"] == sanitise_text(description)


def start_with_roster(*names):
    sheets = roster.parse_roster(HEADER_ROW + "".join(f"{name},2,3,4,5,6,7,8\n" for name in names))
    return Match.start_game(JUNGLE, {"roster": sheets}, KeyedRandom("files"))[0]


@pytest.mark.parametrize("names", [("मीरा", "मारी"), ("มีนา", "มินา"), ("கலா", "கிலி")])
def test_names_that_differ_in_a_vowel_sign_are_distinct(names):
    match = start_with_roster(*names)
    for seat, name in zip(("b1", "b2"), names, strict=True):
        match.submit_order(seat, f"claim {name}")
        assert match.get_view(seat).me.sheet.name == name


def test_stored_orders_that_omit_combining_marks_still_resolve():
    match = start_with_roster("मीरा", "Ann")
    match.submit_order("b1", "claim म र")
    assert match.get_view("b1").me.sheet.name == "मीरा"
    assert (
        arena.convert_arena(arena.parse_arena(edit_sample_arena('"Dazzle"', '"बिजली"'))).get_spell("ब जल").name
        == "बिजली"
    )
