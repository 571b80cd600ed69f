"""An audit's summary."""

import math

from playertwo.core.commands import command_line, path_word
from playertwo.lab.about import About
from playertwo.lab.auditing import Audit, Finding
from playertwo.lab.report import wording
from playertwo.lab.report.invocation import Invocation
from playertwo.lab.report.summary import Cell, Remark, Section, Summary, Table
from playertwo.lab.results import counted

_LONG_AUDIT_MINUTES = 30
#: The estimate of the minutes that are still needed is rough, so the advice asks for more.
_SPARE_TIME = 1.5
_QUESTIONS = {
    "bot": "Does level 10 beat the game's own bot?",
    "seats": "Are the seats fair?",
    "stalls": "Do games end by themselves?",
    "levels": "Are the characters equal at a level?",
    "alike": "Can the characters be told apart?",
    "weights": "Does each weight help?",
    "moods": "Does each mood matter?",
    "cheap": "Is it safe from cheap tricks?",
}


def summarise_audit(result: Audit, invocation: Invocation) -> Summary:
    work = f"{counted(result.games, 'game')}, for {counted(result.claims, 'test')}"
    answers = [f"Audited {wording.some_of(result.audited, ', ')}: {work}."]
    if result.against_bot:
        answers.append(f"Level 10 scores {result.against_bot} against the game's own bot.")
    advice = [_more_time(result, invocation)] if result.untested else []
    if result.findings:
        headline = f"{counted(len(result.findings), 'finding')}."
        answers.append(f"The chance that any is false is at most {100 * result.alarm:g}%.")
        advice = [Remark("Mend each cause, and audit again.", command=invocation.again())]
    elif result.untested:
        headline = "Too few games to tell. The audit could have missed a large fault."
    else:
        headline = "No findings." if result.claims else "Only options were compared."
        advice = _next_step(result.about) if result.claims else []
    if result.untested and result.minutes_to_test > _LONG_AUDIT_MINUTES:
        text = "Or ask for less. A low level thinks less, and so plays more games."
        command = result.about.command("audit", f"{result.about.character}@4")
        advice.append(Remark(text, command=command))
    sections = (_findings(result), _checks(result), _comparisons(result))
    return Summary(
        game=result.game,
        verdict=wording.TOO_FEW_GAMES if result.verdict == "inconclusive" else result.verdict,
        headline=headline,
        answers=answers,
        cautions=_cautions(result),
        advice=advice,
        sections=list(filter(None, sections)),
        alert=_alert(result),
    )


def _next_step(about: About) -> list[Remark]:
    if about.is_built_in:
        return []
    if not about.is_calibrated:
        return [Remark("Next, make the levels even.", command=about.command("calibrate"))]
    if about.is_a_program:
        command = command_line("export", about.word, "--out", "opponents.json")
        return [Remark("Next, ship it: export the characters for your game.", command=command)]
    return [Remark("Next, ship it, with the .toml and .json files that lie beside the game.")]


def _more_time(result: Audit, invocation: Invocation) -> Remark:
    more = max(math.ceil(_SPARE_TIME * result.minutes_to_test), 1)
    changes = {"minutes": invocation.values.get("minutes", 0) + more}
    if result.ran_out_of_games:
        changes["games"] = max(4 * invocation.values.get("games", 0), 200)
    text = f"It needs about {counted(more, 'more minute')}. The games so far are kept."
    return Remark(text, command=invocation.again(**changes))


def _alert(result: Audit) -> str:
    record, is_found = result.against_bot, any(each.kind == "bot" for each in result.findings)
    if not record or (record.score > 0.5 and not is_found):
        return ""
    return wording.bot_alert(is_found, f"it scores {record}")


def _cautions(result: Audit) -> list[str]:
    small = len(result.unsettled) - sum(result.untested.values())
    said = f"In {counted(small, 'test')} that passed, there may still be a small effect."
    cautions = [said] if small else []
    if result.sparring_level:
        cautions.append(
            f"Games are slow, so each character played itself at level {result.sparring_level}. "
            "To audit another level, name it after an @."
        )
    return cautions


def _findings(result: Audit) -> Section | None:
    remarks = [_finding(each, result) for each in result.findings]
    return Section("Findings", remarks=remarks) if remarks else None


def _finding(finding: Finding, result: Audit) -> Remark:
    details, command = finding.evidence.splitlines(), ""
    if finding.also:
        details.append(f"With the same cause: {wording.some_of(finding.also)}")
    if finding.path and finding.replay and result.about.shows_replays:
        command = command_line("replay", path_word(finding.path), "--game", result.about.word)
    elif finding.path and finding.replay:
        details.append(f"To watch {path_word(finding.path)}, give the rules a draw().")
    return Remark(f"{finding.subject}: {finding.says}.", details, command)


def _checks(result: Audit) -> Section | None:
    rows = []
    for kind, check in result.checks.items():
        if check.proved:
            answer = Cell("No", side="behind")
        elif check.untested:
            answer = Cell("Too few games")
        elif check.unsettled:
            answer = Cell("No large fault")
        else:
            answer = Cell("Yes", side="ahead")
        passed = check.tests - check.proved - check.untested
        tests, games = Cell(f"{passed:,} of {check.tests:,}"), Cell(f"{check.games:,}")
        rows.append([Cell(_QUESTIONS[kind]), answer, tests, games])
    table = Table(("Question", "Answer", "Tests passed", "Games"), rows)
    note = "A test passes once its games rule out a large fault."
    return Section("What was checked", note, table=table) if rows else None


def _comparisons(result: Audit) -> Section | None:
    rows = [
        [
            Cell(each.player),
            Cell(f"{each.usual.score:.1%}"),
            Cell(f"{each.changed.score:.1%}"),
            Cell(
                wording.signed(each.gain.value),
                f"± {each.gain.margin:.0f}",
                wording.side_of(each.gain.value, each.gain.margin, 1),
            ),
            Cell(f"{each.usual.games:,}"),
        ]
        for each in result.comparisons
    ]
    changed = " ".join(f"{name}={value}" for name, value in result.compared.items())
    table = Table(("Player", "Score", f"With {changed}", "Gain in Elo", "Games each"), rows)
    note = f"{wording.SCORE} {wording.ELO} {wording.MARGIN}"
    return Section("With the options changed", note, table=table) if rows else None
