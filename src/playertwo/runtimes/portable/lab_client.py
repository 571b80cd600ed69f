"""Answering the lab, which asks for whole matches."""

from typing import Any, cast

from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.errors import RulesError
from playertwo.core.rules import End
from playertwo.core.score import as_estimate
from playertwo.runtimes.portable.model import METHODS, Model
from playertwo.runtimes.portable.native import (
    Data,
    Host,
    data_field,
    data_item,
    data_length,
    data_put,
    number_at,
)
from playertwo.runtimes.portable.player import Player
from playertwo.search.turns.survey import SURVEYED_MOVES, Survey, survey_of_turns

_PROTOCOL = 1
_COMPARED_DEALS = 8


def hello(host: Host) -> Data:
    """The first message, which says what kind of game it is."""
    model, details = Model(host), host.details()
    survey = (
        _survey(model) if model.has("play") and model.has_rivals else Survey(False, False, False)
    )
    methods = [name for name in METHODS if model.has(name)] if host.has("moves") else ["bot"]
    signals: list[Data] = []
    for listed in ["style", "signals"] if model.has("features") else ["signals"]:
        for index in range(data_length(data_field(details, listed))):
            signals.append(data_item(data_field(details, listed), index))
    return cast(
        Data,
        {
            "type": "hello",
            "protocol": _PROTOCOL,
            "name": data_field(details, "name"),
            "about": data_field(details, "about"),
            "fps": data_field(details, "fps"),
            "seats": _seats(model),
            "search": data_field(details, "search"),
            "knobs": data_field(details, "style"),
            "signals": signals,
            "baselines": ["random", "idle"],
            "rules": {
                "methods": methods,
                "long_turns": survey.has_long_turns,
                "wide": survey.is_wide,
            },
        },
    )


def result_for(host: Host, request: Data) -> Data:
    """Play the match that the lab has asked for."""
    model, rows = Model(host), data_field(request, "players")
    random = CounterRng(int(number_at(request, "seed")), Stream.DEALS)
    players: list[Player] = []
    for seat in range(data_length(rows)):
        row = data_item(rows, seat)
        players.append(Player(host, row, seat, int(number_at(row, "seed")), 0))
    stats = [cast(Data, {}) for _ in players]
    if host.has("play_match"):
        seated: list[Any] = [player for player in players]
        outcome = host.play_match(seated, random)
        reason = ""
    elif not host.has("start"):
        raise RulesError("to play a match, the lab needs the rules' start or their play_match")
    else:
        state = _play_out(model, players, stats, random)
        outcome = _winner(model, state)
        reason = "move limit" if outcome is None else ""
    for player, own in zip(players, stats, strict=True):
        data_put(own, "nodes", player.nodes_spent)
    return cast(
        Data,
        {
            "type": "result",
            "id": data_field(request, "id"),
            "winner": -1 if outcome is None or outcome < 0 else outcome,
            "reason": reason,
            "frames": sum([player.frames_waited for player in players]),
            "stats": stats,
            "checksum": [player.checksum for player in players],
        },
    )


def _play_out(model: Model, players: list[Player], stats: list[Data], random: CounterRng) -> Any:
    """Returns the last state, having filled in each seat's statistics."""
    state, frame, made = model.host.start(random), 0, [0] * len(players)
    for _ in range(model.move_limit):
        if model.outcome(state) is not None:
            break
        if odds := model.odds(state):
            state = model.play(state, model.moves(state)[_pick(odds, random)])
            continue
        seat = model.turn(state)
        choice = players[seat].decide(state, frame)
        state, frame = model.play(state, choice.move), frame + choice.frames + 1
        made[seat] += 1
    for index, own in enumerate(stats):
        data_put(own, "moves", made[index])
        for name, feature in model.features(state, index).items():
            data_put(own, name, as_estimate(feature))
        if model.points:
            data_put(own, "points", model.host.points(state, index))
    return state


def _winner(model: Model, state: Any) -> int | None:
    outcome = model.outcome(state)
    if outcome is None or not (model.points and model.has_rivals):
        return outcome
    points = [model.host.points(state, seat) for seat in model.teams]
    leaders = [seat for seat in model.teams if points[seat] == max(points)]
    return leaders[0] if len(leaders) == 1 else End.DRAW


def _seats(model: Model) -> int:
    """A game with a loop of its own is for two, unless it says otherwise."""
    is_unsaid = not model.host.has("moves") and not number_at(model.host.details(), "seats")
    return 2 if is_unsaid else model.seats


def _survey(model: Model) -> Survey:
    """What its turns are like, as a short run of random play shows."""
    random, before = CounterRng(0, Stream.DEALS), -1
    state = model.host.start(random)
    turns: list[list[int]] = []
    has_secrets = False
    for _ in range(SURVEYED_MOVES):
        if model.outcome(state) is not None:
            state, before = model.host.start(random), -1
        moves, odds = model.moves(state), model.odds(state)
        if not odds:
            if model.turn(state) != before:
                turns.append([])
            turns[-1].append(len(moves))
            before = model.turn(state)
            has_secrets = has_secrets or _deals_differ(model, state, before)
        state = model.play(state, moves[_pick(odds or [1.0] * len(moves), random)])
    if model.hidden_information and not has_secrets:
        raise RulesError("deal always gives the same state, so the opponent would see every secret")
    return survey_of_turns(turns, model.chance)


def _deals_differ(model: Model, state: Any, seat: int) -> bool:
    if not model.hidden_information:
        return False
    dealer = model.dealer(model.view(state, seat), seat)
    keys = [model.host.key(dealer(seed)) for seed in range(_COMPARED_DEALS)]
    return any(key != keys[0] for key in keys)


def _pick(odds: list[float], random: CounterRng) -> int:
    left = random.random() * sum(odds)
    for index, each in enumerate(odds):
        left -= each
        if left < 0:
            return index
    return odds.index(max(odds))
