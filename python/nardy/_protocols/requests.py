"""The commands and their fields, for every transport. Ranges are left to the API."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from nardy._networks.player import Policy
from nardy._records.game import Opening
from nardy._rollouts.settings import Effort, Filter
from nardy._rules.schemas import RulesFields, StakesFields
from nardy._support.schema import Pair, Schema, Seat

VERSION = 1

# How long a request may take, so that none has to wait behind one of a slower kind.
Pace = Literal["instant", "search", "job"]

_Dice = Annotated[Pair[int] | str, Field(examples=[[6, 5]])]
_Text = Annotated[str, Field(examples=["start", "24:13 18 13 vs 24:14 17"])]


class Command(Schema):
    PACE: ClassVar[Pace] = "search"

    id: str | int | None = Field(None, description="The reply repeats it.")
    version: int | None = Field(None, examples=[VERSION])

    @property
    def pace(self) -> Pace:
        return self.PACE


class OnBoard(Command):
    position: _Text
    rules: RulesFields | None = None
    boards: bool | None = Field(None, description="Adds `board` and `outcome`; usual over HTTP.")
    seat: Seat | None = Field(
        None, description="Who is on roll, 0 for white. The reply then has views from fixed seats."
    )


class Moves(OnBoard):
    """The legal moves of a roll."""

    PACE = "instant"
    dice: _Dice | None = None


class Check(Moves):
    """Whether a play is legal, and if not, why."""

    move: str = Field(examples=["24/13"])


class Steps(Moves):
    """A move in progress: the steps that may follow these, and the dice that are left."""

    steps: list[Pair[int]] | None = None


class Describe(Command):
    """A position in every form, from any text or from `points` and `bar` as a view has them."""

    PACE = "instant"
    position: _Text | None = None
    points: list[int] | None = None
    bar: Pair[int] | None = None
    rules: RulesFields | None = None
    seat: Seat | None = None


class Evaluate(OnBoard):
    """What a position is worth to the side on roll."""

    stakes: StakesFields | None = None
    depth: int | None = None


class Rolls(Evaluate):
    """The best play and the equity of each of the 21 rolls."""


class Compare(Evaluate):
    """Two plays of a roll, by the opponent's 21 replies."""

    dice: _Dice | None = None
    moves: Pair[str]


class Scores(Evaluate):
    """The cube decision at every score from 2 away to `most_away`."""

    most_away: Annotated[int, Field(ge=2, le=15)] | None = None


class Decide(OnBoard):
    """What an opponent of some level does: a play, a double or not, or the answer to a double."""

    stakes: StakesFields | None = None
    dice: _Dice | None = None
    doubled: bool | None = None
    level: int | None = None


class Trials(Evaluate):
    trials: int | None = None
    target_stderr: int | float | None = None
    seed: int | None = None
    variance_reduction: bool | None = None
    truncate: int | None = None
    progress: bool | None = Field(None, description="Lines that say how far the work has come.")
    partial: bool | None = Field(None, description="Lines with the result of the trials so far.")

    @property
    def pace(self) -> Pace:
        given = self.given()
        asks = given.keys() & {"trials", "target_stderr"} or given.get("effort") == "deep"
        return "job" if asks or given.get("policy") == "random" else self.PACE


class Analyse(Trials):
    """Every legal move, best first, by search or by rollouts."""

    dice: _Dice | None = None
    effort: Effort | None = None
    filter: Filter | None = None
    include: list[str] | None = None
    policy: Policy | None = None
    contenders: int | None = None
    drop_beaten: bool | None = None


class Cube(Trials):
    """Whether to double, and whether to take."""

    effort: Effort | None = None


class Rollout(Trials):
    """A position played out many times."""

    PACE = "job"
    policy: Policy | None = None


class NewMatch(Schema):
    position: _Text | None = None
    rules: RulesFields | None = None
    players: Pair[str] | None = None
    length: int | None = None
    score: Pair[int] | None = None
    cube_limit: int | None = None
    jacoby: bool | None = None
    beavers: bool | None = None
    opening: Opening | None = None


class Play(Command):
    """One action in a match. The client keeps the `record`, and sends it back with the next."""

    new: NewMatch | None = None
    record: dict[str, Any] | None = None
    action: (
        Literal["roll", "play", "double", "take", "drop", "beaver", "resign", "engine", "next_game"]
        | None
    ) = None
    dice: _Dice | None = Field(None, description="Of a roll, if they were thrown on a real board.")
    player: Seat | None = Field(None, description="Who rolls first, or who resigns.")
    move: str | None = None
    points: int | None = Field(None, description="Of a resignation: 1, 2 or 3 times the cube.")
    level: int | None = None
    seed: int | None = None
    mat: bool | None = Field(None, description="Adds the record as the text of a .mat file.")


class ReviewMatch(Command):
    """Every decision of a match, from its JSON `record` or the Base64 of a `file` in any form."""

    PACE = "job"
    record: dict[str, Any] | None = None
    file: str | None = None
    encoding: str | None = Field(None, description="Of a `file` of text that is not UTF-8.")
    rules: RulesFields | None = None
    cube: bool | None = None
    jacoby: bool | None = None
    length: int | None = None
    opening: Opening | None = None
    effort: Effort | None = None
    depth: int | None = None
    progress: bool | None = None
    as_page: bool | None = Field(None, description="For nardy's own page; this form may change.")


class Stop(Command):
    request: str | int | None = None


COMMANDS: dict[str, type[Command]] = {
    "moves": Moves,
    "check": Check,
    "evaluate": Evaluate,
    "analyse": Analyse,
    "cube": Cube,
    "rollout": Rollout,
    "steps": Steps,
    "rolls": Rolls,
    "compare": Compare,
    "scores": Scores,
    "position": Describe,
    "decide": Decide,
    "game": Play,
    "review": ReviewMatch,
}
