// A small working game. Replace these rules with your own, and run `playertwo check my_game.py`.
import { DRAW } from "./playertwo.js";

export const COLUMNS = 7, ROWS = 6, MARKS = "XO";

/** Every four cells in a row. Cells are numbered along the bottom row first. */
export const LINES = [];
for (let row = 0; row < ROWS; row++) {
  for (let column = 0; column < COLUMNS; column++) {
    for (const [right, up] of [[1, 0], [0, 1], [1, 1], [-1, 1]]) {
      const last = column + 3 * right;
      if (last >= 0 && last < COLUMNS && row + 3 * up < ROWS) {
        LINES.push([0, 1, 2, 3].map((step) => (row + step * up) * COLUMNS + column + step * right));
      }
    }
  }
}
const LINES_THROUGH = Array.from({ length: COLUMNS * ROWS }, (_, cell) =>
  LINES.filter((line) => line.includes(cell)),
);

// A state can be anything that JSON can show. No method may change the one that it is given.
export const rules = {
  about: "Drop discs into columns, and get four in a row.",

  start: () => ({ board: Array.from(".".repeat(COLUMNS * ROWS)), turn: 0, winner: null }),

  turn: (state) => state.turn,

  moves: (state) => [3, 2, 4, 1, 5, 0, 6].filter((column) => state.board.at(column - COLUMNS) === "."),

  play({ board, turn }, column) {
    let cell = column;
    while (board[cell] !== ".") cell += COLUMNS;
    const mark = MARKS[turn], after = board.slice();
    after[cell] = mark;
    const hasWon = LINES_THROUGH[cell].some((line) => line.every((each) => after[each] === mark));
    return { board: after, turn: 1 - turn, winner: hasWon ? turn : null };
  },

  /** Null while the game goes on; then the winner's seat, or a draw. */
  outcome: (state) => state.winner ?? (state.board.includes(".") ? null : DRAW),

  /** Optional, but quicker: text that is equal only for the same position. */
  key: (state) => state.board.join(""),

  // Features give characters their styles, as a weight for each.
  style: [
    { name: "attack", default: 1, low: -100, high: 100, help: "Its discs in lines that are still open" },
    { name: "danger", default: -1, low: -100, high: 100, help: "The same, for its rival" },
  ],

  features({ board }, seat) {
    const mark = MARKS[seat];
    let attack = 0, danger = 0;
    for (const line of LINES) {
      let mine = 0, theirs = 0;
      for (let step = 0; step < 4; step++) {
        const disc = board[line[step]];
        if (disc === mark) mine += 1;
        else if (disc !== ".") theirs += 1;
      }
      if (!theirs) attack += mine * mine;
      if (!mine) danger += theirs * theirs;
    }
    return { attack, danger };
  },
};
