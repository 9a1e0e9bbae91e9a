import pytest

from tests.compatibility.board_digests import compute_board_digests
from tests.compatibility.release import load_fixture

RENDER_REQUESTS = load_fixture("boards.json.xz")


@pytest.mark.parametrize("board_name", RENDER_REQUESTS)
def test_stored_view_renders_the_same_pixels_and_alt_text(board_name):
    assert compute_board_digests(RENDER_REQUESTS[board_name]) == load_fixture("board_digests.json")[board_name]
