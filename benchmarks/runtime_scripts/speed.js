// Plays itself frame by frame. Prints its nodes, and the seconds of each update.
import { readFileSync } from "node:fs";
import { Opponent, rowOf } from "./playertwo.js";
import { rules } from "./rules.js";

const row = rowOf(JSON.parse(readFileSync("opponents.json")), "ace", 10), times = [];
let nodes = 0;
for (let seed = 0; times.length < 2000; seed++) {
  const cpu = new Opponent(rules, row, { seed });
  for (let state = rules.start(); rules.outcome(state) === null; ) {
    const began = performance.now(), move = cpu.update(state);
    times.push((performance.now() - began) / 1000);
    if (move !== null) [state, nodes] = [rules.play(state, move), nodes + cpu.decision.nodes];
  }
}
console.log(JSON.stringify([nodes, ...times]));
