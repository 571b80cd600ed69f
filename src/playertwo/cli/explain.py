"""`explain`: why an opponent would choose its move."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from playertwo.cli.common import (
    json_option,
    prepare_game,
    print_json,
    print_table,
    say,
    seats_for,
    set_option,
)
from playertwo.core.errors import InputError, player_name
from playertwo.core.game import Game

if TYPE_CHECKING:
    from playertwo.opponent.decision import Decision


@click.command()
@click.argument("game")
@click.argument("opponent", metavar="OPP")
@click.argument("position")
@click.option("--frame", type=int, help="POSITION is a replay file; explain this frame of it.")
@click.option(
    "--seat",
    type=int,
    default=1,
    help="Where the position does not say: 1 for the first player. [1]",
)
@click.option("--mood", help="Decide in this one of the character's moods.")
@click.option("--seed", type=int, default=0, help="Seeds a level's noise. [0]")
@click.option("--top", type=click.IntRange(0), default=10, help="Rows to show; 0 for all. [10]")
@set_option
@json_option
def explain(
    game: str,
    opponent: str,
    position: str,
    frame: int | None,
    seat: int,
    mood: str | None,
    seed: int,
    top: int,
    settings: dict[str, str],
    as_json: bool,
) -> None:
    """Rank the moves in POSITION as OPP sees them, with the terms of each score.

    `playertwo list GAME` shows a POSITION. With --frame, it is a replay file instead.
    """
    from playertwo.core.loading import find_game
    from playertwo.core.model import model_of
    from playertwo.core.real_time_game import RealTimeGame
    from playertwo.opponent.opponent import Opponent
    from playertwo.opponent.roster import find_opponent

    kind = find_game(game)
    resolved = kind.resolve(settings, seats_for(kind, settings))
    character, level = find_opponent(kind, opponent)
    prepare_game(game, [opponent])
    if not 1 <= seat <= max(kind.seat_counts):
        raise InputError(f"there is no seat {seat}; --seat 1 is the first player")
    if frame is not None:
        state, frame = _from_replay(kind, Path(position), frame, seat)
    elif position.lower().endswith(".json"):
        raise InputError("to explain a replay, say which frame: --frame N")
    else:
        state = kind.read_position(position, resolved)
    scripted = Opponent(kind, character, level, seed=seed, slice_ms=None)
    if scripted.script:
        from playertwo.cli.explain_script import follow_script, report_script
        from playertwo.opponent.seating import seated_settings

        own = seated_settings(kind, settings, [scripted, *[None] * (max(kind.seat_counts) - 1)])
        chair = seat - 1 if issubclass(kind, RealTimeGame) else 0
        steps = follow_script(kind.from_position(state, own), scripted, chair)
        (print_json if as_json else report_script)(steps)
        return
    model = model_of(kind.rules)
    if model.traits.simultaneous and not model.pending(state) and model.mover(state) is not None:
        state = model.position_for(state, seat - 1)
    playable = kind.rules if issubclass(kind, RealTimeGame) else kind
    own_seat = seat - 1 if playable is not kind else None
    cpu = Opponent(playable, character, level, seat=own_seat, seed=seed, slice_ms=None)
    decision = cpu.decide(state, mood)
    name, noisy = decision.rules.move_name, decision.noisy or []
    document = {
        "opponent": cpu.name,
        "position": kind.rules.position_name(state),
        "frame": frame,
        "mood": decision.mood or None,
        "noise": decision.limits.noise,
        "depth": decision.ranking.depth,
        "nodes": decision.nodes,
        "choice": name(decision.move),
        "candidates": [
            {
                "move": name(candidate.move),
                "value": candidate.value,
                "proved": candidate.score and candidate.score.proved,
                "at_most": index in decision.ranking.bounds,
                "noisy": noisy[index] if index < len(noisy) else None,
                "odds": decision.ranking.odds[index] if decision.ranking.odds else None,
                "terms": candidate.terms,
                "line": list(map(name, candidate.line)),
                "note": candidate.note,
            }
            for index, candidate in zip(decision.order, decision.candidates(), strict=True)
        ],
    }
    if as_json:
        print_json(document)
    else:
        if model.has("show") and playable is kind:
            seen = model.view(state, model.mover(state) or 0)
            say(f"{kind.rules.show(seen)}\n")
        _report(document, decision, top)


def _from_replay(kind: type[Game], path: Path, frame: int, seat: int) -> tuple[Any, int]:
    """The seat's position at `frame`, or when it next has a decision to make; and that frame."""
    from playertwo.core.replay import Playback
    from playertwo.core.replay_file import load_replay

    playback = Playback(*load_replay(path, kind))
    game = playback.game
    if not 1 <= seat <= game.seats:
        raise InputError(f"there is no seat {seat}; the replay has {game.seats}, counted from 1")
    playback.go_to(frame)
    while game.turn(seat - 1) is None and not playback.finished:
        playback.advance(1)
    if game.turn(seat - 1) is None or game.outcome:
        who = player_name(seat - 1)
        raise InputError(f"{who} has no decision left to make from frame {frame} on")
    return game.view(seat - 1).position, game.frame


def _report(document: dict[str, Any], decision: "Decision", top: int) -> None:
    from playertwo.opponent.wording import show_scores, show_values

    mood = f" in the mood '{document['mood']}'" if document["mood"] else ""
    noise = f", noise {document['noise']:.3g}" if document["noise"] else ""
    if document["frame"] is not None:
        click.echo(f"Frame {document['frame']}: {document['position']}".rstrip(": "))
    depth = f"depth {document['depth']}, " if document["depth"] else ""
    work = f"{depth}{document['nodes']:,} nodes" if document["nodes"] else "no search"
    click.echo(f"{document['opponent']}{mood} chooses {document['choice']} ({work}{noise})")
    first, *others = document["candidates"]
    tied = [
        each["move"] for each in others if each["value"] == first["value"] and not each["at_most"]
    ]
    if decision.ranking.odds:
        click.echo("It draws its move by these odds.")
    elif tied and not noise:
        more = " and more" if len(tied) > 3 else ""
        why = "gains sooner or comes first" if document["nodes"] else "comes first"
        click.echo(f"It ties with {' and '.join(tied[:3])}{more}, and {why}.")
    click.echo()
    shown = document["candidates"][: top or None]
    columns = {"Move": [each["move"] for each in shown]}
    if decision.ranking.odds:
        columns["Odds"] = [f"{each['odds']:.1%}" for each in shown]
    scores = zip(shown, show_scores(decision, decision.order[: len(shown)]), strict=True)
    columns["Value"] = ["-" if "unknown" in each["terms"] else score for each, score in scores]
    if decision.noisy:
        columns["Noisy"] = show_scores(decision, decision.order[: len(shown)], noisy=True)
    for term in dict.fromkeys(term for each in shown for term in each["terms"]):
        if term not in ("win", "loss", "unknown") and any(
            each["terms"].get(term) for each in shown
        ):
            columns[term] = show_values([each["terms"].get(term) for each in shown])
    numbers = range(1, len(columns))
    words = {
        "Then": [" / ".join(each["line"][1:]) for each in shown],
        "Note": [each["note"] for each in shown],
    }
    columns |= {heading: cells for heading, cells in words.items() if any(cells)}
    print_table(list(columns), list(zip(*columns.values(), strict=True)), numbers)
    if len(shown) < len(document["candidates"]):
        click.echo(f"... and {len(document['candidates']) - len(shown)} more; --top 0 shows all.")
