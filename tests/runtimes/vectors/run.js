// Plays the matches of vectors.json, and prints each one's decisions as a line of JSON.
import fs from "node:fs";
import { Opponent } from "./playertwo.js";

const vectors = JSON.parse(fs.readFileSync("vectors.json", "utf8")), sliceMs = Number(process.argv[2]);

function rulesOf({ seats, methods, move_names: names, positions }) {
  const score = (state, move) => positions[positions[state].next[move]].reward;
  const optional = {
    features: (state, seat) => positions[state].features[seat],
    odds: (state) => positions[state].odds,
    reward: (state, move, after) => positions[after].reward,
    points: (state, seat) => positions[state].features[seat].ground,
    view: (state) => state - (state % 2),
    bot: (state) => rules.moves(state).reduce((a, b) => (score(state, b) > score(state, a) ? b : a)),
    score,
  };
  const rules = {
    seats,
    style: vectors.style,
    maxPositions: vectors.max_positions,
    start: () => 0,
    turn: (state) => positions[state].turn,
    moves: (state) => positions[state].next.map((_, index) => index),
    moveName: (move) => names[move],
    play: (state, move) => positions[state].next[move],
    outcome: (state) => positions[state].outcome,
    observation: (state) => positions[state].observation,
  };
  for (const name of methods) rules[name] = optional[name];
  if (rules.view) rules.deal = (view, seat, random) => view + Math.floor(2 * random());
  return rules;
}

for (const match of vectors.matches) {
  const rules = rulesOf(vectors.games[match.game]), decisions = [];
  const opponents = match.players.map(
    (row, seat) => new Opponent(rules, { ...row, learned: vectors.learned }, { seat, seed: row.seed, sliceMs }),
  );
  for (let state = 0, frame = 0; rules.outcome(state) === null; frame++) {
    const seat = rules.turn(state), move = opponents.map((each) => each.update(state))[seat];
    const odds = rules.odds?.(state) ?? [];
    if (odds.length) state = rules.play(state, state % odds.length);
    else if (move !== null) {
      const { mood, nodes, values } = opponents[seat].decision;
      decisions.push({ state, frame, move, mood, nodes, values });
      state = rules.play(state, move);
    }
  }
  console.log(JSON.stringify(decisions));
}
