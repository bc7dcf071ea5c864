import subprocess
import sys

import pytest
from click.testing import CliRunner

from slotgame.errors import InputError
from slotgame.features.go.command import go
from slotgame.features.go.rules.gtp import Engine
from slotgame.features.go.rules.points import POINTS, read_move

WALLS = [f"play {move}{row}" for row in range(1, 8) for move in ("b D", "w E")]  # Black by 7


@pytest.fixture
def say():
    """Sends some commands, of which all but the last must succeed. Returns the last's response."""
    engine = Engine(0.01, "1.2", seed=0)

    def send(*lines):
        *earlier, last = map(engine.respond, lines)
        assert all(response.startswith("=") for response in earlier)
        assert last.endswith("\n\n")
        return last.rstrip()

    return send


@pytest.mark.parametrize(
    ("line", "response"),
    [
        ("protocol_version", "= 2"),
        ("12 name", "=12 slotgame"),
        ("\ufeff 7\tVERSION  # which?\r\n", "=7 1.2"),
        ("known_command genmove", "= true"),
        ("known_command dance", "= false"),
        ("3 dance", "?3 unknown command"),
        ("4", "?4 unknown command"),
        ("boardsize 7", "="),
        ("boardsize 19", "? unacceptable size"),
        ("boardsize big", "? syntax error"),
        ("komi nan", "? syntax error"),
        ("play BLACK d4", "="),
        ("play b", "? syntax error"),
        ("play red D4", "? syntax error"),
        ("play b resign", "? syntax error"),
        ("play b H8", "? illegal move"),
        ("time_settings 300 30 5", "="),
        ("time_settings 300 30", "? syntax error"),
        ("time_settings -1 0 0", "? syntax error"),
        ("time_left WHITE 12.5 0", "="),
        ("time_left b 10 1.5", "? syntax error"),
        ("time_left red 10 0", "? syntax error"),
        ("undo", "? cannot undo"),
        ("final_status_list asleep", "? syntax error"),
    ],
)
def test_responses(say, line, response):
    assert say(line) == response


def test_a_line_with_no_command_gets_no_response():
    assert {Engine(1, "", 0).respond(line) for line in ("\n", " \t\r\n", "# note\n")} == {""}


def test_a_refused_command_leaves_the_board_as_it_was(say):
    board = say("play b A1", "play w G7", "showboard")
    assert board.splitlines()[2::6] == ["7 . . . . . . O", "1 X . . . . . ."]
    assert say("play w A1") == "? illegal move"
    assert say("boardsize 9") == "? unacceptable size"
    assert say("showboard") == board


def test_one_colour_may_move_twice_and_undo_takes_back_one_move(say):
    board = say("play w A1", "play b A2", "showboard")
    assert "O" not in say("play b B1", "showboard")
    assert say("undo", "showboard") == board


def test_play_may_go_on_after_two_passes(say):
    assert "X" in say("play b pass", "play w pass", "play b D4", "showboard")
    assert say("undo", "undo", "undo", "undo") == "? cannot undo"


def test_a_ko_holds_when_the_moves_came_out_of_turn(say):
    stones = ["play b A2", "play b B1", "play w B2", "play w A3"]
    assert say(*stones, "play w A1", "play b A2") == "? illegal move"


def test_komi_is_honoured_and_outlasts_undo_and_clear_board(say):
    assert say(*WALLS, "final_score") == "= W+1.5"
    assert say("play b pass", "komi 7", "undo", "final_score") == "= 0"
    assert say("komi -2.5", "clear_board", *WALLS, "final_score") == "= B+9.5"


def test_the_search_uses_the_komi():
    engine = Engine(0.2, "", seed=0)
    assert engine.respond("komi 60") == "= \n\n"
    assert engine.respond("genmove b") == "= resign\n\n"
    assert engine.respond("undo") == "? cannot undo\n\n"
    assert read_move(engine.respond("genmove w")[1:]) in POINTS


def test_only_provably_dead_stones_are_listed_and_taken_off(say):
    assert say(*WALLS, "play w A4", "final_status_list dead") == "="
    assert say("final_score") == "= W+23.5"
    eyes = [f"play b {point}" for point in ("C4", "A6", "A2", *(f"B{row}" for row in range(1, 8)))]
    assert say(*eyes, "final_status_list dead") == "= A4"
    assert len(say("final_status_list alive").split()) == 1 + len(WALLS) + len(eyes)
    assert say("final_score") == "= W+1.5"


def test_it_still_moves_when_its_time_has_run_out(say):
    assert read_move(say("time_left b 0 0", "genmove b")[1:]) in POINTS


def test_a_generated_move_is_played(say):
    point = say("genmove white").removeprefix("= ")
    assert say("final_status_list alive") == f"= {point}"


@pytest.mark.parametrize("ending", [b"quit\r\nname\r\n", b"clear_board"], ids=["quit", "EOF"])
def test_the_command_answers_until_quit_or_the_end_of_input(ending):
    result = CliRunner().invoke(go, ["--gtp"], b"1 name\r\n\xff\r\n" + ending)
    assert (result.exit_code, result.output) == (0, "=1 slotgame\n\n? unknown command\n\n= \n\n")


@pytest.mark.parametrize("seconds", ["0", "-1", "soon", "nan"])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(InputError, match=r"--seconds must be a number from 0\.01"):
        go.main(["--gtp", "--seconds", seconds], standalone_mode=False)


def test_each_response_arrives_before_the_next_command_is_sent():
    command = [sys.executable, "-c", "from slotgame.features.go.command import go; go()", "--gtp"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--seconds", "0.01"], **pipes) as process:
        print("genmove b", file=process.stdin, flush=True)
        assert read_move(process.stdout.readline().removeprefix("=")) in POINTS
    assert process.returncode == 0
