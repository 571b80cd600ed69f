// node run_vectors.mjs RUNTIME VECTORS: throws at the first difference, or prints how many cases agreed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const runtime = await import(pathToFileURL(process.argv[2]));
const vectors = JSON.parse(readFileSync(process.argv[3], "utf8"));
let cases = 0;

function assertNear(found, expected) {
  cases += 1;
  assert.equal(found.length, expected.length);
  found.forEach((each, i) => assert.ok(Math.abs(each - expected[i]) <= 1e-9, `${found} is not ${expected}`));
}

for (const { parts, seed } of vectors.seeds) assertNear([runtime.deriveSeed(...parts)], [seed]);
for (const each of vectors.random) {
  const numbers = Array.from({ length: 700 }, runtime.randomNumbers(...each.parts));
  assertNear([...numbers.slice(0, 3), numbers[699]], [...each.first, each["700th"]]);
}
for (const { seed, stream, first, numbers, child } of vectors.draws) {
  const found = Array.from(numbers, runtime.draws(seed, stream, first));
  assertNear([...found, runtime.childSeed(seed, first)], [...numbers, child]);
}
for (const { formula, signals, value } of vectors.formulas) assertNear([runtime.evaluate(formula, signals)], [value]);
for (const { law, values, amount, usual, seed, seen, new_usual } of vectors.noise) {
  const found = runtime[`${law}Noise`](values, amount, runtime.draws(seed, 4), usual);
  assertNear(found.flat(), [...seen, new_usual]);
}

function rulesOf(positions, seats) {
  return {
    start: () => 0,
    moves: (state) => positions[state].next.map((_, index) => index),
    play: (state, move) => positions[state].next[move],
    outcome: (state) => positions[state].outcome,
    features: (state, seat) => positions[state].features[seat],
    ...(seats === 2
      ? { turn: (state) => positions[state].turn }
      : { reward: (state, move, after) => ({ reward: positions[after].reward }) }),
  };
}

vectors.matches.forEach(({ game, players, decisions }, number) => {
  const rules = rulesOf(vectors.games[game], players.length);
  const seat = (sliceMs) => players.map((row, seat) => new runtime.Opponent(rules, row, { seat, seed: row.seed, sliceMs }));
  const [live, headless] = [seat(Infinity), seat(Infinity)];
  let frame = 0;
  for (const { state, values, ...expected } of decisions) {
    const mover = vectors.games[game][state].turn, began = frame;
    while (live.map((cpu) => cpu.update(state))[mover] === null) frame += 1;
    const { move, mood, nodes } = live[mover].decision;
    const where = `match ${number}, state ${state}: ${JSON.stringify([live[mover].decision, expected, values])}`;
    assert.deepEqual({ frame, move, mood, nodes }, expected, where);
    assertNear(live[mover].decision.values, values);
    assert.deepEqual(headless[mover].decide(state, began), live[mover].decision, where);
    frame += 1;
  }
});
console.log(cases);
