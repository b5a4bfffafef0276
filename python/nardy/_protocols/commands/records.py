"""The commands on whole matches. The server keeps nothing: each request brings its record."""

import base64

from nardy._analysis.json_forms import Form
from nardy._board.move import Move
from nardy._board.reading import Given, read_position
from nardy._board.view import seen_name, view_form
from nardy._match_files import formats
from nardy._match_files.reading import match_of
from nardy._match_files.terms import Terms
from nardy._protocols.commands.context import Context, board_form, roll_of
from nardy._protocols.requests import NewMatch, Play, ReviewMatch
from nardy._records import Game, Match, Turn
from nardy._review import page_data, review
from nardy._support.errors import InvalidArgumentError, ParseError


def play(request: Play, context: Context) -> Form:
    if request.new is not None and request.record is None:
        match = _new_match(request.new, context)
    elif request.record is not None and request.new is None:
        match = match_of(request.record, {})
    else:
        raise InvalidArgumentError("game needs one of the fields 'new' and 'record'")
    if request.action == "next_game" or not match.games:
        match.new_game()
    game = match.games[-1]
    seeded = Match(seed=request.seed)
    for _ in match.games:
        key = seeded.new_game(score=(0, 0))._first[-1]
    game.__setstate__({"first": (*game._first[:-1], key), "record": game._native.to_json()})
    match.__setstate__(match.__getstate__())
    done = None if request.action == "next_game" else _act(game, request, context)
    return {**_state(match), "done": done, **({"mat": match.to_mat()} if request.mat else {})}


def _new_match(new: NewMatch, context: Context) -> Match:
    options = new.given()
    position = read_position(
        options.pop("position", "start"), context.rules(options.pop("rules", None))
    ).position
    score = options.pop("score", (0, 0))
    match = Match(position=position, **options)
    match.new_game(score=score)
    return match


def _act(game: Game, request: Play, context: Context) -> str | None:
    """Returns what was done."""
    opponent = context.settings.opponent(game.rules, request.level)
    action: Move | str | None = request.action
    if action == "engine":
        if game.ending:
            raise InvalidArgumentError("the game is over")
        action = opponent.decide(game)
    if isinstance(action, Move):
        game.play(action)
        return "play"
    match action:
        case "roll":
            if game.player is None and request.player is not None:
                game.start(player=request.player)
            game.roll(None if request.dice is None else roll_of(request.dice, Given(game.position)))
        case "play":
            game.play(request.move or "")
        case "resign":
            loser, level = request.player or 0, 1 if request.points is None else request.points
            if request.level is not None and not opponent.accepts_resignation(
                game.position,
                game.dice,
                game.stakes,
                level,
                by_side_on_roll=(game.player or 0) == loser,
            ):
                return None
            game.resign(loser, level=level)
        case str():
            getattr(game, action)()
    return action


def _state(match: Match) -> Form:
    game, view = match.games[-1], match.games[-1].view
    offer = game.offer
    return {
        "record": match.to_dict(),
        "position": game.position,
        **board_form(game.position),
        "view": view_form(view),
        "stakes": game.stakes,
        "dice": game.dice,
        "offer": offer and offer.value,
        "to_act": None if game.ending else game.player if offer is None else 1 - offer.player,
        "actions": _actions(match),
        "last_steps": game.last_steps,
        "history": [
            {
                "player": each.player,
                "dice": each.dice,
                "name": seen_name(each.notation, view, each.player),
            }
            if isinstance(each, Turn)
            else {"player": each.player, "dice": None, "name": each.action}
            for each in game.history
        ],
        "over": game.ending is not None,
        "winner": game.winner,
        "points": game.points,
        "score": match.score,
        "match_over": match.over,
    }


def _actions(match: Match) -> list[str]:
    game = match.games[-1]
    stakes = game.stakes
    if game.ending:
        return [] if match.over else ["next_game"]
    if game.offer:
        return [
            "take",
            "drop",
            *["beaver"] * (stakes.beavers and 2 * game.offer.value <= stakes._top_cube),
        ]
    if game.dice:
        return ["play", "resign"]
    return ["roll", *["double"] * (game.may_double and stakes._cube_is_live), "resign"]


def reviewed(request: ReviewMatch, context: Context) -> Form:
    if request.record is not None and request.file is None:
        transcript = request.record
    elif request.file is not None and request.record is None:
        try:
            data = base64.b64decode(request.file, validate=True)
        except ValueError:
            raise ParseError("file must be the bytes of a match file in Base64") from None
        transcript = formats.read_transcript(data, context.most_bytes, request.encoding)
    else:
        raise InvalidArgumentError("review needs one of the fields 'record' and 'file'")
    terms = Terms(
        cube=request.cube, jacoby=request.jacoby, length=request.length, opening=request.opening
    )
    match = match_of(transcript, context.rules(request.rules), terms)
    depth = request.depth
    if depth is None and request.effort is None:
        depth = context.settings.depth
    keywords = context.settings.keywords(match.rules)
    result = review(
        match, effort=request.effort, depth=depth, progress=context.progress, **keywords
    )
    return page_data.review_data(result) if request.as_page else result.to_dict()
