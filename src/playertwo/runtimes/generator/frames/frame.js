// playertwo's runtime for games of turns in JavaScript. MIT licence. It has no dependencies.
//
// It plays the characters that `playertwo export` writes, and decides as the Python toolkit does,
// from whose source most of this file is generated. So do not edit it. See docs/runtimes.md.

/** The ways for a game to end with no winner. LOSS is for a solo game. */
export const DRAW = -1, LOSS = -2;

/**
 * Look a row up in an export: all that it takes to play as one character at one level.
 * @param {object} exported The file's JSON, parsed.
 * @param {string} character
 * @param {number | string} level From 1 to 10, "max", or one of the game's own words for a level.
 */
export function rowOf(exported, character, level) {
  return findRow(exported, character, Number(level) || String(level).trim());
}

/**
 * @typedef {object} Decision
 * @property {any} move
 * @property {number} index The move's place among the moves or options.
 * @property {any[]} moves All the legal moves,
 * @property {number[]} values and what each is worth. A win in n moves is 1e15 - n.
 * @property {number} frames How long it waits before it moves.
 * @property {string} mood Empty if it is in none.
 * @property {number} nodes
 */

/** A CPU player. */
export class Opponent {
  #player;
  #row;

  /**
   * @param {object | null} rules Your game, as docs/runtimes.md describes it. `choose` needs none.
   * @param {object} row From `rowOf`.
   * @param {{seat?: number, seed?: number, sliceMs?: number}} [options] With no `seat`, it moves for
   *   whoever is to move. A seed repeats its play. `sliceMs` bounds the time of one `update`.
   */
  constructor(rules, row, { seat, seed = 0, sliceMs = 2 } = {}) {
    if (seat !== undefined) checkWhole("a seat", seat);
    checkWhole("a seed", seed);
    const isMade = row instanceof Player; // by the lab's client
    this.#player = isMade ? row : new Player(new Host(rules ?? {}), row, seat ?? -1, seed, sliceMs);
    this.#row = row;
  }

  /** It can be set at any time, and counts from the next decision. */
  get row() {
    return this.#row;
  }

  set row(row) {
    this.#player.become(row);
    this.#row = row;
  }

  /** @returns {Decision | null} The match's latest. */
  get decision() {
    return this.#player.latest;
  }

  /**
   * Forget the match so far. `update` does this by itself after it has seen a game end.
   * @param {number} [seed] With none, it follows from the last.
   */
  newMatch(seed) {
    if (seed !== undefined) checkWhole("a seed", seed);
    this.#player.newMatch(seed ?? -1);
  }

  /**
   * Think for at most one slice. Call it once a frame, at the game's `fps`.
   * @returns {any} Its move, once that is due; otherwise null.
   */
  update(state) {
    return this.#player.update(state)?.move ?? null;
  }

  /**
   * Make the match's next decision at once, with no waiting.
   * @param {number} [frame] How long the match has gone on, which moods may read.
   * @returns {Decision}
   */
  decide(state, frame = 0) {
    return this.#player.decide(state, frame);
  }

  /**
   * Pick one of some options at once, as this character and level would.
   * @param {(number | Record<string, number>)[]} options Scores, or terms for the style to weigh.
   * @param {Record<string, number>} [signals] What its moods read.
   * @returns {Decision}
   */
  choose(options, signals = {}, frame = 0) {
    return this.#player.choose(options, signals, frame);
  }
}

/** For the lab's client: its hello, and a function from each request to its result. */
export function forTheLab(rules) {
  const host = new Host(rules);
  return { hello: hello(host), answer: (request) => resultFor(host, request) };
}

// ------------------------------------------------------------------------------------
// The game's rules, and JavaScript's own data, as the generated code asks for them.

class Host {
  constructor(rules) {
    this.rules = rules;
    /** The classes whose objects are known to hide nothing. */
    this.openClasses = new Set([Object.prototype, Array.prototype]);
  }

  has(method) {
    return typeof this.rules[method === "play_match" ? "playMatch" : method] === "function";
  }

  details() {
    const { name, about, seats, fps, style, signals, search, moveLimit, maxPositions } = this.rules;
    const limits = { move_limit: moveLimit, max_positions: maxPositions ?? 100_000 };
    return { name, about, seats, fps, style, signals, search, ...limits };
  }

  start(random) {
    return this.rules.start(() => random.random());
  }

  turn(state) {
    const seat = this.rules.turn(state);
    if (!Number.isInteger(seat)) throw new Error(`turn gave ${JSON.stringify(seat)}; give a seat from 0`);
    return seat;
  }

  moves(state) {
    const moves = this.rules.moves(state);
    if (!Array.isArray(moves)) throw new Error(`moves gave ${JSON.stringify(moves)}; give an array`);
    return moves.slice();
  }

  play(state, move) {
    return this.rules.play(state, move) ?? null;
  }

  outcome(state) {
    const outcome = this.rules.outcome(state) ?? null;
    if (outcome === null || Number.isInteger(outcome)) return outcome;
    throw new Error(`outcome gave ${JSON.stringify(outcome)}; give null, the winner's seat or DRAW`);
  }

  odds(state) {
    return this.rules.odds(state) ?? [];
  }

  features(state, seat) {
    return this.rules.features ? this.rules.features(state, seat) : {};
  }

  reward(state, move, after, style) {
    const reward = this.rules.reward(state, move, after, style);
    return typeof reward === "object" ? reward : { reward };
  }

  points(state, seat) {
    return this.rules.points(state, seat);
  }

  view(state, seat) {
    return this.rules.view(state, seat);
  }

  deal(view, seat, random) {
    return this.rules.deal(view, seat, () => random.random());
  }

  bot(state, seat, luck) {
    return this.rules.bot(state, seat, () => luck.fraction());
  }

  score(state, move) {
    return Number(this.rules.score(state, move));
  }

  observation(state, seat) {
    return this.rules.observation ? this.rules.observation(state, seat) : state;
  }

  key(state) {
    return this.rules.key ? String(this.rules.key(state)) : this.spelledOut(state, "key(state)");
  }

  moveName(move) {
    if (this.rules.moveName) return String(this.rules.moveName(move));
    return this.spelledOut(move, "moveName(move)");
  }

  alike(move, other) {
    if (move === other || typeof move !== "object" || other === null) return move === other;
    return this.moveName(move) === this.moveName(other);
  }

  playMatch(players, random) {
    const opponents = players.map((player) => new Opponent(null, player));
    return this.rules.playMatch(opponents, () => random.random()) ?? null;
  }

  /** All that a value holds, as text. What cannot be seen from outside is refused. */
  spelledOut(value, remedy, depth = 0) {
    if (typeof value === "string") return depth ? JSON.stringify(value) : value;
    if (typeof value !== "object" || value === null) {
      if (typeof value === "function") throw new Error(`a function may hide data; write ${remedy}`);
      return String(value);
    }
    if (depth > 50) throw new Error(`an object refers to itself; write ${remedy}`);
    let text = "";
    if (value[Symbol.iterator] && (Array.isArray(value) || value.size >= 0 || value.buffer)) {
      for (const item of value) text += `${this.spelledOut(item, remedy, depth + 1)},`;
      return `[${text}]`;
    }
    this.checkOpen(value, remedy);
    for (const name in value) text += `${name}:${this.spelledOut(value[name], remedy, depth + 1)},`;
    return `{${text}}`;
  }

  checkOpen(object, remedy) {
    let base = Object.getPrototypeOf(object);
    for (; base && !this.openClasses.has(base); base = Object.getPrototypeOf(base)) {
      if (/\.#\w|\[native code]/.test(base.constructor) || !Object.keys(object).length) {
        throw new Error(`${base.constructor.name} has private fields; write ${remedy}`);
      }
    }
    this.openClasses.add(Object.getPrototypeOf(object));
  }
}

function checkWhole(what, number) {
  if (!Number.isSafeInteger(number) || number < 0) {
    throw new Error(`${what} is a whole number from 0, not ${JSON.stringify(number)}`);
  }
}

function dataKind(data) {
  if (data === null || data === undefined) return "null";
  if (Array.isArray(data) || ArrayBuffer.isView(data)) return "list";
  return { boolean: "switch", number: "number", string: "text" }[typeof data] ?? "object";
}

function dataField(data, name) {
  return typeof data === "object" && data !== null && Object.hasOwn(data, name) ? data[name] : null;
}

const dataItem = (data, index) => (typeof data === "object" ? data?.[index] : null) ?? null;
const dataLength = (data) => (dataKind(data) === "list" ? data.length : 0);
const dataKeys = (data) => (dataKind(data) === "object" ? Object.keys(data).sort() : []);
const dataNumber = (data) => (typeof data === "string" ? NaN : Number(data ?? 0));
const dataText = (data) => String(data ?? "");
const dataPut = (data, name, value) => (data[name] = value);
const codesOf = (text) => Array.from(text, (letter) => letter.codePointAt(0));
const textOf = (codes) => String.fromCodePoint(...codes);
const secondsNow = () => performance.now() / 1000;

function numberAt(data, name) {
  const value = data?.[name];
  return typeof value === "number" ? value : dataNumber(value);
}

/** Run a generator to its end. */
function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

// ------------------------------------------------------------------------------------
// All that follows is generated.

// GENERATED: constants
// GENERATED: functions
// GENERATED: classes
