// The page: a board to click on, a choice of character, and a slider.
import { DRAW, Opponent, rowOf } from "./playertwo.mjs";
import { COLUMNS, LINES, MARKS, ROWS, rules } from "./rules.mjs";

const YOU = 0, CPU = 1, FRAME_MS = 1000 / 60;
const element = (id) => document.getElementById(id);

// An error stops the game, so it is shown where the player is looking.
addEventListener("error", ({ message }) => (element("status").textContent = message));

const response = await fetch("opponents.json");
if (!response.ok) {
  throw new Error("there is no opponents.json. Run: playertwo export my_game.py --out my_game_web/opponents.json");
}
const exported = await response.json();

// Each character that has a file, or else the built-in ones.
const keys = Object.keys(exported.characters);
const own = keys.filter((key) => key !== "ace" && key !== "random");
for (const key of own.length ? own : keys) {
  element("character").add(new Option(exported.characters[key].name, key));
}

const chosenRow = () => rowOf(exported, element("character").value, element("level").value);
const cpu = new Opponent(rules, chosenRow(), { seat: CPU });
let state;

const cells = [];
for (let column = 0; column < COLUMNS; column++) {
  const button = element("board").appendChild(document.createElement("button"));
  button.ariaLabel = `Column ${column + 1}`;
  button.onclick = () => isYourTurn() && rules.moves(state).includes(column) && play(column);
  for (let row = ROWS - 1; row >= 0; row--) {
    const cell = (cells[row * COLUMNS + column] = button.appendChild(document.createElement("span")));
    cell.style.setProperty("--fall", ROWS - row);
  }
}

function isYourTurn() {
  return (rules.outcome(state) ?? null) === null && rules.turn(state) === YOU;
}

function newMatch() {
  state = rules.start();
  cpu.newMatch(Math.floor(Math.random() * 2 ** 32));
  show();
}

function play(column) {
  state = rules.play(state, column);
  show();
}

function show() {
  const { name, about } = exported.characters[element("character").value];
  const outcome = rules.outcome(state), mood = cpu.decision?.mood;
  const winning = LINES.filter((line) => line.every((cell) => state.board[cell] === MARKS[outcome]));
  cells.forEach((cell, index) => {
    cell.dataset.mark = state.board[index];
    cell.classList.toggle("winning", winning.some((line) => line.includes(index)));
  });
  const endings = { [YOU]: "You win!", [CPU]: `${name} wins`, [DRAW]: "A draw" };
  const waiting = isYourTurn() ? `Your move${mood ? `. ${name} is ${mood}` : ""}` : `${name} is thinking`;
  element("status").textContent = endings[outcome] ?? waiting;
  element("about").textContent = about;
  element("shown-level").textContent = Number(element("level").value).toFixed(1);
}

// The opponent counts its pace in frames, so it is updated 60 times a second on any screen.
let clock = performance.now();
function onFrame(now) {
  for (clock = Math.max(clock, now - 3 * FRAME_MS); clock < now; clock += FRAME_MS) {
    const move = cpu.update(state);
    if (move !== null) play(move);
  }
  requestAnimationFrame(onFrame);
}

element("again").onclick = newMatch;
element("character").oninput = element("level").oninput = () => {
  cpu.row = chosenRow();
  show();
};
newMatch();
requestAnimationFrame(onFrame);
