// The web template's opponent against other bots. Prints each game's score, and each side's pace.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Opponent } from "./playertwo.js";
import { rules } from "./rules.js";

const require = createRequire(import.meta.url);
const { MCTSBot } = require("boardgame.io/ai");
const { InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const { row, rival, games, seed, milliseconds } = JSON.parse(readFileSync("contest.json"));

const game = ProcessGameConfig({
  setup: rules.start,
  moves: { drop: ({ G }, column) => rules.play(G, column) },
  turn: { minMoves: 1, maxMoves: 1, order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  endIf: ({ G }) => (rules.outcome(G) === null ? undefined : rules.outcome(G) < 0 ? { draw: true } : { winner: `${G.winner}` }),
});
const enumerate = (G) => rules.moves(G).map((column) => ({ move: "drop", args: [column] }));

/** Each side's budget follows its own pace so far, so that both take the same time. */
const sides = [0, 1].map(() => ({ work: 0, simulations: 0, ms: 0, moves: 0 }));
const budgetOf = ({ work, ms }) => (ms ? Math.ceil((milliseconds * work) / ms) : 20);

async function mcts(state, number) {
  const iterations = budgetOf(sides[1]), bot = new MCTSBot({ game, enumerate, iterations, seed: number });
  const { action } = await bot.play(InitializeGame({ game: { ...game, setup: () => state }, numPlayers: 2 }), `${state.turn}`);
  sides[1].work = sides[1].simulations += iterations;
  return action.payload.args[0];
}

/** It wins if it can, and else takes the best lead after the best reply. */
function twoAhead(state, number) {
  const seat = state.turn;
  const worth = (after, depth) => {
    const outcome = rules.outcome(after), { attack, danger } = rules.features(after, seat);
    if (outcome !== null) return outcome < 0 ? 0 : outcome === seat ? 1e6 : -1e6;
    return depth ? Math.min(...rules.moves(after).map((move) => worth(rules.play(after, move), 0))) : attack - danger;
  };
  const values = rules.moves(state).map((move) => [move, worth(rules.play(state, move), 1) + 3 * Math.sin(7919 * number + move)]);
  return values.sort((a, b) => b[1] - a[1])[0][0];
}

// A simulation is counted only if it reaches the end of a game.
const counting = { ...rules, features: row.mind === "tree-search" ? undefined : rules.features };
counting.play = (state, move) => {
  const after = rules.play(state, move);
  sides[0].simulations += rules.outcome(after) !== null;
  return after;
};

const scores = [];
for (let index = 0; index < games; index++) {
  const seat = rival === "mcts" ? index % 2 : 1, cpu = new Opponent(counting, row, { seat, seed: seed + index });
  let state = rules.start();
  for (let ply = 0; rules.outcome(state) === null; ply++) {
    const isOurs = state.turn === seat, side = sides[isOurs ? 0 : 1], number = 100 * (seed + index) + ply;
    if (isOurs && milliseconds) cpu.row = { ...row, limits: { ...row.limits, nodes: budgetOf(side), top_nodes: budgetOf(side) } };
    const began = performance.now();
    const move = isOurs ? cpu.decide(state).move : await { mcts, twoAhead }[rival](state, number);
    [side.ms, side.moves] = [side.ms + performance.now() - began, side.moves + 1];
    if (isOurs) side.work += cpu.decision.nodes;
    state = rules.play(state, move);
  }
  scores.push(rules.outcome(state) < 0 ? 0.5 : Number(rules.outcome(state) === seat));
}
console.log(JSON.stringify({ scores, sides }));
