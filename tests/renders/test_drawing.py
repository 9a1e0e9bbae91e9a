import random
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from engine.core.sides import Side
from renders.components import team_symbols
from renders.components.colours import CREAM, INK
from renders.core import cache, encoding
from renders.core.canvas import Canvas
from renders.core.fonts import ANCHOR_LEFT, fit_font_size, load_font, render_text
from renders.core.pen import render_sprite
from renders.core.sprites import Sprite
from renders.summer.colours import get_palette


def create_noise_image(size, rng):
    image = get_palette().create_image(size, INK)
    image.putdata(rng.choices(range(len(get_palette().colours)), k=size[0] * size[1]))
    return image


def test_transparent_patch_changes_no_pixel():
    image = create_noise_image((64, 64), random.Random(0))
    canvas = Canvas(image.copy(), get_palette())
    canvas.blend_sprites([(Sprite(Image.new("RGBa", image.size), 0, 0), (0, 0))])
    assert canvas.image.tobytes() == image.tobytes()


def test_patch_blending_equals_whole_image_blending():
    rng = random.Random(0)
    flags = [render_sprite(size, team_symbols.draw_flag, side) for size in (20, 50) for side in Side]
    for count in (0, 1, 5, 20, 60):
        placed_sprites = [(rng.choice(flags), (rng.randint(-9, 209), rng.randint(-9, 209))) for _ in range(count)]
        canvas = Canvas(get_palette().create_image((200, 200), CREAM), get_palette())
        expected = canvas.image.convert("RGB")
        for sprite, pixel in placed_sprites:
            sprite.blend_onto(expected, pixel)
        canvas.blend_sprites(placed_sprites)
        assert canvas.image.tobytes() == get_palette().quantize_image(expected).tobytes()


def test_png_encoding_is_lossless():
    image = create_noise_image((700, 400), random.Random(0))
    decoded = Image.open(BytesIO(encoding.encode_png(Canvas(image, get_palette()), 2)))
    assert decoded.convert("RGB").tobytes() == image.convert("RGB").tobytes()


def test_oversized_png_uses_higher_compression(monkeypatch):
    canvas = Canvas(get_palette().create_image((400, 400), INK), get_palette())
    canvas.blend_sprites(
        (render_sprite(50, team_symbols.draw_flag, Side.RED), (37 * index % 400, 4 * index)) for index in range(100)
    )
    initial_size = len(encoding.encode_png(canvas, 2))
    monkeypatch.setattr(encoding, "MAX_PNG_BYTES", initial_size - 1)
    assert len(encoding.encode_png(canvas, 2)) < initial_size


def test_composed_glyphs_match_freetype():
    text = "AVATAR, Turn 12 · Blue’s"
    actual, expected = Image.new("RGB", (700, 80), INK), Image.new("RGB", (700, 80), INK)
    render_text(text, 44, CREAM, ANCHOR_LEFT).blend_onto(actual, (10, 55))
    ImageDraw.Draw(expected).text((10, 55), text, CREAM, load_font(44), "ls")
    assert ImageChops.difference(actual, expected).convert("L").getextrema()[1] < 255 / 4


def test_fit_font_size_returns_largest_fitting_size():
    size = fit_font_size("Trickster", 60, 120)
    assert load_font(size).getlength("Trickster") <= 120 < load_font(size + 1).getlength("Trickster")


def test_cache_evicts_oldest_entry_at_byte_limit():
    @cache.cache_sprite
    def render_background(number):
        return Image.new("P", (1000, cache.MAX_CACHE_BYTES // 3500))

    first, _, _, last = map(render_background, range(4))
    assert render_background(3) is last
    assert render_background(0) is not first
