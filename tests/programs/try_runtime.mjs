// Copied into the web template's folder. It throws at the first fault.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Opponent, rowOf } from "./playertwo.mjs";
import { rules } from "./rules.mjs";

const exported = JSON.parse(readFileSync("four_web/opponents.json", "utf8"));
const row = rowOf(exported, "Bully", "max"), start = rules.start();
const sliced = new Opponent(rules, row, { sliceMs: 0.001 });
let calls = 1;
while (sliced.update(start) === null) calls += 1;
assert.ok(calls > 1000);
assert.deepEqual(sliced.decision, new Opponent(rules, row).decide(start));

for (const level of [4.5, "4.5", 4.54, " 4.45"]) assert.equal(rowOf(exported, "ace", level).level, 4.5);
assert.throws(() => rowOf(exported, "constructor", 3), /unknown character/);
assert.throws(() => rowOf(exported, "ace", 11), /no level/);
assert.throws(() => rowOf({ ...exported, format: 2 }, "ace", 1), /format 1/);
const decide = (changes, own = row) => () => new Opponent({ ...rules, ...changes }, own).decide(start);
assert.throws(decide({ features: () => ({ height: 1 }) }), /"height" has no weight/);
assert.throws(decide({ outcome: () => false }), /outcome\(\) returned false/);
assert.throws(decide({ turn: () => "X" }), /return 0 or 1/);
assert.throws(decide({ moves: () => [] }), /is empty/);
assert.throws(decide({}, { ...row, mind: "tree-search" }), /cannot play/);
assert.throws(() => new Opponent(rules, row, { seed: 0.5 }), /whole number/);
assert.throws(decide({ features: () => ({ attack: NaN }) }), /"attack" is not a number/);
assert.throws(() => new Opponent(rules, row, { seat: "0" }), /number 0 or 1/);
assert.throws(() => new Opponent(rules, row, { seat: 1 }).decide(start), /other seat/);
const counter = { ...rules, start: () => ({ game: start, made: [] }), turn: (s) => rules.turn(s.game) };
for (const name of ["moves", "outcome", "features"]) counter[name] = (s, seat) => rules[name](s.game, seat);
counter.key = undefined;
counter.play = (s, move) => (s.made.push(move), { ...s, game: rules.play(s.game, move) });
assert.throws(() => new Opponent(counter, rowOf(exported, "ace", 1)).decide(counter.start()), /change the state/);
const coins = { moves: () => [1, 3, 2], play: (s) => s + 1, outcome: () => null, features: () => ({}), reward: (_, move) => move };
const solo = { ...row, mind: "look-ahead", moods: [], knobs: { depth: 1, depth_weight: 1 } };
assert.deepEqual(new Opponent(coins, solo).decide(0).values, [1, 3, 2]);
