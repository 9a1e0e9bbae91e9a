"""Digests of the boards drawn from stored views. Run this module to accept an intended change to a picture."""

import hashlib
import json
from io import BytesIO

import msgspec
from PIL import Image

from bot.messaging.render_requests import RenderRequest
from tests.compatibility.release import FIXTURE_DIRECTORY, load_fixture


def compute_board_digests(render_request):
    picture = msgspec.json.decode(json.dumps(render_request), type=RenderRequest).render_picture()
    image = Image.open(BytesIO(picture.png)).convert("RGB")
    return {
        "size": list(image.size),
        "pixels": hashlib.sha256(image.tobytes()).hexdigest()[:16],
        "alt text": hashlib.sha256(picture.alt_text.encode()).hexdigest()[:16],
    }


if __name__ == "__main__":
    digests = {name: compute_board_digests(request) for name, request in load_fixture("boards.json.xz").items()}
    (FIXTURE_DIRECTORY / "board_digests.json").write_text(json.dumps(digests, indent=1) + "\n", "utf-8")
