// The page: a board to click on, a choice of character, and a slider.
import { DRAW, Opponent, rowOf } from "./playertwo.js";
import { COLUMNS, LINES, MARKS, ROWS, rules } from "./rules.js";

const YOU = 0, CPU = 1, FRAME_MS = 1000 / 60;
const element = (id) => document.getElementById(id);
const cells = [], columns = [];
let exported, cpu, state, lastCell;

// An error stops the game, so it is shown where the player is looking.
const showError = (error) => (element("status").textContent = error.message);

async function loadExport() {
  // Bundlers copy a file that is named in this way. `no-cache` has the browser ask for a newer one.
  const response = await fetch(new URL("opponents.json", import.meta.url), { cache: "no-cache" });
  return response.json().catch(() => {
    const command = "playertwo export my_game.py --out my_game_web/opponents.json";
    throw new Error(`opponents.json is ${response.ok ? "damaged" : "missing"}. Run: ${command} --force`);
  });
}

const chosenRow = () => rowOf(exported, element("character").value, element("level").value);
const isYourTurn = () => (rules.outcome(state) ?? null) === null && rules.turn(state) === YOU;

function newMatch() {
  cpu = new Opponent(rules, chosenRow(), { seat: CPU, seed: Math.floor(Math.random() * 2 ** 32) });
  [state, lastCell] = [rules.start(Math.random), -1];
  show();
}

function play(column) {
  const before = state.board;
  state = rules.play(state, column);
  lastCell = before.findIndex((mark, cell) => mark !== state.board[cell]);
  show();
}

function show() {
  const { name, about } = exported.characters[element("character").value];
  const outcome = rules.outcome(state), mood = cpu.decision?.mood, owners = ["you", name];
  const winning = LINES.filter((line) => line.every((cell) => state.board[cell] === MARKS[outcome]));
  cells.forEach((cell, index) => {
    cell.dataset.mark = state.board[index];
    cell.classList.toggle("last", index === lastCell);
    cell.classList.toggle("winning", winning.some((line) => line.includes(index)));
  });
  columns.forEach((button, column) => {
    const marks = state.board.filter((mark, cell) => cell % COLUMNS === column && mark !== ".");
    const discs = marks.map((mark) => owners[MARKS.indexOf(mark)]).join(", ");
    button.ariaLabel = `Column ${column + 1}: ${discs ? `from the bottom, ${discs}` : "empty"}`;
  });
  const endings = { [YOU]: "You win!", [CPU]: `${name} wins.`, [DRAW]: "A draw." };
  const waiting = isYourTurn() ? `Your move.${mood ? ` ${name} is ${mood}.` : ""}` : `${name} is thinking.`;
  const played = state.board[lastCell] === MARKS[CPU] ? `${name} played column ${(lastCell % COLUMNS) + 1}. ` : "";
  element("status").textContent = played + (endings[outcome] ?? waiting);
  element("about").textContent = about;
  element("rival").textContent = name;
  element("shown-level").textContent = Number(element("level").value).toFixed(1);
}

// The opponent counts its pace in frames, so it is updated 60 times a second on any screen.
let clock = 0;
function onFrame(now) {
  try {
    for (clock = Math.max(clock, now - 3 * FRAME_MS); clock < now; clock += FRAME_MS) {
      const move = cpu.update(state);
      if (move !== null) play(move);
    }
    requestAnimationFrame(onFrame);
  } catch (error) {
    showError(error);
    throw error;
  }
}

async function start() {
  exported = await loadExport();
  for (const [key, character] of Object.entries(exported.characters)) {
    if (character.is_own) element("character").add(new Option(character.name, key));
  }
  for (let column = 0; column < COLUMNS; column++) {
    const button = (columns[column] = element("board").appendChild(document.createElement("button")));
    button.onclick = () => isYourTurn() && rules.moves(state).includes(column) && play(column);
    for (let row = ROWS - 1; row >= 0; row--) {
      const cell = (cells[row * COLUMNS + column] = button.appendChild(document.createElement("span")));
      cell.style.setProperty("--fall", ROWS - row);
    }
  }
  element("again").onclick = element("character").oninput = newMatch;
  element("level").oninput = () => {
    cpu.row = chosenRow();
    show();
  };
  newMatch();
  requestAnimationFrame(onFrame);
}

start().catch(showError);
