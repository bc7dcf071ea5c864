"""Every colour, by role, for each theme. Colour is never the only sign of anything."""

_HUES = 10

_CABINET = {
    "reel": "#fffaf0",
    "reel-edge": "#cfc6b4",
    "reel-lit": "#ffeb99",
    "glass": "#0b0614",
    "white": "#ffffff",
    "lamp": "#ffd24a",
    "lamp-off": "#a79fbd",
    "red": "#d6112e",
    "green": "#1c8a3c",
    "blue": "#1668d9",
    "amber": "#c97800",
    "black": "#17121f",
    "wood": "#deb068",
    "grain": "#8a6330",
}
# The hues and the bodies stay apart under protanopia, deuteranopia and tritanopia.
_BODIES = "d80b58 056cea 752fa4 035435 b75307 8b0169 0b718d 3b4e07 203dc7 825f34"


def _numbered(role: str, colours: str) -> dict[str, str]:
    return {f"{role}{n}": f"#{colour}" for n, colour in enumerate(colours.split())}


def _theme(hues: str, **roles: str) -> dict[str, str]:
    return _CABINET | _numbered("hue", hues) | _numbered("body", _BODIES) | roles


PALETTES = {
    "dark": _theme(
        "e76375 9ec4ff 9b70ea 61ecbe e29728 c062ba 67c5d8 b8d256 a196f3 d7b78e",
        night="#140d24",
        panel="#241a3f",
        line="#4b3d75",
        dim="#aea2d0",
        text="#f3efff",
        gold="#ffd24a",
        rival="#6fd6ff",
        good="#5ee6a0",
        bad="#ff7a8c",
    ),
    "light": _theme(
        _BODIES,
        night="#fbf6ea",
        panel="#ece2cb",
        line="#bfb193",
        dim="#665b4c",
        text="#231a33",
        gold="#8f5400",
        rival="#0b62a8",
        good="#0d7042",
        bad="#b81a35",
    ),
}

# The nearest of 16 colours would put yellow bells on yellow reels, and grey text on grey.
_DEEP = ["#aa0000", "#0000aa", "#aa00aa", "#00aa00", "#5555ff"] * 2
_BRIGHT = ["#ff5555", "#55ffff", "#ff55ff", "#55ff55", "#ffff55"] * 2
_FEW = {f"body{n}": colour for n, colour in enumerate(_DEEP)} | {"amber": "#aa00aa"}
_FEW |= {"wood": "#aa5500", "grain": "#000000"}
_IN_16_COLOURS = {
    "dark": _FEW | {f"hue{n}": ink for n, ink in enumerate(_BRIGHT)} | {"good": "#55ff55"},
    "light": _FEW
    | {f"hue{n}": ink for n, ink in enumerate(_DEEP)}
    | {"gold": "#aa00aa", "rival": "#0000aa", "good": "#00aa00", "panel": "#ffffff"},
}

# The nearest of 256 colours would turn cream into yellow and pink, and bring hues together.
_BODIES_IN_256 = "87005f 0000af 5f0087 00875f af0000 d700af 005f87 005f00 005fff af5f00"
_HUES_IN_256 = "ff5f87 afafff 5f87ff 5fffd7 ffaf5f d75faf 87d7d7 87af00 8787d7 d7af87"
_MORE = _numbered("body", _BODIES_IN_256) | {"reel": "#ffffff", "reel-edge": "#c6c6c6"}
_MORE |= {"wood": "#d7af5f", "grain": "#875f00"}
_GREYS = {"night": "#eeeeee", "panel": "#dadada", "line": "#9e9e9e", "dim": "#585858"}
_IN_256_COLOURS = {
    "dark": _MORE | _numbered("hue", _HUES_IN_256),
    "light": _MORE | _numbered("hue", _BODIES_IN_256) | _GREYS | {"text": "#1c1c1c"},
}


def palette_for(theme: str, colours: str) -> dict[str, str]:
    """Return a theme's colours for one of Rich's colour systems."""
    if colours == "truecolor":
        return PALETTES[theme]
    return PALETTES[theme] | (_IN_256_COLOURS if colours == "256" else _IN_16_COLOURS)[theme]


def hue(number: int) -> str:
    """Return the ink of a machine, or of a player in a race."""
    return f"hue{number % _HUES}"


def body(machine: int) -> str:
    return f"body{machine % _HUES}"
