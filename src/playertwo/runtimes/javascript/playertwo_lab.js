// Lets playertwo's lab play a game, over standard input and output. It needs Node, and a page does not.
import { createInterface } from "node:readline";
import { forTheLab } from "./playertwo.js";

const send = (message) => process.stdout.write(JSON.stringify(message) + "\n");

/** Answer the lab until it has finished. `console.log` then writes to standard error. */
export async function serve(rules) {
  console.log = console.info = console.debug = console.error;
  const { hello, answer } = forTheLab(rules);
  send(hello);
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    try {
      if (request.type === "match") send(answer(request));
    } catch (error) {
      send({ type: "error", message: error?.stack ?? String(error) });
    }
  }
}
