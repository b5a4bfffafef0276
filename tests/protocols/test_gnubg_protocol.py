import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import pytest

import nardy
import needs
from engines import PATIENCE, board_line, connect, listening
from nardy import BACKGAMMON, Position, Situation, Stakes
from nardy._core import GnubgDialogue
from nardy._protocols.command import service
from nardy._protocols.lines import MAX_LINE_BYTES, batches_of_lines
from nardy._rules.stakes import stakes_text
from recorded import gnubg
from samples import chances

START = board_line("start")
# Short bear-offs, whose values do not depend on any network.
FAVOURITE, UNDERDOG = "5 1 vs 1:2", "6:2 vs 1:2"
CASH = "3 2 vs 6:3"
GAMMONED = "6:15 vs 1:2"


def new_dialogue(depth=1, jacoby=True, beavers=True):
    return GnubgDialogue(service(depth=depth, longest_line=MAX_LINE_BYTES), jacoby, beavers)


def ask(text, **options):
    return new_dialogue(**options).reply(f"{text}\n".encode()).removesuffix("\n")


def lines(read):
    return (line for batch in batches_of_lines(read) for line in batch)


KNOWN_ANSWERS = [
    (board_line("2 1 vs 2", (6, 5)), "2/0 1/0 "),
    (board_line("bar vs 6:2 5:2 2", (6, 5)), ""),
    (board_line("bar vs 4:2 2", (4, 2)), "25/23* 23/19 "),
    (board_line(FAVOURITE), "double"),
    (board_line(UNDERDOG), "roll"),
    (board_line(FAVOURITE, length=5, score=(4, 1), post_crawford=True), "roll"),
    (board_line(FAVOURITE, length=5, score=(1, 4), post_crawford=True), "double"),
    (board_line(CASH, doubled=True), "drop"),
    (board_line(FAVOURITE, doubled=True), "take"),
    (board_line(UNDERDOG, doubled=True), "beaver"),
    (board_line(UNDERDOG, doubled=True, length=7), "take"),
    (board_line(FAVOURITE, doubled=True, length=5, score=(3, 4), post_crawford=True), "drop"),
    (board_line(FAVOURITE, doubled=True, length=5, score=(4, 3), post_crawford=True), "take"),
    (board_line(UNDERDOG) + " resignation 1", "accept"),
    (board_line(GAMMONED) + " resignation 1 jacobyrule off", "reject"),
    (board_line(GAMMONED) + " resignation 2 jacobyrule off", "accept"),
    (board_line(GAMMONED) + " resignation 1 jacobyrule on", "accept"),
    (board_line(GAMMONED, length=5) + " resignation 1", "reject"),
    (board_line(GAMMONED, length=5, score=(0, 4)) + " resignation 1", "accept"),
    ("set debug off", "Debug output OFF"),
    ("set interface new", "New interface ON"),
    ("", "Error: no command given"),
]


@pytest.mark.parametrize(("line", "answer"), KNOWN_ANSWERS)
def test_a_request_gets_its_answer(line, answer):
    assert ask(line) == answer


@pytest.fixture(scope="module")
def ask_gnubg(tmp_path_factory):
    """Asks the real gnubg, which listens as nardy does."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    command = [needs.program("gnubg"), "--tty", "--quiet", "--no-rc"]
    home = {"HOME": str(tmp_path_factory.mktemp("gnubg"))}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=home
    ) as it:
        try:
            it.stdin.write(b"external localhost:%d\n" % address[1])
            it.stdin.flush()
            while (client := socket.socket()).connect_ex(address) and it.poll() is None:
                client.close()
                time.sleep(0.05)
            client.settimeout(PATIENCE)

            def ask(text):
                fields = text.split(":")
                if fields[40:41] == ["0"]:  # It reads the scores as it writes them, reversed.
                    fields[4], fields[5] = fields[5], fields[4]
                text = ":".join(fields)
                client.sendall(f"{text}\n".encode())
                return next(lines(client.recv)).decode().removesuffix("\n")

            with client:
                yield ask
        finally:
            it.kill()


def test_gnubg_gives_the_same_answers(ask_gnubg):
    assert [(line, ask_gnubg(line)) for line, _ in KNOWN_ANSWERS] == KNOWN_ANSWERS


@pytest.mark.parametrize("options", ["", "jacobyrule off", "plies 1 cube on prune"])
@pytest.mark.parametrize(
    "match", [{}, {"length": 5, "score": (3, 1)}, {"length": 3, "score": (0, 2)}]
)
@pytest.mark.parametrize("position", [FAVOURITE, GAMMONED])
def test_gnubg_gives_the_same_evaluations(ask_gnubg, position, match, options):
    line = f"evaluation fibsboard {board_line(position, **match)} {options}"
    ours, theirs = ([*map(float, judge(line).split())] for judge in (ask, ask_gnubg))
    if "plies" in options:  # Where a gammon costs nothing, gnubg does not play to save it.
        del ours[3], theirs[3]
    assert ours == pytest.approx(theirs, abs=0.002)


def lines_from_gnubg(tmp_path, scenes):
    """What the real gnubg sends in each (xgid, nardy's seat, commands, replies)."""
    heard, replies = [], (reply for *_, each in scenes for reply in each)

    def eavesdrop(listener):
        for _ in scenes:
            with listener.accept()[0] as client:
                for line in lines(client.recv):
                    heard.append(line)
                    client.sendall(f"{next(replies)}\n".encode())

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=eavesdrop, args=(listener,), daemon=True).start()
        script = [
            "set display off",
            "set confirm default no",
            "set confirm new off",
            "set automatic game off",
        ]
        for xgid, seat, commands, _ in scenes:
            script += ["set player 0 human", "set player 1 human", f"set xgid {xgid}"]
            script += [
                f"set player {seat} external localhost:{listener.getsockname()[1]}",
                *commands,
            ]
        gnubg(tmp_path, *script, timeout=PATIENCE)
    return heard


def as_read(line):
    dialogue = new_dialogue(depth=0)
    dialogue.reply(b"set debug on")
    return dialogue.reply(line).removeprefix("DBG: ").splitlines()[0].split("; ")


def test_the_lines_of_gnubg_mean_what_it_had_on_its_board(tmp_path):
    position = Position.parse("backgammon bar 24 13:5 8:3 6:4 vs bar:2 13:4 7:2 6:5 5")
    money = {"jacoby": True, "beavers": True}
    situations = [
        Situation(position, dice, stakes, doubled=doubled, player=player)
        for stakes in (
            Stakes(score=(4, 1), **money),
            Stakes(cube=4, owner="theirs", **money),
            Stakes(match_length=7, score=(1, 4)),
            Stakes(match_length=9, score=(3, 0), cube=2, owner="mine"),
            Stakes(match_length=7, score=(6, 2), crawford=True),
            Stakes(match_length=7, score=(2, 6)),
        )
        for dice, doubled in [((5, 2), False)] + [(None, False), (None, True)] * stakes.may_double
        for player in (0, 1)
    ]
    scenes = [
        (replace(s, doubled=False).xgid, s.player ^ s.doubled, [command], ["Error: enough"])
        for s in situations
        for command in ["double" if s.doubled else "play"]
    ]
    assert list(map(as_read, lines_from_gnubg(tmp_path, scenes))) == [
        [str(s.position), "dice 52" if s.dice else "dice 0", stakes_text(s.stakes)]
        + ["doubled"] * s.doubled
        for s in situations
    ]


@pytest.mark.parametrize("seat", [0, 1])
def test_gnubg_doubles_beavers_and_raccoons(tmp_path, seat):
    def scene(text, player, *rest):
        position = Position.parse(text, BACKGAMMON)
        return Situation(position, stakes=Stakes(beavers=True), player=player).xgid, seat, *rest

    scenes = [
        scene(CASH, 1 - seat, ["double"], ["drop"]),
        scene(FAVOURITE, seat, ["play", "beaver"], ["double", "Error: enough"]),
        scene(UNDERDOG, 1 - seat, ["double", "redouble"], ["beaver", "take"]),
    ]
    answers = [new_dialogue().reply(line) for line in lines_from_gnubg(tmp_path, scenes)]
    assert "".join(answers).split() == ["drop", "double", "take", "beaver", "take"]


def test_a_line_of_gnubg_tells_hypergammon_by_its_checkers():
    line = board_line("checkers=3 24 23 22 vs 24 23 4").encode() + b"\n\0"
    assert as_read(line)[0] == "backgammon checkers=3 24 23 22 vs 24 23 4"


@pytest.mark.parametrize("depth", [0, 1])
def test_plays_and_evaluations_are_those_of_the_api(depth):
    start, stakes = Position.start(BACKGAMMON), Stakes(match_length=7, score=(1, 4))
    for dice in (2, 1), (4, 1), (4, 3), (5, 4), (6, 4), (3, 3):
        played = ask(board_line("start", dice, length=7, score=(1, 4)), depth=depth)
        best = nardy.analyse(start, dice, depth=depth, stakes=stakes)[0].move
        assert (start.parse_move(played, dice), played.count("/")) == (best, len(best.steps))
    line = f"evaluation fibsboard {board_line('start', length=7, score=(1, 4))}"
    numbers = [*map(float, ask(f"{line} plies {depth} cubeful noise 0.0").split())]
    expected = nardy.evaluate(start, depth=depth, stakes=stakes)
    assert numbers == pytest.approx([*chances(expected), expected.match_win], abs=1e-6)


def test_session_rules_come_from_the_line_or_else_the_options():
    line, plain = board_line(UNDERDOG, doubled=True), {"beavers": False, "jacoby": False}
    assert [ask(f"{line} beavers off"), ask(line, **plain)] == ["take", "take"]
    assert ask(f"{line} BEAVERS On", **plain) == "beaver"
    assert ask(f"{board_line(GAMMONED)} resignation 1", **plain) == "reject"
    crawford = board_line(FAVOURITE, length=5, score=(1, 4))
    assert [ask(crawford), ask(f"{crawford} crawfordrule off")] == ["roll", "double"]


def test_debugging_shows_how_a_line_was_read():
    dialogue = new_dialogue()
    assert dialogue.reply(b"set debug on\r\n") == "Debug output ON\n"
    note, answer = dialogue.reply(board_line(UNDERDOG).encode()).splitlines()
    assert (note[:5], UNDERDOG in note, answer) == ("DBG: ", True, "roll")
    assert dialogue.reply(b"version\n").count("\n") == 4
    assert dialogue.reply(b"exit\n") is None


def test_names_may_hold_spaces_in_any_encoding():
    line = board_line(UNDERDOG).replace("You", "Ren\xe9e on 2").encode("latin-1")
    assert new_dialogue().reply(line) == "roll\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"\xff\xfe\x1b[2J", "cannot read"),
        (b"x" * (MAX_LINE_BYTES + 1), "longer than 65536 bytes"),
        (b"board:You", "expected a FIBS board line"),
        (START[:-2], "53 fields"),
        (START.replace(":5:", f":{'9' * 5000}:", 1), "field 12 must be"),
        (START.replace(":5:", ":9:", 1), "too many checkers"),
        (board_line("start", (7, 1)), "field 33"),
        (board_line("start", (3, 0)), "dice"),
        (board_line("start", length=3, score=(3, 0)), "is over"),
        (board_line("6 vs off:15"), "the game is over"),
        (f"{START} plies 1", "'plies' is not an option here"),
        (f"{START} resignation 4", "resignation must be"),
        (f"{START} beavers", "on or off"),
        (f"evaluation fibsboard {START} plies 4", "from 0 to 3"),
        (f"evaluation fibsboard {START} noise 0.1", "adds none"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_line_gets_one_short_error(line, cause):
    reply = new_dialogue().reply(line if isinstance(line, bytes) else line.encode())
    assert reply.startswith("Error: ")
    assert cause in reply
    assert reply[:-1].isprintable()
    assert len(reply) < 256


def test_lines_are_cut_alike_however_they_arrive():
    long = b"x" * (3 * MAX_LINE_BYTES)
    data = b"one\r\ntwo\n\0" + long + b"\nlast"
    for size in (1, 9, 1000, MAX_LINE_BYTES):
        chunks = (data[at : at + size] for at in range(0, len(data), size))
        one, two, overlong, last = lines(lambda _, chunks=chunks: next(chunks, b""))
        assert (one, two.strip(b"\0"), last) == (b"one\r\n", b"two\n", b"last")
        assert MAX_LINE_BYTES < len(overlong) <= 2 * MAX_LINE_BYTES


@pytest.fixture(scope="module")
def address():
    with listening("--depth", 0) as (_, address):
        yield address


def test_the_server_binds_to_loopback_and_goes_on_after_bad_lines(address):
    assert address[0] == "127.0.0.1"
    with connect(address) as client:
        replies = lines(client.recv)
        client.sendall(b"x" * (4 * MAX_LINE_BYTES))
        assert b"longer than" in next(replies)
        client.sendall(f"still the same line\n\xff\n{board_line(UNDERDOG)}\nexit\n".encode())
        assert [reply[:6] for reply in replies] == [b"Error:", b"roll\n"]


def test_clients_that_stall_or_vanish_hold_up_no_other(address):
    with connect(address) as silent, connect(address) as deaf, connect(address) as gone:
        silent.sendall(b"board:half a li")
        deaf.setblocking(False)
        with suppress(BlockingIOError):
            while deaf.send(b"help\n" * 10_000):
                pass
        gone.sendall(f"evaluation fibsboard {START} plies 2\n".encode() * 50)
        gone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        gone.close()
        with connect(address) as client:
            client.sendall(f"{board_line(UNDERDOG)}\n".encode())
            assert next(lines(client.recv)) == b"roll\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--listen", "127.0.0.1:{port}"), "cannot listen on 127.0.0.1:{port}: "),
        (("--listen", "localhost"), "cannot read the address"),
        (("--listen", "70000"), "cannot read the address"),
        (("--listen", "0", "--game", "long"), "is for backgammon"),
        (("--listen", "0", "--block", "free"), "option of long nardy"),
        (("--listen", "0", "--weights", "{long}"), "trained for the game 'long'"),
        (("--depth", "4"), "depth must be"),
        (("--no-jacoby",), "go with --listen"),
    ],
)
def test_the_server_refuses_to_start_in_one_line(cli, address, options, message):
    blanks = {
        "port": address[1],
        "long": needs.ROOT / "tests/data/stored/weights-1-long.safetensors",
    }
    result = cli("engine", *(option.format(**blanks) for option in options))
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message.format(**blanks) in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT for one process")
def test_ctrl_c_hangs_up_on_idle_and_busy_clients():
    with listening() as (child, address), connect(address) as idle, connect(address) as busy:
        busy.sendall(f"evaluation fibsboard {START} plies 3\n".encode() * 200)
        next(lines(busy.recv))
        child.send_signal(signal.SIGINT)
        assert (child.wait(PATIENCE), child.stderr.read(), idle.recv(1)) == (130, b"", b"")
