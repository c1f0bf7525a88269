"""Descriptions, made on one drawn screen and looked for on another."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.elements import Role
from desktop_agent.domain.geometry import Pixel
from desktop_agent.grounding.recorded.describing import Describer
from desktop_agent.grounding.recorded.finding import find
from desktop_agent.perception.observer import scene_of_image
from desktop_agent.perception.pixels.reader import PixelReader

READER = PixelReader()
SHAPES = {
    "house": [(0, 10), (10, 0), (20, 10), (16, 10), (16, 20), (4, 20), (4, 10)],
    "flag": [(2, 0), (20, 5), (6, 11), (6, 20), (2, 20)],
    "bolt": [(12, 0), (2, 12), (9, 12), (6, 20), (18, 8), (11, 8)],
}


def screen(things, scale=1, dark=False, fields=()):
    """`things` are words or shapes, each with its place."""
    paper, ink = ("#2d2d2d", "white") if dark else ("#f4f4f4", "black")
    image = Image.new("RGB", (round(420 * scale), round(200 * scale)), paper)
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans.ttf", round(14 * scale))
    for box in fields:
        draw.rectangle([side * scale for side in box], fill="black")
    for what, x, y in things:
        if what in SHAPES:
            draw.polygon([((x + dx) * scale, (y + dy) * scale) for dx, dy in SHAPES[what]], fill=ink)
        else:
            draw.text((x * scale, y * scale), what, ink, font)
    return scene_of_image(np.asarray(image), READER)


def found_again(before, pixel, after):
    describer = Describer()
    wanted = describer.place(before, pixel)
    return find(wanted, after, describer.pictures.get(wanted.picture))


@pytest.mark.parametrize(("scale", "dark"), [(1, True), (1.5, False), (2, True)])
def test_an_icon_is_found_by_its_picture_or_not_at_all(scale, dark):
    before = screen([("house", 20, 20), ("flag", 60, 20), ("Some other words", 20, 100)])
    others = [("flag", 100, 50), ("bolt", 140, 50), ("Some other words", 20, 100)]
    match = found_again(before, Pixel(30, 32), screen([*others, ("house", 200, 50)], scale, dark)).match
    assert match.element.box.contains(Pixel(round(210 * scale), round(62 * scale)))
    assert found_again(before, Pixel(30, 32), screen(others, scale, dark)).status == "not_found"


def test_words_that_only_look_alike_are_not_taken():
    before = screen([("Report 1", 20, 20), ("Save", 20, 60)])
    after = screen([("Report 2", 20, 20), ("Save As", 20, 60)])
    assert found_again(before, Pixel(40, 28), after).status == "not_found"
    assert found_again(before, Pixel(35, 68), after).status == "not_found"


def test_one_of_several_is_known_by_its_row():
    def rows(*names):
        return screen(
            [part for n, name in enumerate(names) for part in ((name, 20, 20 + 40 * n), ("Remove", 300, 20 + 40 * n))]
        )

    before = rows("Apples", "Pears", "Plums")
    assert found_again(before, Pixel(320, 68), rows("Plums", "Apples", "Pears")).match.element.box.top > 95
    assert found_again(before, Pixel(320, 68), rows("Plums", "Apples")).status == "not_found"
    assert found_again(rows("Apples"), Pixel(320, 28), before).status == "ambiguous"


def test_an_empty_field_in_a_dark_theme_is_found_beside_its_label():
    scene = screen([("Email:", 20, 24), ("Town:", 20, 64)], 2, dark=True, fields=[(100, 20, 400, 44)])
    assert find(Description(role=Role.FIELD, label="Email"), scene).match.element.box.contains(Pixel(500, 64))
    assert find(Description(role=Role.FIELD, label="Town"), scene).status == "not_found"


def test_a_caption_that_is_broken_over_two_lines():
    scene = screen([("Invoi-", 20, 40), ("ces", 28, 57), ("Photos", 120, 40)], 2)
    assert find(Description(role=Role.ITEM, name="Invoices"), scene).match.element.box.contains(Pixel(70, 96))
