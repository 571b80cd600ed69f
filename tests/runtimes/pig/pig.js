// Pig, as a class with private fields. It prints what test_in_use.py looks at.
import { readFileSync } from "node:fs";
import { Opponent, rowOf } from "./playertwo.js";

const exported = JSON.parse(readFileSync("opponents.json", "utf8"));
const row = (level) => rowOf(exported, "ace", level);
const say = (name, value) => console.log(`${name}=${value}`);
const table = (changes) => ({ scores: [10, 20], pot: 30, turn: 0, isRolling: false, clock: 0, ...changes });
const { rules } = await import("./rules.js");

function attempt(name, work) {
  try {
    say(name, work());
  } catch (error) {
    say(name, `error: ${error.message}`);
  }
}

function firstMove(stateAt) {
  const cpu = new Opponent(rules, row(10), { sliceMs: 0.5 });
  for (let frame = 0; frame < 5000; frame++) {
    const move = cpu.update(stateAt(frame));
    if (move !== null) return move;
  }
  return "none";
}

class Hidden {
  #state;
  constructor(state) { this.#state = state; }
  get state() { return this.#state; }
}
const hiding = { style: rules.style, play: (game, move) => new Hidden(rules.play(game.state, move)) };
for (const name of ["turn", "moves", "odds", "outcome", "features", "bot"]) {
  hiding[name] = (game, seat) => rules[name](game.state, seat);
}

attempt("at a roll", () => firstMove(() => table({ isRolling: true })));
attempt("with a clock", () => firstMove((frame) => table({ clock: frame })));
attempt("private", () => new Opponent(hiding, row(10)).decide(new Hidden(table())).move);
const changing = { ...rules, play: (state, move) => Object.assign(state, rules.play(state, move)) };
attempt("changed", () => new Opponent(changing, row(10)).decide(table()).move);
attempt("no such level", () => row(11));
for (const level of [1, "max"]) {
  const cpu = new Opponent(null, row(level));
  let best = 0;
  for (let round = 0; round < 200; round++) best += cpu.choose([{ lead: 1 }, { lead: 3 }, { lead: 2 }]).index === 1;
  say(`best at ${level}`, best);
}
