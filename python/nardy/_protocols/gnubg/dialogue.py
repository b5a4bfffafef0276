"""One client's requests and their replies."""

import nardy
from nardy._protocols.gnubg import answers
from nardy._protocols.gnubg.question import read_question, switch
from nardy._protocols.lines import complaint, refuse_overlong
from nardy._protocols.settings import Settings
from nardy._support.errors import ParseError

_MOST_REPLY_BYTES = 250  # GNU Backgammon reads a reply into 256.
_COMMANDS = "a FIBS board line, evaluation fibsboard BOARD, set debug, version, help or exit"


class Dialogue:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._debugs = False

    def reply(self, line: bytes) -> bytes | None:
        """None once the client takes its leave."""
        try:
            text = self._answer(line)
        except Exception as error:
            # GNU Backgammon stops at this prefix; any other text would pass for a lost turn.
            escaped = f"Error: {complaint(error)}".encode("ascii", "backslashreplace")
            return escaped[:_MOST_REPLY_BYTES] + b"\n"
        return None if text is None else f"{text}\n".encode()

    def _answer(self, line: bytes) -> str | None:
        refuse_overlong(line)
        # The NUL behind a line may arrive late, in front of the next.
        from_gnubg = line.endswith(b"\0") or line.startswith(b"\0")
        text = line.strip(b"\0").decode(errors="replace").strip()  # Names are in any encoding.
        match text.lower().split():
            case [board, *_] if board.startswith("board:"):
                return self._judge(text, from_gnubg, evaluation=False)
            case ["evaluation", "fibsboard", _, *_]:
                return self._judge(text.split(maxsplit=2)[2], from_gnubg, evaluation=True)
            case ["set", "debug", word]:
                self._debugs = switch("debug", word)
                return f"Debug output {'ON' if self._debugs else 'OFF'}"
            case ["set", "interface", "new" | "old" as which]:  # They are one and the same.
                return f"New interface {'ON' if which == 'new' else 'OFF'}"
            case ["version"]:
                return f"Interface: 2\nRFBF: 0\nEngine: nardy\nSoftware: {nardy.__version__}"
            case ["help"]:
                return f"\tSend {_COMMANDS}"
            case ["exit" | "quit"]:
                return None
            case []:
                raise ParseError("no command given")
        raise ParseError(f"cannot read {text[:20]!r}: expected {_COMMANDS}")

    def _judge(self, text: str, from_gnubg: bool, evaluation: bool) -> str:
        question = read_question(text, self._settings, from_gnubg=from_gnubg, evaluation=evaluation)
        answer = (answers.evaluation if evaluation else answers.decision)(question, self._settings)
        return f"DBG: {question}\n{answer}" if self._debugs else answer
