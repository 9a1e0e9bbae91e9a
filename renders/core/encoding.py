"""PNG encoding, which dominates rendering time."""

from io import BytesIO

from renders.core.canvas import Canvas

MAX_PNG_BYTES = 120_000
_MAX_COMPRESSION_LEVEL = 7
"""Higher levels save few bytes and are far slower, so an image may exceed `MAX_PNG_BYTES`."""


def encode_png(canvas: Canvas, compression_level: int) -> bytes:
    """Encode at `compression_level`, and retry at higher levels while the size exceeds `MAX_PNG_BYTES`."""
    for level in (compression_level, compression_level + 1, _MAX_COMPRESSION_LEVEL):
        buffer = BytesIO()
        canvas.image.save(buffer, "PNG", compress_level=level)
        if buffer.tell() <= MAX_PNG_BYTES:
            break
    return buffer.getvalue()
