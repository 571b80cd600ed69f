"""`learn`: an evaluation from self-play."""

import sys
from typing import TYPE_CHECKING

import click

from playertwo.cli import running as run
from playertwo.cli.common import json_option, print_json, printable, say, set_option
from playertwo.core.errors import InputError

if TYPE_CHECKING:
    from playertwo.lab import CurvePoint, Learning
    from playertwo.opponent.game_info import GameInfo

_BAR = 30  # characters


@click.command()
@click.argument("game")
@click.option("--minutes", type=float, default=2.0, help="How long this run takes. [2]")
@click.option("--fresh", is_flag=True, help="Start again, and not from where the last run got to.")
@run.seed_option
@set_option
@json_option
@run.running_options(store=None)
def learn(
    game: str,
    minutes: float,
    fresh: bool,
    seed: int,
    settings: dict[str, str],
    as_json: bool,
    running: run.Running,
) -> None:
    """Learn by self-play how to judge GAME's positions, for all its characters.

    The result is installed beside the game, if fresh games show that it is stronger at equal
    thinking time. Run it again to go on, also after Ctrl-C.
    """
    from playertwo import lab
    from playertwo.core.loading import find_game
    from playertwo.lab.report.invocation import Invocation
    from playertwo.lab.running.origins import Origin, origin_of
    from playertwo.opponent.game_info import unlearned_info_of

    info = unlearned_info_of(find_game(game))
    if not info.sources or origin_of(str(info.sources[0])) is Origin.TOOLKIT:
        raise InputError(
            f"{game} is built in, and its opponents are trained already. `learn` is for a game in "
            "a file of your own, beside which it puts what it has learned"
        )
    rest = Invocation(click.get_current_context().obj).without("--fresh")
    options = {"minutes": minutes, "seed": seed, "fresh": fresh, "settings": settings}
    try:
        with running.runner(game, keep=False) as runner:
            result = lab.learn(game, runner=runner, on_point=_Curve().add, **options)  # type: ignore[arg-type]
    except KeyboardInterrupt:
        click.echo(printable(f"Stopped. Nothing was installed. To go on: {rest.again()}"), err=True)
        raise
    if result.is_stronger:
        result.save()
    if as_json:
        print_json(run.as_json(result) | {"installed": result.is_stronger})
    else:
        _report(result)
        say(_next_steps(result, info, rest.again(minutes=max(5 * minutes, 2))))


class _Curve:
    """Draws each point as it comes, on standard error."""

    def __init__(self) -> None:
        #: The points that fill the bar. It is 0 until the heading has been written.
        self._most = 0.0

    def add(self, point: "CurvePoint") -> None:
        is_score = point.points is None
        value = point.score or point.points or 0.0
        if not self._most:
            what = "Score against ace as it is, with little thought" if is_score else "Mean points"
            print(f"  Time      Games  {what}", file=sys.stderr)
            self._most = 1.0 if is_score else 4 * abs(value) or 1.0
        seconds, length = round(60 * point.minutes), round(_BAR * value / self._most)
        figure = f"{value:.0%}" if is_score else f"{value:,.0f}"
        line = f"{seconds // 60:3}:{seconds % 60:02} {point.games:10,}  {figure:>7} "
        print(printable(line + "█" * min(length, 2 * _BAR)), file=sys.stderr)


def _report(result: "Learning") -> None:
    trial = result.trial
    say("It reads " + "; ".join(result.reads) + ".")
    say(f"It has played itself {result.games:,} times, in {result.minutes:.1f} minutes.")
    own, rivals = trial.seconds
    say(f"On fresh games against ace as it was, it scored {trial.record}.")
    if trial.points:
        say("Its mean was {:,.0f} points, against {:,.0f}.".format(*trial.points))
    say(f"It thought for {own / rivals:.2f} times as long.\n" if rivals else "")


def _next_steps(result: "Learning", info: "GameInfo", again: str) -> str:
    from playertwo.core.model.traits import States
    from playertwo.opponent.calibration import calibration_path, recalibration_command
    from playertwo.opponent.dial_file import speed_path

    calibrate = f"Next, make the levels even: {info.command('calibrate')}"
    if not result.is_stronger:
        verdict = "It is not shown to be stronger at equal time"
        if result.trial.record.interval[1] < 0.5:
            verdict = "It is weaker than ace as it is"
        elif not result.trial.is_at_equal_time:
            verdict = "The games were too few to give both sides the same time"
        lines = [f"{verdict}, so nothing was changed. To go on learning: {again}"]
        return "\n".join([*lines, *([] if calibration_path(info) else [calibrate])])
    lines = [f"It is stronger, so every character now uses it. Wrote {result.path}."]
    is_compiled = info.model.traits.states is States.COMPILED  # its features were far quicker
    if is_compiled or ((speed := speed_path(info)) and speed.is_file()):
        lines.append(f"Its thinking speed has changed. Measure it again: {info.command('speed')}")
    if calibration_path(info):
        calibrate = f"The levels have changed. Even them again: {recalibration_command(info)}"
    return "\n".join([*lines, f"To go on learning: {again}", calibrate])
