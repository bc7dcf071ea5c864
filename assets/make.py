"""Plays the installed game in a pty and draws what it shows: `python -m assets.make`."""

import tempfile
import time
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from tests.terminal import SLOTGAME, Terminal

HERE = Path(__file__).parent
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
CELL = (10, 20)
FRAME = 0.07  # seconds
FINE = 8  # glyphs are drawn this much larger, and then shrunk


@cache
def glyph(char: str, bold: bool) -> Image.Image:
    """A mask the size of a cell."""
    font = ImageFont.truetype(FONTS / f"DejaVuSansMono{'-Bold' * bold}.ttf", 17 * FINE)
    left, top, right, bottom = font.getbbox("█")
    mask = Image.new("L", (right - left, bottom - top))
    pen, dots = ImageDraw.Draw(mask), ord(char) - 0x2800
    if 0 <= dots < 256:  # braille, which the font lacks
        for bit, (x, y) in enumerate(zip("11133313", "13513577", strict=True)):
            if dots >> bit & 1:
                pen.circle((int(x) * mask.width / 4, int(y) * mask.height / 8), 1.7 * FINE, 255)
    else:
        pen.text((-left, -top), char, 255, font)
    inner = (FINE // 2, FINE // 2, mask.width - FINE // 2, mask.height - FINE // 2)
    blocky = "▀" <= char <= "▟"  # these must meet their neighbours with no seam
    return mask.resize(CELL, Image.NEAREST if blocky else Image.BOX, inner)


def picture(terminal: Terminal) -> Image.Image:
    screen = terminal.screen
    image = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * CELL[0], row * CELL[1]
            image.paste(f"#{cell.bg}", (x, y, x + CELL[0], y + CELL[1]))
            if cell.data.strip():  # a space may have been sent with no ink
                image.paste(f"#{cell.fg}", (x, y), glyph(cell.data, cell.bold))
    return image


def slotgame(command: str, size: tuple[int, int] = (120, 40)) -> Terminal:
    terminal = Terminal(SLOTGAME, *command.split(), size=size, SLOTGAME_DATA_DIR=DATA)
    terminal.wait_for("q quit")
    return terminal


def still(terminal: Terminal, keys: str, shows: str, name: str) -> None:
    terminal.send(keys)
    terminal.wait_for(shows)
    while terminal.read(0.5):
        pass
    picture(terminal).save(HERE / name, optimize=True)


def film(terminal: Terminal, script: list[tuple[str, float]], name: str) -> None:
    """Recorded in real time, and drawn afterwards so that drawing does not slow the play."""
    cuts = []
    for keys, seconds in script:
        terminal.send(keys)
        for _ in range(round(seconds / FRAME)):
            due = time.monotonic() + FRAME
            while terminal.read(max(due - time.monotonic(), 0.002)):
                pass
            cuts.append(len(terminal.output))
    recording, frames = terminal.output, []
    for cut in cuts:
        terminal.output = recording[:cut]
        frames.append(picture(terminal))
    sample = Image.new("RGB", (frames[0].width, 4 * frames[0].height))
    for place, frame in enumerate(frames[len(frames) // 8 :: len(frames) // 4][:4]):
        sample.paste(frame, (0, place * frame.height))
    palette = sample.quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / name, save_all=True, append_images=rest, duration=1000 * FRAME, loop=0)


with tempfile.TemporaryDirectory() as DATA:
    with slotgame("play --seed 8 --no-animation") as game:
        still(game, " " * 14 + "5555" + " " * 19, "pull 37/100", "play.png")
        still(game, "4" * 63, "Luck", "review.png")
    with slotgame("play --seed 301 --pulls 60", (80, 24)) as game:
        opening = [("", 1.2), *((key, 0.8) for key in "123453155"), ("5", 1.8)]
        stays = [("s", 1), ("s", 1.2), ("s", 1.5), ("s", 4.5)]
        film(game, [*opening, *stays, ("", 4), ("]", 3)], "play.gif")
    race = "--preset auer-11 --seed 7 --agent ucb --agent greedy --pulls 1e6 --speed max"
    with slotgame(f"watch {race}", (120, 34)) as game:
        game.arrival("the end")
        still(game, "", "the end", "long-run.png")
