"""Encoding of frames as a looping GIF."""

from collections.abc import Sequence
from io import BytesIO
from itertools import dropwhile

from PIL import Image

from renders.animation.frames import Frame
from renders.animation.overlays import paint_caption, paint_marks
from renders.registry import get_hit_regions, render_board

_QUALITY_LEVELS = ((640, 40), (480, 80), (400, 120), (400, 60), (400, 30), (320, 15), (240, 6), (120, 2), (20, 2))
"""(width, maximum frame count), best first. Pillow buffers every frame, so their product bounds memory."""
_INTERMEDIATE_FRAME_MS, _FRAME_MS, _LAST_FRAME_MS = 300, 900, 4000
_CAPTION_CHARACTER_MS = 20


def render_animation(rules_name: str, frames: Sequence[Frame], max_bytes: int = 8_000_000) -> bytes:
    """To fit `max_bytes`, scale down and drop frames, keeping the first and last."""
    # Prefer keeping every frame to a larger width.
    frame_count = min(len(frames), max(max_count for _, max_count in _QUALITY_LEVELS))
    for width, max_frame_count in dropwhile(lambda level: level[1] < frame_count, _QUALITY_LEVELS):
        gif = _encode_gif(rules_name, _sample_frames(frames, max_frame_count), width)
        if len(gif) <= max_bytes:
            return gif
    raise ValueError(f"no animation fits in max_bytes ({max_bytes} bytes)")


def _sample_frames(frames: Sequence[Frame], max_count: int) -> Sequence[Frame]:
    """Key frames may take half of `max_count`, or more if the others do not need it."""
    if len(frames) <= max_count:
        return frames
    key_indexes = [index for index, frame in enumerate(frames) if frame.is_key]
    other_indexes = [index for index, frame in enumerate(frames) if not frame.is_key]
    key_count = min(len(key_indexes), max_count - 2, max(max_count // 2, max_count - len(other_indexes)))
    indexes = _sample_evenly(key_indexes, key_count) + _sample_evenly(other_indexes, max_count - key_count)
    return [frames[index] for index in sorted(indexes)]


def _sample_evenly(items: list[int], count: int) -> list[int]:
    return [items[index * (len(items) - 1) // max(count - 1, 1)] for index in range(count)]


def _encode_gif(rules_name: str, frames: Sequence[Frame], width: int) -> bytes:
    first_image = _render_frame(rules_name, frames[0], width)
    images = (_render_frame(rules_name, frame, width, first_image.height) for frame in frames[1:])
    durations = [*map(_compute_duration, frames[:-1]), _LAST_FRAME_MS]
    buffer = BytesIO()
    first_image.save(buffer, "GIF", save_all=True, append_images=images, duration=durations, loop=0)
    return buffer.getvalue()


def _compute_duration(frame: Frame) -> int:
    return _INTERMEDIATE_FRAME_MS if frame.is_intermediate else _FRAME_MS + _CAPTION_CHARACTER_MS * len(frame.caption)


def _render_frame(rules_name: str, frame: Frame, width: int, height: int | None = None) -> Image.Image:
    """Quantize to the board's palette, so that unchanged pixels keep their colours between frames."""
    board = Image.open(BytesIO(render_board(rules_name, frame.view).png))
    image = board.convert("RGB")
    if frame.marked_locations or frame.arrow_path:
        paint_marks(image, frame, get_hit_regions(rules_name, frame.view))
    if frame.caption:
        paint_caption(image, frame.caption)
    image = image.resize((width, board.height * width // board.width), Image.Resampling.BOX)
    # A Mission player's last frame has no close-up, and must be padded to cover the previous frame.
    image = image.crop((0, 0, width, height or image.height))
    return image.quantize(palette=board, dither=Image.Dither.NONE)
