import pytest

from engine.games.jungle.ruleset import JUNGLE
from tests.support.jungle_driver import GameDriver


def expand_replacement_order(pending, text):
    driver = GameDriver()
    driver.submit_order("b1", pending)
    return driver, *JUNGLE.expand_order(driver.match.get_view("b1"), text)


@pytest.mark.parametrize(
    ("pending", "text", "expected"),
    [
        ('guard "Halt; who goes?"', "Move to Zone 3.", 'move 3 "Halt; who goes?"'),
        ('guard "Halt"', "tackle selene!", 'tackle r2 lock "Halt"'),
        ('guard "Halt"', "spot", 'spot "Halt"'),
        ('spot "Hush"', "hold lock", 'hold lock "Hush"'),
        ('guard "Halt"', 'move 3 "Run"', 'move 3 "Run"'),
        ('guard "Halt"', 'move 3 ""', "move 3"),
        ('guard "Halt"', "lock", "lock"),
        ('guard "Halt"', "draw", "draw"),
    ],
)
def test_replacement_order_without_quotes_inherits_line(pending, text, expected):
    driver, expanded, note = expand_replacement_order(pending, text)
    assert (driver.submit_order("b1", expanded), note) == (expected, None)


@pytest.mark.parametrize("text", ["guard", "grab"])
def test_secret_action_line_is_returned_in_note(text):
    _, expanded, note = expand_replacement_order('trap "Mind the snare"', text)
    assert expanded == text
    assert '`roleplay "Mind the snare"`' in note


def test_replaced_secret_line_does_not_leak():
    def collect_enemy_outputs(line):
        driver, expanded, _ = expand_replacement_order(f'trap "{line}"', "guard")
        driver.play_round(b1=expanded)
        return driver.get_event_text(), driver.get_event_text("r1"), driver.match.get_view("r1")

    assert collect_enemy_outputs("A snare here") == collect_enemy_outputs("No snare here")


def test_recorded_order_without_line_replays_without_line():
    driver = GameDriver()
    driver.submit_order("b1", 'guard "Halt"')
    driver.submit_order("b1", "conceal")
    assert not driver["b1"].action.line
