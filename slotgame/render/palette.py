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
}
_BODIES = "b3243f 1f5fbf 7a35b8 0f7a5a b4500f a82583 0e7088 5c7410 4a45c2 7d5a36"


def _theme(inks: str, **roles: str) -> dict[str, str]:
    hues = {f"hue{n}": f"#{ink}" for n, ink in enumerate(inks.split())}
    bodies = {f"body{n}": f"#{body}" for n, body in enumerate(_BODIES.split())}
    return _CABINET | hues | bodies | roles


PALETTES = {
    "dark": _theme(
        "ff7a8c 6fb1ff c995ff 4fdca8 ffa552 ff85d8 55d6ee bcd95a a3a0ff d9b48a",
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
IN_16_COLOURS = {
    "dark": _FEW | {f"hue{n}": ink for n, ink in enumerate(_BRIGHT)} | {"good": "#55ff55"},
    "light": _FEW
    | {f"hue{n}": ink for n, ink in enumerate(_DEEP)}
    | {"gold": "#aa00aa", "rival": "#0000aa", "good": "#00aa00", "panel": "#ffffff"},
}


def hue(number: int) -> str:
    """Return the ink of a machine, or of a player in a race."""
    return f"hue{number % _HUES}"


def body(machine: int) -> str:
    return f"body{machine % _HUES}"
