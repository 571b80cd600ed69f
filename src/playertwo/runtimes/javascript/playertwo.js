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

// The largest below 2**26. It is 2 modulo 3, so cubing loses nothing.
const PRIME = 67108859;
// _PRIME over the golden ratio.
const STEP = 41475556;
// _PRIME over pi, so that a small seed has no small key.
const SALT = 21361413;
const STREAM_LENGTH = 4194304;
const STREAM_CHOOSER = 1;
const STREAM_DEALS = 9;
const STREAM_SEEDS = 0;
const STREAM_ERRORS = 4;
const STREAM_HESITATION = 5;
const STREAM_EFFORT = 3;
const STREAM_ORDER = 2;
const EXPORT_KIND = "playertwo export";
// What the tables predict: the result; or how the points, or the features' value, will
// change.
const FEATURES = "features";
// What the tables predict: the result; or how the points, or the features' value, will
// change.
const POINTS = "points";
// The outcome that the steps give while the game goes on.
const PLAYING = -3;
// The stamp of a table entry that holds nothing yet.
const UNSEEN = -1;
const WORD = 4294967295;
// 2**32 over the golden ratio; odd, so a counter visits every word.
const RNG_GOLDEN = 2654435769;
// From a well-known 32-bit integer hash; products stay inside 63 bits.
const SCRAMBLE = 73244475;
const END_LOSS = -2;
const END_DRAW = -1;
const WORDS = 1073741824;
const ORDERS = 64;
// Not all of them, or a loop that draws until it is satisfied would never end.
const TYPICAL_DRAWS = 2;
// A win in n moves packs to WIN - n, and a loss to -(WIN - n). Doubles hold these
// exactly.
const WIN = 1e15;
// A packed score at least this large, either way, is a win or a loss.
const DECISIVE = 5e14;
// A larger estimate, even an infinite one, counts as this.
const LARGEST_ESTIMATE = 1e14;
// A power of two, so that a lead in points packs and unpacks exactly.
const POINT = 1.2676506002282294e+30;
const LEAST_LEAD = 1e-09;
// In place of a number of nodes: no limit.
const UNLIMITED = 4611686018427387904;
const HORIZON_WITHOUT_FEATURES = 1000;
const MOST_AT_ONCE = 1099511627776;
// The most moves down the tree, less those that complete a round.
const DEEPEST = 48;
const SAMPLING_SEEDS = 1073741824;
// Forcing moves are followed at most this far past the depth.
const FORCING_PLIES = 16;
// Unless the style gives it, a win is worth this many times the largest estimate so
// far.
const ALPHABETA_WIN_WORTH = 2;
const MOST_PLIES = 65535;
// With fewer moves to go, the table costs more time than it saves.
const TABLE_DEPTH = 2;
// A move's mean is drawn towards that of all the moves, as if by this many more
// simulations. So a level with very few of them plays by instinct, and not by the luck
// of one deal.
const PRIOR_VISITS = 3;
// A move that has won at once in every deal is tried in this many before any other is.
const SURE_WINS = 8;
// A learned evaluation takes the place of the random moves, which on the card template
// was worth five points in a hundred. It is charged as about so many, so that a budget
// takes the same time.
const JUDGING_NODES = 24;
// Standard errors.
const DOUBT = 0.5;
// So that instinct still counts when every result is the same.
const LEAST_SPREAD = 0.01;
// Closes a line that is shorter than the depth.
const END = -1;
// Moves of chance in a row are followed until they have this many outcomes in all.
const MOST_OUTCOMES = 10000;
const NOT_MADE = -1;
// In place of a node.
const NOWHERE = -1;
const ROOT = 0;
// In place of a seat.
const CHANCE = -1;
// In a solo game that can be won, all that its features can add is half of a win. So a
// win always beats an unfinished game, and that always beats a loss.
const SOLO_GAIN_SPAN = 0.5;
// A lead of this many usual ones counts as three quarters of a win.
const EVEN_LEADS = 3;
// The steps of a random fraction.
const FINE = 1073741824;
const HORIZON_WITH_FEATURES = 8;
const HORIZON_WITHOUT = 1000;
const MOST_REDRAWS = 3;
// What a node keeps of the gains that come through it.
const BEST_GAINS = 2;
// What a node keeps of the gains that come through it.
const MEAN_GAINS = 1;
// What a node keeps of the gains that come through it.
const NO_GAINS = 0;
// As a mean, it has a child tried before any other is tried again.
const UNTRIED = 1e300;
const MOST_GAINS_TRIED = 3;
// A walk gives up once so many places are at one distance, since then it is no matter
// of walking.
const WIDEST_FRONT = 100;
// These were chosen on tactics games with and without dice. Halving or doubling any
// one of them cost under five points in a hundred. Of the nodes that are left.
const ROUND_SHARE = 0.4;
const STAGES = 3;
const SURVIVORS = 0.3333333333333333;
const FIRST_STAGE_SHARE = 0.5;
const MOST_FAILED_ROUNDS = 4;
// By features; results get as many as there is time for.
const PLANNER_MOST_SAMPLES = 32;
const USUAL_HORIZON = 8;
// With no luck, play-outs go as far as leaves time for so many of each legal move.
const PLAY_OUTS_A_MOVE = 6;
const LEAST_GAP = 1e-06;
const DEALS_TO_BE_SURE = 12;
// In place of a number of rounds.
const TO_THE_END = 1073741824;
// With no more moves than this, the greedy policy looks at all of them afresh for each
// action.
const FEW_MOVES = 10;
const SECOND_OPINION_MOST_SAMPLES = 64;
// A quicker win, or a slower loss, is no reason to overrule a search.
const CLEAR_GAIN = 0.01;
// Each block of so many samples covers the range of every draw evenly.
const BLOCK = 4;
// In place of a sample's number: all the dice fall the likeliest way.
const TYPICAL = -1;
const SIMULATOR_SEEDS = 1073741824;
// In a row; it is only a guard.
const MOST_CHANCE_MOVES = 1000;
const MOST_SLIPS = 6;
const SURVEYED_MOVES = 120;
// A game is wide if so large a share of its turns have several choices, and those can
// typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
// one reply.
const WIDE_LINES = 100;
// A game is wide if so large a share of its turns have several choices, and those can
// typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
// one reply.
const WIDE_SHARE = 0.4;
// Actions; it is only a guard.
const LONGEST_TURN = 50;
// Beside the features, a win counts for so many times the largest change in them that
// was seen.
const TRIALS_WIN_WORTH = 2;
// What each move takes from a win, so that a quicker one is preferred.
const HASTE = 1e-06;
// The evidence, in standard errors, on which a plan that the features judge replaces
// another. On tactics games anything from 0 to 1 did about as well.
const LEAST_EVIDENCE = 0.5;
// With fewer, on a slow game of rummy, the changes that it made lost more than they
// won.
const FEWEST_DEALS = 8;
const OPENING_DECISIONS = 3;
const A_SLIP = "a slip";
// Of the nodes that the turn has left, the share for a check of a choice; and the most
// in any case.
const CHECK_SHARE = 0.3;
// Of the nodes that the turn has left, the share for a check of a choice; and the most
// in any case.
const MOST_CHECK_NODES = 3000;
// A level with this much more noise than the top one never asks for a second opinion.
const HEEDLESS_NOISE = 0.5;
// The most game time that a level means to think for in one turn.
const TURN_SECONDS = 2.7;
// People took 0.54 times as long over a forced block as over a quiet move (van
// Opheusden and others, 2023). A tie takes just enough longer than the level's delay
// to keep the mean near it.
const OBVIOUS = 0.55;
// People took 0.54 times as long over a forced block as over a quiet move (van
// Opheusden and others, 2023). A tie takes just enough longer than the level's delay
// to keep the mean near it.
const TIED = 1.25;
// The most that chance multiplies or divides a wait by.
const VARIETY = 1.5;
// A lead is clear at this many times the usual spread of the candidates.
const CLEAR_LEAD = 3;
// After so many decisions with a clear lead that has not grown, an opponent starts to
// try harder; and after so many more, it plays as the top of the dial does.
const PATIENCE = 8;
// After so many decisions with a clear lead that has not grown, an opponent starts to
// try harder; and after so many more, it plays as the top of the dial does.
const RAMP = 10;
const MOST_STALL_FRAMES = 3600;
// Scales the difference of two uniform draws to a deviation of 1.
const UNIT_DEVIATION = 2.449489742783178;
// The weight of the latest decision in the usual spread.
const MEMORY = 0.2;
// A move is ruinous if the gap above it is this many times the range of all the better
// ones. Where those are a minority, they may be close together by chance, so it takes
// more. Where they are all alike, there is only their size to go by.
const RUIN_BELOW_ALIKE = 1000;
// A move is ruinous if the gap above it is this many times the range of all the better
// ones. Where those are a minority, they may be close together by chance, so it takes
// more. Where they are all alike, there is only their size to go by.
const RUIN_BELOW_MOST = 10;
// A move is ruinous if the gap above it is this many times the range of all the better
// ones. Where those are a minority, they may be close together by chance, so it takes
// more. Where they are all alike, there is only their size to go by.
const RUIN_BELOW_FEW = 100;
// A relative difference that may be no more than rounding.
const ALIKE = 1e-09;
const SPELL_SECONDS = 2;
// Between the actions of a turn, on top of the frames from one press to the next.
const BEAT_SECONDS = 0.05;
const USUAL_ACTIONS = 6;
const PHASES = 997;
// Its multiples spread evenly from 0 to 1.
const PARAMETERS_GOLDEN = 0.6180339887;
const BELOW_1 = 0.999999;
// (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1.
const LEAST_BUDGET = 0.457;
const REPLANNING_SHARE = 0.5;
// The share of a slice that goes to searching. The rest is for noise, hands and
// misjudged chunks.
const SEARCH_SHARE = 0.9;
// A chunk aims to take this share of the time left, so that costly nodes cannot
// overrun by much.
const CHUNK_SHARE = 0.3;
// Of the search's share: with less than this left, stop.
const ENOUGH = 0.03;
// How far past the search's share one more node may be expected to run.
const GRACE = 0.05;
// Turns in a row, against a rival who moves about but does not come.
const MOST_PASSES = 6;
const PROTOCOL = 1;
const COMPARED_DEALS = 8;
const USUAL_MOVE_LIMIT = 1000;
// A state may hold a clock. So once a decision has been begun again this often, only a
// change in the moves or the features counts; and after as many times more, only one
// in the moves.
const RESTARTS = 2;
const OPENING_STATES = 40;
const VETTED_DECISIONS = 8;
const CHECKSUMS = 67108859;
const EXPORT_FORMAT = 1;
const TENTHS = 10;
const ZERO = 48;
const NINE = 57;
const CAPITAL_A = 65;
const CAPITAL_Z = 90;
const SMALL_A = 97;
const SMALL_Z = 122;
const LAST_ASCII = 127;

// ------------------------------------------------------------------------------------
// An opponent's random numbers: a hash of a seed and a counter, which costs nothing to
// set up.
//
// The hash is two rounds of adding a key and cubing modulo a prime, as in the MiMC
// cipher (Albrecht and others, 2016). No product reaches 2**53, so any language
// computes it exactly in doubles.

/** Numbers from 0 to 1: `count` of a stream's, from its `first` on. */
function counterRngDraws(seed, stream, first, count) {
  const prime = PRIME;
  const step = STEP;
  let point = (seed % prime + (stream * STREAM_LENGTH + first) % prime * step) % prime;
  const key = (Math.floor(seed / prime) + SALT) % prime;
  const numbers = [];
  for (let index = 0; index < count; index++) {
    point = (point + step) % prime;
    const word = (point * point % prime * point + key) % prime;
    numbers.push(word * word % prime * word % prime / prime);
  }
  return numbers;
}

/** Another seed, below 2**52. */
function childSeed(seed, number) {
  const parts = counterRngDraws(seed, STREAM_SEEDS, 2 * number, 2);
  const high = parts[0];
  const low = parts[1];
  return Math.trunc(high * 67108864) * 67108864 + Math.trunc(low * 67108864);
}

function shuffled(items, seed) {
  const keys = counterRngDraws(seed, STREAM_ORDER, 0, items.length);
  const found = [];
  const items2 = numbersBetween(0, items.length);
  const found2 = [];
  for (const each of items2) {
    found2.push(keys[each]);
  }
  for (const index of sortedBy(items2, found2, false)) {
    found.push(items[index]);
  }
  return found;
}

// ------------------------------------------------------------------------------------
// The patterns' tables, and their sum for one position.

function entryOf(indexing, pattern, codes) {
  let entry = indexing.starts[pattern];
  const stop = indexing.bounds[pattern + 1];
  for (let place = indexing.bounds[pattern]; place < stop; place++) {
    entry += indexing.strides[place] * codes[indexing.slots[place]];
  }
  return entry;
}

// ------------------------------------------------------------------------------------
// Seeded random numbers that are the same on every machine and Python version.

/**
 * A generator for compiled code: a number below `count`, and the state for the next
 * draw.
 *
 * Any non-negative integer is a valid first state; its low 32 bits count.
 */
function randomBelow(state, count) {
  state = (state + RNG_GOLDEN) % 4294967296;
  let word = (Math.imul(((state ^ Math.floor(state / 65536)) >>> 0), SCRAMBLE) >>> 0);
  word = (Math.imul(((word ^ Math.floor(word / 65536)) >>> 0), SCRAMBLE) >>> 0);
  return [Math.floor(((word ^ Math.floor(word / 65536)) >>> 0) * count / 4294967296), state];
}

// ------------------------------------------------------------------------------------
// The random numbers of an opponent's tries.
//
// While it thinks, every generator that the game can reach draws from the present
// world's Luck. That tells a search which moves depend on dice, and lets it choose how
// they fall.

function luckOrder(samples, number) {
  const keys = [];
  for (let each = 0; each < samples; each++) {
    keys.push(randomBelow(number * 65536 + each, WORDS)[0]);
  }
  const items = numbersBetween(0, samples);
  const found2 = [];
  for (const each of items) {
    found2.push(keys[each]);
  }
  return sortedBy(items, found2, false);
}

// ------------------------------------------------------------------------------------
// Score: an estimate, or a result that a search has proved.
//
// A search's inner loop compares plain floats, so there a score is *packed* into one.
// The functions here are the only code that knows how, and compiled code can call all
// but `unpack`.

function wonIn(moves) {
  return WIN - moves;
}

function lostIn(moves) {
  return moves - WIN;
}

/** For a game of points: any lead beats every estimate, and a larger one is better. */
function endedWith(lead, draw) {
  return Math.abs(lead) < LEAST_LEAD ? draw : lead * POINT;
}

function isDecisive(packed) {
  return Math.abs(packed) >= DECISIVE;
}

/**
 * Whether it is a win or loss in at most so many moves, which no deeper search can
 * change.
 */
function isWithin(packed, moves) {
  const known = Math.abs(packed);
  return WIN - moves <= known && known <= WIN;
}

function winsAtOnce(packed) {
  return packed === wonIn(1);
}

/** Whether a move loses by the rival's next at the latest; or, for points, at any time. */
function losesAtOnce(packed) {
  return packed <= lostIn(2);
}

/** So that no evaluation can pass for a proved result. */
function asEstimate(value) {
  if (value > LARGEST_ESTIMATE) {
    return LARGEST_ESTIMATE;
  }
  if (value < -LARGEST_ESTIMATE) {
    return -LARGEST_ESTIMATE;
  }
  if (Number.isNaN(value)) {
    throw new Error("a feature or a reward is not a number; look for 0 / 0");
  }
  return value;
}

/** What it counts for in a mean over chance, where a win has a finite worth. */
function softened(packed, winWorth) {
  return isDecisive(packed) ? withSignOf(winWorth, packed) : packed;
}

function unpack(packed) {
  if (!isDecisive(packed)) {
    return { value: packed };
  }
  if (Math.abs(packed) <= WIN) {
    return { value: packed };
  }
  const lead = packed / POINT;
  return { value: withSignOf(WIN, packed) + lead };
}

// ------------------------------------------------------------------------------------
// The simulations of a search that may not see the whole state.
//
// Each one deals a state that fits the view, walks down the tree by the search's own
// `Policy`, plays on at random, and credits its moves with the result.

function samplingCredit(memory, tree, walk, scores, seat) {
  const results = walk.results;
  const totals = tree.totals;
  for (let each = 0; each < memory.seats; each++) {
    const share = scores.result[each] - 0.5;
    results[each] = scores.result[memory.seats + each] + share / (
      scores.perGain[0] !== 0 ? scores.perGain[0] : 1.0
    );
  }
  const stop = walk.depth[0] + 1;
  for (let step = 0; step < stop; step++) {
    const node = walk.path[step];
    if (node !== NOWHERE) {
      tree.visits[node] += 1;
      for (let each = 0; each < memory.seats; each++) {
        totals[node * memory.seats + each] += results[each];
      }
    }
  }
  walk.squares[0] += results[seat] * results[seat];
  walk.simulations[0] += 1;
}

/** Make `nodes` moves. Returns that number. */
function samplingAdvance(memory, moves, tree, walk, root, notes, scores, options, nodes) {
  const seat = options.seat;
  const horizon = options.horizon;
  let played = walk.played[0];
  let inTree = walk.inTree[0];
  let rng = walk.rng[0];
  for (let index2 = 0; index2 < nodes; index2++) {
    if (played === 0) {
      informationSetsBegin(tree, walk, root, notes, options);
      const parts = randomBelow(walk.rng[0], SAMPLING_SEEDS);
      const seed = parts[0];
      rng = parts[1];
      memory.deal(0, seed);
      memory.fork(0);
      walk.depth[0] = 0;
      walk.isJudged[0] = 0;
      inTree = 1;
    }
    const outcomes = memory.hasChance ? memory.chanceMoves(1) : 0;
    const count = outcomes !== 0 ? outcomes : memory.legal(1);
    played = played + 1;
    let result = PLAYING;
    let index;
    if (inTree !== 0 && count !== 0) {
      // 1. Down the tree, as far as the first node that is new.
      const depth = walk.depth[0];
      if (memory.hasChance && outcomes !== 0) {
        walk.movers[depth] = CHANCE;
        const parts2 = drawOutcome(memory, count, rng);
        index = parts2[0];
        rng = parts2[1];
      } else {
        walk.movers[depth] = memory.turn(1);
        walk.rng[0] = rng;
        index = informationSetsChoose(tree, walk, root, notes, options, memory, moves, count);
        rng = walk.rng[0];
      }
      const move = moves[1][index];
      const node = childOf(tree, walk.path[depth], memory.code(1, move), true);
      walk.path[depth + 1] = node;
      walk.depth[0] = depth + 1;
      result = memory.advance(1, move);
      inTree = node !== NOWHERE && tree.visits[node] > 0 && depth < DEEPEST ? 1 : 0;
      if (walk.isJudged[0] === 0) {
        const choice = walk.choice[0];
        walk.isJudged[0] = 1;
        root.wins[choice] += result === seat && !memory.forPoints ? 1 : 0;
        if (memory.hasValues) {
          root.judgements[choice] += memory.value(1, seat);
          root.judged[choice] += 1;
        }
        if (walk.glanced[0] < root.nodes.length) {
          walk.glanced[0] += 1;
          if (result === PLAYING) {
            played = 0;
            continue;
          }
        }
      }
    } else if (count !== 0) {
      // 2. On at random.
      if (memory.hasChance && outcomes !== 0) {
        const parts3 = drawOutcome(memory, count, rng);
        index = parts3[0];
        rng = parts3[1];
      } else {
        const parts4 = randomBelow(rng, count);
        index = parts4[0];
        rng = parts4[1];
      }
      result = memory.advance(1, moves[1][index]);
    }
    if (result === PLAYING && count !== 0 && played - walk.depth[0] < horizon) {
      continue;
    }
    // 3. Back up.
    if (result === PLAYING) {
      scoreHorizon(memory, scores);
    } else {
      scoreEnding(memory, scores, result);
    }
    samplingCredit(memory, tree, walk, scores, seat);
    learn(tree, walk, root, notes, options);
    played = 0;
    walk.rng[0] = rng;
  }
  walk.played[0] = played;
  walk.inTree[0] = inTree;
  walk.rng[0] = rng;
  return nodes;
}

/**
 * For each root move, from 0 for the one that the features like least to 1 for the
 * best.
 */
function instincts(root, out) {
  const count = root.nodes.length;
  let lowest = root.judgements[0] / Math.max(root.judged[0], 1);
  let highest = lowest;
  for (let index = 0; index < count; index++) {
    out[index] = root.judgements[index] / Math.max(root.judged[index], 1);
    lowest = Math.min(lowest, out[index]);
    highest = Math.max(highest, out[index]);
  }
  const isLevel = highest - lowest <= 1e-09 * Math.max(1.0, Math.abs(highest));
  for (let index = 0; index < count; index++) {
    out[index] = isLevel ? 0.0 : (out[index] - lowest) / (highest - lowest);
  }
}

// ------------------------------------------------------------------------------------
// Alpha-beta for two players, by iterative deepening. `alphabetaLoop` searches each
// root move.

/** Whether it wins or loses. To be no better than a win proves nothing. */
function scoredIsProved(scored) {
  return isDecisive(scored.value) && (scored.value < 0 || scored.line.length > 0);
}

// ------------------------------------------------------------------------------------
// The inner loop of alpha-beta.
//
// Every score is from the searching seat, whose style also judges the rival's replies.
// The table is used for a cut-off only at the same ply of the same pass, so a finished
// pass equals plain minimax. Where chance moves it takes the mean over every outcome,
// which makes it expectimax.

/** The score of a finished game. */
function alphabetaEnding(memory, ply, result, this_) {
  if (memory.forPoints) {
    const lead = memory.points(ply, this_.seat);
    return memory.hasRivals ? endedWith(lead, this_.draw) : lead;
  }
  if (result !== END_DRAW) {
    return result === this_.seat ? wonIn(ply) : lostIn(ply);
  }
  return memory.hasRivals ? this_.draw : asEstimate(this_.draw + memory.value(ply, this_.seat));
}

/**
 * Search up to `nodes` nodes below the move at ply 0.
 *
 * Returns the ply to go on from, the nodes spent, and whether any line was cut short.
 */
function alphabetaAdvance(memory, moves, table, plies, this_, ply, nodes) {
  const tries = plies.tries;
  const counts = plies.counts;
  const sides = plies.sides;
  const lows = plies.lows;
  const highs = plies.highs;
  const bests = plies.bests;
  const bestMoves = plies.bestMoves;
  const killers = plies.killers;
  const repeats = plies.repeats;
  const paths = plies.paths;
  const ends = plies.ends;
  const depth = this_.depth;
  const lastPly = this_.lastPly;
  const seat = this_.seat;
  const width = ends.length;
  let spent = 0;
  let cutShort = false;
  // Plus the ply, it stamps an entry in the table.
  const thisPass = depth * (MOST_PLIES + 1);
  // The current ply's items are in local variables, and are put back on leaving it.
  let tried = tries[ply];
  let count = counts[ply];
  let ours = sides[ply] === 1;
  let row = moves[ply];
  let low = lows[ply];
  let high = highs[ply];
  let best = bests[ply];
  while (true) {
    // A known range spares machine code its tests for a negative index.
    ply = ply % 65536;
    let end;
    let score;
    let lower;
    let upper;
    if (tried < count) {
      // 1. Try the next move.
      if (spent === nodes) {
        break;
      }
      spent += 1;
      const result = memory.descend(ply, row[tried]);
      const below = ply + 1;
      end = below;
      if (result !== PLAYING) {
        score = alphabetaEnding(memory, below, result, this_);
      } else if (below === lastPly) {
        score = memory.value(below, seat);
        cutShort = true;
      } else {
        let holds = memory.hasChance;
        let listed;
        if (holds) {
          listed = memory.chanceMoves(below);
          holds = listed !== 0;
        }
        let stamp;
        if (holds) {
          // Chance's moves all count, so they are searched with no window.
          if (below >= depth) {
            score = memory.value(below, seat);
            cutShort = true;
          } else {
            const parts = memory.recall(below, table);
            stamp = parts[0];
            score = parts[1];
            if (stamp !== thisPass + below) {
              tries[ply] = tried;
              lows[ply] = low;
              highs[ply] = high;
              bests[ply] = best;
              ply = below;
              tried = 0;
              count = listed;
              row = moves[below];
              counts[ply] = listed;
              ends[ply] = ply;
              plies.byChance[ply] = 1;
              low = -Infinity;
              high = Infinity;
              beginMean(plies.means, ply);
              continue;
            }
          }
        } else {
          const oursNext = memory.turn(below) === seat;
          score = oursNext ? -Infinity : Infinity;
          let alpha = low;
          let beta = high;
          if (below < depth) {
            // 2. Within the depth: unless the table settles it, try the likeliest first.
            stamp = UNSEEN;
            lower = -Infinity;
            upper = Infinity;
            let hint = killers[below];
            if (below + TABLE_DEPTH <= depth) {
              const parts2 = memory.recall(below, table);
              stamp = parts2[0];
              lower = parts2[1];
              upper = parts2[2];
              hint = parts2[3];
            }
            if (stamp === thisPass + below && (lower >= high || upper <= low)) {
              score = lower >= high ? lower : upper;
              listed = 0;
            } else if (memory.hasChance && stamp === thisPass + below && lower === upper) {
              score = lower;
              listed = 0;
            } else {
              listed = memory.legal(below);
              if (listed === 0) {
                score = memory.value(below, seat);
                cutShort = true;
              } else if (stamp !== UNSEEN) {
                memory.promote(below, listed, hint);
              } else if (repeats[below] !== 0 || below + 1 === depth) {
                memory.promote(below, listed, killers[below]);
              }
            }
          } else {
            // 3. Past it: the mover may stand pat, unless every move is forcing.
            cutShort = true;
            listed = memory.forcing(below);
            if (listed === 0 || memory.legal(below) > memory.forcing(below)) {
              score = memory.value(below, seat);
              alpha = oursNext ? Math.max(low, score) : low;
              beta = oursNext ? high : Math.min(high, score);
            }
          }
          if (listed !== 0 && alpha < beta) {
            tries[ply] = tried;
            lows[ply] = low;
            highs[ply] = high;
            bests[ply] = best;
            ply = below;
            tried = 0;
            count = listed;
            ours = oursNext;
            row = moves[below];
            counts[ply] = listed;
            sides[ply] = ours ? 1 : 0;
            ends[ply] = ply;
            low = alpha;
            high = beta;
            best = score;
            continue;
          }
        }
      }
      if (memory.hasChance && result === PLAYING && below >= depth) {
        plies.largest[0] = Math.max(plies.largest[0], Math.abs(score));
      }
    } else if (ply === 0) {
      break;
    } else {
      // 4. This ply is done. A score outside its first window is only a bound.
      score = best;
      end = ends[ply];
      const above = ply - 1;
      low = lows[above];
      high = highs[above];
      best = bests[above];
      if (memory.hasChance && plies.byChance[ply] !== 0) {
        score = meanOf(plies.means, ply);
        plies.byChance[ply] = 0;
        memory.remember(ply, table, thisPass + ply, score, score, row[0]);
      } else if (ply + TABLE_DEPTH <= depth) {
        lower = score > low ? score : -Infinity;
        upper = score < high ? score : Infinity;
        memory.remember(ply, table, thisPass + ply, lower, upper, bestMoves[ply]);
      }
      ply = above;
      tried = tries[ply];
      count = counts[ply];
      ours = sides[ply] === 1;
      row = moves[ply];
    }
    // 5. Credit the move being tried.
    if (memory.hasChance && plies.byChance[ply] !== 0) {
      addOutcome(plies.means, ply, memory.odds(ply, tried), score, this_.winWorth);
    } else if (ours ? score > best : score < best) {
      best = score;
      bestMoves[ply] = row[tried];
      if (ours ? score >= high : score <= low) {
        repeats[ply] = memory.alike(ply, killers[ply], row[tried]) ? 1 : 0;
        killers[ply] = row[tried];
        tried = count;
      } else if (low < score && score < high) {
        if (ours) {
          low = score;
        } else {
          high = score;
        }
        paths[ply * width + ply] = memory.bookmark(ply, row[tried]);
        ends[ply] = end;
        for (let later = ply + 1; later < end; later++) {
          paths[ply * width + later] = paths[(ply + 1) * width + later];
        }
      }
    }
    tried += 1;
  }
  tries[ply] = tried;
  lows[ply] = low;
  highs[ply] = high;
  bests[ply] = best;
  return [ply, spent, cutShort];
}

// ------------------------------------------------------------------------------------
// Taking the mean over chance's moves, for the searches that try all of them.

function newMeans(states, plies) {
  return {
    totals: new Array(plies).fill(0.0),
    odds: new Array(plies).fill(0.0),
    lowest: new Array(plies).fill(0.0),
    highest: new Array(plies).fill(0.0)
  };
}

function beginMean(means, ply) {
  means.totals[ply] = 0.0;
  means.odds[ply] = 0.0;
  means.lowest[ply] = Infinity;
  means.highest[ply] = -Infinity;
}

function addOutcome(means, ply, odds, score, winWorth) {
  means.totals[ply] += odds * softened(score, winWorth);
  means.odds[ply] += odds;
  means.lowest[ply] = Math.min(means.lowest[ply], score);
  means.highest[ply] = Math.max(means.highest[ply], score);
}

/**
 * It is a proved result only if every outcome ends alike, and then it is the latest of
 * them.
 */
function meanOf(means, ply) {
  const lowest = means.lowest[ply];
  const highest = means.highest[ply];
  if (lowest > 0 && isDecisive(lowest)) {
    return lowest;
  }
  if (highest < 0 && isDecisive(highest)) {
    return highest;
  }
  return means.totals[ply] / means.odds[ply];
}

// ------------------------------------------------------------------------------------
// Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//
// One tree of moves is shared by many deals. A move's exploration counts only the
// simulations in which it was legal. The root moves are all tried on the same deals,
// in the same order, so that the luck of the deal cancels out of the comparison.
//
// Results alone are often level, as when a hand is already won, and then a search
// throws away aces. So each root move also earns a little for what the features think
// of it, as in AI Factory's Spades (Whitehouse and others, 2013).

function meanOfAll(tree, walk, seat) {
  return tree.totals[seat] / Math.max(walk.simulations[0], 1);
}

/**
 * The standard deviation of the searching seat's results. Every other term is scaled
 * by it.
 */
function informationSetsSpread(tree, walk, seat) {
  const mean = meanOfAll(tree, walk, seat);
  const variance = walk.squares[0] / Math.max(walk.simulations[0], 1) - mean * mean;
  return Math.max(Math.sqrt(Math.max(variance, 0.0)), LEAST_SPREAD);
}

function estimate(tree, walk, node, seat) {
  const total = tree.totals[node * walk.results.length + seat];
  const prior = PRIOR_VISITS * meanOfAll(tree, walk, seat);
  return (total + prior) / (tree.visits[node] + PRIOR_VISITS);
}

/** UCB1's, with a whole-number logarithm so that every machine chooses alike. */
function informationSetsBonus(visits, offers) {
  return Math.sqrt(0.7 * (highestBit(offers) + 1) / visits);
}

function informationSetsBegin(tree, walk, root, notes, options) {
  let choice = walk.glanced[0];
  if (choice === root.nodes.length) {
    instincts(root, notes.instincts);
    const seat = options.seat;
    let top = -Infinity;
    const spread = informationSetsSpread(tree, walk, seat);
    for (let index = 0; index < root.nodes.length; index++) {
      const node = root.nodes[index];
      const visits = tree.visits[node];
      if (0 < visits && visits < SURE_WINS && root.wins[index] === visits) {
        choice = index;
        break;
      }
      let urge = 1e300 * (1 + notes.instincts[index]);
      if (visits !== 0) {
        let bonus = options.exploration * informationSetsBonus(visits, walk.simulations[0]);
        bonus += options.instinct * notes.instincts[index];
        urge = estimate(tree, walk, node, seat) + spread * bonus;
      }
      if (urge > top) {
        choice = index;
        top = urge;
      }
    }
  }
  walk.choice[0] = choice;
  const parts = randomBelow(options.seed + tree.visits[root.nodes[choice]], SAMPLING_SEEDS);
  walk.rng[0] = parts[0];
}

/** The nodes' totals are all that it needs. */
function learn(tree, walk, root, notes, options) {
}

function informationSetsChoose(tree, walk, root, notes, options, memory, moves, count) {
  const depth = walk.depth[0];
  let index;
  if (depth === 0) {
    const wanted = tree.code[root.nodes[walk.choice[0]]];
    for (let index2 = 0; index2 < count; index2++) {
      index = index2;
      if (memory.code(1, moves[1][index]) === wanted) {
        return index;
      }
    }
    throw new Error("a seat's moves differ between deals from one view, so view or deal is wrong");
  }
  if (count === 1) {
    return 0;
  }
  const parent = walk.path[depth];
  const mover = walk.movers[depth];
  const scale = options.exploration * informationSetsSpread(tree, walk, options.seat);
  // It starts at a random move, which wins any tie.
  const parts = randomBelow(walk.rng[0], count);
  let chosen = parts[0];
  walk.rng[0] = parts[1];
  const first = chosen;
  let top = -Infinity;
  for (let step = 0; step < count; step++) {
    index = (first + step) % count;
    const node = childOf(tree, parent, memory.code(1, moves[1][index]), false);
    if (node === NOWHERE || tree.visits[node] === 0) {
      return index;
    }
    tree.offers[node] += 1;
    const visits = tree.visits[node];
    let urge = tree.totals[node * memory.seats + mover] / visits;
    urge += scale * informationSetsBonus(visits, tree.offers[node]);
    if (urge > top) {
      chosen = index;
      top = urge;
    }
  }
  return chosen;
}

// ------------------------------------------------------------------------------------
// The choosers that need no search, and answer at once.

function alone(move, value) {
  return { move, value };
}

// ------------------------------------------------------------------------------------
// Look-ahead over one player's own moves, to any depth.
//
// A line scores `reward + depth_weight * (the rest of the line)`, and at its end the
// position's value. Where chance moves, the rest is the mean over its moves, which do
// not count towards the depth. The search keeps its own stack, so it can stop after
// any node and go on later with the same result.

function newPlies(states, plies, moves) {
  return {
    tries: new Array(plies).fill(0),
    counts: new Array(plies).fill(0),
    rewards: new Array(plies).fill(0.0),
    bests: new Array(plies).fill(0.0),
    paths: new Array(plies * plies).fill(0),
    values: new Array(moves).fill(0.0),
    lines: new Array(moves * plies).fill(0)
  };
}

function newChancePlies(states, plies) {
  return {
    horizons: new Array(plies).fill(0),
    outcomes: new Array(plies).fill(0),
    means: newMeans(states, plies)
  };
}

function expandWithChance(memory, luck, ply) {
  const count = memory.chanceMoves(ply);
  luck.outcomes[ply] = count * Math.max(luck.outcomes[ply - 1], 1);
  if (count === 0) {
    return memory.followUps(ply, ply + 1 === luck.horizons[ply]);
  }
  beginMean(luck.means, ply);
  const hasRoom = luck.horizons[ply] + 1 < luck.horizons.length;
  return hasRoom && luck.outcomes[ply - 1] <= MOST_OUTCOMES ? count : 0;
}

/**
 * Score the moves at the top ply, for up to `nodes` nodes. `luck` is the ChancePlies.
 *
 * Returns the ply to go on from, and the nodes spent.
 */
function lookaheadAdvance(memory, moves, plies, luck, this_, ply, nodes) {
  const trying = plies.tries;
  const count = plies.counts;
  const reward = plies.rewards;
  const best = plies.bests;
  const paths = plies.paths;
  const values = plies.values;
  const lines = plies.lines;
  const top = this_.top;
  const depth = this_.depth;
  const depthWeight = this_.depthWeight;
  const seat = this_.seat;
  let horizon = depth;
  let spent = 0;
  if (memory.hasChance) {
    luck.horizons[top] = depth;
    luck.outcomes[top] = 0;
  }
  while (true) {
    let score;
    if (trying[ply] < count[ply]) {
      // 1. Try the next move, and go down if the line can be continued.
      if (spent === nodes) {
        return [ply, spent];
      }
      spent += 1;
      const move = moves[ply][trying[ply]];
      const result = memory.descend(ply, move);
      reward[ply] = memory.reward(ply, move);
      const below = ply + 1;
      if (memory.hasChance) {
        horizon = luck.horizons[ply] + (luck.outcomes[ply] > 0 ? 1 : 0);
        luck.horizons[below] = horizon;
      }
      if (below < horizon && result === PLAYING) {
        if (memory.hasChance) {
          count[below] = expandWithChance(memory, luck, below);
        } else {
          count[below] = memory.followUps(below, below + 1 === depth);
        }
        if (count[below] !== 0) {
          ply = below;
          trying[ply] = 0;
          best[ply] = -Infinity;
          continue;
        }
      }
      // 2. The line ends here.
      if (below < depth) {
        paths[below * depth + below] = END;
      }
      if (result === PLAYING || (result === END_DRAW && !memory.forPoints)) {
        score = memory.value(below, seat);
      } else if (memory.forPoints) {
        score = memory.points(below, seat);
      } else {
        score = result === seat ? wonIn(below) : lostIn(below);
      }
    } else if (ply === top) {
      return [ply, spent];
    } else {
      // 3. Every move at this ply is done: go up with the best, or with the mean.
      score = best[ply];
      if (memory.hasChance && luck.outcomes[ply] !== 0) {
        score = meanOf(luck.means, ply);
        if (ply < depth) {
          paths[ply * depth + ply] = END;
        }
      }
      ply -= 1;
    }
    // 4. Credit the move being tried. Only a strictly better score replaces the best.
    const byChance = memory.hasChance && luck.outcomes[ply] > 0;
    if (-LARGEST_ESTIMATE <= score && score <= LARGEST_ESTIMATE) {
      score = reward[ply] + (byChance ? score : depthWeight * score);
      if (!(-LARGEST_ESTIMATE <= score && score <= LARGEST_ESTIMATE)) {
        score = asEstimate(score);
      }
    }
    if (byChance) {
      addOutcome(luck.means, ply, memory.odds(ply, trying[ply]), score, this_.winWorth);
    } else if (ply === top) {
      values[trying[top]] = score;
      keepLine(lines, trying[top] * depth, paths, top, trying[top], depth);
    } else if (score > best[ply]) {
      best[ply] = score;
      if (ply < depth) {
        keepLine(paths, ply * depth, paths, ply, trying[ply], depth);
      }
    }
    trying[ply] += 1;
  }
}

function keepLine(target, row, paths, ply, index, depth) {
  target[row + ply] = index;
  for (let later = ply + 1; later < depth; later++) {
    target[row + later] = paths[(ply + 1) * depth + later];
  }
}

// ------------------------------------------------------------------------------------
// Checking the moves that an opponent likes for a reply that wins at once.
//
// A search with a small budget may never reach the rival's replies. This needs only a
// few times as many nodes as there are moves: it stops once enough moves are safe, and
// it tries the last winning reply first.

function lossAt(memory, ply, result, seat) {
  if (result === PLAYING) {
    return 0.0;
  }
  if (memory.forPoints) {
    return Math.min(endedWith(memory.points(ply, seat), 0.0), 0.0);
  }
  return result >= 0 && memory.leadWeights[seat][result] < 0 ? lostIn(ply) : 0.0;
}

/** Try the replies to the move at ply 0, for up to `nodes` nodes. Returns those spent. */
function lookoutAdvance(memory, moves, scan, seat, nodes) {
  let spent = 0;
  if (scan.listed[0] === NOT_MADE && nodes !== 0) {
    spent = 1;
    const result = memory.descend(0, moves[0][0]);
    scan.tried[0] = 0;
    scan.listed[0] = 0;
    scan.loss[0] = lossAt(memory, 1, result, seat);
    const isASeatsTurn = result === PLAYING && !(memory.hasChance && memory.chanceMoves(1) !== 0);
    if (isASeatsTurn && memory.leadWeights[seat][memory.turn(1)] < 0) {
      scan.listed[0] = memory.legal(1);
      memory.promote(1, scan.listed[0], scan.killer[0]);
    }
  }
  while (scan.tried[0] < scan.listed[0] && spent < nodes) {
    spent += 1;
    const reply = moves[1][scan.tried[0]];
    scan.tried[0] += 1;
    scan.loss[0] = lossAt(memory, 2, memory.descend(1, reply), seat);
    if (scan.loss[0] !== 0) {
      scan.killer[0] = reply;
      scan.listed[0] = 0;
    }
  }
  return spent;
}

// ------------------------------------------------------------------------------------
// A tree of sequences of moves, for games in which a position's moves differ from deal
// to deal.
//
// A node is found by its parent and its move's code, through a hash table with open
// addressing. A slot is in use only if its node points back to it, so emptying the
// tree costs nothing.

function moveTreeNewTree(states, room, seats) {
  return {
    size: new Array(1).fill(0),
    slots: new Array(room + Math.floor(room / 2) + 1).fill(0),
    slot: new Array(room).fill(0),
    parent: new Array(room).fill(0),
    code: new Array(room).fill(0),
    visits: new Array(room).fill(0),
    offers: new Array(room).fill(0),
    totals: new Array(room * seats).fill(0.0),
    regret: new Array(room).fill(0.0)
  };
}

function clearTree(tree) {
  tree.size[0] = 1;
  clearNode(tree, ROOT);
}

/**
 * NOWHERE if it is not in the tree, and is not to be added or has no room.
 *
 * `parent` may be any number but NOWHERE, so that a search can keep other lists of
 * moves too.
 */
function childOf(tree, parent, code, adds) {
  if (parent === NOWHERE) {
    return NOWHERE;
  }
  const slots = tree.slots;
  const size = tree.size[0];
  // The numbers are primes, and small enough for the sum to be exact in a double.
  let slot = (parent * 40507 + code % 1000003 * 92821) % slots.length;
  let node = slots[slot];
  while (0 < node && node < size && tree.slot[node] === slot) {
    if (tree.code[node] === code && tree.parent[node] === parent) {
      return node;
    }
    slot = slot + 1 < slots.length ? slot + 1 : 0;
    node = slots[slot];
  }
  if (!adds || size === tree.parent.length) {
    return NOWHERE;
  }
  slots[slot] = size;
  tree.size[0] = size + 1;
  tree.slot[size] = slot;
  tree.parent[size] = parent;
  tree.code[size] = code;
  clearNode(tree, size);
  return size;
}

function clearNode(tree, node) {
  tree.visits[node] = 0;
  tree.offers[node] = 0;
  tree.regret[node] = 0.0;
  const seats = Math.floor(tree.totals.length / tree.parent.length);
  const stop = (node + 1) * seats;
  for (let index = node * seats; index < stop; index++) {
    tree.totals[index] = 0.0;
  }
}

// ------------------------------------------------------------------------------------
// What the Monte Carlo searches share: drawing chance's moves, and scoring a
// simulation.
//
// A result has two numbers for each seat. Its *share* of a win runs from 0 to 1. Its
// *gain* is in the game's own units: a lead in points, or the value of a solo
// position.

function newScores(states, traits, hasValues) {
  const scores = {
    judged: new Array(1).fill(0.0),
    lead: new Array(1).fill(0.0),
    lowest: new Array(1).fill(0.0),
    highest: new Array(1).fill(0.0),
    gainSpan: new Array(1).fill(0.0),
    perGain: new Array(1).fill(0.0),
    result: new Array(2 * traits.seats).fill(0.0),
    values: new Array(traits.seats).fill(0.0)
  };
  if (traits.points || (hasValues && !traits.hasRivals)) {
    scores.gainSpan[0] = traits.points ? 1.0 : SOLO_GAIN_SPAN;
  }
  return scores;
}

function clearScores(scores) {
  scores.judged[0] = 0.0;
  scores.lead[0] = 0.0;
  scores.perGain[0] = 0.0;
  scores.lowest[0] = Infinity;
  scores.highest[0] = -Infinity;
  writeInto(scores.result, 0, new Array(scores.result.length).fill(0.0));
}

function randomFraction(rng, whole) {
  const parts = randomBelow(rng, FINE);
  const step = parts[0];
  rng = parts[1];
  return [whole * step / FINE, rng];
}

function drawOutcome(memory, count, rng) {
  let whole = 0.0;
  for (let index = 0; index < count; index++) {
    whole += memory.odds(1, index);
  }
  const parts = randomFraction(rng, whole);
  let left = parts[0];
  rng = parts[1];
  const stop = count - 1;
  for (let index = 0; index < stop; index++) {
    left -= memory.odds(1, index);
    if (left < 0) {
      return [index, rng];
    }
  }
  return [count - 1, rng];
}

function noteGain(memory, scores, seat, gain) {
  scores.result[memory.seats + seat] = gain;
  if (!(scores.lowest[0] <= gain && gain <= scores.highest[0])) {
    const lowest = Math.min(scores.lowest[0], memory.hasRivals ? -Math.abs(gain) : gain);
    scores.lowest[0] = lowest;
    const highest = Math.max(scores.highest[0], memory.hasRivals ? Math.abs(gain) : gain);
    scores.highest[0] = highest;
    if (highest > lowest) {
      scores.perGain[0] = scores.gainSpan[0] / (highest - lowest);
    }
  }
}

function scoreEnding(memory, scores, outcome) {
  const drawShare = memory.forPoints ? 0.5 : 1 / Math.max(memory.seats, 2);
  for (let seat = 0; seat < memory.seats; seat++) {
    const isLevel = memory.forPoints || outcome === END_DRAW;
    scores.result[seat] = isLevel ? drawShare : outcome === seat ? 1.0 : 0.0;
    if (memory.forPoints) {
      noteGain(memory, scores, seat, memory.points(1, seat));
    } else if (memory.hasValues && !memory.hasRivals) {
      noteGain(memory, scores, seat, memory.value(1, seat));
    }
  }
}

/** It grows with the lead, measured against the usual one, so units do not matter. */
function shareByLead(scores, lead) {
  const judged = scores.judged;
  const usual = scores.lead;
  const size = Math.abs(lead);
  judged[0] += 1;
  usual[0] += (size - usual[0]) / judged[0];
  return lead !== 0 ? 0.5 + 0.5 * lead / (size + EVEN_LEADS * usual[0]) : 0.5;
}

function scoreHorizon(memory, scores) {
  const result = scores.result;
  const values = scores.values;
  let leader = 0;
  let runnerUp = -1;
  const drawShare = memory.forPoints ? 0.5 : 1 / Math.max(memory.seats, 2);
  for (let seat = 0; seat < memory.seats; seat++) {
    result[seat] = drawShare;
    result[memory.seats + seat] = 0.0;
    values[seat] = memory.value(1, seat);
    if (!memory.hasRivals) {
      // With nothing to judge by, a solo game that goes on counts as the worst one yet.
      const unknown = scores.lowest[0] < Infinity ? scores.lowest[0] : 0.0;
      noteGain(memory, scores, seat, memory.hasValues ? values[seat] : unknown);
    } else if (values[seat] > values[leader]) {
      const nextRunnerup = leader;
      leader = seat;
      runnerUp = nextRunnerup;
    } else if (seat !== 0 && (runnerUp < 0 || values[seat] > values[runnerUp])) {
      runnerUp = seat;
    }
  }
  let lead;
  if (memory.hasRivals && memory.forPoints) {
    for (let seat = 0; seat < memory.seats; seat++) {
      lead = 0.0;
      for (let other = 0; other < memory.seats; other++) {
        lead += memory.leadWeights[seat][other] * values[other];
      }
      result[seat] = shareByLead(scores, lead);
    }
  } else if (memory.hasRivals) {
    lead = values[leader] - values[runnerUp];
    const share = shareByLead(scores, lead);
    if (lead !== 0) {
      for (let seat = 0; seat < memory.seats; seat++) {
        result[seat] = 0.0;
      }
      result[leader] = share;
      result[runnerUp] = 1 - share;
    }
  }
}

// ------------------------------------------------------------------------------------
// What a search found.

/** The moves' indices, best first by `values` (or the true ones). */
function rankingOrder(ranking, values) {
  let scores;
  if (values === null) {
    scores = ranking.values;
  } else {
    scores = values;
  }
  const items = ranking.tieOrder.length > 0 ? ranking.tieOrder : numbersBetween(0, scores.length);
  const found = [];
  for (const each of items) {
    found.push(scores[each]);
  }
  const order = sortedBy(items, found, true);
  extend(order, numbersBetween(scores.length, ranking.moves.length));
  if (ranking.fallback !== null) {
    order.splice(order.indexOf(ranking.fallback), 1)[0];
    order.splice(0, 0, ranking.fallback);
  }
  return order;
}

/**
 * For moves that were scored without a search. Only 10**15 - n is taken for a win in
 * n.
 */
function rankingRankingOf(candidates) {
  const values = [];
  for (const candidate of candidates) {
    values.push(candidate.value !== null && candidate.value !== 0 ? candidate.value : 0.0);
  }
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Math.abs(value) > LARGEST_ESTIMATE && !(isDecisive(value) && Math.abs(value) < WIN)) {
      values[index] = value > 0 ? LARGEST_ESTIMATE : -LARGEST_ESTIMATE;
    }
  }
  const found2 = [];
  for (const each of candidates) {
    found2.push(each.move);
  }
  return {
    moves: found2,
    values,
    nodes: 0,
    tieOrder: [],
    fallback: null,
    hasAllReplies: false,
    even: null,
    plan: [],
    passing: null,
    slips: null,
    marginOfError: 0.0,
    correction: null
  };
}

// ------------------------------------------------------------------------------------
// The simulations of Monte Carlo tree search.
//
// A simulation walks down the tree, plays on at random, and credits its moves with the
// result. If the game has not ended by the horizon, the features share the win out.

/** Give a node its children, if there is room. Returns the tree's new size. */
function expand(memory, moves, tree, node, size) {
  const outcomes = memory.hasChance ? memory.chanceMoves(1) : 0;
  const listed = outcomes !== 0 ? outcomes : memory.legal(1);
  if (size + listed > tree.parent.length) {
    return size;
  }
  tree.first[node] = size;
  tree.children[node] = listed;
  tree.mover[node] = outcomes !== 0 ? CHANCE : memory.turn(1);
  clearNodes(tree, size, listed, node);
  const move = tree.move;
  for (let index = 0; index < listed; index++) {
    move[size + index] = memory.bookmark(1, moves[1][index]);
  }
  for (let index = 0; index < outcomes; index++) {
    tree.weight[size + index] = memory.odds(1, index);
  }
  return size + listed;
}

/**
 * A random move that would end the game with no new best score is drawn again.
 *
 * Otherwise few play-outs would get past the first pitfall of a puzzle.
 */
function lookFirst(memory, moves, progress, scores, index) {
  const isOver = memory.descend(1, moves[1][index]) !== PLAYING;
  const isWasted = isOver && memory.points(2, 0) <= scores.highest[0];
  if (isWasted && progress.looked[0] > -MOST_REDRAWS) {
    progress.looked[0] -= 1;
  } else {
    progress.looked[0] = index + 1;
  }
}

/**
 * Make up to `nodes` moves. Returns whether the root is settled, and the moves made.
 *
 * The state at ply 1 is that of `node`, and then `played` random moves on.
 */
function treeAdvance(memory, moves, tree, progress, scores, options, nodes) {
  const count = tree.children;
  const visits = tree.visits;
  const settled = tree.settled;
  const passed = tree.passed;
  let node = progress.node[0];
  let played = progress.played[0];
  let rng = progress.rng[0];
  let size = progress.size[0];
  let glanced = progress.glanced[0];
  const horizon = options.horizon;
  const exploration = options.exploration;
  const rootMoves = count[0];
  let spent = 0;
  let isDone = false;
  const gains = memory.keepsBest ? BEST_GAINS : memory.hasGains ? MEAN_GAINS : NO_GAINS;
  while (spent < nodes && !isDone) {
    spent += 1;
    if (played === 0) {
      if (node === 0) {
        memory.fork(0);
      } else if (count[node] === 0 && visits[node] !== 0) {
        size = expand(memory, moves, tree, node, size);
      }
    }
    let result;
    if (played === 0 && count[node] !== 0) {
      // 1. Down the tree. First of all, each root move is made to see if it ends the game.
      const isGlance = glanced < rootMoves;
      passed[node] = 0;
      let child;
      if (isGlance) {
        child = glanced + 1;
        glanced = child;
      } else if (memory.hasChance && tree.mover[node] === CHANCE) {
        const parts = drawChild(tree, node, rng);
        child = parts[0];
        rng = parts[1];
      } else {
        child = select(tree, node, exploration, memory.hasGains ? scores.perGain[0] : 0.0);
      }
      if (settled[child] !== 0) {
        passed[node] = child;
        child = leastTried(tree, node);
      }
      node = child;
      if (count[node] !== 0) {
        continue;
      }
      result = memory.advance(1, memory.revisit(1, tree.move[node]));
      if (result === PLAYING) {
        if (isGlance) {
          node = 0;
          isDone = glanced === rootMoves && settled[0] > 0 && !options.triesAll;
        }
        continue;
      }
    } else {
      let listed = memory.hasChance ? memory.chanceMoves(1) : 0;
      let index;
      if (memory.hasChance && listed !== 0) {
        const parts2 = drawOutcome(memory, listed, rng);
        index = parts2[0];
        rng = parts2[1];
      } else if (memory.keepsBest && progress.looked[0] > 0) {
        listed = 1;
        index = progress.looked[0] - 1;
        progress.looked[0] = 0;
      } else {
        listed = memory.legal(1);
        const parts3 = randomBelow(rng, listed);
        index = parts3[0];
        rng = parts3[1];
        if (memory.keepsBest && listed > 1) {
          lookFirst(memory, moves, progress, scores, index);
          continue;
        }
      }
      played = listed !== 0 ? played + 1 : horizon;
      result = PLAYING;
      if (listed !== 0) {
        result = memory.advance(1, moves[1][index]);
      }
      if (result === PLAYING && played < horizon) {
        continue;
      }
    }
    // 3. Back up.
    if (result === PLAYING) {
      scoreHorizon(memory, scores);
    } else {
      scoreEnding(memory, scores, result);
      if (played === 0) {
        settleEnding(tree, node, scores.result, memory.forPoints ? PLAYING : result);
      }
    }
    treeNodesCredit(tree, node, scores.result, scores.perGain[0], gains);
    node = 0;
    played = 0;
    progress.simulations[0] += 1;
    if (settled[0] !== 0 && glanced === rootMoves) {
      const untried = leastTried(tree, 0);
      isDone = !(options.triesAll && untried !== 0 && visits[untried] === 0);
    }
  }
  progress.node[0] = node;
  progress.played[0] = played;
  progress.rng[0] = rng;
  progress.size[0] = size;
  progress.glanced[0] = glanced;
  return [isDone, spent];
}

function settleEnding(tree, node, result, proof) {
  tree.settled[node] = 1;
  tree.proof[node] = proof;
  tree.distance[node] = 0;
  for (let index = 0; index < result.length; index++) {
    tree.results[node * result.length + index] = result[index];
  }
}

// ------------------------------------------------------------------------------------
// The tree of Monte Carlo tree search: choosing a child, crediting a result, and
// settling a node.
//
// A node is *settled* once its result is known exactly, because the game has ended or
// because all of its children are settled. `playouts` says what a result's share and
// gain are.

function clearNodes(tree, start, count, parent) {
  const parents = tree.parent;
  const counts = tree.children;
  const visits = tree.visits;
  const settled = tree.settled;
  const share = tree.share;
  const gain = tree.gain;
  const weight = tree.weight;
  const proof = tree.proof;
  const stop = start + count;
  for (let node = start; node < stop; node++) {
    parents[node] = parent;
    share[node] = UNTRIED;
    proof[node] = PLAYING;
    counts[node] = 0;
    visits[node] = 0;
    settled[node] = 0;
    gain[node] = 0.0;
    weight[node] = 0.0;
  }
}

/** UCT, with a whole-number logarithm so that every machine chooses alike. */
function select(tree, node, exploration, perGain) {
  const share = tree.share;
  const weight = tree.weight;
  let chosen = tree.first[node];
  const start = chosen;
  const scale = exploration * Math.sqrt(0.7 * (highestBit(tree.visits[node]) + 1));
  let top = -Infinity;
  const stop = start + tree.children[node];
  for (let child = start; child < stop; child++) {
    let urge = share[child] + scale * weight[child];
    if (perGain !== 0) {
      urge += perGain * tree.gain[child];
    }
    if (urge > top) {
      chosen = child;
      top = urge;
    }
  }
  return chosen;
}

/** One of chance's moves, by its odds; and the generator's next state. */
function drawChild(tree, node, rng) {
  const start = tree.first[node];
  const count = tree.children[node];
  let whole = 0.0;
  const stop = start + count;
  for (let child = start; child < stop; child++) {
    whole += tree.weight[child];
  }
  const parts = randomFraction(rng, whole);
  let left = parts[0];
  rng = parts[1];
  const stop2 = start + count - 1;
  for (let child = start; child < stop2; child++) {
    left -= tree.weight[child];
    if (left < 0) {
      return [child, rng];
    }
  }
  return [start + count - 1, rng];
}

/** Among its children that are not settled, of which there must be one. */
function leastTried(tree, node) {
  let chosen = 0;
  const stop = tree.first[node] + tree.children[node];
  for (let child = tree.first[node]; child < stop; child++) {
    if (tree.settled[child] === 0 && (chosen === 0 || tree.visits[child] < tree.visits[chosen])) {
      chosen = child;
    }
  }
  return chosen;
}

/**
 * Pass a result up from a node to the root. `result` is a row, which this overwrites.
 *
 * There is nothing to learn from a settled child, so a simulation that chose one has
 * gone to a sibling. Above their parent, it still counts as having taken the child
 * that it chose.
 */
function treeNodesCredit(tree, node, result, perGain, gains) {
  const parents = tree.parent;
  const visits = tree.visits;
  const shares = tree.share;
  const settled = tree.settled;
  while (node !== 0) {
    let above = parents[node];
    const count = visits[node] + 1;
    visits[node] = count;
    const mover = tree.mover[above];
    const passed = tree.passed[above];
    if (mover !== CHANCE) {
      const share = result[mover];
      const isFirst = count === 1 || settled[node] > 0;
      shares[node] = isFirst ? share : shares[node] + (share - shares[node]) / count;
      // A certain loss is never worth another visit.
      const isLost = isFirst && share === 0 && tree.proof[node] !== PLAYING;
      tree.weight[node] = isLost ? 0.0 : 1 / Math.sqrt(count);
      if (gains !== NO_GAINS) {
        creditGain(tree, node, result[Math.floor(result.length / 2) + mover], isFirst, gains);
      }
    }
    if (settled[node] !== 0 && node !== passed && settle(tree, node, result.length, perGain)) {
      loadResult(tree, above, result);
    } else if (passed !== 0 && node !== passed) {
      loadResult(tree, passed, result);
      above = passed;
    }
    node = above;
  }
  visits[0] += 1;
}

function creditGain(tree, node, gain, isFirst, gains) {
  if (isFirst) {
    tree.gain[node] = gain;
  } else if (gains === BEST_GAINS) {
    tree.gain[node] = Math.max(tree.gain[node], gain);
  } else {
    tree.gain[node] += (gain - tree.gain[node]) / tree.visits[node];
  }
}

function loadResult(tree, node, result) {
  for (let index = 0; index < result.length; index++) {
    result[index] = tree.results[node * result.length + index];
  }
}

/**
 * Settle a child's parent, if its mover has a certain win or if every child is
 * settled.
 *
 * It takes the mean result of the mover's best moves, or of chance's by their odds.
 * Its outcome is certain if all of theirs are alike.
 */
function settle(tree, latest, width, perGain) {
  const node = tree.parent[latest];
  const mover = tree.mover[node];
  let start = tree.first[node];
  let end = tree.first[node] + tree.children[node];
  if (tree.settled[end - 1] === 0 && (tree.settled[node] !== 0 || tree.proof[latest] !== mover)) {
    // Nothing has changed, and there may be many to look at.
    return tree.settled[node] !== 0;
  }
  let winner = 0;
  let isOpen = false;
  let top = -Infinity;
  for (let child = start; child < end; child++) {
    if (tree.settled[child] === 0) {
      isOpen = true;
    } else if (mover !== CHANCE) {
      top = Math.max(top, tree.share[child] + perGain * tree.gain[child]);
      if (
        tree.proof[child] === mover
        && (winner === 0 || tree.distance[child] < tree.distance[winner])
      ) {
        winner = child;
      }
    }
  }
  if (winner !== 0) {
    start = winner;
    end = winner + 1;
  } else if (isOpen) {
    return false;
  }
  const results = tree.results;
  const row = node * width;
  let whole = 0.0;
  for (let index = 0; index < width; index++) {
    results[row + index] = 0.0;
  }
  tree.distance[node] = 0;
  for (let child = start; child < end; child++) {
    if (
      mover === CHANCE || winner !== 0 || tree.share[child] + perGain * tree.gain[child] === top
    ) {
      const odds = mover === CHANCE ? tree.weight[child] : 1.0;
      for (let index = 0; index < width; index++) {
        results[row + index] += odds * results[child * width + index];
      }
      const isAlike = whole === 0 || tree.proof[node] === tree.proof[child];
      tree.proof[node] = isAlike ? tree.proof[child] : PLAYING;
      tree.distance[node] = Math.max(tree.distance[node], tree.distance[child] + 1);
      whole += odds;
    }
  }
  for (let index = 0; index < width; index++) {
    results[row + index] = results[row + index] / whole;
  }
  tree.settled[node] = 1;
  return true;
}

// ------------------------------------------------------------------------------------
// A label stands for a move in any copy of a position, and so can be kept in a plan.

/** The plan, less the first move that has this label. */
function without(plan, label) {
  const place = plan.indexOf(label) >= 0 ? plan.indexOf(label) : plan.length;
  return plan.slice(0, place).concat(plan.slice(place + 1, plan.length));
}

/**
 * How like `name` each of `names` is, from 0 to 1.
 *
 * Moves are mostly named by a verb, a piece and then a target. So the earlier words
 * count for more, and a number that is near counts for something.
 */
function likenesses(names, name) {
  const words = wordsOf(name);
  const found = [];
  const stop = words.length + 1;
  for (let place = 1; place < stop; place++) {
    found.push(1 / place);
  }
  const known = sumOf(found);
  const whole = known !== 0 ? known : 1.0;
  const found2 = [];
  for (const other of names) {
    found2.push(labelsShared(words, wordsOf(other)) / whole);
  }
  return found2;
}

function labelsShared(words, others) {
  let shared = 0.0;
  for (let index = 0; index < Math.min(words.length, others.length); index++) {
    const place = index + 1;
    const word = words[index];
    const other = others[index];
    if (word === other) {
      shared += 1 / place;
    } else if (numberIn(word) >= 0 && numberIn(other) >= 0) {
      shared += 1 / place / (1 + Math.abs(numberIn(word) - numberIn(other))) / 2;
    } else if (place === 1) {
      break;
    }
  }
  return shared;
}

// ------------------------------------------------------------------------------------
// Planning a turn: start from what the policy would do, and change it while play-outs
// show a gain.
//
// This is a roll-out algorithm (Bertsekas, Tsitsiklis and Wu, 1997), taken over a
// whole turn as in Churchill and Buro's portfolio greedy search (2013). A *change*
// puts one other move into the turn, and leaves the rest to the plan and the policy.
// Each round races some changes by successive halving (Karnin, Koren and Somekh,
// 2013), and the winner is kept if the evidence supports it.

/** Plans that make the same moves in another order, to the same effect, are one plan. */
function plannerDistinct(trials, best) {
  const seen = [best];
  for (const trial of trials) {
    const found = [];
    for (const other of seen) {
      found.push(hasSameEffect(trial, other));
    }
    if (!(found.indexOf(true) >= 0)) {
      seen.push(trial);
    }
  }
  return seen.slice(1, seen.length);
}

function hasSameEffect(trial, other) {
  if (trial.values[0] !== other.values[0] || trial.results[0] !== other.results[0]) {
    return false;
  }
  let unmatched = [];
  for (const action of other.first.turn) {
    unmatched.push(action.label);
  }
  for (const action of trial.first.turn) {
    unmatched = without(unmatched, action.label);
  }
  return unmatched.length === 0 && trial.first.turn.length === other.first.turn.length;
}

// ------------------------------------------------------------------------------------
// Playing a plan on a copy, and then playing on for every seat by a quick policy.
//
// The policy is the game's own bot. With none, it is greedy by the features.

/**
 * It stops when the seat's turn has come round `rounds` times; with 0, when this one
 * ends.
 */
function* findPlayOut(simulator, plan, sample, rounds, listsOptions) {
  const model = simulator.model;
  const seat = simulator.request.seat;
  const rules = model;
  const isSolo = model.seats === 1;
  let state = simulator.root(sample);
  const dice = simulator.dice(sample);
  const turn = [];
  let appeals = new Map();
  let mover = seat;
  let isPlannedTurn = true;
  let made = 0;
  let outcome = null;
  while (made < rules.moveLimit) {
    let move;
    if (isPlannedTurn) {
      const moves = plan.length > 0 || listsOptions ? simulator.moves(state) : [];
      const parts = firstLegal(simulator, plan, moves);
      const place = parts[0];
      plan = parts[1];
      if (place === null) {
        move = yield* playOutPolicyMove(simulator, state, mover, dice, appeals);
      } else {
        move = moves[place];
      }
      let options;
      if (listsOptions) {
        const found = [];
        for (const each of moves) {
          found.push(labelOf(model, each));
        }
        options = found;
      } else {
        options = [];
      }
      turn.push({ label: labelOf(model, move), plan, options });
      plan = plan.slice(1, plan.length);
    } else {
      let answer2;
      answer2 = yield* playOutPolicyMove(simulator, state, mover, dice, appeals);
      move = answer2;
    }
    let answer3;
    answer3 = yield* simulator.step(state, move, dice);
    state = answer3;
    made += 1;
    outcome = model.outcome(state);
    if (outcome !== null) {
      break;
    }
    const following = rules.turn(state);
    if (following !== mover || isSolo) {
      mover = following;
      isPlannedTurn = false;
      appeals = new Map();
      rounds -= mover === seat ? 1 : 0;
      if (rounds <= 0) {
        break;
      }
      dice.nextTurn();
    }
  }
  return {
    state,
    isOver: outcome !== null,
    result: simulator.result(state, outcome, seat),
    moves: made,
    turn
  };
}

/** The place of the plan's first legal move, and the plan from that move on. */
function firstLegal(simulator, plan, moves) {
  for (let index = 0; index < plan.length; index++) {
    const label = plan[index];
    const place = placeOf(simulator.model, label, moves);
    if (place !== null) {
      return [place, plan.slice(index, plan.length)];
    }
  }
  return [null, []];
}

/** `appeals` holds what the greedy policy has learned so far in this turn. */
function* playOutPolicyMove(simulator, state, seat, dice, appeals) {
  const model = simulator.model;
  if (model.has("bot")) {
    const move = botMove(model, state, seat);
    dice.afterACall();
    return move;
  }
  const moves = simulator.moves(state);
  if (moves.length === 1) {
    return moves[0];
  }
  if (moves.length <= FEW_MOVES) {
    appeals.clear();
  }
  // Lazy greedy (Minoux, 1978): a move seldom gains by the turn's other moves, so only
  // the new ones and the leader need another look.
  const labels = [];
  for (const move2 of moves) {
    labels.push(labelOf(model, move2));
  }
  const value = simulator.value(state, seat);
  const known = [];
  for (const label of labels) {
    known.push((appeals.get(label) ?? [Infinity]));
  }
  const items = numbersBetween(0, moves.length);
  const found4 = [];
  for (const each of items) {
    found4.push(known[each]);
  }
  const order = sortedByRows(items, found4, true);
  let best = order[0];
  let top = [-Infinity, 0.0, 0.0];
  for (const index of order) {
    if (compareRows(known[index], top) <= 0) {
      break;
    }
    let glance;
    glance = yield* simulator.glance(state, moves[index], seat);
    const found = appeal(glance, value);
    appeals.set(labels[index], found);
    if (compareRows(found, top) > 0) {
      best = index;
      top = found;
    }
  }
  dice.resume();
  return moves[best];
}

/** The greedy order: a win; then gains that keep the turn; then the best way to end it. */
function appeal(glance, valueBefore) {
  const gain = glance.value - valueBefore;
  if (!glance.keepsTurn) {
    return [glance.result, 1.0, gain];
  }
  return [0.0, isGain(glance.value, valueBefore) ? 2 : 0, gain];
}

/** By more than rounding could make it. */
function isGain(value, before) {
  return value - before > Math.max(1e-09 * Math.max(Math.abs(value), Math.abs(before)), 1e-12);
}

// ------------------------------------------------------------------------------------
// The moves that a careless player makes for the right one: a worse target, a near
// square.

/** Those of the candidates that come closest, in a random order. */
function nearest(candidates, closeness, seed) {
  const items = shuffled(candidates, seed);
  const found = [];
  for (const each of items) {
    found.push(closeness[each]);
  }
  const ranked = sortedByRows(items, found, true);
  return shuffled(ranked.slice(0, MOST_SLIPS), seed + 1);
}

/** Whether it neither loses, nor cuts the turn short, nor passes up a gain for nothing. */
function isExcusable(glance, right, valueBefore) {
  if (glance.result < right.result || (right.keepsTurn && !glance.keepsTurn)) {
    return false;
  }
  if (isGain(right.value, valueBefore)) {
    return isGain(glance.value, valueBefore);
  }
  return !(glance.keepsTurn && isGain(valueBefore, glance.value));
}

function soundsLikeAPass(name) {
  const found = [];
  for (const word of wordsOf(name.toLowerCase())) {
    if (numberIn(word) < 0) {
      found.push(word);
    }
  }
  return [
    "done", "end", "endturn", "none", "pass", "resign", "skip", "stop", "wait"
  ].indexOf(found.join("")) >= 0;
}

// ------------------------------------------------------------------------------------
// What a game's turns are like, as a short run of seeded random play shows.

/** Each turn has the number of legal moves at each of its actions. */
function surveyOfTurns(turns, hasDice) {
  let withChoices = 0;
  let wide = 0;
  for (const turn of turns) {
    let lines = 1;
    for (const count of turn) {
      lines = Math.min(lines * count, WIDE_LINES);
    }
    const found = [];
    for (const count of turn) {
      found.push(count > 1);
    }
    if (Math.trunc(sumOf(asCounts(found))) > 1) {
      withChoices = withChoices + 1;
      wide = wide + (lines === WIDE_LINES ? 1 : 0);
    }
  }
  const isWide = withChoices >= WIDE_SHARE * turns.length && 2 * wide > withChoices;
  const found2 = [];
  for (const turn of turns) {
    found2.push(turn.length > 1);
  }
  return { hasLongTurns: found2.indexOf(true) >= 0, isWide, hasDice };
}

// ------------------------------------------------------------------------------------
// How a level comes to a choice: what it searches, and how it errs.
//
// A weakened opponent first glances at each move, and checks the best for a winning
// reply. If that settles the matter, it moves. Otherwise it searches as far as its
// budget goes, and misjudges what it finds. So it mostly errs by not seeing far, and
// overlooking a threat is a limit of its own.
//
// `decide` keeps nothing. If a search is not done within the frame, it returns None.
// Later it is called again from the top, and is given the finished searches' rankings
// once more.

function findDecide(parameters, memory, request, search) {
  const limits = parameters.limits;
  const setup = parameters.setup;
  const rng = new CounterRng(request.seed, STREAM_ERRORS);
  let verdict = decideChoose(parameters, memory, request, search, rng);
  // 5. Ask the own bot's play-outs for a second opinion; and make no mistake that looks
  // stupid.
  const checks = [];
  if (setup.newSecondOpinion !== null) {
    const heeds = rng.random() * HEEDLESS_NOISE >= limits.noise - parameters.top.noise;
    extend(checks, heeds ? [setup.newSecondOpinion] : []);
  }
  if (setup.newCommonSense !== null && (limitsWeakens(limits) || setup.plans)) {
    checks.push(setup.newCommonSense);
  }
  for (const newCheck of checks) {
    if (verdict === null || verdict.ranking.values.length < 2) {
      break;
    }
    const checked = search.apply(newCheck, decideReview(parameters, memory, request, verdict, 1));
    if (checked === null) {
      return null;
    }
    if (checked.correction !== null) {
      const parts = checked.correction;
      const index = parts[0];
      const reason = parts[1];
      const items = verdict.order;
      const found = [];
      for (const each of items) {
        found.push(each !== index);
      }
      const order = sortedBy(items, asCounts(found), false);
      verdict = { ...verdict, order, reason };
      if (setup.newLookout !== null) {
        verdict = checkReplies(parameters, memory, request, verdict, 1, search);
      }
    }
  }
  return verdict;
}

function decideChoose(parameters, memory, request, search, rng) {
  const limits = parameters.limits;
  const setup = parameters.setup;
  const looksOut = setup.newLookout !== null && (request.style.get("depth") ?? 2.0) > 1;
  let ranking;
  if (looksOut && limitsWeakens(limits)) {
    // 1. Glance at each move.
    ranking = search.apply(setup.newChooser, { ...request, budget: 1 });
    if (ranking === null) {
      return null;
    }
    const glance = misjudge(parameters, memory, ranking, rng);
    const values = ranking.values;
    if (values.length < 2) {
      return glance;
    }
    const wins = [];
    for (let index = 0; index < values.length; index++) {
      if (winsAtOnce(values[index])) {
        wins.push(index);
      }
    }
    if (wins.length > 0) {
      const isCareless = rng.random() < withResolve(memory, parameters.winOversight, 0.0);
      return isCareless ? overlooking(glance, wins) : glance;
    }
    // 2. Check the best ones for a reply that wins at once.
    const checked = checkReplies(parameters, memory, request, glance, 2, search);
    if (checked === null) {
      return null;
    }
    const found = checked.ranking.values;
    const order = glance.order;
    const refuted = [];
    for (const index of order) {
      if (found[index] !== values[index]) {
        refuted.push(index);
      }
    }
    if (refuted.length > 0 && rng.random() < withResolve(memory, limits.oversight, 0.0)) {
      return overlooking(glance, order.slice(0, order.indexOf(refuted[0])));
    }
    const found4 = [];
    for (const each of found) {
      found4.push(losesAtOnce(each));
    }
    if (
      Math.trunc(sumOf(asCounts(found4))) === values.length - 1 || request.budget <= values.length
    ) {
      return checked;
    }
  }
  // 3. Search; and again a move deeper, if the best move calls for that.
  ranking = search.apply(setup.newChooser, request);
  if (ranking === null) {
    return null;
  }
  // 4. Misjudge what it has found, though never so far as to walk into a loss in one.
  const verdict = misjudge(parameters, memory, ranking, rng);
  const hasSeenReplies = ranking.hasAllReplies && !setup.hasLongTurns;
  if (looksOut && ranking.values.length > 1 && !hasSeenReplies) {
    return checkReplies(parameters, memory, request, verdict, 1, search);
  }
  return verdict;
}

function misjudge(parameters, memory, ranking, rng) {
  let noise = parameters.limits.noise;
  let usual = memory.usualSpread;
  if (memory.beganAtStart && memory.decisions < OPENING_DECISIONS) {
    noise = Math.max(noise, parameters.openingNoise);
  } else if (memory.resolve !== 0) {
    noise = withResolve(memory, noise, parameters.top.noise);
  }
  if (!(noise !== 0 && parameters.setup.judges)) {
    return {
      ranking,
      noisy: null,
      order: rankingOrder(ranking, null),
      usualSpread: usual,
      overlooked: [],
      reason: ""
    };
  }
  if (ranking.slips !== null) {
    const verdict = {
      ranking,
      noisy: null,
      order: rankingOrder(ranking, null),
      usualSpread: usual,
      overlooked: [],
      reason: ""
    };
    if (ranking.slips !== null && ranking.slips.length > 0 && rng.random() < noise / (1 + noise)) {
      const order = libraryDistinct(ranking.slips.concat(verdict.order));
      return { ...verdict, order, reason: A_SLIP };
    }
    return verdict;
  }
  const parts = blurred(parameters.noiseLaw, ranking.values, noise, rng, usual);
  const noisy = parts[0];
  usual = parts[1];
  return {
    ranking,
    noisy,
    order: rankingOrder(ranking, noisy),
    usualSpread: usual,
    overlooked: [],
    reason: ""
  };
}

function decideReview(parameters, memory, request, verdict, safeMoves) {
  const left = parametersTurnNodes(parameters) * parametersShareLeft(parameters, memory.turn);
  const budget = Math.max(rounded(Math.min(CHECK_SHARE * left, MOST_CHECK_NODES)), 1);
  const review = {
    ranking: verdict.ranking,
    order: verdict.order,
    safeMoves,
    hasLongTurns: parameters.setup.hasLongTurns
  };
  return { ...request, budget, review };
}

function checkReplies(parameters, memory, request, verdict, safeMoves, search) {
  const review = decideReview(parameters, memory, request, verdict, safeMoves);
  const setup = parameters.setup;
  review.budget = setup.hasLongTurns ? review.budget : UNLIMITED;
  const ranking = search.apply(setup.newLookout, review);
  if (ranking === null) {
    return null;
  }
  let noisy = verdict.noisy;
  const values = ranking.values;
  if (noisy !== null && noisy.length > 0) {
    const found = [];
    const items = noisy;
    for (let index2 = 0; index2 < values.length; index2++) {
      const x = values[index2];
      const seen = items[index2];
      found.push(losesAtOnce(x) ? x : seen);
    }
    noisy = found;
  }
  if (verdict.reason !== "" && !losesAtOnce(values[verdict.order[0]])) {
    return { ...verdict, ranking, noisy };
  }
  // The lookout has gone down this order, and no other.
  if (verdict.reason !== "") {
    const items2 = verdict.order;
    const found2 = [];
    for (const index of items2) {
      found2.push(losesAtOnce(values[index]));
    }
    const order = sortedBy(items2, asCounts(found2), false);
    return { ranking, noisy, order, usualSpread: verdict.usualSpread, overlooked: [], reason: "" };
  }
  return {
    ranking,
    noisy,
    order: rankingOrder(ranking, noisy),
    usualSpread: verdict.usualSpread,
    overlooked: [],
    reason: ""
  };
}

function overlooking(verdict, overlooked) {
  const items = verdict.order;
  const found = [];
  for (const each of items) {
    found.push(overlooked.indexOf(each) >= 0);
  }
  const order = sortedBy(items, asCounts(found), false);
  return { ...verdict, order, overlooked };
}

function withResolve(memory, limit, atTheTop) {
  return limit + Math.min(atTheTop - limit, 0) * memory.resolve;
}

// ------------------------------------------------------------------------------------
// The difficulty dial. A level gives a handicap, and the handicap sets the limits.

/** Whether it may choose against what its search has found. */
function limitsWeakens(limits) {
  return limits.noise > 0 || limits.oversight > 0;
}

/**
 * Round as a person would. The margin keeps a half that floats have made 0.4999... a
 * half.
 */
function roundHalfUp(number, half) {
  return Math.floor(number + half + 1e-09);
}

// ------------------------------------------------------------------------------------
// The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.
//
// They are parsed into arithmetic on named numbers and never executed, so a file stays
// data.

/** True is 1, and dividing by 0 gives 0. */
function formulaEvaluate(formula, signals) {
  return formulaValue(formula.term, signals);
}

/** The name under which `streak(mood)` looks up its value. */
function streakSignal(mood) {
  return "streak(" + mood.toLowerCase() + ")";
}

function formulaValue(term, signals) {
  const operation = term.operation;
  const operands = term.operands;
  if (operands.length === 0) {
    return term.signal !== "" ? (signals.get(term.signal) ?? 0.0) : term.number;
  }
  let result = formulaValue(operands[0], signals);
  for (let index = 1; index < operands.length; index++) {
    result = combined(operation, result, formulaValue(operands[index], signals));
  }
  if (operands.length > 1) {
    return result;
  }
  if (operation === "not") {
    return result === 0 ? 1 : 0;
  }
  return operation === "abs" ? Math.abs(result) : -result;
}

function combined(operation, a, b) {
  if (operation === ">" || operation === "<=") {
    return (a > b) === (operation === ">") ? 1 : 0;
  }
  if (operation === "<" || operation === ">=") {
    return (a < b) === (operation === "<") ? 1 : 0;
  }
  if (operation === "==" || operation === "!=") {
    return (a === b) === (operation === "==") ? 1 : 0;
  }
  if (operation === "and" || operation === "or") {
    let chosen;
    if (operation === "and") {
      chosen = a !== 0 && b !== 0;
    } else {
      chosen = a !== 0 || b !== 0;
    }
    return chosen ? 1 : 0;
  }
  if (operation === "+" || operation === "-") {
    return operation === "+" ? a + b : a - b;
  }
  if (operation === "min" || operation === "max") {
    return operation === "min" ? Math.min(a, b) : Math.max(a, b);
  }
  if (operation === "*") {
    return a * b;
  }
  if (b === 0) {
    return 0.0;
  }
  return operation === "/" ? a / b : operation === "//" ? floorDivided(a, b) : modulo(a, b);
}

// ------------------------------------------------------------------------------------
// How long a choice takes: an obvious move comes quickly, and a close one slowly.

/** What the level's delay is multiplied by. */
function hesitation(verdict, seed) {
  const factor = OBVIOUS + (TIED - OBVIOUS) * hesitationCloseness(verdict);
  const parts = counterRngDraws(seed, STREAM_HESITATION, 0, 2);
  const one = parts[0];
  const other = parts[1];
  return factor * Math.pow(VARIETY, one - other);
}

/** 1 if the best two moves are level, and towards 0 as the gap between them grows. */
function hesitationCloseness(verdict) {
  if (verdict.ranking.values.length < 2) {
    return 0.0;
  }
  const items = verdict.ranking.values;
  const known = sortedBy(items, items, true);
  const parts = known.slice(0, 2);
  const best = parts[0];
  const second = parts[1];
  if (isDecisive(best) || isDecisive(second)) {
    // A lost game is no easy choice.
    return best > 0 || !isDecisive(best) ? 0.0 : 1.0;
  }
  const usual = verdict.usualSpread !== 0 ? verdict.usualSpread : best - second;
  return usual !== 0 ? usual / (usual + best - second) : 1.0;
}

// ------------------------------------------------------------------------------------
// What one decision of a match passes on to the next.

/** `lead` is how much better than an even game its best move is, if that is known. */
function afterDecision(memory, moods, nodes, usualSpread, lead) {
  let bestLead = memory.bestLead;
  let stalled = memory.stalled;
  const clear = CLEAR_LEAD * usualSpread;
  if (lead !== null) {
    if (usualSpread === 0 || lead < clear) {
      bestLead = 0.0;
      stalled = 0;
    } else if (lead > bestLead + clear) {
      bestLead = lead;
      stalled = 0;
    } else {
      stalled += 1;
    }
  }
  return {
    moods,
    decisions: memory.decisions + 1,
    nodes: Math.max(memory.nodes, nodes),
    usualSpread,
    beganAtStart: memory.beganAtStart,
    bestLead,
    stalled,
    resolve: Math.min(Math.max(stalled - PATIENCE, 0) / RAMP, 1.0),
    turn: {
      actions: 0,
      nodes: 0,
      hasWaited: false,
      plan: [],
      before: "",
      expected: new Map(),
      rolled: false,
      maySurprise: false,
      isSureToGoOn: false
    },
    passes: []
  };
}

// ------------------------------------------------------------------------------------
// Following a character's moods through a match.

/**
 * The mood for one decision, what to remember of it, and the frames that it stalls
 * for.
 */
function moodFor(moods, given, values, before) {
  const parts = chooseMood(moods, given, values, before);
  const mood = parts[0];
  const after = parts[1];
  const stall = mood !== null && mood.stall !== null ? formulaEvaluate(mood.stall, values) : 0.0;
  return [mood, after, stall > 0 ? roundHalfUp(Math.min(stall, MOST_STALL_FRAMES), 0.5) : 0];
}

/** Adds each mood's streak to `values`. */
function chooseMood(moods, given, values, before) {
  for (const mood of moods) {
    values.set(streakSignal(mood.name), mood.name === before.latest ? before.streak : 0);
  }
  let chosen = null;
  const spells = new Map(before.spells);
  for (const mood of moods) {
    const spell = nextSpell(
      mood, (spells.get(mood.name) ?? { active: false, hasStarted: false, ends: Infinity }), values
    );
    spells.set(mood.name, spell);
    if (spell.active && chosen === null) {
      chosen = mood;
    }
  }
  const name = chosen !== null ? chosen.name : "";
  const streak = name === before.latest ? before.streak + 1 : 1;
  return [chosen, { signals: given, spells, latest: name, streak }];
}

function nextSpell(mood, spell, values) {
  const now = values.get("seconds");
  const leaving = mood.until !== null && formulaEvaluate(mood.until, values) !== 0;
  const mayStart = !(leaving || (mood.once && spell.hasStarted));
  if (mayStart && (mood.when === null || formulaEvaluate(mood.when, values) !== 0)) {
    return { active: true, hasStarted: true, ends: mood.lasts !== 0 ? now + mood.lasts : Infinity };
  }
  if (
    spell.active && (leaving || now >= spell.ends || !(mood.until !== null || mood.lasts !== 0))
  ) {
    return { active: false, hasStarted: true, ends: spell.ends };
  }
  return spell;
}

// ------------------------------------------------------------------------------------
// Score noise: how an opponent misjudges its candidates. Wins and losses are left as
// they are.

/**
 * The values with noise, and the match's usual spread with these; 0 while it is not
 * known.
 */
function blurred(law, values, amount, rng, usual) {
  if (law === "multiply") {
    return [multiply(values, amount, rng), usual];
  }
  return noiseSpread(values, amount, rng, usual);
}

/**
 * Add an error whose standard deviation is `amount` times the candidates' own spread.
 *
 * The spread is that of the middle half, so one outstanding move does not blur all the
 * others. It is capped at the match's usual spread, so a choice with much at stake is
 * seldom got wrong. Ruinous moves have no part in it, and stay below all the others.
 */
function noiseSpread(values, amount, rng, usual) {
  const found = [];
  for (const v of values) {
    if (!isDecisive(v)) {
      found.push(v);
    }
  }
  const plausible = withoutRuin(sortedBy(found, found, true));
  if (plausible.length < 2) {
    return [values, usual];
  }
  let width = noiseWidth(plausible);
  if (width !== 0) {
    usual += (width - usual) * (usual !== 0 ? MEMORY : 1.0);
    width = Math.min(width, usual);
  } else {
    width = Math.max(1.0, Math.abs(plausible[0])) * ALIKE;
  }
  const scale = amount * width * UNIT_DEVIATION;
  const worst = plausible[plausible.length - 1];
  const errors = rng.take(2 * values.length);
  const seen = values.slice();
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (-LARGEST_ESTIMATE <= value && value < worst) {
      seen[index] = asEstimate(Math.min(value, worst - 2 * scale));
    } else if (worst <= value && value <= LARGEST_ESTIMATE) {
      seen[index] = asEstimate(value + scale * (errors[2 * index] - errors[2 * index + 1]));
    }
  }
  return [seen, usual];
}

/** `values` has the best first. */
function noiseWidth(values) {
  const quarter = Math.floor(values.length / 4);
  const middle = values[Math.floor(values.length / 2)];
  const middleHalf = values[quarter] - values[values.length - 1 - quarter];
  let chosen;
  if (middleHalf !== 0) {
    chosen = middleHalf;
  } else {
    const found = [];
    for (const value of values) {
      found.push(Math.abs(value - middle));
    }
    chosen = sumOf(found) / values.length;
  }
  return chosen;
}

/** `values` has the best first. */
function withoutRuin(values) {
  for (let count = 1; count < values.length; count++) {
    const size = Math.max(1.0, Math.abs(values[0]));
    const reach = values[0] - values[count - 1];
    let limit;
    if (reach <= ALIKE * size) {
      limit = RUIN_BELOW_ALIKE * size;
    } else {
      limit = reach * (2 * count > values.length ? RUIN_BELOW_MOST : RUIN_BELOW_FEW);
    }
    if (values[count - 1] - values[count] > limit) {
      return values.slice(0, count);
    }
  }
  return values;
}

/**
 * Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left
 * alone.
 *
 * For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to
 * 1.
 */
function multiply(values, amount, rng) {
  amount = Math.min(amount, 1.0);
  const errors = rng.take(values.length);
  const seen = values.slice();
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (0 <= value && value <= LARGEST_ESTIMATE) {
      const scaled = (value + 1) * (1 - amount + amount * Math.pow(2.0, 8 * errors[index] - 4));
      seen[index] = scaled < LARGEST_ESTIMATE ? scaled : LARGEST_ESTIMATE;
    }
  }
  return seen;
}

// ------------------------------------------------------------------------------------
// The positions near the start of a game.

/**
 * Of the states that play can pass through from `start`, until `seat` has to move.
 *
 * The nearest come first, for as many as there is `room`.
 */
function keysUntilTurn(model, start, seat, room) {
  const keys = new Map();
  const states = [start];
  let done = 0;
  while (done < states.length) {
    const state = states[done];
    done = done + 1;
    keys.set(model.snapshot(state).key, true);
    if (model.outcome(state) === null && model.mover(state) !== seat) {
      const known = model.moves(state);
      const moves = known.slice(0, Math.max(room - states.length, 0));
      const found = [];
      for (const move of moves) {
        found.push(model.play(state, move));
      }
      extend(states, found);
    }
  }
  return keys;
}

// ------------------------------------------------------------------------------------
// The numbers that a character plays by, in each mood at one level.

/** What there is time for in a whole turn. */
function parametersTurnNodes(parameters) {
  return parameters.nodesPerFrame * parameters.fps * TURN_SECONDS;
}

/** Of the nodes that a turn has time for. A budget that is larger still is left whole. */
function parametersShareLeft(parameters, turn) {
  if (turn.actions === 0 || parameters.limits.nodes > parametersTurnNodes(parameters)) {
    return 1.0;
  }
  return Math.max(1 - turn.nodes / parametersTurnNodes(parameters), 0.0);
}

/** As `waitFrames`, for the later actions of a turn. In a long one they come quicker. */
function parametersBeatFrames(parameters, nodes, turn) {
  const usual = parameters.limits.tapFrames + BEAT_SECONDS * parameters.fps;
  const beat = usual * Math.min(USUAL_ACTIONS / turn.actions, 1);
  return Math.max(
    Math.min(rounded(beat), parameters.limits.delayFrames),
    Math.trunc(nodes / parameters.nodesPerFrame)
  );
}

/** From facing a decision to acting on it, with `factor` times the usual delay. */
function parametersWaitFrames(parameters, nodes, factor) {
  const thinking = Math.trunc(nodes / parameters.nodesPerFrame);
  const overlap = rounded(parameters.overlapFrames * factor);
  return rounded(parameters.limits.delayFrames * factor) + Math.max(0, thinking - overlap);
}

function spellFrames(fps) {
  return Math.max(1, rounded(fps * SPELL_SECONDS));
}

/**
 * What is added to a pace before it is rounded down, in one spell of a match. So a
 * delay of 3.25 frames is 4 frames a quarter of the time, and otherwise 3.
 */
function roundingPoint(seed, spell) {
  return modulo(seed % PHASES / PHASES + spell * PARAMETERS_GOLDEN, 1.0) * BELOW_1;
}

// ------------------------------------------------------------------------------------
// What a decision asks of its chooser.

/** Also returns the memory, with its turn brought up to this position. */
function nextRequest(parameters, memory, state, seat, matchSeed) {
  const setup = parameters.setup;
  const seed = childSeed(matchSeed, memory.decisions + 1);
  let style = parameters.style;
  let budget = UNLIMITED;
  let isAsPlanned = false;
  if (memory.turn.actions !== 0) {
    const parts = turnSoFar(setup.model, memory.turn, state, seat);
    const turn = parts[0];
    isAsPlanned = parts[1];
    memory = { ...memory, turn };
  }
  if (setup.searches) {
    budget = requestsBudget(parameters, memory, seed, isAsPlanned);
    style = setup.model.adjust(state, style);
    if (parameters.limits.extraDepth !== 0) {
      style = withExtraDepth(parameters, style, seed);
    }
  }
  const weakens = limitsWeakens(parameters.limits);
  const request = {
    state,
    style,
    seat,
    budget,
    seed,
    exact: weakens,
    shuffles: weakens,
    skipsForced: !setup.hasFixedWork,
    plan: memory.turn.plan,
    review: null
  };
  return [request, memory];
}

function requestsBudget(parameters, memory, seed, isAsPlanned) {
  const limits = parameters.limits;
  const most = parameters.mostNodes !== 0 ? parameters.mostNodes : UNLIMITED;
  if (memory.passes.length > 0 && isStandoff(memory.passes)) {
    // Which leaves the turn to the policy.
    return 1;
  }
  if (limits.nodes === 0) {
    return most;
  }
  const timesMoreAtTheTop = Math.max(parameters.top.nodes / limits.nodes, 1);
  let nodes = limits.nodes * Math.pow(timesMoreAtTheTop, memory.resolve);
  // Or strength would jump as a budget buys a depth.
  if (limits.noise !== 0) {
    nodes *= Math.pow(LEAST_BUDGET + counterRngDraws(seed, STREAM_EFFORT, 0, 1)[0], 2);
  }
  if (memory.turn.actions !== 0) {
    nodes *= parametersShareLeft(parameters, memory.turn);
  }
  if (memory.turn.hasWaited && parameters.setup.plans) {
    nodes *= isAsPlanned ? 0.0 : REPLANNING_SHARE;
  }
  return Math.min(Math.max(1, rounded(nodes)), most);
}

function withExtraDepth(parameters, style, seed) {
  const canDeepen = (style.get("depth") ?? 0.0) < parameters.setup.deepest;
  if (canDeepen && counterRngDraws(seed, STREAM_EFFORT, 1, 1)[0] < parameters.limits.extraDepth) {
    const table = new Map(style);
    table.set("depth", style.get("depth") + 1);
    return table;
  }
  return style;
}

// ------------------------------------------------------------------------------------
// Noticing a standoff. Turn plans expect the rival to play as the policy does, so they
// may pass to let it come near. Against a player who also waits, they would pass for
// ever.

/**
 * The next player's moves, as text. They show where it stands, whatever the clock
 * says.
 */
function repliesTo(model, request, move) {
  let answer;
  answer = finish(new Simulator(model, request).outcomes(request.state, move));
  const after = answer[0][1];
  if (model.mover(after) === null) {
    return "";
  }
  const found = [];
  for (const reply of model.moves(after)) {
    found.push(model.moveName(reply));
  }
  return found.join(" ");
}

/** `passes` has the replies to each pass. */
function isStandoff(passes) {
  return passes.slice(0, passes.length - 1).indexOf(
    passes[passes.length - 1]
  ) >= 0 || passes.length >= MOST_PASSES;
}

// ------------------------------------------------------------------------------------
// One decision in the making: its searches so far, and when it falls due.

function thoughtFinish(thought, verdict) {
  const parameters = thought.parameters;
  const ranking = verdict.ranking;
  let factor = 1.0;
  let lead = null;
  if (parameters.hesitation !== 0 && thought.mayHesitate) {
    factor = Math.pow(hesitation(verdict, thought.request.seed), parameters.hesitation);
  }
  const toWaitFor = thought.nodes > 0 ? thought.nodes - 0 : 0;
  let wait = parametersWaitFrames(parameters, toWaitFor, factor);
  let turn = {
    actions: 0,
    nodes: 0,
    hasWaited: false,
    plan: [],
    before: "",
    expected: new Map(),
    rolled: false,
    maySurprise: false,
    isSureToGoOn: false
  };
  const setup = parameters.setup;
  let passes = [];
  if (setup.hasLongTurns && verdict.order.length > 0) {
    const soFar = thought.memory.turn;
    const first = verdict.order[0];
    turn = afterAction(setup.model, soFar, thought.request, ranking, first, thought.nodes);
    if (first === ranking.passing && soFar.actions === 0) {
      const replies = repliesTo(setup.model, thought.request, ranking.moves[first]);
      passes = thought.memory.passes.concat([replies]);
    }
    if (ranking.moves.length === 1 && (soFar.actions !== 0 || turn.actions !== 0)) {
      wait = 0;
      thought.stallFrames = 0;
    } else if (soFar.hasWaited) {
      wait = parametersBeatFrames(parameters, thought.nodes, soFar);
      thought.stallFrames = 0;
    }
  }
  thought.isFinished = true;
  thought.due = thought.frame + wait;
  if (ranking.even !== null && ranking.values.length > 1) {
    lead = largest(ranking.values) - ranking.even;
  }
  const nodes = thought.nodes;
  thought.memory = afterDecision(thought.memory, thought.moods, nodes, verdict.usualSpread, lead);
  if (turn.actions !== 0 || passes.length > 0) {
    thought.memory = { ...thought.memory, turn, passes };
  }
  if (verdict.order.length > 0) {
    thought.decision = {
      ranking,
      order: verdict.order,
      move: ranking.moves[verdict.order[0]],
      mood: thought.mood !== null ? thought.mood.name : "",
      nodes: thought.nodes,
      reason: verdict.reason
    };
  }
}

// ------------------------------------------------------------------------------------
// Following a turn of several actions, so that it is planned, and waited for, only
// once.
//
// A game's own loop may call an opponent only when it is to move, so the rival's moves
// are not always seen. Instead each action is tried beforehand, to learn whether the
// turn will go on, and how.

/** The turn that this position is part of, and whether all has gone according to plan. */
function turnSoFar(model, turn, state, seat) {
  if (turn.expected.size === 0) {
    return [
      {
        actions: 0,
        nodes: 0,
        hasWaited: false,
        plan: [],
        before: "",
        expected: new Map(),
        rolled: false,
        maySurprise: false,
        isSureToGoOn: false
      },
      false
    ];
  }
  const digest = model.digest(state, seat);
  if (turn.expected.has(digest)) {
    return [turn, !turn.rolled];
  }
  const goesOn = turn.isSureToGoOn && turn.maySurprise && digest !== turn.before;
  return [
    goesOn ? turn : {
      actions: 0,
      nodes: 0,
      hasWaited: false,
      plan: [],
      before: "",
      expected: new Map(),
      rolled: false,
      maySurprise: false,
      isSureToGoOn: false
    },
    false
  ];
}

/** It has no `expected` positions if the action is sure to end the turn. */
function afterAction(model, turn, request, ranking, index, nodes) {
  const simulator = new Simulator(model, request);
  const seat = request.seat;
  const move = ranking.moves[index];
  let outcomes;
  outcomes = finish(simulator.outcomes(request.state, move));
  const kept = [];
  for (const item of outcomes) {
    const state = item[1];
    if (model.mover(state) === seat) {
      kept.push(state);
    }
  }
  if (kept.length === 0) {
    return {
      actions: 0,
      nodes: 0,
      hasWaited: false,
      plan: [],
      before: "",
      expected: new Map(),
      rolled: false,
      maySurprise: false,
      isSureToGoOn: false
    };
  }
  const found2 = new Map();
  for (const state of kept) {
    found2.set(model.digest(state, seat), true);
  }
  return {
    actions: turn.actions + 1,
    nodes: turn.nodes + nodes,
    hasWaited: turn.hasWaited || ranking.moves.length > 1,
    plan: without(ranking.plan, labelOf(model, move)),
    before: model.digest(request.state, seat),
    expected: found2,
    rolled: outcomes.length > 1,
    maySurprise: outcomes.length > 1 || model.hiddenInformation,
    isSureToGoOn: kept.length === outcomes.length
  };
}

// ------------------------------------------------------------------------------------
// Reading a position for a learned evaluation, as `playertwo learn` read it in Python.

function codesCell(layer, board, index, size) {
  const kind = dataText(dataField(layer, "kind"));
  let columns = Math.trunc(numberAt(layer, "columns"));
  if (kind === "bits") {
    return modulo(floorDivided(dataNumber(board), Math.pow(2, index)), 2.0) !== 0 ? "1" : "0";
  }
  // In Python, a NumPy array of rows.
  if (kind === "cells" && codesCount(board) < size) {
    columns = dataLength(dataItem(board, 0));
  }
  if (columns !== 0) {
    return codesItem(codesItem(board, Math.floor(index / columns)), index % columns);
  }
  return codesItem(board, Math.trunc(numberAt(layer, "start")) + index);
}

/** Of a list, or of some text. */
function codesItem(data, index) {
  if (dataKind(data) !== "text") {
    return dataItem(data, index);
  }
  const known = codesOf(dataText(data));
  return textOf(known.slice(index, index + 1));
}

function codesCount(data) {
  if (dataKind(data) === "text") {
    return codesOf(dataText(data)).length;
  }
  const known = dataLength(data);
  return known !== 0 ? known : dataKeys(data).length;
}

/** As Python writes it. */
function codesLabel(data) {
  const kind = dataKind(data);
  if (kind === "list") {
    const found = [];
    const stop = dataLength(data);
    for (let x = 0; x < stop; x++) {
      found.push(codesLabel(dataItem(data, x)));
    }
    return "(" + found.join(",") + ")";
  }
  if (kind === "text") {
    return "'" + dataText(data) + "'";
  }
  return kind === "null" ? "None" : String(dataNumber(data));
}

function comesBefore(label, other) {
  const first = codesOf(label);
  const second = codesOf(other);
  return compareRows(first, second) < 0;
}

/** A label that is not listed shares the last one's. */
function codesCodeOf(label, labels) {
  const place = labels.indexOf(label);
  return place >= 0 ? place : labels.length - 1;
}

function edgesReached(number, edges) {
  let count = 0;
  while (count < dataLength(edges) && dataNumber(dataItem(edges, count)) <= number) {
    count += 1;
  }
  return count;
}

function texts(data) {
  const found = [];
  const stop = dataLength(data);
  for (let index = 0; index < stop; index++) {
    found.push(dataText(dataItem(data, index)));
  }
  return found;
}

// ------------------------------------------------------------------------------------
// Answering the lab, which asks for whole matches.

/** The first message, which says what kind of game it is. */
function hello(host) {
  const model = new Model(host);
  const details = host.details();
  const survey = model.has("play") && model.hasRivals ? labClientSurvey(model) : {
    hasLongTurns: false, isWide: false, hasDice: false
  };
  let methods;
  if (host.has("moves")) {
    const found = [];
    for (const name of ["play", "features", "odds", "view", "bot", "points", "reward"]) {
      if (model.has(name)) {
        found.push(name);
      }
    }
    methods = found;
  } else {
    methods = ["bot"];
  }
  const signals = [];
  for (const listed of model.has("features") ? ["style", "signals"] : ["signals"]) {
    const stop = dataLength(dataField(details, listed));
    for (let index = 0; index < stop; index++) {
      signals.push(dataItem(dataField(details, listed), index));
    }
  }
  return {
    type: "hello",
    protocol: PROTOCOL,
    name: dataField(details, "name"),
    about: dataField(details, "about"),
    fps: dataField(details, "fps"),
    seats: labClientSeats(model),
    search: dataField(details, "search"),
    knobs: dataField(details, "style"),
    signals,
    baselines: ["random", "idle"],
    rules: { methods, long_turns: survey.hasLongTurns, wide: survey.isWide }
  };
}

/** Play the match that the lab has asked for. */
function resultFor(host, request) {
  const model = new Model(host);
  const rows = dataField(request, "players");
  const random = new CounterRng(Math.trunc(numberAt(request, "seed")), STREAM_DEALS);
  const players = [];
  const stop = dataLength(rows);
  for (let seat = 0; seat < stop; seat++) {
    const row = dataItem(rows, seat);
    players.push(new Player(host, row, seat, Math.trunc(numberAt(row, "seed")), 0.0));
  }
  const stats = [];
  for (const item of players) {
    stats.push({});
  }
  let outcome;
  let reason;
  if (host.has("play_match")) {
    const seated = [];
    for (const player of players) {
      seated.push(player);
    }
    outcome = host.playMatch(seated, random);
    reason = "";
  } else if (!host.has("start")) {
    throw new Error("to play a match, the lab needs the rules' start or their play_match");
  } else {
    const state = labClientPlayOut(model, players, stats, random);
    outcome = labClientWinner(model, state);
    reason = outcome === null ? "move limit" : "";
  }
  for (let index2 = 0; index2 < players.length; index2++) {
    const player = players[index2];
    const own = stats[index2];
    dataPut(own, "nodes", player.nodesSpent);
  }
  let chosen;
  if (outcome === null || outcome < 0) {
    chosen = -1;
  } else {
    chosen = outcome;
  }
  const found3 = [];
  for (const player of players) {
    found3.push(player.framesWaited);
  }
  const found4 = [];
  for (const player of players) {
    found4.push(player.checksum);
  }
  return {
    type: "result",
    id: dataField(request, "id"),
    winner: chosen,
    reason,
    frames: Math.trunc(sumOf(found3)),
    stats,
    checksum: found4
  };
}

/** Returns the last state, having filled in each seat's statistics. */
function labClientPlayOut(model, players, stats, random) {
  let state = model.host.start(random);
  let frame = 0;
  const made = new Array(players.length).fill(0);
  for (let index2 = 0; index2 < model.moveLimit; index2++) {
    if (model.outcome(state) !== null) {
      break;
    }
    const odds = model.odds(state);
    if (odds.length > 0) {
      state = model.play(state, model.moves(state)[labClientPick(odds, random)]);
      continue;
    }
    const seat = model.turn(state);
    const choice = players[seat].decide(state, frame);
    state = model.play(state, choice.move);
    frame = frame + choice.frames + 1;
    made[seat] += 1;
  }
  for (let index = 0; index < stats.length; index++) {
    const own = stats[index];
    dataPut(own, "moves", made[index]);
    const table = model.features(state, index);
    for (const name of [...model.features(state, index).keys()]) {
      const feature = table.get(name);
      dataPut(own, name, asEstimate(feature));
    }
    if (model.points) {
      dataPut(own, "points", model.host.points(state, index));
    }
  }
  return state;
}

function labClientWinner(model, state) {
  const outcome = model.outcome(state);
  if (outcome === null || !(model.points && model.hasRivals)) {
    return outcome;
  }
  const points = [];
  for (const seat of model.teams) {
    points.push(model.host.points(state, seat));
  }
  const leaders = [];
  for (const seat of model.teams) {
    if (points[seat] === largest(points)) {
      leaders.push(seat);
    }
  }
  return leaders.length === 1 ? leaders[0] : END_DRAW;
}

/** A game with a loop of its own is for two, unless it says otherwise. */
function labClientSeats(model) {
  const isUnsaid = !model.host.has("moves") && numberAt(model.host.details(), "seats") === 0;
  return isUnsaid ? 2 : model.seats;
}

/** What its turns are like, as a short run of random play shows. */
function labClientSurvey(model) {
  const random = new CounterRng(0, STREAM_DEALS);
  let before = -1;
  let state = model.host.start(random);
  const turns = [];
  let hasSecrets = false;
  for (let index = 0; index < SURVEYED_MOVES; index++) {
    if (model.outcome(state) !== null) {
      state = model.host.start(random);
      before = -1;
    }
    const moves = model.moves(state);
    const odds = model.odds(state);
    if (odds.length === 0) {
      if (model.turn(state) !== before) {
        turns.push([]);
      }
      turns[turns.length - 1].push(moves.length);
      before = model.turn(state);
      hasSecrets = hasSecrets || dealsDiffer(model, state, before);
    }
    state = model.play(
      state,
      moves[labClientPick(odds.length > 0 ? odds : new Array(moves.length).fill(1.0), random)]
    );
  }
  if (model.hiddenInformation && !hasSecrets) {
    throw new Error("deal always gives the same state, so the opponent would see every secret");
  }
  return surveyOfTurns(turns, model.chance);
}

function dealsDiffer(model, state, seat) {
  if (!model.hiddenInformation) {
    return false;
  }
  const dealer = model.dealer(model.view(state, seat), seat);
  const keys = [];
  for (let seed = 0; seed < COMPARED_DEALS; seed++) {
    keys.push(model.host.key(dealer.apply(seed)));
  }
  const found2 = [];
  for (const key of keys) {
    found2.push(key !== keys[0]);
  }
  return found2.indexOf(true) >= 0;
}

function labClientPick(odds, random) {
  let left = random.random() * sumOf(odds);
  for (let index = 0; index < odds.length; index++) {
    const each = odds[index];
    left -= each;
    if (left < 0) {
      return index;
    }
  }
  return odds.indexOf(largest(odds));
}

// ------------------------------------------------------------------------------------
// A learned evaluation, as an export holds it.

function learnedFrom(exported) {
  const predicts = dataField(exported, "predicts");
  const isZeroSum = numberAt(exported, "is_zero_sum") > 0;
  const reading = { parts: dataField(exported, "parts"), predicts: dataText(predicts), isZeroSum };
  return {
    reading,
    total: new Total(exported),
    unit: numberAt(exported, "unit"),
    scale: numberAt(exported, "scale")
  };
}

function wholeNumbers(data) {
  const found = [];
  const stop = dataLength(data);
  for (let index = 0; index < stop; index++) {
    found.push(Math.trunc(dataNumber(dataItem(data, index))));
  }
  return found;
}

// ------------------------------------------------------------------------------------
// A game's rules as the searches see them, with their answers checked.

/** It stands for the move in any position, and so can be kept in a plan. */
function labelOf(model, move) {
  return model.moveName(move);
}

function placeOf(model, label, moves) {
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    if (model.moveName(move) === label) {
      return index;
    }
  }
  return null;
}

/** By the index of each move that the game's own bot names. */
function modelBotScores(model, state, seat, moves) {
  const scores = new Map();
  if (!model.host.has("bot")) {
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index];
      const score = model.host.score(state, move);
      if (Number.isNaN(score)) {
        throw new Error("the score of " + model.moveName(move) + " is not a number");
      }
      scores.set(index, asEstimate(score));
    }
    return scores;
  }
  const name = model.moveName(botMove(model, state, seat));
  const place = placeOf(model, name, moves);
  if (place === null) {
    throw new Error("bot gave " + name + ", which is not among the moves");
  }
  scores.set(place, 1.0);
  return scores;
}

function botMove(model, state, seat) {
  if (model.host.has("bot")) {
    return model.host.bot(state, seat, model.luck());
  }
  const moves = model.moves(state);
  const scores = modelBotScores(model, state, seat, moves);
  const items = [...scores.keys()];
  const found = [];
  for (const each of items) {
    found.push(scores.get(each));
  }
  return moves[items[placeOfLargest(found)]];
}

// ------------------------------------------------------------------------------------
// One opponent: its memory of a match, and the decision that it is working on.

function playerScore(option, style) {
  let score = dataKind(option) === "object" ? 0.0 : dataNumber(option);
  for (const name of dataKeys(option)) {
    if (!style.has(name)) {
      throw new Error("the term " + name + " has no weight; add it to the style, and export again");
    }
    score += style.get(name) * numberAt(option, name);
  }
  if (Number.isNaN(score)) {
    throw new Error("an option is a number, or has a number for each of its terms");
  }
  return asEstimate(score);
}

// ------------------------------------------------------------------------------------
// Reading a row of an export: all that it takes to play as one character at one level.

/** Look a row up. `level` is from 1 to 10, "max", or one of the game's own words. */
function findRow(exported, character, level) {
  const isAnExport = dataText(dataField(exported, "kind")) === EXPORT_KIND;
  if (!isAnExport || numberAt(exported, "format") > EXPORT_FORMAT) {
    throw new Error("this is not a file from playertwo export, in format " + String(EXPORT_FORMAT));
  }
  const characters = dataField(exported, "characters");
  const word = dataText(level).toLowerCase();
  const levels = dataField(dataField(characters, character.toLowerCase()), "levels");
  if (dataKind(levels) === "null") {
    throw new Error(
      "unknown character " + character + " (valid: " + dataKeys(characters).join(", ") + ")"
    );
  }
  const known = dataText(dataField(dataField(exported, "level_names"), word));
  let key = known !== "" ? known : word;
  let holds = dataKind(level) === "number";
  if (holds) {
    const known2 = dataNumber(level);
    holds = 0 < known2 && known2 < 2 * TENTHS;
  }
  if (holds) {
    const tenths = roundHalfUp(dataNumber(level) * TENTHS, 0.5);
    key = String(Math.floor(tenths / TENTHS)) + "." + String(tenths % TENTHS);
  }
  const row = dataField(levels, dataKeys(levels).indexOf(key) >= 0 ? key : key + ".0");
  if (dataKind(row) === "null") {
    throw new Error("there is no level " + word + "; a level is 1 to 10, or max");
  }
  if (numberAt(row, "uses_learned") !== 0) {
    dataPut(row, "learned", dataField(exported, "learned"));
  }
  return row;
}

function rowsSetUp(model, row) {
  const mind = dataText(dataField(row, "mind"));
  const game = model;
  const searches = !(mind === "bot" || mind === "random" || mind === "idle");
  let lookout = null;
  let secondOpinion = null;
  let commonSense = null;
  if (numberAt(row, "looks_out") !== 0 && numberAt(row, "long_turns") !== 0) {
    lookout = new TurnLookout(game);
  } else if (numberAt(row, "looks_out") !== 0) {
    lookout = new Lookout(game);
  }
  if (numberAt(row, "second_opinion") !== 0) {
    secondOpinion = new SecondOpinion(game);
  }
  if (numberAt(row, "common_sense") !== 0) {
    commonSense = new CommonSense(game);
  }
  return {
    model,
    newChooser: rowsChooser(model, mind),
    newLookout: lookout,
    newSecondOpinion: secondOpinion,
    newCommonSense: commonSense,
    searches,
    plans: mind === "turn-plans",
    judges: searches || mind === "bot",
    hasLongTurns: numberAt(row, "long_turns") > 0,
    deepest: Infinity,
    hasFixedWork: false
  };
}

function moodsOf(row) {
  const moods = [];
  const stop = dataLength(dataField(row, "moods"));
  for (let index = 0; index < stop; index++) {
    const mood = dataItem(dataField(row, "moods"), index);
    moods.push(
      {
        name: dataText(dataField(mood, "name")),
        when: rowsFormula(dataField(mood, "when")),
        until: rowsFormula(dataField(mood, "until")),
        lasts: numberAt(mood, "lasts"),
        once: numberAt(mood, "once") > 0,
        stall: rowsFormula(dataField(mood, "stall"))
      }
    );
  }
  return moods;
}

function parametersOf(setup, row, mood, frame, seed) {
  let own = row;
  const fps = numberAt(row, "fps");
  const stop = dataLength(dataField(row, "moods"));
  for (let index = 0; index < stop; index++) {
    const each = dataItem(dataField(row, "moods"), index);
    if (mood !== null && dataText(dataField(each, "name")) === mood.name) {
      own = each;
    }
  }
  const given = dataField(own, "limits");
  const half = roundingPoint(seed, Math.floor(frame / spellFrames(fps)));
  const limits = {
    noise: numberAt(given, "noise"),
    delayFrames: roundHalfUp(numberAt(given, "delay_frames"), half),
    tapFrames: Math.max(1, roundHalfUp(numberAt(given, "tap_frames"), half)),
    nodes: Math.trunc(numberAt(given, "nodes")),
    oversight: numberAt(given, "oversight"),
    extraDepth: numberAt(given, "extra_depth")
  };
  const top = {
    ...limits, noise: numberAt(given, "top_noise"), nodes: Math.trunc(numberAt(given, "top_nodes"))
  };
  return {
    setup,
    style: numbersIn(dataField(own, "knobs")),
    limits,
    fps,
    nodesPerFrame: numberAt(given, "nodes_per_frame"),
    overlapFrames: limits.delayFrames,
    mostNodes: 0,
    noiseLaw: dataText(dataField(row, "noise_law")),
    winOversight: numberAt(given, "win_oversight"),
    hesitation: numberAt(given, "hesitation"),
    openingNoise: numberAt(given, "opening_noise"),
    top
  };
}

function numbersIn(data) {
  const found = new Map();
  for (const name of dataKeys(data)) {
    found.set(name, numberAt(data, name));
  }
  return found;
}

function rowsChooser(model, mind) {
  const game = model;
  if (mind === "random") {
    return new Random(game);
  }
  if (mind === "idle") {
    return new First(game);
  }
  if (mind === "bot") {
    return new ByBot(game);
  }
  if (model.hiddenInformation && mind !== "turn-plans") {
    if (mind !== "information-sets") {
      throw new Error(mind + " would see this game's secrets; export it again");
    }
    return new InformationSets(game);
  }
  if (mind === "alpha-beta") {
    return new AlphaBeta(game);
  }
  if (mind === "tree-search") {
    return new TreeSearch(game);
  }
  if (mind === "turn-plans") {
    return new TurnPlanner(game);
  }
  if (mind === "look-ahead" && !model.chance) {
    return new Lookahead(game);
  }
  throw new Error("this runtime cannot play these rules by " + mind + "; export the game again");
}

function rowsFormula(tree) {
  if (dataKind(tree) === "null") {
    return null;
  }
  return { term: rowsTerm(tree) };
}

function rowsTerm(tree) {
  if (dataKind(tree) === "number") {
    return { operation: "number", number: dataNumber(tree), signal: "", operands: [] };
  }
  if (dataKind(tree) === "text") {
    return { operation: "signal", number: 0.0, signal: dataText(tree), operands: [] };
  }
  const operands = [];
  const stop = dataLength(tree);
  for (let index = 1; index < stop; index++) {
    operands.push(rowsTerm(dataItem(tree, index)));
  }
  return { operation: dataText(dataItem(tree, 0)), number: 0.0, signal: "", operands };
}

// ------------------------------------------------------------------------------------
// The words in a move's name.

/** Its runs of letters, and of digits. */
function wordsOf(name) {
  const codes = codesOf(name);
  let start = 0;
  const words = [];
  const stop = codes.length + 1;
  for (let index = 1; index < stop; index++) {
    if (index === codes.length || classOf(codes[index]) !== classOf(codes[start])) {
      if (classOf(codes[start]) !== "") {
        words.push(textOf(codes.slice(start, index)));
      }
      start = index;
    }
  }
  return words;
}

/** What its first nine digits say; or -1, for a word of letters. */
function numberIn(word) {
  let number = 0;
  const known = codesOf(word);
  for (const code of known.slice(0, 9)) {
    if (!(ZERO <= code && code <= NINE)) {
      return -1;
    }
    number = 10 * number + code - ZERO;
  }
  return number;
}

function classOf(code) {
  if (ZERO <= code && code <= NINE) {
    return "digit";
  }
  const isLetter = (CAPITAL_A <= code && code <= CAPITAL_Z) || (SMALL_A <= code && code <= SMALL_Z);
  return isLetter || code > LAST_ASCII ? "letter" : "";
}

// ------------------------------------------------------------------------------------
// What Python has built in.

function numbersBetween(start, stop) {
  const found = [];
  for (let number = start; number < stop; number++) {
    found.push(number);
  }
  return found;
}

function extend(items, more) {
  for (const item of more) {
    items.push(item);
  }
}

function writeInto(items, start, values) {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    items[start + index] = value;
  }
}

function libraryDistinct(items) {
  const found = [];
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (items.indexOf(item) === index) {
      found.push(item);
    }
  }
  return found;
}

function asCounts(switches) {
  const found = [];
  for (const switch_ of switches) {
    found.push(switch_ ? 1.0 : 0.0);
  }
  return found;
}

function sumOf(numbers) {
  let whole = 0.0;
  for (const number of numbers) {
    whole += number;
  }
  return whole;
}

function smallest(numbers) {
  let least = numbers[0];
  for (const number of numbers) {
    least = Math.min(least, number);
  }
  return least;
}

/** The first, if several are equal. */
function placeOfLargest(numbers) {
  let place = 0;
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index];
    if (number > numbers[place]) {
      place = index;
    }
  }
  return place;
}

function largest(numbers) {
  return numbers[placeOfLargest(numbers)];
}

/** Below 0 if the first is less, as words are ordered; 0 if they are equal. */
function compareRows(first, second) {
  for (let index = 0; index < Math.min(first.length, second.length); index++) {
    const one = first[index];
    const other = second[index];
    if (one !== other) {
      return one < other ? -1 : 1;
    }
  }
  return first.length - second.length;
}

function placeOfLargestRow(rows) {
  let place = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (compareRows(row, rows[place]) > 0) {
      place = index;
    }
  }
  return place;
}

function truncate(items, length) {
  while (items.length > length) {
    items.splice(items.length - 1, 1)[0];
  }
}

function sortedBy(items, keys, isDescending) {
  const found = [];
  for (const key of keys) {
    found.push([key]);
  }
  return sortedByRows(items, found, isDescending);
}

/** By binary insertion. Items with equal keys keep their order. */
function sortedByRows(items, keys, isDescending) {
  const order = [];
  const sign = isDescending ? -1 : 1;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    let low = 0;
    let high = index;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (sign * compareRows(key, keys[order[middle]]) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    order.splice(low, 0, index);
  }
  const found = [];
  for (const index of order) {
    found.push(items[index]);
  }
  return found;
}

/** A half goes to the even neighbour. */
function rounded(number) {
  const below = Math.floor(number);
  const isUp = number - below > 0.5 || (number - below === 0.5 && Math.abs(below) % 2 === 1);
  return isUp ? below + 1 : below;
}

/** It has the divisor's sign. */
function modulo(number, divisor) {
  return number - divisor * Math.floor(number / divisor);
}

function floorDivided(number, divisor) {
  return Math.floor(number / divisor);
}

function withSignOf(size, signed) {
  return signed < 0 ? -Math.abs(size) : Math.abs(size);
}

function highestBit(word) {
  let place = -1;
  while (word > 0) {
    word = Math.floor(word / 2);
    place = place + 1;
  }
  return place;
}

/** Goes through one stream. */
class CounterRng {
  _seed;
  _stream;
  _used;

  constructor(seed, stream) {
    this._seed = seed;
    this._stream = stream;
    this._used = 0;
  }

  take(count) {
    this._used += count;
    return counterRngDraws(this._seed, this._stream, this._used - count, count);
  }

  random() {
    this._used += 1;
    return counterRngDraws(this._seed, this._stream, this._used - 1, 1)[0];
  }
}

// ------------------------------------------------------------------------------------
// A learned evaluation at work on one game's states.

/**
 * The feature `learned` is the learned value, less what the other features are worth
 * at their default weights. So the default style judges by the learned value alone,
 * and any other style differs from it just as it differed from the default.
 */
class Judge {
  _model;
  _learned;
  _reading;
  _codes;
  _total;
  _usualValue;

  constructor(model, learned) {
    this._model = model;
    this._learned = learned;
    this._reading = learned.reading;
    this._codes = new Coder(model, learned.reading);
    this._total = learned.total;
    this._usualValue = new UsualValue(model);
  }

  /** What the tables alone say. */
  predicted(state, seat, features) {
    if (seat !== 0 && this._reading.isZeroSum) {
      return -this._learned.unit * this._total.apply(this._codes.apply(state, 0, null));
    }
    return this._learned.unit * this._total.apply(this._codes.apply(state, seat, features));
  }

  /** The learned value. */
  whole(state, seat, features) {
    const predicts = this._reading.predicts;
    if (predicts === FEATURES) {
      let chosen;
      if (features === null) {
        chosen = this._model.features(state, seat);
      } else {
        chosen = features;
      }
      features = chosen;
      return this._usualValue.apply(features) + this.predicted(state, seat, features);
    }
    const soFar = predicts === POINTS ? this._model.lead(state, seat) : 0.0;
    return this._learned.scale * (soFar + this.predicted(state, seat, features));
  }

  feature(state, seat, features) {
    if (this._reading.predicts === FEATURES) {
      return this.predicted(state, seat, features);
    }
    // Which may be infinite, to forbid a position.
    const usual = this._usualValue.apply(features);
    return this.whole(state, seat, features) - (Number.isFinite(usual) ? usual : 0.0);
  }
}

/**
 * Where each pattern finds its weight: at its start, plus each slot's code times its
 * stride.
 * @typedef {object} Indexing
 * @property starts
 * @property bounds Pattern n has the slots and strides from `bounds[n]` up to
 * `bounds[n + 1]`.
 * @property slots
 * @property strides
 */

/**
 * One way for the dice to fall. It can be repeated.
 * @typedef {object} Roll
 * @property seed
 * @property sample Which of so many samples it is. Between them, they cover each
 * draw's range evenly.
 * @property samples
 * @property isTypical Whether its first draws fall in the middle of their ranges.
 */

/** Draws the numbers of one Roll at a time, and notes what has been drawn. */
class Luck {
  roll;
  _state;
  _draws;
  /** How many of the next draws fall in the middle of their ranges. */
  typicalDraws;

  constructor() {
    this.begin({ seed: 0, sample: 0, samples: 1, isTypical: false });
  }

  begin(roll) {
    this.roll = roll;
    this._state = roll.seed;
    this._draws = 0;
    this.typicalDraws = TYPICAL_DRAWS * (roll.isTypical ? 1 : 0);
  }

  hasDrawn() {
    return this._draws > 0;
  }

  fraction() {
    this._draws = this._draws + 1;
    const parts = randomBelow(this._state, WORDS);
    const word = parts[0];
    this._state = parts[1];
    const sample = this.roll.sample;
    const samples = this.roll.samples;
    if (this.typicalDraws !== 0) {
      this.typicalDraws -= 1;
      return 0.5;
    }
    if (samples === 1) {
      return word / WORDS;
    }
    // A Latin hypercube: each draw deals the strata of its range to the samples in a new
    // order.
    const stratum = (
      luckOrder(samples, word % ORDERS)[sample] + Math.floor(word / ORDERS)
    ) % samples;
    return (stratum + word / WORDS) / samples;
  }
}

/**
 * What a move is worth to the seat that makes it.
 * @typedef {object} Score
 * @property value The number to rank it by. For a win in n moves it is 10**15 - n, and
 * for a loss the negative.
 */

// ------------------------------------------------------------------------------------
// Scorer: a game's own way of choosing a move, for an opponent that is not one of the
// searches.

/**
 * One move, and why it is worth what it is.
 * @typedef {object} Candidate
 * @property move
 * @property value From the searching seat. None if the move has not been scored yet.
 */

// ------------------------------------------------------------------------------------
// Chooser: any way of ranking the moves of a position. The searches are the ones that
// take time.

/**
 * Another chooser's ranking, to be checked in this order until so many moves are safe.
 * @typedef {object} Review
 * @property ranking
 * @property order
 * @property safeMoves
 * @property hasLongTurns Whether a turn may have several actions.
 */

/**
 * What a chooser is asked. Its ranking depends on nothing else.
 * @typedef {object} Request
 * @property state
 * @property style With a value for every one of its numbers.
 * @property seat
 * @property budget The most nodes that a search may spend, though it always has one
 * for each legal move.
 * @property seed
 * @property exact Unless this is set, a search may settle for showing that a move is
 * not the best.
 * @property shuffles Whether the moves are taken in a random order, so that their
 * places in the list do not count.
 * @property skipsForced Whether an only move is made after a single node.
 * @property plan What is left of the plan for this turn.
 * @property review For a search that checks another's choice.
 */

/**
 * Call `start`, then `run` until it returns True. It can then be used for another
 * decision.
 *
 * However the work is cut up, the ranking is the same.
 */
class Chooser {
  /** Those spent on the present request. */
  nodes;
}

// ------------------------------------------------------------------------------------
// What every search shares: a budget in nodes, stopping and going on, and an answer at
// any time.

/** What the catalogue knows of a search of one model. */
class NamedSearch extends Chooser {
  _model;

  _initNamedSearch(model) {
    this._model = model;
  }
}

/** One that walks a stack of states. `ranking` has a legal answer at any point. */
class Search extends NamedSearch {
  _moves;
  _states;
  _request;
  _budget;
  /**
   * The root moves' indices: the best so far first, and so in the order that breaks
   * ties.
   */
  _order;

  _initSearch(model) {
    this._initNamedSearch(model);
    this._moves = [];
    this._setUp();
  }

  start(request) {
    if (request.budget < 1) {
      throw new Error("a budget must be at least 1 node, not " + String(request.budget));
    }
    this._request = request;
    this._restart();
  }

  run(nodes) {
    const limit = Math.min(this.nodes + nodes, this._budget);
    const finished = this._work(limit) || this.nodes >= this._budget;
    return finished;
  }

  _bind(plies) {
    this._states = this._model.stack(plies);
  }

  _restart() {
    this._moves = this._states.load(this._request.state, this._request.style);
    this.nodes = 0;
    // Every search first makes each move once, so that none is overlooked for its place.
    const isForced = this._request.skipsForced && this._moves.length === 1;
    this._budget = isForced ? 1 : Math.max(this._request.budget, this._moves.length);
    this._order = numbersBetween(0, this._moves.length);
    if (this._request.shuffles) {
      this._order = shuffled(this._order, this._request.seed);
    }
    this._begin();
  }

  /**
   * After a pass. A move keeps its place until another is strictly better, so of two
   * that come to the same in the end, the one that gets there sooner is played.
   */
  _reorder(values) {
    const items = this._order;
    const found = [];
    for (const each of items) {
      found.push(values[each]);
    }
    writeInto(this._order, 0, sortedBy(items, found, true));
  }

  _rankingOf(values) {
    const ranking = {
      moves: this._moves,
      values,
      nodes: this.nodes,
      tieOrder: [],
      fallback: null,
      hasAllReplies: false,
      even: null,
      plan: [],
      passing: null,
      slips: null,
      marginOfError: 0.0,
      correction: null
    };
    if (values.length > 0 && values.length === this._moves.length) {
      ranking.tieOrder = this._order.slice();
      if (largest(values) < 0 && isDecisive(largest(values))) {
        ranking.fallback = null;
      }
    }
    return ranking;
  }
}

// ------------------------------------------------------------------------------------
// What the searches for games with secrets share. They are only ever given the seat's
// view.

/** A Monte Carlo search that deals a new state for each simulation. */
class SamplingSearch extends Search {
  _hasValues;
  _scores;
  _walk;
  _tree;
  _rootMoves;
  _notes;
  _options;

  simulations() {
    return this._walk.simulations[0];
  }

  _setUp() {
    this._bind(1);
    const traits = this._model;
    this._hasValues = this._model.has("features");
    this._scores = newScores(this._states, traits, this._hasValues);
    const longest = DEEPEST + traits.seats + 2;
    this._walk = {
      rng: new Array(1).fill(0),
      simulations: new Array(1).fill(0),
      glanced: new Array(1).fill(0),
      choice: new Array(1).fill(0),
      played: new Array(1).fill(0),
      depth: new Array(1).fill(0),
      inTree: new Array(1).fill(0),
      isJudged: new Array(1).fill(0),
      squares: new Array(1).fill(0.0),
      path: new Array(longest).fill(0),
      movers: new Array(longest).fill(0),
      results: new Array(traits.seats).fill(0.0)
    };
    this._tree = moveTreeNewTree(this._states, Math.max(this._model.maxPositions, 2), traits.seats);
  }

  _begin() {
    const request = this._request;
    const states = this._states;
    const count = this._moves.length;
    const room = Math.max(this._model.maxPositions, 2 * count + 2);
    if (room !== this._tree.parent.length) {
      this._tree = moveTreeNewTree(states, room, this._model.seats);
    }
    states.conceal(request.state, request.seat);
    clearTree(this._tree);
    clearScores(this._scores);
    const walk = this._walk;
    walk.simulations[0] = 0;
    walk.glanced[0] = 0;
    walk.choice[0] = 0;
    walk.played[0] = 0;
    walk.depth[0] = 0;
    walk.inTree[0] = 0;
    walk.isJudged[0] = 0;
    walk.squares[0] = 0.0;
    walk.rng[0] = request.seed % 4294967296;
    this._rootMoves = this._newRootMoves(count);
    const found = [];
    for (const m of this._moves) {
      found.push(this._addRootMove(states.codeOf(m)));
    }
    writeInto(this._rootMoves.nodes, 0, found);
    this._notes = this._newNotes(count);
    const usualHorizon = this._hasValues ? 60 : HORIZON_WITHOUT_FEATURES;
    const known = Math.trunc(request.style.get("horizon"));
    this._options = {
      seat: request.seat,
      seed: request.seed % 4294967296,
      horizon: known !== 0 ? known : usualHorizon,
      exploration: request.style.get("exploration"),
      instinct: request.style.get("instinct"),
      adapts: 0.0
    };
  }

  _beginSamplingSearch() {
    const request = this._request;
    const states = this._states;
    const count = this._moves.length;
    const room = Math.max(this._model.maxPositions, 2 * count + 2);
    if (room !== this._tree.parent.length) {
      this._tree = moveTreeNewTree(states, room, this._model.seats);
    }
    states.conceal(request.state, request.seat);
    clearTree(this._tree);
    clearScores(this._scores);
    const walk = this._walk;
    walk.simulations[0] = 0;
    walk.glanced[0] = 0;
    walk.choice[0] = 0;
    walk.played[0] = 0;
    walk.depth[0] = 0;
    walk.inTree[0] = 0;
    walk.isJudged[0] = 0;
    walk.squares[0] = 0.0;
    walk.rng[0] = request.seed % 4294967296;
    this._rootMoves = this._newRootMoves(count);
    const found = [];
    for (const m of this._moves) {
      found.push(this._addRootMove(states.codeOf(m)));
    }
    writeInto(this._rootMoves.nodes, 0, found);
    this._notes = this._newNotes(count);
    const usualHorizon = this._hasValues ? 60 : HORIZON_WITHOUT_FEATURES;
    const known = Math.trunc(request.style.get("horizon"));
    this._options = {
      seat: request.seat,
      seed: request.seed % 4294967296,
      horizon: known !== 0 ? known : usualHorizon,
      exploration: request.style.get("exploration"),
      instinct: request.style.get("instinct"),
      adapts: 0.0
    };
  }

  _workSamplingSearch(limit) {
    if (this._moves.length > 0) {
      this._advance(this._options, Math.min(limit - this.nodes, MOST_AT_ONCE));
    }
    return this._moves.length === 0;
  }

  _advance(options, nodes) {
    this.nodes += samplingAdvance(
      this._states,
      this._states.moves,
      this._tree,
      this._walk,
      this._rootMoves,
      this._notes,
      this._scores,
      options,
      nodes
    );
  }

  _newRootMoves(count) {
    return {
      nodes: new Array(count).fill(0),
      judgements: new Array(count).fill(0.0),
      judged: new Array(count).fill(0),
      wins: new Array(count).fill(0),
      weights: new Array(count).fill(0.0)
    };
  }

  /** A lead in points, or else a chance of winning. */
  _asShown(result) {
    return this._scores.gainSpan[0] !== 0 ? result : result + 0.5;
  }

  /** Each move's value is the sum of its terms. */
  _rankingBy(terms) {
    const values = [];
    for (const each of terms) {
      const found2 = [];
      for (const one of [...each.keys()]) {
        found2.push(each.get(one));
      }
      values.push(sumOf(found2));
    }
    return this._rankingOf(values);
  }
}

/**
 * Where the present simulation is. The first fields have one item each.
 * @typedef {object} Walk
 * @property rng
 * @property simulations
 * @property glanced The root moves that have been made once, to see what the features
 * think of them.
 * @property choice The index of its root move; the moves that it has made in all, and
 * down the tree.
 * @property played
 * @property depth
 * @property inTree Whether it is still in the tree, and whether the features have
 * judged its root move yet.
 * @property isJudged
 * @property squares The sum of the squares of the searching seat's results.
 * @property path For each move down the tree: the node that it was made from, and the
 * seat that made it.
 * @property movers
 * @property results Each seat's result, in points or in wins, where 0 is an even game.
 */

/**
 * Each field has an item for each of the searching seat's moves.
 * @typedef {object} RootMoves
 * @property nodes
 * @property judgements The value that the features gave the position after it, added
 * up over so many deals.
 * @property judged
 * @property wins The simulations in which it won at once.
 * @property weights In a mixed strategy, its chance in each simulation, added up.
 */

/**
 * What stays the same through one search.
 * @typedef {object} SamplingOptions
 * @property seat
 * @property seed
 * @property horizon
 * @property exploration
 * @property instinct
 * @property adapts The share of simulations in which rivals are taken to keep to their
 * habits.
 */

// ------------------------------------------------------------------------------------
// A search that is written as a generator, which yields once for each move that it
// makes.

/**
 * It is simply stopped when its budget runs out, so `ranking` must hold at every
 * yield.
 */
class Stepwise extends NamedSearch {
  _request;
  _simulator;
  _budget;
  _steps;

  start(request) {
    this._request = request;
    this._simulator = new Simulator(this._model, request);
    this.nodes = 0;
    this._budget = request.budget;
    this._begin();
    this._steps = this._search();
  }

  run(nodes) {
    const limit = this.nodes + nodes;
    while (this.nodes < limit) {
      if (this.nodes >= this._budget || this._steps.next().done) {
        return true;
      }
      this.nodes += 1;
    }
    return false;
  }
}

// ------------------------------------------------------------------------------------
// The base of the searches that check another's choice.

/**
 * Its ranking is that of the request's `review`, with a `correction` if it has found
 * one.
 */
class Reviewer extends Stepwise {
  _given;
  _order;
  _hasLongTurns;
  _moves;
  _correction;

  ranking() {
    return { ...this._given, nodes: this.nodes, correction: this._correction };
  }

  _begin() {
    this._given = this._request.review.ranking;
    this._order = this._request.review.order;
    this._hasLongTurns = this._request.review.hasLongTurns;
    this._moves = this._model.moves(this._request.state);
    this._correction = null;
  }

  _beginReviewer() {
    this._given = this._request.review.ranking;
    this._order = this._request.review.order;
    this._hasLongTurns = this._request.review.hasLongTurns;
    this._moves = this._model.moves(this._request.state);
    this._correction = null;
  }

  *_search() {
    yield* this._review();
  }
}

/**
 * A root move's packed score and line of bookmarks. With no line, it is an upper
 * bound.
 * @typedef {object} Scored
 * @property value
 * @property line
 */

/** Runs the passes, and keeps the root moves' scores between them. */
class AlphaBeta extends Search {
  _forcingPlies;
  _plies;
  /** The deepest finished pass, and its depth. */
  _kept;
  /** By the root move's index. */
  _found;
  _table;
  /** The root's moves, for the stack's own copy of the state. */
  _tried;
  _depth;
  _finished;
  _isSolved;
  _goal;
  _even;
  _isLopsided;
  /**
   * With no budget every pass will finish, and every other one is enough to order the
   * next.
   */
  _stride;
  _nextDepth;
  _pass;
  _cutShort;
  /** The count of nodes at which the pass's first line has nearly reached the horizon. */
  _sampleAt;
  _leader;
  _ply;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initSearch(model);
  }

  /** The deepest finished pass, with any wins and losses that the next one has proved. */
  ranking() {
    const scored = this._kept.slice();
    for (const index of [...this._found.keys()]) {
      const each = this._found.get(index);
      if (
        scored.length > 0
        && scoredIsProved(each)
        && !(scoredIsProved(scored[index]) && each.line.length === 0)
      ) {
        scored[index] = each;
      }
    }
    const values = [];
    for (const each of scored) {
      values.push(unpack(each.value).value);
    }
    const ranking = this._rankingOf(values);
    ranking.hasAllReplies = this._depth > 1 || this._isSolved;
    let chosen;
    if (this._model.hasRivals) {
      chosen = this._even;
    } else {
      chosen = null;
    }
    ranking.even = chosen;
    return ranking;
  }

  _setUp() {
    this._forcingPlies = this._model.has("forcing_moves") ? FORCING_PLIES : 0;
    const width = 64 + this._forcingPlies + 1;
    this._bind(width - 1);
    const states = this._states;
    this._plies = {
      tries: new Array(width).fill(0),
      counts: new Array(width).fill(0),
      sides: new Array(width).fill(0),
      lows: new Array(width).fill(0.0),
      highs: new Array(width).fill(0.0),
      bests: new Array(width).fill(0.0),
      bestMoves: new Array(width).fill(null),
      killers: new Array(width).fill(null),
      repeats: new Array(width).fill(0),
      paths: new Array(width * width).fill(null),
      ends: new Array(width).fill(0),
      byChance: new Array(width).fill(0),
      means: newMeans(states, width),
      largest: new Array(1).fill(0.0)
    };
  }

  _begin() {
    const request = this._request;
    const rules = this._model;
    const plies = this._plies;
    this._table = this._states.table(Math.min(Math.max(rules.maxPositions, 0), this._budget));
    this._tried = this._states.moves[0].slice(0, this._moves.length);
    if (this._tried.length > 0) {
      writeInto(plies.killers, 0, new Array(plies.killers.length).fill(this._tried[0]));
    }
    const known = new Array(plies.repeats.length).fill(0);
    writeInto(plies.repeats, 0, known);
    writeInto(plies.byChance, 0, known);
    plies.largest[0] = 1.0;
    this._kept = [];
    this._depth = 0;
    this._finished = this._moves.length === 0;
    this._isSolved = false;
    this._goal = Math.min(request.style.get("depth"), 64);
    this._even = 0.0;
    this._isLopsided = this._model.hasRivals;
    this._sampleEven(request.state);
    // With no budget every pass will finish, and every other one is enough to order the
    // next.
    this._stride = this._budget === UNLIMITED && !this._model.chance ? 2 : 1;
    const first = Math.trunc(this._goal - 1) % this._stride + 1;
    // Forcing moves could use up a budget before every move had been seen; depth 0 has
    // none.
    this._beginPass(this._forcingPlies !== 0 && this._budget !== UNLIMITED ? 0 : first);
  }

  _work(limit) {
    const states = this._states;
    const plies = this._plies;
    while (!this._finished) {
      const until = this.nodes < this._sampleAt ? Math.min(limit, this._sampleAt) : limit;
      const parts = alphabetaAdvance(
        states, states.moves, this._table, plies, this._pass, this._ply, until - this.nodes
      );
      this._ply = parts[0];
      const spent = parts[1];
      const cutShort = parts[2];
      this.nodes += spent;
      this._cutShort = cutShort || this._cutShort;
      if (spent !== 0 && this.nodes === this._sampleAt && this._ply !== 0) {
        this._sampleEven(states.stateAt(this._ply));
      }
      if (plies.tries[0] !== 0) {
        this._endMove();
      } else if (this.nodes === limit) {
        return false;
      }
    }
    return true;
  }

  /**
   * Learn what an even game is worth. To a lopsided style that is not 0, and it drifts
   * as the game goes on. So it is taken from near the horizon: the mean of both seats'
   * values there.
   */
  _sampleEven(state) {
    const model = this._model;
    const style = this._request.style;
    if (this._isLopsided) {
      const first = model.value(style, state, 0);
      const second = model.value(style, state, 1);
      this._isLopsided = first === second || first !== -second;
      // They are equal if an evaluator ignores the seat, and then this says nothing.
      if (first !== second && Number.isFinite(first + second)) {
        this._even = asEstimate((first + second) / 2);
      }
    }
  }

  _lastPly(depth) {
    return depth + this._forcingPlies;
  }

  _beginPass(depth) {
    const style = this._request.style;
    this._nextDepth = depth;
    const known = (style.get("win_worth") ?? null);
    this._pass = {
      depth: Math.max(depth, 1),
      lastPly: depth !== 0 ? this._lastPly(depth) : 1,
      seat: this._request.seat,
      draw: asEstimate(this._even + style.get("draw")),
      winWorth: known !== null && known !== 0 ? known : ALPHABETA_WIN_WORTH * this._plies.largest[0]
    };
    this._cutShort = false;
    this._sampleAt = this._isLopsided ? this.nodes + depth - 1 : 0;
    this._found = new Map();
    this._leader = -1;
    if (this._moves.length > 0) {
      this._beginMove();
    }
  }

  _beginMove() {
    const plies = this._plies;
    const index = this._order[this._found.size];
    let floor = -Infinity;
    if (this._found.size > 0 && !this._request.exact) {
      floor = this._found.get(this._leader).value;
    }
    this._states.moves[0][0] = this._tried[index];
    this._ply = 0;
    plies.tries[0] = 0;
    plies.ends[0] = 0;
    plies.counts[0] = 1;
    plies.sides[0] = 1;
    plies.lows[0] = floor;
    plies.highs[0] = Infinity;
    plies.bests[0] = -Infinity;
  }

  _endMove() {
    const plies = this._plies;
    const found = this._found;
    const index = this._order[found.size];
    const line = this._states.toList(plies.paths.slice(0, plies.ends[0]));
    found.set(index, { value: plies.bests[0], line });
    // So it has beaten the floor, if there was one.
    if (line.length > 0) {
      this._leader = index;
    }
    if (found.size < this._moves.length) {
      this._beginMove();
    } else {
      this._endPass();
    }
  }

  _endPass() {
    const exact = this._request.exact;
    const depth = this._nextDepth;
    const kept = [];
    for (let index = 0; index < this._moves.length; index++) {
      kept.push(this._found.get(index));
    }
    this._kept = kept;
    this._depth = depth;
    const found2 = [];
    for (const each of kept) {
      found2.push(each.value);
    }
    this._reorder(found2);
    const wanted = exact ? this._order : this._order.slice(0, 1);
    const found3 = [];
    for (const index of wanted) {
      found3.push(isWithin(kept[index].value, this._pass.depth));
    }
    const isSettled = !(found3.indexOf(false) >= 0);
    const isKnown = false;
    this._isSolved = isSettled || isKnown || !this._cutShort;
    if (this._isSolved || depth >= this._goal) {
      this._finished = true;
    } else {
      this._beginPass(depth + this._stride);
    }
  }
}

/**
 * The search's own stack. Each field has an item for each ply.
 * @typedef {object} AlphabetaPlies
 * @property tries How many moves have been tried, and how many there are.
 * @property counts
 * @property sides 1 if the searching seat is to move.
 * @property lows The window, and the best score and move so far.
 * @property highs
 * @property bests
 * @property bestMoves
 * @property killers The move that last caused a cut-off, and 1 if it did so twice
 * running.
 * @property repeats
 * @property paths The best line, as a row of bookmarks for each ply; and the ply at
 * which it ends.
 * @property ends
 * @property byChance For a game with chance: 1 where it moves, and the outcomes so
 * far. And one item in all: the largest estimate, either way, that the search has
 * seen.
 * @property means
 * @property largest
 */

/**
 * What stays the same through one pass of iterative deepening.
 * @typedef {object} AlphabetaPass
 * @property depth
 * @property lastPly No line goes further, however forcing.
 * @property seat
 * @property draw The worth of a draw, and of a win that depends on chance.
 * @property winWorth
 */

/**
 * For each ply at which chance moves, over the outcomes so far.
 * @typedef {object} Means
 * @property totals The sum of each score times its odds, and the sum of the odds.
 * @property odds
 * @property lowest
 * @property highest
 */

/**
 * What this policy keeps beside the shared tree.
 * @typedef {object} Notes
 * @property instincts For each root move; see `instincts`.
 */

/** The search for games of turns with hidden information. */
class InformationSets extends SamplingSearch {
  constructor(model) {
    super();
    this.nodes = 0;
    this._initSearch(model);
  }

  ranking() {
    const tree = this._tree;
    const walk = this._walk;
    const root = this._rootMoves;
    const seat = this._request.seat;
    const spread = informationSetsSpread(tree, walk, seat);
    const terms = [];
    const notes = this._notes;
    if (this._moves.length > 0) {
      instincts(root, notes.instincts);
    }
    for (let index2 = 0; index2 < root.nodes.length; index2++) {
      const node = root.nodes[index2];
      const instinct = notes.instincts[index2];
      const found = new Map();
      found.set("result", this._asShown(estimate(tree, walk, node, seat)));
      if (this._hasValues) {
        found.set("instinct", spread * this._options.instinct * instinct);
      }
      found.set("doubt", -DOUBT * spread / Math.sqrt(tree.visits[node] + PRIOR_VISITS));
      terms.push(found);
    }
    const ranking = this._rankingBy(terms);
    ranking.marginOfError = 2 * spread * Math.sqrt(terms.length / Math.max(walk.simulations[0], 1));
    for (let index = 0; index < root.nodes.length; index++) {
      const node = root.nodes[index];
      if (root.wins[index] === tree.visits[node] && tree.visits[node] >= SURE_WINS) {
        // So that no noise can spoil it.
        ranking.fallback = index;
      }
    }
    return ranking;
  }

  _begin() {
    this._beginSamplingSearch();
    if (this._moves.length > 1) {
      this._budget = Math.max(this._budget, this._moves.length + SURE_WINS);
    }
    if (this._model.learned !== null) {
      this._options = { ...this._options, horizon: 1 };
    }
  }

  _work(limit) {
    if (!(this._model.learned !== null && this._moves.length > 0)) {
      return this._workSamplingSearch(limit);
    }
    while (this.nodes < limit) {
      const before = this.simulations();
      const mostEach = 1 + JUDGING_NODES;
      this._workSamplingSearch(
        this.nodes + Math.max(Math.floor((limit - this.nodes) / mostEach), 1)
      );
      this.nodes += JUDGING_NODES * (this.simulations() - before);
    }
    return false;
  }

  _newNotes(moves) {
    return { instincts: new Array(moves).fill(0.0) };
  }

  _addRootMove(code) {
    return childOf(this._tree, ROOT, code, true);
  }
}

/** A chooser that has its whole answer as soon as it starts. */
class Instant extends Chooser {
  _model;
  _ranking;

  _initInstant(model) {
    this._model = model;
  }

  start(request) {
    this._ranking = rankingRankingOf(this._candidates(request));
  }

  _startInstant(request) {
    this._ranking = rankingRankingOf(this._candidates(request));
  }

  run(nodes) {
    return true;
  }

  ranking() {
    return this._ranking;
  }
}

/** Takes the first legal move. */
class First extends Instant {
  constructor(model) {
    super();
    this.nodes = 0;
    this._initInstant(model);
  }

  _candidates(request) {
    const found = [];
    for (const move of this._model.moves(request.state)) {
      found.push(alone(move, 0.0));
    }
    return found;
  }
}

/** Takes any legal move, each as likely as the next. */
class Random extends Instant {
  constructor(model) {
    super();
    this.nodes = 0;
    this._initInstant(model);
  }

  _candidates(request) {
    const moves = this._model.moves(request.state);
    const numbers = counterRngDraws(request.seed, STREAM_CHOOSER, 0, moves.length);
    const found = [];
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index];
      const each = numbers[index];
      found.push(alone(move, each));
    }
    return found;
  }
}

/** Takes the own bot's scores. If it gives only a move, a slip is a similar one. */
class ByBot extends Instant {
  _moves;
  _scores;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initInstant(model);
  }

  start(request) {
    this._moves = this._model.moves(request.state);
    this._scores = modelBotScores(this._model, request.state, request.seat, this._moves);
    if (this._scores.size === 1) {
      const found = new Map();
      for (const index of [...this._scores.keys()]) {
        found.set(index, 1.0);
      }
      this._scores = found;
    }
    this._startInstant(request);
    if (this._scores.size === 1) {
      const parts = [...this._scores.keys()];
      const chosen = parts[0];
      const names = [];
      for (const each of this._moves) {
        names.push(this._model.moveName(each));
      }
      const alike = likenesses(names, names[chosen]);
      let others = [];
      for (let i = 0; i < names.length; i++) {
        const x = names[i];
        if (i !== chosen && !soundsLikeAPass(x)) {
          others.push(i);
        }
      }
      const found4 = [];
      for (const index of others) {
        if (alike[index] !== 0) {
          found4.push(index);
        }
      }
      others = found4.length > 0 ? found4 : others;
      const found5 = [];
      for (const each of alike) {
        found5.push([each]);
      }
      this._ranking.slips = nearest(others, found5, request.seed);
    } else {
      const found6 = [];
      for (const index of [...this._scores.keys()]) {
        found6.push(this._candidate(index));
      }
      this._ranking = rankingRankingOf(found6);
    }
  }

  _candidates(request) {
    const found = [];
    for (let each = 0; each < this._moves.length; each++) {
      found.push(this._candidate(each));
    }
    return found;
  }

  _candidate(index) {
    return alone(this._moves[index], (this._scores.get(index) ?? 0.0));
  }
}

/**
 * The search's own stack.
 * @typedef {object} LookaheadPlies
 * @property tries For each ply: the move being tried, how many there are, its reward
 * and the best score so far.
 * @property counts
 * @property rewards
 * @property bests
 * @property paths For each ply, the best line so far: a row with the index of each of
 * its moves.
 * @property values For each move at the top ply: its score, and its line as such a
 * row.
 * @property lines
 */

/**
 * More of it, for a game with chance.
 * @typedef {object} ChancePlies
 * @property horizons For each ply: the ply at which its lines end; and if chance
 * moves, the number of outcomes of this run of its moves, or else 0.
 * @property outcomes
 * @property means
 */

/**
 * What stays the same through one search to a fixed depth.
 * @typedef {object} LookaheadPass
 * @property top The ply whose moves are scored, and the ply at which lines without
 * chance end.
 * @property depth
 * @property depthWeight
 * @property seat
 * @property winWorth
 */

/** It deepens one move at a time, and keeps the deepest finished pass. */
class Lookahead extends Search {
  _memory;
  _plies;
  _luck;
  _kept;
  _goal;
  _pass;
  _ply;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initSearch(model);
  }

  /** The deepest finished pass, or else as much of the first as is done. */
  ranking() {
    const plies = this._plies;
    const ranking = this._kept !== null ? this._kept : this._rank(
      this._states.toList(plies.values.slice(0, plies.tries[0]))
    );
    return ranking.nodes === this.nodes ? ranking : { ...ranking, nodes: this.nodes };
  }

  _setUp() {
    const depth = 64;
    this._memory = this._bindLoop(depth);
    this._plies = newPlies(this._states, depth, 0);
    this._luck = newChancePlies(this._states, 0);
  }

  /** Returns the loop's memory. */
  _bindLoop(plies) {
    this._bind(plies);
    return this._states;
  }

  /** With no budget, the shallower passes serve only to break ties. */
  _needsEveryPass() {
    return true;
  }

  _begin() {
    this._goal = Math.min(Math.trunc(this._request.style.get("depth")), this._plies.tries.length);
    this._kept = null;
    this._beginPass(this._needsEveryPass() ? 1 : this._goal);
  }

  _work(limit) {
    while (true) {
      const parts = lookaheadAdvance(
        this._memory,
        this._states.moves,
        this._plies,
        this._luck,
        this._pass,
        this._ply,
        limit - this.nodes
      );
      this._ply = parts[0];
      const spent = parts[1];
      this.nodes += spent;
      if (this._plies.tries[0] < this._moves.length) {
        return false;
      }
      const values = this._states.toList(this._plies.values);
      this._reorder(values);
      this._kept = this._rank(values);
      if (this._pass.depth === this._goal) {
        return true;
      }
      this._beginPass(this._pass.depth + 1);
    }
  }

  _beginPass(depth) {
    const request = this._request;
    const count = this._moves.length;
    this._pass = {
      top: 0,
      depth,
      depthWeight: request.style.get("depth_weight"),
      seat: request.seat,
      winWorth: 0.0
    };
    this._ply = 0;
    this._plies.tries[0] = 0;
    this._plies.counts[0] = count;
    // New ones, since the last pass's ranking keeps its lines.
    this._plies = {
      ...this._plies, values: new Array(count).fill(0.0), lines: new Array(count * depth).fill(0)
    };
  }

  _rank(values) {
    return this._rankingOf(values);
  }
}

/**
 * The replies to one root move. Each field has one item.
 * @typedef {object} Scan
 * @property tried How many have been tried, and how many there are; or _NOT_MADE,
 * before the move is made.
 * @property listed
 * @property loss The packed score of the loss that has been found; otherwise 0.
 * @property killer The last reply that won.
 */

/** Its ranking is that of the request's `review`, with the losses that it has found. */
class Lookout extends Search {
  _scan;
  _review;
  /** The root's moves, for the stack's own copy of the state. */
  _tried;
  /** The indices of the moves still to check, the next one last. */
  _waiting;
  _safeMoves;
  /** By the root move's index: its packed score, and its line of bookmarks. */
  _losses;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initSearch(model);
  }

  ranking() {
    const given = this._review.ranking;
    if (this._losses.size === 0) {
      return { ...given, nodes: this.nodes };
    }
    const values = given.values.slice();
    for (const index of [...this._losses.keys()]) {
      const parts = this._losses.get(index);
      const loss = parts[0];
      const line = parts[1];
      values[index] = unpack(loss).value;
    }
    return { ...given, values, nodes: this.nodes };
  }

  _setUp() {
    this._bind(2);
    this._scan = {
      tried: new Array(1).fill(0),
      listed: new Array(1).fill(0),
      loss: new Array(1).fill(0.0),
      killer: new Array(1).fill(null)
    };
  }

  _begin() {
    const review = this._request.review;
    this._review = review;
    this._tried = this._states.moves[0].slice(0, this._moves.length);
    const found = [];
    for (const i of review.order) {
      if (!losesAtOnce(review.ranking.values[i])) {
        found.push(i);
      }
    }
    this._waiting = found;
    this._waiting.reverse();
    this._safeMoves = 0;
    this._losses = new Map();
    this._scan.listed[0] = NOT_MADE;
    this._scan.killer[0] = this._tried[0];
  }

  _work(limit) {
    const states = this._states;
    const scan = this._scan;
    while (this._waiting.length > 0 && this._safeMoves < this._review.safeMoves) {
      states.moves[0][0] = this._tried[this._waiting[this._waiting.length - 1]];
      this.nodes += lookoutAdvance(
        states, states.moves, scan, this._request.seat, limit - this.nodes
      );
      if (scan.listed[0] === NOT_MADE || scan.tried[0] < scan.listed[0]) {
        return false;
      }
      const index = this._waiting.splice(this._waiting.length - 1, 1)[0];
      if (scan.loss[0] !== 0) {
        const reply = scan.tried[0] !== 0 ? states.bookmarks(1, [scan.tried[0] - 1]) : [];
        this._losses.set(index, [scan.loss[0], states.bookmarks(0, [0]).concat(reply)]);
      } else {
        this._safeMoves += 1;
      }
      scan.listed[0] = NOT_MADE;
    }
    return true;
  }
}

/**
 * The nodes' arrays, and a hash table from a parent and a move to its child.
 * @typedef {object} MoveTree
 * @property size One item: the nodes in use.
 * @property slots
 * @property slot The rest have an item for each node.
 * @property parent
 * @property code
 * @property visits The simulations that have made its move, and those in which that
 * move was legal.
 * @property offers
 * @property totals A row for each node: each seat's results in those simulations,
 * added up.
 * @property regret
 */

/**
 * Each field has one item, but for the last two.
 * @typedef {object} Scores
 * @property judged Positions judged by their features, and their mean lead.
 * @property lead
 * @property lowest The least and greatest gains so far.
 * @property highest
 * @property gainSpan What that whole range is worth as a share of a win, or 0 with no
 * gains; and so one unit.
 * @property perGain
 * @property result The simulation's result: each seat's share, and then each seat's
 * gain.
 * @property values Each seat's value at the horizon.
 */

/**
 * A score for each legal move, in the rules' order. Lines and terms are found on
 * demand.
 * @typedef {object} Ranking
 * @property moves
 * @property values Each move's `Score.value`. It is shorter than `moves` only while a
 * search has just begun.
 * @property nodes
 * @property tieOrder The indices in the order in which they win ties; empty for the
 * rules' order.
 * @property fallback The index of a move that is made whatever the values say: the one
 * that the rules fall back on if every move loses, or the one that has been drawn by
 * `odds`.
 * @property hasAllReplies Whether the search has allowed for every reply to every
 * move.
 * @property even The value of an even game, where the seat has rivals.
 * @property plan The labels of the moves that are planned for this turn.
 * @property passing The index of the planned move, if that gives up a turn in which
 * the policy would have acted.
 * @property slips Where the values are not fit to be blurred by noise: the indices of
 * the moves that a careless player might make in place of the best.
 * @property marginOfError By how much two values may differ through the luck of a
 * search's samples.
 * @property correction From a search that checks another's choice: the index of a
 * better move, and why.
 */

// ------------------------------------------------------------------------------------
// Monte Carlo tree search, for any number of players, with or without chance, features
// or points.
//
// Results that are certain are passed up the tree exactly. So it takes a win, does not
// walk into a loss, and solves a game that is small enough. `treeLoop` has the
// simulations.

/**
 * What is known of one root move.
 * @typedef {object} Found
 * @property score
 */

/** UCT with a solver, which passes certain results up the tree. */
class TreeSearch extends Search {
  _usualHorizon;
  _even;
  _scores;
  _progress;
  _tree;
  /** The index of each root child's move. A small budget reaches only the first few. */
  _children;
  _options;
  _isDone;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initSearch(model);
  }

  simulations() {
    return this._progress.simulations[0];
  }

  /** A move's value is its mean result, less a doubt that shrinks as it is tried more. */
  ranking() {
    const byIndex = new Map();
    for (let index2 = 0; index2 < this._children.length; index2++) {
      const child = index2 + 1;
      const index = this._children[index2];
      byIndex.set(index, child);
    }
    const found = [];
    for (let index = 0; index < this._moves.length; index++) {
      found.push(this._found(byIndex.get(index)));
    }
    if (this._model.points && this._model.hasRivals && found.length > 0) {
      const items = numbersBetween(0, found.length);
      const found4 = [];
      for (const index of items) {
        found4.push(found[index].score.value);
      }
      const best = items[placeOfLargest(found4)];
      found[best] = this._asWinInOne(byIndex.get(best), found[best]);
    }
    const found5 = [];
    for (const each of found) {
      found5.push(each.score.value);
    }
    const ranking = this._rankingOf(found5);
    let chosen;
    if (this._model.hasRivals) {
      chosen = this._even;
    } else {
      chosen = null;
    }
    ranking.even = chosen;
    ranking.marginOfError = Math.sqrt(found.length / Math.max(this.simulations(), 1));
    return ranking;
  }

  _setUp() {
    this._bind(2);
    const traits = this._model;
    const hasValues = this._model.has("features");
    this._usualHorizon = hasValues ? HORIZON_WITH_FEATURES : HORIZON_WITHOUT;
    this._even = traits.points ? 0.5 : 1 / traits.seats;
    this._scores = newScores(this._states, traits, hasValues);
    this._progress = {
      node: new Array(1).fill(0),
      played: new Array(1).fill(0),
      looked: new Array(1).fill(0),
      rng: new Array(1).fill(0),
      size: new Array(1).fill(0),
      glanced: new Array(1).fill(0),
      simulations: new Array(1).fill(0)
    };
    this._tree = this._newTree(Math.max(this._model.maxPositions, 1));
  }

  _newTree(size) {
    return {
      parent: new Array(size).fill(0),
      first: new Array(size).fill(0),
      children: new Array(size).fill(0),
      mover: new Array(size).fill(0),
      move: new Array(size).fill(null),
      visits: new Array(size).fill(0),
      share: new Array(size).fill(0.0),
      gain: new Array(size).fill(0.0),
      weight: new Array(size).fill(0.0),
      settled: new Array(size).fill(0),
      results: new Array(size * this._scores.result.length).fill(0.0),
      proof: new Array(size).fill(0),
      distance: new Array(size).fill(0),
      passed: new Array(size).fill(0)
    };
  }

  _begin() {
    const request = this._request;
    const progress = this._progress;
    const count = this._moves.length;
    const size = Math.max(this._model.maxPositions, count + 1);
    if (size !== this._tree.parent.length) {
      this._tree = this._newTree(size);
    }
    const tree = this._tree;
    this._children = request.shuffles ? this._order : shuffled(this._order, request.seed);
    clearNodes(tree, 0, 1 + count, 0);
    writeInto(tree.move, 1, this._states.bookmarks(0, this._children));
    tree.first[0] = 1;
    tree.children[0] = count;
    tree.mover[0] = request.seat;
    for (
      const field of [
        progress.node,
        progress.played,
        progress.looked,
        progress.rng,
        progress.size,
        progress.glanced,
        progress.simulations
      ]
    ) {
      writeInto(field, 0, new Array(field.length).fill(0));
    }
    progress.rng[0] = request.seed % 4294967296;
    progress.size[0] = 1 + count;
    clearScores(this._scores);
    const known = Math.trunc(request.style.get("horizon"));
    this._options = {
      horizon: known !== 0 ? known : this._usualHorizon,
      exploration: request.style.get("exploration") * (
        this._scores.gainSpan[0] !== 0 ? this._scores.gainSpan[0] : 1.0
      ),
      triesAll: request.exact
    };
    this._isDone = this._moves.length === 0;
  }

  _work(limit) {
    this._isDone = this._isDone || this._advance(this._options, limit - this.nodes);
    return this._isDone;
  }

  _advance(options, nodes) {
    const states = this._states;
    const parts = treeAdvance(
      states, states.moves, this._tree, this._progress, this._scores, options, nodes
    );
    const isDone = parts[0];
    const spent = parts[1];
    this.nodes += spent;
    return isDone;
  }

  _found(child) {
    const tree = this._tree;
    const proof = tree.proof[child];
    const moves = tree.distance[child] + 1;
    if (!(proof === PLAYING || proof === END_DRAW)) {
      const packed = proof === this._request.seat ? wonIn(moves) : lostIn(moves);
      return { score: unpack(packed) };
    }
    const visits = tree.visits[child];
    const result = visits !== 0 ? this._result(child) : 1 / Math.max(this._model.seats, 2);
    if (proof === END_DRAW) {
      return { score: { value: result } };
    }
    // Alone and with no luck, a move is worth at least the best score that it has led to.
    const traits = this._model;
    const isFloor = visits !== 0 && traits.points && !(traits.hasRivals || traits.chance);
    const doubt = tree.settled[child] !== 0 || isFloor ? 0.0 : -0.5 / Math.sqrt(Math.max(visits, 1));
    return { score: { value: result + doubt } };
  }

  /** Its share and its gain together, from 0 to 1. */
  _result(child) {
    const scores = this._scores;
    const share = this._tree.share[child];
    if (scores.perGain[0] === 0) {
      return share;
    }
    const middle = (scores.lowest[0] + scores.highest[0]) / 2;
    const result = share + scores.perGain[0] * (this._tree.gain[child] - middle);
    if (this._model.points) {
      return result;
    }
    return (result + SOLO_GAIN_SPAN / 2) / (1 + SOLO_GAIN_SPAN);
  }

  /** If the best move ends a game for points with a lead, no noise may spoil that. */
  _asWinInOne(child, best) {
    const tree = this._tree;
    if (tree.settled[child] !== 0 && tree.children[child] === 0 && tree.gain[child] > 0) {
      return { score: unpack(endedWith(tree.gain[child], 0.0)) };
    }
    return best;
  }
}

/**
 * Each field has one item.
 * @typedef {object} Progress
 * @property node Where the simulation is: a node, and then so many random moves on.
 * @property played
 * @property looked 1 more than the index of a random move that is to be made next; or
 * minus those drawn again.
 * @property rng
 * @property size The nodes in the tree, and the root moves that have been made once to
 * see if they end it.
 * @property glanced
 * @property simulations
 */

/**
 * What stays the same through one search.
 * @typedef {object} TreeOptions
 * @property horizon
 * @property exploration
 * @property triesAll Whether to go on after the root is won, until every move has been
 * tried.
 */

/**
 * Each field has an item for each node. The root is node 0, and siblings are adjacent.
 * @typedef {object} Tree
 * @property parent
 * @property first Its first child, and how many it has.
 * @property children
 * @property mover The seat to move.
 * @property move The move that leads to it.
 * @property visits
 * @property share The mean share and gain of the seat that made that move.
 * @property gain
 * @property weight How little is known of it, 1 / sqrt(visits); or if chance leads to
 * it, its odds.
 * @property settled 1 if it is settled. Then `results` has a row for it, with each
 * seat's share and then gain.
 * @property results
 * @property proof If it is certain, the outcome; and in how many moves.
 * @property distance
 * @property passed The settled child that the present simulation would have taken, or
 * else 0.
 */

// ------------------------------------------------------------------------------------
// Catching the two mistakes that no person makes, whatever search or noise has led to
// them: ending a turn with a free gain unused, and pacing about in front of a gain.

/** For rules that have features. */
class CommonSense extends Reviewer {
  _valueNow;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initNamedSearch(model);
  }

  *_review() {
    const state = this._request.state;
    const seat = this._request.seat;
    const chosen = this._order[0];
    if (isDecisive(this._given.values[chosen]) && this._given.values[chosen] > 0) {
      return;
    }
    this._valueNow = this._simulator.value(state, seat);
    let glance;
    glance = yield* this._simulator.glance(state, this._moves[chosen], seat);
    if (this._hasLongTurns && !(glance.keepsTurn || glance.result > 0)) {
      yield* this._useAFreeGain(chosen);
    }
    const isPlanned = this._given.marginOfError === Infinity && chosen === rankingOrder(this._given, null)[0];
    if (isPlanned && glance.keepsTurn) {
      // The planner has weighed the whole turn.
      return;
    }
    if (
      !(this._correction !== null || glance.result !== 0 || isGain(glance.value, this._valueNow))
    ) {
      yield* this._headForAGain(chosen);
    }
  }

  /** One that cannot do harm at once, leaves the chosen move legal, and is not punished. */
  *_useAFreeGain(chosen) {
    const simulator = this._simulator;
    const state = this._request.state;
    const seat = this._request.seat;
    const gains = new Map();
    for (const index of this._order.slice(1, this._order.length)) {
      let glance;
      glance = yield* simulator.glance(state, this._moves[index], seat);
      const isSafe = !(isGain(this._valueNow, glance.least) || this._isLost(index));
      if (glance.keepsTurn && isSafe && isGain(glance.value, this._valueNow)) {
        gains.set(index, glance);
      }
    }
    const last = labelOf(this._model, this._moves[chosen]);
    const trials = new Trials(simulator, 1);
    const items = [...gains.keys()];
    const found = [];
    for (const index of items) {
      found.push(-gains.get(index).value);
    }
    const known = sortedBy(items, found, false);
    for (const index of known.slice(0, MOST_GAINS_TRIED)) {
      let answer2;
      answer2 = yield* simulator.outcomes(state, this._moves[index]);
      const after = answer2[0][1];
      if (placeOf(this._model, last, simulator.moves(after)) === null) {
        continue;
      }
      const now = trials.of([last]);
      const later = trials.of([labelOf(this._model, this._moves[index]), last]);
      yield* trials.sample(now, 1);
      yield* trials.sample(later, 1);
      if (trials.lead(later, now) >= 0) {
        this._correction = [index, "a free gain"];
        return;
      }
    }
  }

  /**
   * Search breadth first for the nearest one, while the rivals can do nothing that
   * counts.
   */
  *_headForAGain(chosen) {
    const simulator = this._simulator;
    const root = this._request.state;
    const values = this._given.values;
    let answer;
    answer = yield* this._isCalm(root, this._moves[chosen]);
    if (!answer) {
      return;
    }
    const least = values[chosen] - this._given.marginOfError;
    const starts = [];
    for (const i of this._order) {
      if (values[i] >= least && !this._isLost(i)) {
        starts.push(i);
      }
    }
    let front = [];
    for (const index of starts) {
      front.push([root, this._moves[index], index]);
    }
    const seen = new Map();
    seen.set(this._model.snapshot(root).key, true);
    while (front.length > 0) {
      const places = [];
      for (const item3 of front) {
        const state = item3[0];
        const move = item3[1];
        const start = item3[2];
        let after;
        after = yield* this._afterReplies(state, move);
        let holds = this._hasGained(after);
        if (holds) {
          let answer3;
          answer3 = yield* this._isCalm(state, move);
          holds = answer3;
        }
        if (holds) {
          let isNew = start !== chosen;
          if (isNew) {
            let answer4;
            answer4 = yield* this._canPace();
            isNew = answer4;
          }
          let holds3 = isNew;
          if (holds3) {
            let answer5;
            answer5 = yield* this._isCalm(root, this._moves[start]);
            holds3 = answer5;
          }
          if (holds3) {
            this._correction = [start, "heads for a gain"];
          }
          return;
        }
        const key = this._model.snapshot(after).key;
        if (!seen.has(key) && this._model.mover(after) === this._request.seat) {
          seen.set(key, true);
          places.push([after, start]);
        }
        if (places.length > WIDEST_FRONT) {
          return;
        }
      }
      const found3 = [];
      for (const item4 of places) {
        const at = item4[0];
        const start = item4[1];
        for (const move of simulator.moves(at)) {
          found3.push([at, move, start]);
        }
      }
      front = found3;
    }
  }

  _hasGained(state) {
    const simulator = this._simulator;
    const seat = this._request.seat;
    const result = simulator.result(state, this._model.outcome(state), seat);
    return result >= 0 && isGain(simulator.value(state, seat), this._valueNow);
  }

  _isLost(index) {
    return isDecisive(this._given.values[index]) && this._given.values[index] < 0;
  }

  /** Whether no reply to the move changes anything that counts. */
  *_isCalm(state, move) {
    const simulator = this._simulator;
    const model = this._model;
    const seat = this._request.seat;
    let answer;
    answer = yield* simulator.outcomes(state, move);
    const after = answer[0][1];
    const known = model.mover(after);
    if (known === null || known === seat) {
      return true;
    }
    const value = simulator.value(after, seat);
    for (const reply of simulator.moves(after)) {
      let glance;
      glance = yield* simulator.glance(after, reply, seat);
      if (glance.result !== 0 || isGain(value, glance.least) || isGain(glance.value, value)) {
        return false;
      }
    }
    return true;
  }

  /** The state when the seat is next to move, if each rival makes its last listed move. */
  *_afterReplies(state, move) {
    const simulator = this._simulator;
    const model = this._model;
    const dice = simulator.dice(0);
    simulator.path = [];
    const parts = model.forkWith(state, move);
    state = parts[0];
    move = parts[1];
    let answer;
    answer = yield* simulator.step(state, move, dice);
    state = answer;
    while (true) {
      const known = model.mover(state);
      if (known === null || known === this._request.seat) {
        break;
      }
      const items = simulator.moves(state);
      let answer2;
      answer2 = yield* simulator.step(state, items[items.length - 1], dice);
      state = answer2;
    }
    return state;
  }

  /**
   * Whether different moves can come to the same, as there and back does to standing
   * still.
   *
   * Otherwise every move uses something up, and to pass over a gain is an ordinary
   * mistake.
   */
  *_canPace() {
    const simulator = this._simulator;
    const model = this._model;
    const root = this._request.state;
    const ways = new Map();
    ways.set(model.snapshot(root).key, []);
    for (const first of this._moves) {
      let middle;
      middle = yield* this._afterReplies(root, first);
      for (const second of model.outcome(middle) === null ? simulator.moves(middle) : []) {
        let end;
        end = yield* this._afterReplies(middle, second);
        const key = model.snapshot(end).key;
        const way = [labelOf(model, first), labelOf(model, second)];
        const known = (ways.get(key) ?? way);
        ways.set(key, known);
        const found = [];
        for (const x of way) {
          found.push(known.indexOf(x) >= 0);
        }
        let holds = !(found.indexOf(false) >= 0);
        if (holds) {
          const found2 = [];
          for (const x of known) {
            found2.push(way.indexOf(x) >= 0);
          }
          holds = !(found2.indexOf(false) >= 0);
        }
        if (!holds) {
          return true;
        }
      }
    }
    return false;
  }
}

/**
 * A move to make before the turn's action number `place`.
 * @typedef {object} Change
 * @property place
 * @property label
 * @property key What its past showing is kept under.
 * @property promise What it is ordered by.
 */

/**
 * A changed plan in a race.
 * @typedef {object} Runner
 * @property trial
 * @property key
 */

/**
 * With a budget of 1, it only goes on with the request's plan, or else with the
 * policy.
 */
class TurnPlanner extends Stepwise {
  _moves;
  _labels;
  /** The plan so far, and the index of the move that it begins with. */
  _first;
  /** The plan so far, and the index of the move that it begins with. */
  _plan;
  /** The index of the policy's move, and the plan that stands for leaving the turn to it. */
  _policyMove;
  _noPlan;
  _glances;
  _botScores;
  _trials;
  _best;
  /** By a change's key: how much it gained when it was last tried. */
  _showings;
  _valueNow;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initNamedSearch(model);
  }

  ranking() {
    if (this._first === null) {
      return {
        moves: this._moves,
        values: [],
        nodes: this.nodes,
        tieOrder: [],
        fallback: null,
        hasAllReplies: false,
        even: null,
        plan: [],
        passing: null,
        slips: null,
        marginOfError: 0.0,
        correction: null
      };
    }
    const ranking = rankingRankingOf(this._candidates(this._first));
    ranking.nodes = this.nodes;
    ranking.plan = this._plan;
    ranking.marginOfError = Infinity;
    const others = [];
    for (let index = 0; index < this._moves.length; index++) {
      if (index !== this._first) {
        others.push(index);
      }
    }
    // As between several wins.
    ranking.tieOrder = [this._first].concat(others);
    let chosen;
    if (this._isPassing(this._first)) {
      chosen = this._first;
    } else {
      chosen = null;
    }
    ranking.passing = chosen;
    ranking.slips = this._request.exact ? this._slips(this._first, ranking.values) : [];
    return ranking;
  }

  _begin() {
    this._moves = this._model.moves(this._request.state);
    const found = [];
    for (const move of this._moves) {
      found.push(labelOf(this._model, move));
    }
    this._labels = found;
    const parts = firstLegal(this._simulator, this._request.plan, this._moves);
    this._first = parts[0];
    this._plan = parts[1];
    this._policyMove = null;
    this._noPlan = [];
    this._glances = [];
    this._botScores = new Map();
    this._trials = null;
    this._best = null;
    this._showings = new Map();
  }

  *_search() {
    const request = this._request;
    const simulator = this._simulator;
    if (this._moves.length < 2) {
      let chosen;
      if (this._moves.length > 0) {
        chosen = 0;
      } else {
        chosen = null;
      }
      this._first = chosen;
      return;
    }
    this._budget = Infinity;
    yield* this._lookAtEachMove();
    this._budget = Math.max(request.budget, this.nodes);
    const canJudge = simulator.hasValues || this._model.has("bot");
    let holds = canJudge;
    if (holds) {
      const found = [];
      for (const glance of this._glances) {
        found.push(glance.result > 0);
      }
      holds = !(found.indexOf(true) >= 0);
    }
    if (holds) {
      yield* this._improve();
    }
  }

  *_lookAtEachMove() {
    const request = this._request;
    const simulator = this._simulator;
    const model = this._model;
    const state = request.state;
    const seat = request.seat;
    this._valueNow = simulator.value(state, seat);
    if (this._first !== null && request.budget === 1 && !request.exact) {
      return;
    }
    if (model.has("bot")) {
      const dice = simulator.dice(0);
      this._botScores = modelBotScores(model, state, seat, this._moves);
      const items = [...this._botScores.keys()];
      const found = [];
      for (const each of items) {
        found.push(this._botScores.get(each));
      }
      this._policyMove = items[placeOfLargest(found)];
      dice.afterACall();
      // A bot that tosses a coin is judged on the choice that it has made.
      this._noPlan = dice.hasRolled ? [this._labels[this._policyMove]] : [];
      this._follow(this._plan);
      if (request.budget === 1 && !request.exact) {
        return;
      }
    }
    const glances = [];
    for (let index = 0; index < this._moves.length; index++) {
      const move = this._moves[index];
      const label = this._labels[index];
      let glance;
      glance = yield* simulator.glance(state, move, seat);
      let holds = glance.result !== 0;
      if (holds) {
        let answer2;
        answer2 = yield* this._holdsInOtherDeals(label, glance.result);
        holds = !answer2;
      }
      if (holds) {
        glance = { ...glance, result: 0 };
      }
      glances.push(glance);
    }
    this._glances = glances;
    const appeals = [];
    for (const glance2 of glances) {
      appeals.push(appeal(glance2, this._valueNow));
    }
    const items2 = numbersBetween(0, appeals.length);
    const found3 = [];
    for (const each of items2) {
      found3.push(appeals[each]);
    }
    const greedy = items2[placeOfLargestRow(found3)];
    if (!model.has("bot")) {
      this._policyMove = greedy;
      this._noPlan = [this._labels[greedy]];
      this._follow(this._plan);
    }
    if (glances[greedy].result > glances[this._first].result) {
      this._follow([this._labels[greedy]]);
    }
  }

  /** With hidden cards, the position is one guess, and a win in that may be a gamble. */
  *_holdsInOtherDeals(label, result) {
    const simulator = this._simulator;
    const seat = this._request.seat;
    const stop = this._model.hiddenInformation ? DEALS_TO_BE_SURE : 0;
    for (let sample = 0; sample < stop; sample++) {
      const state = simulator.root(sample);
      const moves = simulator.moves(state);
      const place = placeOf(this._model, label, moves);
      if (place === null) {
        return false;
      }
      let glance;
      glance = yield* simulator.glance(state, moves[place], seat);
      if (glance.result !== result) {
        return false;
      }
    }
    return true;
  }

  *_improve() {
    let plan = this._plan.length > 0 ? this._plan : this._noPlan;
    let own;
    own = yield* findPlayOut(this._simulator, plan, TYPICAL, 0, true);
    // A greedy turn is slow to find again.
    if (!this._model.has("bot")) {
      const found = [];
      for (const action of own.turn.slice(0, own.turn.length - 1)) {
        found.push(action.label);
      }
      plan = found.length > 0 ? found : plan;
    }
    let answer2;
    answer2 = yield* this._findHorizon(plan);
    const rounds = answer2[0];
    const cost = answer2[1];
    const trials = new Trials(this._simulator, rounds);
    this._trials = trials;
    let best = trials.of(plan);
    let turn = own.turn;
    let failures = 0;
    yield* trials.sample(best, 1);
    this._keep(best);
    // The dice may have outdated it.
    if (this._request.plan.length > 0 && this._model.has("bot")) {
      const afresh = trials.of(this._noPlan);
      for (const trial of [best, afresh]) {
        yield* trials.sample(trial, 1 + BLOCK);
      }
      if (trials.lead(afresh, best) > 0) {
        best = afresh;
        let answer3;
        answer3 = yield* this._adopt(afresh);
        turn = answer3;
      }
    }
    while (failures < MOST_FAILED_ROUNDS) {
      const share = turn.length > 1 ? ROUND_SHARE : 1.0;
      const playOuts = Math.max(share * (this._budget - this.nodes) / cost, 2 * STAGES);
      const field = this._field(turn, playOuts);
      if (field.size === 0) {
        return;
      }
      let winner;
      winner = yield* this._race(field, best, playOuts);
      const entrants = [];
      const found3 = [];
      for (const each of [...field.keys()]) {
        found3.push(field.get(each));
      }
      for (const runner of found3) {
        entrants.push(runner.trial);
      }
      if (trials.isBetter(winner, best, entrants, this._request.style.get("caution"))) {
        best = winner;
        let answer5;
        answer5 = yield* this._adopt(winner);
        turn = answer5;
        failures = 0;
      } else {
        failures += this._simulator.isRandom ? 1 : 0;
      }
    }
  }

  *_adopt(trial) {
    this._keep(trial);
    let answer;
    answer = yield* findPlayOut(this._simulator, trial.plan, TYPICAL, 0, true);
    return answer.turn;
  }

  /** The rounds that a play-out is to last, and about how many nodes that takes. */
  *_findHorizon(plan) {
    const simulator = this._simulator;
    const least = this._request.style.get("horizon");
    let rounds = simulator.hasValues ? 1 : TO_THE_END;
    while (true) {
      const before = this.nodes;
      let ending;
      ending = yield* findPlayOut(simulator, plan, 0, rounds, false);
      const cost = Math.max(this.nodes - before, 1);
      if (rounds === TO_THE_END || ending.moves >= this._model.moveLimit) {
        return [rounds, cost];
      }
      let isEnough;
      if (least !== 0 || simulator.isRandom) {
        isEnough = ending.isOver || ending.moves >= (least !== 0 ? least : USUAL_HORIZON);
      } else {
        isEnough = 2 * cost * PLAY_OUTS_A_MOVE * this._moves.length > this._budget;
        if (ending.isOver && !isEnough) {
          return [TO_THE_END, cost];
        }
      }
      if (isEnough) {
        return [rounds, cost];
      }
      rounds *= 2;
    }
  }

  /** The most promising changes that there is time to try. */
  _field(turn, playOuts) {
    const isRandom = this._simulator.isRandom;
    const field = new Map();
    const room = Math.max(2, playOuts * (isRandom ? FIRST_STAGE_SHARE : 1.0));
    for (const change of this._changes(turn)) {
      const made = [];
      for (const action of turn.slice(0, change.place)) {
        made.push(action.label);
      }
      const rest = turn.length > 1 ? turn[change.place].plan : [];
      const plan = made.concat([change.label]).concat(without(rest, change.label));
      if (isRandom || !this._trials.tried.has(plan.join("|"))) {
        field.set(plan.join("|"), { trial: this._trials.of(plan), key: change.key });
      }
      if (field.size >= room) {
        break;
      }
    }
    return field;
  }

  /**
   * Best first. The order of a turn's actions seldom matters, so a move is first tried
   * only where it first becomes legal; but the turn's last move, which may end it,
   * everywhere.
   */
  _changes(turn) {
    const glances = new Map();
    for (let index = 0; index < this._glances.length; index++) {
      const glance2 = this._glances[index];
      glances.set(this._labels[index], glance2);
    }
    const scores = new Map();
    for (const index of [...this._botScores.keys()]) {
      const score2 = this._botScores.get(index);
      scores.set(this._labels[index], score2);
    }
    const isGreedy = !this._model.has("bot");
    const seen = new Map();
    const changes = [];
    for (let place = 0; place < turn.length; place++) {
      const action = turn[place];
      const luck = counterRngDraws(
        this._request.seed + place, STREAM_ORDER, 0, action.options.length
      );
      for (let index4 = 0; index4 < action.options.length; index4++) {
        const label = action.options[index4];
        const tieBreak = luck[index4];
        const glance = (glances.get(label) ?? null);
        const isLast = label === turn[turn.length - 1].label;
        if (label === action.label || (place === 0 && glance !== null && glance.result < 0)) {
          continue;
        }
        const isNew = isLast || !seen.has(label);
        const key = [label, String(place * (isLast ? 1 : 0))].join("|");
        const gain = glance !== null && isGreedy ? glance.value - this._valueNow : 0.0;
        const score = (scores.get(label) ?? -Infinity);
        const showing = (this._showings.get(key) ?? LEAST_GAP);
        changes.push(
          {
            place,
            label,
            key,
            promise: [isNew ? 1 : 0, showing, isLast ? 1 : 0, score, gain, tieBreak]
          }
        );
      }
      for (const key3 of action.options) {
        seen.set(key3, true);
      }
    }
    const found3 = [];
    for (const change of changes) {
      found3.push(change.promise);
    }
    return sortedByRows(changes, found3, true);
  }

  *_race(field, best, playOuts) {
    const trials = this._trials;
    let runners = [];
    const found2 = [];
    for (const each of [...field.keys()]) {
      found2.push(field.get(each));
    }
    for (const each of found2) {
      runners.push(each.trial);
    }
    let samples = 0;
    const most = trials.byResults ? Infinity : PLANNER_MOST_SAMPLES;
    for (let stage = 0; stage < STAGES; stage++) {
      // Those that an earlier round has sampled go on from there.
      if (stage !== 0) {
        const found3 = [];
        for (const trial of runners) {
          found3.push(trial.values.length);
        }
        samples = Math.max(samples, Math.trunc(smallest(found3)));
      }
      samples = Math.trunc(
        Math.min(samples + Math.max(1, playOuts / STAGES / (runners.length + 1)), most)
      );
      yield* trials.sample(best, samples);
      for (const trial of runners) {
        yield* trials.sample(trial, samples);
        this._showings.set(field.get(trial.plan.join("|")).key, trials.lead(trial, best));
        if (
          !this._simulator.isRandom
          && trials.lead(trial, this._best !== null ? this._best : best) > 1e-09
        ) {
          // In case the budget ends here.
          this._keep(trial);
        }
      }
      const found4 = [];
      for (const trial of runners) {
        found4.push(trials.lead(trial, best));
      }
      writeInto(runners, 0, sortedBy(runners, found4, true));
      const count = Math.ceil(runners.length * SURVIVORS);
      const known = plannerDistinct(runners, best);
      const known2 = known.slice(0, count);
      runners = known2.length > 0 ? known2 : runners.slice(0, 1);
    }
    return runners[0];
  }

  _keep(trial) {
    this._best = trial;
    this._follow(trial.plan);
  }

  _follow(plan) {
    const parts = firstLegal(this._simulator, plan, this._moves);
    const place = parts[0];
    this._plan = parts[1];
    let chosen;
    if (place === null) {
      chosen = this._policyMove;
    } else {
      chosen = place;
    }
    this._first = chosen;
  }

  /** A move is worth the best plan that begins with it, measured against the chosen one. */
  _candidates(first) {
    const found = this._triedCandidates();
    if (!found.has(first)) {
      const value = this._glances.length > 0 ? this._glances[first].value : 0.0;
      found.set(first, { move: this._moves[first], value });
    }
    const found2 = [];
    const found3 = [];
    for (const each of [...found.keys()]) {
      found3.push(found.get(each));
    }
    for (const each of found3) {
      found2.push(each.value !== null && each.value !== 0 ? each.value : 0.0);
    }
    const lowest = smallest(found2);
    const untried = lowest - Math.max(1.0, Math.abs(lowest) * LEAST_GAP);
    const candidates = [];
    for (let index = 0; index < this._moves.length; index++) {
      const move = this._moves[index];
      const result = this._glances.length > 0 ? this._glances[index].result : 0;
      if (result !== 0) {
        candidates.push({ move, value: result > 0 ? wonIn(1) : lostIn(1) });
      } else {
        const notTried = { move, value: untried };
        candidates.push((found.get(index) ?? notTried));
      }
    }
    return candidates;
  }

  _triedCandidates() {
    const trials = this._trials;
    const best = this._best;
    if (!(trials !== null && best !== null)) {
      return new Map();
    }
    const top = trials.mean(best);
    const places = new Map();
    for (let index3 = 0; index3 < this._labels.length; index3++) {
      const label = this._labels[index3];
      places.set(label, index3);
    }
    const leaders = new Map();
    const found3 = [];
    for (const each of [...trials.tried.keys()]) {
      found3.push(trials.tried.get(each));
    }
    let index;
    let value;
    for (const trial of found3) {
      if (trial.plan.length > 0) {
        index = (places.get(trial.plan[0]) ?? null);
      } else {
        index = this._policyMove;
      }
      if (trial.first !== null && index !== null) {
        const gap = Math.max(-trials.lead(trial, best), LEAST_GAP * Math.max(1.0, Math.abs(top)));
        value = trial === best ? top : top - gap;
        if (!leaders.has(index) || value > leaders.get(index)[0]) {
          leaders.set(index, [value, trial]);
        }
      }
    }
    const found = new Map();
    for (const key of [...leaders.keys()]) {
      index = key;
      const parts = leaders.get(key);
      value = parts[0];
      const trial = parts[1];
      found.set(index, { move: this._moves[index], value });
    }
    return found;
  }

  _isPassing(first) {
    if (this._glances.length === 0 || this._policyMove === null) {
      return false;
    }
    const chosen = this._glances[first];
    const usual = this._glances[this._policyMove];
    return usual.keepsTurn && !chosen.keepsTurn && chosen.value === this._valueNow;
  }

  _slips(first, values) {
    if (this._glances.length === 0) {
      return [];
    }
    const right = this._glances[first];
    const names = [];
    for (const each of this._moves) {
      names.push(this._model.moveName(each));
    }
    const alike = likenesses(names, names[first]);
    let others = [];
    for (let index = 0; index < this._glances.length; index++) {
      const glance = this._glances[index];
      if (index !== first && isExcusable(glance, right, this._valueNow)) {
        others.push(index);
      }
    }
    // Then most other moves only put the right one off.
    if (right.keepsTurn) {
      const found3 = [];
      for (const index of others) {
        if (alike[index] !== 0) {
          found3.push(index);
        }
      }
      others = found3.length > 0 ? found3 : others;
    }
    const scores = [];
    for (let index = 0; index < names.length; index++) {
      scores.push((this._botScores.get(index) ?? -Infinity));
    }
    const worth = right.keepsTurn ? new Array(names.length).fill(0.0) : values;
    const closeness = [];
    for (let index = 0; index < names.length; index++) {
      closeness.push([scores[index], worth[index], alike[index]]);
    }
    return nearest(others, closeness, this._request.seed);
  }
}

/**
 * One move of the planned turn.
 * @typedef {object} Action
 * @property label
 * @property plan What was left of the plan before it, and the moves that were legal;
 * if those were asked for.
 * @property options
 */

/**
 * Where a play-out stopped, for the searching seat.
 * @typedef {object} Ending
 * @property state
 * @property isOver
 * @property result 1 for a win, -1 for a loss, and otherwise 0.
 * @property moves
 * @property turn
 */

// ------------------------------------------------------------------------------------
// Checking a search's move against the game's own bot, by play-outs to the end.
//
// A search sees tactics that the bot does not, but its features may know less. So its
// move stands unless another is shown to do better. In those play-outs the bot plays
// for both sides, and so may throw away a good position: one that is lost does not
// show that the search's move was bad.

/** For games with no luck and no secrets. */
class SecondOpinion extends Reviewer {
  constructor(model) {
    super();
    this.nodes = 0;
    this._initNamedSearch(model);
  }

  *_review() {
    const simulator = this._simulator;
    const values = this._given.values;
    const request = this._request;
    if (isDecisive(values[this._order[0]])) {
      return;
    }
    simulator.dice(0);
    const scores = modelBotScores(this._model, request.state, request.seat, this._moves);
    const own = this._order[0];
    const items = [...scores.keys()];
    const found = [];
    for (const each of items) {
      found.push(scores.get(each));
    }
    const bots = items[placeOfLargest(found)];
    const trials = new Trials(simulator, TO_THE_END);
    let best = this._trialOf(trials, own);
    yield* trials.sample(best, 1);
    let others = [];
    for (const i of libraryDistinct([bots].concat(this._order))) {
      if (i !== own) {
        others.push(i);
      }
    }
    const found3 = [];
    for (const index of others) {
      if (!isDecisive(values[index])) {
        found3.push(index);
      }
    }
    others = found3;
    // One play-out says how each would end, against the bot.
    if (!simulator.isRandom) {
      for (const index of others) {
        if (best.results[0] > 0) {
          break;
        }
        yield* trials.sample(this._trialOf(trials, index), 1);
        if (trials.lead(this._trialOf(trials, index), best) > CLEAR_GAIN) {
          best = this._trialOf(trials, index);
          this._correction = [index, "did better in a play-out"];
        }
      }
      let holds = this._correction !== null;
      if (holds) {
        let answer;
        answer = yield* this._canReach(best.first.result, own);
        holds = answer;
      }
      if (holds) {
        this._correction = null;
      }
    } else if (others.indexOf(bots) >= 0) {
      for (let count = 2; count < SECOND_OPINION_MOST_SAMPLES; count++) {
        yield* trials.sample(best, count);
        const other = this._trialOf(trials, bots);
        yield* trials.sample(other, count);
        const isClear = trials.lead(other, best) > CLEAR_GAIN;
        const isBetter = isClear && trials.isBetter(other, best, [other], 1.0);
        let chosen;
        if (isBetter) {
          chosen = [bots, "did better in play-outs"];
        } else {
          chosen = null;
        }
        this._correction = chosen;
      }
    }
  }

  /** Whether, after this move, any choice at the seat's next one leads to such a result. */
  *_canReach(result, index) {
    const simulator = this._simulator;
    const model = this._model;
    const seat = this._request.seat;
    let middle;
    middle = yield* this._playOn(this._request.state, this._moves[index], seat);
    for (const move of model.outcome(middle) === null ? simulator.moves(middle) : []) {
      let end;
      end = yield* this._playOn(middle, move, null);
      if (simulator.result(end, model.outcome(end), seat) >= result) {
        return true;
      }
    }
    return false;
  }

  /** The move, and then the bot's, until that seat is to move or the game is over. */
  *_playOn(state, move, until) {
    const simulator = this._simulator;
    const model = this._model;
    const dice = simulator.dice(0);
    simulator.path = [];
    const parts = model.forkWith(state, move);
    state = parts[0];
    move = parts[1];
    for (let index = 0; index < model.moveLimit; index++) {
      let answer;
      answer = yield* simulator.step(state, move, dice);
      state = answer;
      const mover = model.mover(state);
      if (mover === null || mover === until) {
        break;
      }
      move = botMove(model, state, mover);
      dice.afterACall();
    }
    return state;
  }

  _trialOf(trials, index) {
    return trials.of([labelOf(this._model, this._moves[index])]);
  }
}

// ------------------------------------------------------------------------------------
// Making moves on copies of a position, with dice that repeat.
//
// Every method that makes moves is a generator, which yields once for each.

/**
 * What one move leads to at once, over the ways in which its dice can fall.
 * @typedef {object} Glance
 * @property value The mean value afterwards to its maker, and the least.
 * @property least
 * @property result 1 for a certain win, -1 for a certain loss, and otherwise 0.
 * @property keepsTurn Whether its maker is sure to move again.
 */

/**
 * One sample's luck. The nth roll of a turn is the same whichever moves have led to
 * it, so two plans are compared on the same luck (common random numbers).
 */
class Dice {
  _seed;
  _sample;
  _luck;
  _turn;
  _rolls;
  hasRolled;

  constructor(seed, sample, luck) {
    this._seed = seed;
    this._sample = sample;
    this._luck = luck;
    this._turn = 0;
    this._rolls = 0;
    this.hasRolled = false;
    this.resume();
  }

  nextTurn() {
    this._turn = this._turn + 1;
    this._rolls = 0;
    this.resume();
  }

  /** The game's own code has run, and may have drawn numbers. */
  afterACall() {
    if (this._luck.hasDrawn()) {
      this._rolls = this._rolls + 1;
      this.hasRolled = true;
      this.resume();
    }
  }

  pick(odds) {
    const whole = sumOf(odds);
    const point = this._luck.fraction();
    this.afterACall();
    if (this._sample === TYPICAL && 2 * largest(odds) > whole) {
      return odds.indexOf(largest(odds));
    }
    let left = point * whole;
    for (let index = 0; index < odds.length; index++) {
      const each = odds[index];
      left -= each;
      if (left < 0) {
        return index;
      }
    }
    return odds.indexOf(largest(odds));
  }

  /** Make these the dice that the game's own code draws from. */
  resume() {
    const block = Math.floor((this._sample + BLOCK) / BLOCK);
    const place = (this._sample + BLOCK) % BLOCK;
    const stream = (block * 1009 + this._turn) * 1013 + this._rolls;
    const seed = randomBelow(this._seed + stream * 65537, SIMULATOR_SEEDS)[0];
    const isTypical = this._sample === TYPICAL;
    this._luck.begin(
      isTypical
      ? { seed, sample: 0, samples: 1, isTypical: true } : {
        seed, sample: place, samples: BLOCK, isTypical: false
      }
    );
  }
}

/** For one request. Values are by its style. */
class Simulator {
  model;
  request;
  hasValues;
  /** Whether dice, cards or a bot's own random choices have been met. */
  isRandom;
  _hasOdds;
  _teams;
  /** The moves since the root, to say where the game's code has crashed. */
  path;
  _dealer;

  constructor(model, request) {
    this.model = model;
    this.request = request;
    this.hasValues = model.has("features");
    this.isRandom = model.hiddenInformation;
    this._hasOdds = model.chance;
    this._teams = model.teams;
    this.path = [];
    this._dealer = null;
  }

  dice(sample) {
    return new Dice(this.request.seed % SIMULATOR_SEEDS, sample, this.model.luck());
  }

  /** A state of its own, to `step` on. With hidden cards, each sample has another deal. */
  root(sample) {
    const model = this.model;
    const request = this.request;
    this.path = [];
    if (!model.hiddenInformation) {
      return model.fork(request.state);
    }
    if (this._dealer === null) {
      this._dealer = model.dealer(model.view(request.state, request.seat), request.seat);
    }
    return model.fork(this._dealer.apply(request.seed % SIMULATOR_SEEDS + sample + 1));
  }

  moves(state) {
    const moves = this.model.moves(state);
    if (moves.length === 0) {
      throw new Error("there are no moves, but the game has no outcome");
    }
    return moves;
  }

  value(state, seat) {
    if (!this.hasValues) {
      return 0.0;
    }
    return asEstimate(this.model.value(this.request.style, state, seat));
  }

  /** 1 if the seat has won, -1 if it has lost, and otherwise 0. */
  result(state, outcome, seat) {
    const traits = this.model;
    if (outcome !== null && traits.points && traits.hasRivals) {
      const lead = this.model.lead(state, seat);
      return (lead > 0 ? 1 : 0) - (lead < 0 ? 1 : 0);
    }
    if (outcome === null || outcome === END_DRAW) {
      return 0;
    }
    return outcome >= 0 && this._teams[outcome] === this._teams[seat] ? 1 : -1;
  }

  /** The state after a move and any chance that follows. `state` may be changed. */
  *step(state, move, dice) {
    this.path.push(move);
    state = this.model.step(state, move);
    dice.afterACall();
    yield;
    const stop = this._hasOdds ? MOST_CHANCE_MOVES : 0;
    for (let index = 0; index < stop; index++) {
      const odds = this.odds(state);
      if (odds.length === 0) {
        break;
      }
      move = this.moves(state)[dice.pick(odds)];
      this.path.push(move);
      state = this.model.step(state, move);
      dice.afterACall();
      yield;
    }
    this.isRandom = dice.hasRolled || this.isRandom;
    return state;
  }

  odds(state) {
    const odds = this.model.odds(state);
    return odds.length > 0 && this.model.outcome(state) === null ? odds : [];
  }

  /** New states that a move may lead to, with their shares: all, or else a few samples. */
  *outcomes(state, move) {
    const model = this.model;
    const path = this.path;
    let dice = this.dice(0);
    const length = path.length;
    path.push(move);
    const after = model.play(state, move);
    dice.afterACall();
    yield;
    let found = [[1.0, after]];
    let holds = !dice.hasRolled;
    let odds;
    if (holds) {
      odds = this.odds(after);
      holds = odds.length > 0;
    }
    if (holds) {
      this.isRandom = true;
      found = [];
      const items = this.moves(after);
      for (let index = 0; index < items.length; index++) {
        const event = items[index];
        const share = odds[index];
        if (share !== 0 && odds.length <= BLOCK) {
          truncate(path, length + 1);
          path.push(event);
          found.push([share / sumOf(odds), model.play(after, event)]);
          dice.afterACall();
          yield;
        }
      }
    }
    let holds2 = dice.hasRolled || found.length === 0;
    if (!holds2) {
      const found2 = [];
      for (const item of found) {
        const each = item[1];
        found2.push(this.odds(each).length > 0);
      }
      holds2 = found2.indexOf(true) >= 0;
    }
    if (holds2) {
      found = [];
      for (let sample = 0; sample < BLOCK; sample++) {
        truncate(path, length);
        dice = this.dice(sample);
        const parts = model.forkWith(state, move);
        const own = parts[0];
        const ownMove = parts[1];
        let answer;
        answer = yield* this.step(own, ownMove, dice);
        found.push([1 / BLOCK, answer]);
      }
    }
    truncate(path, length);
    return found;
  }

  *glance(state, move, seat) {
    let mean = 0.0;
    const values = [];
    const results = [];
    let keepsTurn = this.model.hasRivals;
    let answer;
    answer = yield* this.outcomes(state, move);
    for (const item of answer) {
      const share = item[0];
      const after = item[1];
      const outcome = this.model.outcome(after);
      values.push(this.value(after, seat));
      mean += share * values[values.length - 1];
      results.push(this.result(after, outcome, seat));
      keepsTurn = keepsTurn && outcome === null && this.model.turn(after) === seat;
    }
    const result = Math.trunc(smallest(results)) === Math.trunc(largest(results)) ? results[0] : 0;
    return { value: mean, least: smallest(values), result, keepsTurn };
  }
}

/**
 * The defaults are for a game of which nothing is known.
 * @typedef {object} Survey
 * @property hasLongTurns Whether a seat may make several moves in a row, while it has
 * rivals.
 * @property isWide
 * @property hasDice
 */

// ------------------------------------------------------------------------------------
// The lookout for turns of several actions: a threat is whatever the rival's next can
// do.

/**
 * As `Lookout`. Of a turn with too many lines for its budget, it tries only the first
 * action.
 *
 * However many actions it takes, such a loss ranks as one in two moves.
 */
class TurnLookout extends Reviewer {
  /** By the root move's index: a line that loses. */
  _losses;
  /** For each action of the rival's turn, the move that last led to a win. */
  _killers;
  /** However small the budget, there is room for the first action of a few replies. */
  _mostLines;

  constructor(model) {
    super();
    this.nodes = 0;
    this._initNamedSearch(model);
  }

  ranking() {
    const given = { ...this._given, nodes: this.nodes };
    const values = given.values.slice();
    for (const index of [...this._losses.keys()]) {
      const line = this._losses.get(index);
      values[index] = lostIn(Math.min(line.length, 2));
    }
    return { ...given, values };
  }

  _begin() {
    this._losses = new Map();
    this._killers = new Map();
    this._beginReviewer();
    // However small the budget, there is room for the first action of a few replies.
    this._mostLines = this._budget / 2;
    this._budget = this._budget + 8 * this._moves.length;
  }

  *_review() {
    let safeMoves = 0;
    for (const index of this._order) {
      if (safeMoves === this._request.review.safeMoves) {
        return;
      }
      if (!losesAtOnce(this._given.values[index])) {
        let line;
        line = yield* this._lossAfter(this._request.state, this._moves[index], null, 0);
        if (line.length > 0) {
          this._losses.set(index, line);
        }
        safeMoves += line.length === 0 ? 1 : 0;
      }
    }
  }

  /**
   * A line from `move` on that loses whatever the seat does; empty if there is none.
   *
   * `rival` is the one whose turn it is, with `room` more actions to be tried.
   */
  *_lossAfter(state, move, rival, room) {
    const simulator = this._simulator;
    const model = this._model;
    const seat = this._request.seat;
    const dice = simulator.dice(0);
    const length = simulator.path.length;
    simulator.path.push(move);
    const after = model.play(state, move);
    dice.afterACall();
    yield;
    const outcome = model.outcome(after);
    let rest = [];
    const isLost = !dice.hasRolled && simulator.result(after, outcome, seat) < 0;
    if (outcome === null && !(dice.hasRolled || simulator.odds(after).length > 0)) {
      let answer;
      answer = yield* this._lossFrom(after, rival, room);
      rest = answer;
    }
    truncate(simulator.path, length);
    return isLost || rest.length > 0 ? [move].concat(rest) : [];
  }

  *_lossFrom(state, rival, room) {
    const model = this._model;
    const seat = this._request.seat;
    const mover = model.turn(state);
    const moves = this._simulator.moves(state);
    let line = [];
    if (rival === null && mover === seat) {
      let isWithinReach = this._simulator.path.length < LONGEST_TURN;
      if (isWithinReach) {
        let answer;
        answer = yield* this._isSmall(state);
        isWithinReach = answer;
      }
      for (const move of isWithinReach ? moves : []) {
        let answer2;
        answer2 = yield* this._lossAfter(state, move, null, 0);
        line = answer2;
        if (line.length === 0) {
          break;
        }
      }
      return line;
    }
    if (rival === null && model.teams[mover] !== model.teams[seat]) {
      rival = mover;
      let answer3;
      answer3 = yield* this._isSmall(state);
      room = answer3 ? LONGEST_TURN : 1;
    }
    if (mover !== rival || room === 0) {
      return [];
    }
    const killer = placeOf(model, (this._killers.get(room) ?? null), moves);
    if (killer !== null) {
      moves.splice(0, 0, moves.splice(killer, 1)[0]);
    }
    for (const move of moves) {
      let answer4;
      answer4 = yield* this._lossAfter(state, move, rival, room - 1);
      line = answer4;
      if (line.length > 0) {
        this._killers.set(room, labelOf(model, move));
        break;
      }
    }
    return line;
  }

  /** Whether the rest of the turn has few enough lines, to judge by one (Knuth, 1975). */
  *_isSmall(state) {
    const simulator = this._simulator;
    const model = this._model;
    const mover = model.turn(state);
    let lines = 1;
    const length = simulator.path.length;
    state = model.fork(state);
    const dice = simulator.dice(0);
    for (let index = 0; index < LONGEST_TURN; index++) {
      if (lines > this._mostLines || model.mover(state) !== mover) {
        break;
      }
      const moves = simulator.moves(state);
      lines *= moves.length;
      let answer;
      answer = yield* simulator.step(state, moves[Math.floor(moves.length / 2)], dice);
      state = answer;
    }
    truncate(simulator.path, length);
    return lines <= this._mostLines;
  }
}

// ------------------------------------------------------------------------------------
// Comparing plans by play-outs on the same dice.

/** A plan, and how it has done on each sample so far. */
class Trial {
  plan;
  values;
  results;
  /** Its first play-out, less the state; and the terms of its value. */
  first;

  constructor(plan) {
    this.plan = plan;
    this.values = [];
    this.results = [];
    this.first = null;
  }
}

/** All the plans of one search. Their play-outs last for the same number of rounds. */
class Trials {
  tried;
  _simulator;
  _rounds;
  byResults;
  _valueNow;
  _winWorth;

  constructor(simulator, rounds) {
    this._simulator = simulator;
    this._rounds = rounds;
    this.byResults = rounds === TO_THE_END;
    this.tried = new Map();
    const request = simulator.request;
    this._valueNow = simulator.value(request.state, request.seat);
    this._winWorth = 1.0;
  }

  of(plan) {
    if (!this.tried.has(plan.join("|"))) {
      this.tried.set(plan.join("|"), new Trial(plan));
    }
    return this.tried.get(plan.join("|"));
  }

  /** Play it until it has `count` samples. With no luck in the game, one says all. */
  *sample(trial, count) {
    const simulator = this._simulator;
    const seat = this._simulator.request.seat;
    while (trial.values.length < (simulator.isRandom ? count : 1)) {
      // A short play-out on the likeliest dice has no noise, and so screens plans well.
      const number = trial.values.length + (this.byResults ? 0 : TYPICAL);
      let ending;
      ending = yield* findPlayOut(simulator, trial.plan, number, this._rounds, false);
      let value = 0.0;
      let result = ending.result * (1 - HASTE * ending.moves);
      if (this.byResults && ending.isOver && simulator.model.points) {
        value = simulator.model.lead(ending.state, seat);
        result = 0.0;
      } else if (!this.byResults) {
        value = simulator.value(ending.state, seat);
        this._winWorth = Math.max(
          this._winWorth, TRIALS_WIN_WORTH * Math.abs(value - this._valueNow)
        );
      }
      if (trial.first === null) {
        trial.first = { ...ending, state: null };
      }
      trial.values.push(value);
      trial.results.push(result);
    }
  }

  mean(trial) {
    return sumOf(this._scores(trial)) / trial.values.length;
  }

  /** Its mean gain over the other, on the samples that both have had. */
  lead(trial, other) {
    const gains = this._gains(trial, other);
    return sumOf(gains) / gains.length;
  }

  /** Whether the evidence supports it. It has been picked as the best of the `field`. */
  isBetter(trial, other, field, caution) {
    const gains = this._gains(trial, other);
    const lead = this.lead(trial, other);
    if (lead <= 1e-09 || !this._simulator.isRandom) {
      return lead > 1e-09;
    }
    const isDealt = this._simulator.model.hiddenInformation;
    if (gains.length < (isDealt && !this.byResults ? FEWEST_DEALS : 2)) {
      return false;
    }
    const found = [];
    for (const gain of gains) {
      found.push(Math.pow(gain - lead, 2));
    }
    let squares = sumOf(found);
    let needed = LEAST_EVIDENCE;
    if (this.byResults || isDealt) {
      // Results are coarse and deals differ widely, so a few can agree by luck; and the best
      // of many equal plans leads by about this many standard errors.
      const everyones = [];
      for (const each of field) {
        for (const gain of this._gains(each, other)) {
          everyones.push(gain);
        }
      }
      const found3 = [];
      for (const gain of everyones) {
        found3.push(Math.pow(gain, 2));
      }
      squares += sumOf(found3) / everyones.length;
      needed = Math.sqrt(2 * Math.log(field.length + 1));
    }
    return lead > caution * needed * Math.sqrt(squares / (gains.length - 1) / gains.length);
  }

  _scores(trial) {
    const worth = this._winWorth;
    const found = [];
    for (let index = 0; index < trial.values.length; index++) {
      const x = trial.values[index];
      const result = trial.results[index];
      found.push(x + result * worth);
    }
    return found;
  }

  _gains(trial, other) {
    const own = this._scores(trial);
    const theirs = this._scores(other);
    const found = [];
    for (let index = 0; index < Math.min(own.length, theirs.length); index++) {
      const first = own[index];
      const second = theirs[index];
      found.push(first - second);
    }
    return found;
  }
}

// ------------------------------------------------------------------------------------
// A character: a style, a pace, and moods that override them.

/**
 * A change of style, pace or theatre. It is tested each time the character starts to
 * decide.
 * @typedef {object} Mood
 * @property name
 * @property when It starts when this holds; None means always.
 * @property until It then stays until this holds, or for `lasts` seconds. With
 * neither, it follows `when`.
 * @property lasts
 * @property once It starts at most once in a match.
 * @property stall Extra frames to sit on the chosen move, tapping a random direction
 * every `fidget` frames.
 */

/**
 * A ranking as the opponent sees it, after noise and oversights.
 * @typedef {object} Verdict
 * @property ranking
 * @property noisy The ranking's values as the opponent sees them; None if there is no
 * noise.
 * @property order The moves' indices, in the order that it prefers them.
 * @property usualSpread
 * @property overlooked The indices of moves that it does not think of, however good
 * they are.
 * @property reason Why the first in `order` has been put there, if a check has done
 * that.
 */

// ------------------------------------------------------------------------------------
// A decision, with all that is needed to explain it.

/**
 * The move that was chosen, and how every other was judged.
 * @typedef {object} Decision
 * @property ranking
 * @property order Indices into the ranking's moves, in the order that the opponent
 * prefers them.
 * @property move The move being made: the first in `order` that the hands can still
 * manage.
 * @property mood
 * @property nodes All that were searched, with those of a deeper look, or of filling
 * in the other values.
 * @property reason Why the first in `order` comes before moves that are worth more,
 * such as "a slip".
 */

/**
 * What holds an opponent back. None of it touches the style.
 * @typedef {object} Limits
 * @property noise
 * @property delayFrames
 * @property tapFrames
 * @property nodes The search's budget; 0 for none.
 * @property oversight The chance of overlooking a rival's win in one.
 * @property extraDepth The chance of searching a move deeper than the style's `depth`.
 */

/**
 * A number, a signal, or an operation on other terms.
 * @typedef {object} Term
 * @property operation
 * @property number
 * @property signal
 * @property operands
 */

/**
 * A parsed formula, which can be evaluated on a mood's signals.
 * @typedef {object} Formula
 * @property term
 */

/**
 * It never changes, so a decision that is dropped leaves no trace.
 * @typedef {object} Memory
 * @property moods
 * @property decisions How many have been made.
 * @property nodes Those of the largest search that was finished.
 * @property usualSpread The running average of the candidates' spread; 0 if it is not
 * known.
 * @property beganAtStart Whether the match began at the game's first position, or one
 * move after it.
 * @property bestLead While it is clearly ahead: its largest lead, and the decisions
 * since that last grew.
 * @property stalled
 * @property resolve From 0 to 1: how far its level gives way, so that it finishes a
 * game that it has won.
 * @property turn
 * @property passes For each of its latest turns in a row that it has passed: the moves
 * that the rival then had.
 */

/**
 * Whether one mood is active, and until when.
 * @typedef {object} Spell
 * @property active
 * @property hasStarted
 * @property ends
 */

/**
 * It is kept by name, so it survives an edit to the character in mid-match.
 * @typedef {object} MoodMemory
 * @property signals As the game gave them at the last decision.
 * @property spells
 * @property latest The last decision's mood, and how many decisions in a row have had
 * it.
 * @property streak
 */

/**
 * The style and limits for one decision.
 * @typedef {object} Parameters
 * @property setup
 * @property style
 * @property limits
 * @property fps
 * @property nodesPerFrame
 * @property overlapFrames The frames of thinking that pass during the delay. Any more
 * are added to it.
 * @property mostNodes What the game's measured speed leaves time for; 0 for no limit.
 * @property noiseLaw
 * @property winOversight The chance of overlooking a win in one.
 * @property hesitation As the dial's, at a numbered level; otherwise 0.
 * @property openingNoise
 * @property top The limits with no handicap.
 */

// ------------------------------------------------------------------------------------
// Cutting a search into slices of a frame. This is the only place where an opponent
// reads a clock.
//
// The clock decides how much of the work is done in this frame, never what the work
// is.

/** Gives a search as many nodes as fit in what is left of the frame's slice. */
class Slicer {
  _share;
  _deadline;
  /** So that the first chunk is a single node. */
  _secondsPerNode;

  /** With None, a search is run to its end at once. */
  constructor(seconds) {
    let chosen;
    if (seconds === null) {
      chosen = null;
    } else {
      chosen = seconds * SEARCH_SHARE;
    }
    this._share = chosen;
    this._deadline = 0.0;
    // So that the first chunk is a single node.
    this._secondsPerNode = 1.0;
  }

  beginFrame() {
    if (this._share !== null) {
      this._deadline = secondsNow() + this._share;
    }
  }

  /**
   * Search for what is left of this frame's slice, and at least one node. True when
   * done.
   */
  run(search) {
    if (this._share === null) {
      return search.run(4611686018427387904);
    }
    return this._runInChunks(search, this._share);
  }

  _runInChunks(search, share) {
    let now = secondsNow();
    while (true) {
      const began = now;
      const before = search.nodes;
      const done = search.run(
        Math.max(1, Math.trunc((this._deadline - now) * CHUNK_SHARE / this._secondsPerNode))
      );
      now = secondsNow();
      if (done) {
        return true;
      }
      // Believe a slow chunk at once, and a quick one by degrees.
      const measured = (now - began) / Math.max(1, search.nodes - before);
      const believed = Math.min(this._secondsPerNode, share);
      this._secondsPerNode = Math.max(Math.max(measured, believed / 4), 1e-09);
      if (this._deadline - now < Math.max(share * ENOUGH, measured - share * GRACE)) {
        return false;
      }
    }
  }
}

/**
 * It changes nothing outside itself, so dropping it leaves no trace.
 * @typedef {object} Thought
 * @property frame
 * @property mayHesitate
 * @property request
 * @property parameters
 * @property memory As it was before this decision; and once that is made, as it will
 * be if it is carried out.
 * @property mood
 * @property moods
 * @property stallFrames
 * @property rankings Those of the searches that are done, and their nodes in all.
 * @property nodes
 * @property isFinished
 * @property decision Once it is finished: None if there is no legal move; and the
 * frame for the move, which follows from nodes and pace, never from the clock.
 * @property due
 */

/**
 * The turn so far. The default is one that has not begun.
 * @typedef {object} Turn
 * @property actions
 * @property nodes
 * @property hasWaited Whether it has come to a real choice, and so has paid the
 * level's wait.
 * @property plan
 * @property before The digests of the position before its last action, and of those
 * that may follow in the turn.
 * @property expected
 * @property rolled Whether that action involved dice or hidden cards; and whether it
 * keeps the turn regardless.
 * @property maySurprise
 * @property isSureToGoOn
 */

/** Gives what features are worth at their default weights. */
class UsualValue {
  _defaults;

  constructor(model) {
    const style = dataField(model.host.details(), "style");
    this._defaults = new Map();
    const stop = dataLength(style);
    for (let index = 0; index < stop; index++) {
      const weight = dataItem(style, index);
      this._defaults.set(dataText(dataField(weight, "name")), numberAt(weight, "default"));
    }
  }

  apply(features) {
    for (const name of [...features.keys()]) {
      if (!this._defaults.has(name)) {
        throw new Error("a learned evaluation needs " + name + " in the rules' own style");
      }
    }
    const found = [];
    for (const name of [...features.keys()]) {
      const each = features.get(name);
      found.push(this._defaults.get(name) * each);
    }
    return sumOf(found);
  }
}

/** Gives a state's codes for a seat. A part that the position lacks has codes of 0. */
class Coder {
  _model;
  _parts;
  _seat;

  constructor(model, reading) {
    this._model = model;
    this._parts = reading.parts;
    this._seat = 0;
  }

  apply(state, seat, features) {
    const model = this._model;
    let lacking = 0;
    const count = dataLength(this._parts);
    const mover = model.odds(state).length > 0 ? model.seats : (
      model.turn(state) + model.seats - seat
    ) % model.seats;
    const sight = {
      mover,
      seat,
      observation: model.host.observation(model.view(state, seat), seat),
      features: model.host.features(state, seat)
    };
    this._seat = seat;
    const codes = [];
    for (let index = 0; index < count; index++) {
      const part = dataItem(this._parts, index);
      const isABoard = dataText(dataField(part, "kind")) === "board";
      let holder;
      if (isABoard) {
        holder = dataItem(dataField(part, "layers"), 0);
      } else {
        holder = part;
      }
      const found = this._follow(sight, dataField(holder, "path"));
      if (dataKind(found) === "null" && dataText(dataField(part, "kind")) !== "category") {
        extend(codes, new Array(Math.trunc(numberAt(part, "slots"))).fill(0));
        lacking += isABoard ? count : 1;
      } else {
        extend(codes, isABoard ? this._board(part, sight) : this._part(part, found));
      }
    }
    if (2 * lacking > count) {
      throw new Error(
        "the learned evaluation cannot read this state; give the rules an observation with the same fields as in Python"
      );
    }
    return codes;
  }

  _part(part, found) {
    const kind = dataText(dataField(part, "kind"));
    const labels = texts(dataField(part, "labels"));
    if (kind === "category") {
      return [codesCodeOf(codesLabel(found), labels)];
    }
    if (kind === "quantity") {
      const size = numberAt(part, "is_length") !== 0 ? codesCount(found) : dataNumber(found);
      return [1 + edgesReached(size, dataField(part, "edges"))];
    }
    const counts = new Array(labels.length).fill(0);
    const stop = codesCount(found);
    for (let index = 0; index < stop; index++) {
      const place = labels.indexOf(this._summary(codesItem(found, index), dataField(part, "what")));
      if (place >= 0) {
        counts[place] = Math.min(counts[place] + 1, Math.trunc(numberAt(part, "most")));
      }
    }
    return counts;
  }

  _board(board, sight) {
    const layers = dataField(board, "layers");
    const labels = texts(dataField(board, "labels"));
    const size = Math.trunc(numberAt(board, "size"));
    const first = dataItem(layers, 0);
    let codes;
    if (labels.length > 0) {
      const read = [];
      const stop = dataLength(layers);
      for (let x = 0; x < stop; x++) {
        read.push(this._layer(dataItem(layers, x), sight, size));
      }
      const cells = [];
      for (let cell = 0; cell < size; cell++) {
        const found4 = [];
        for (const layer of read) {
          found4.push(layer[cell]);
        }
        cells.push(found4.join(","));
      }
      codes = [];
      for (const cell of cells) {
        codes.push(codesCodeOf(read.length > 1 ? "(" + cell + ")" : cell, labels));
      }
    } else {
      const found = this._follow(sight, dataField(first, "path"));
      const edges = dataField(board, "edges");
      const found6 = [];
      for (let x = 0; x < size; x++) {
        found6.push(edgesReached(dataNumber(codesCell(first, found, x, size)), edges));
      }
      codes = found6;
    }
    const stop2 = dataLength(dataField(board, "tallies"));
    for (let index = 0; index < stop2; index++) {
      const tally = dataItem(dataField(board, "tallies"), index);
      const wanted = dataNumber(dataItem(tally, 0));
      const alike = [];
      for (const code of codes.slice(0, size)) {
        if (code === wanted) {
          alike.push(code);
        }
      }
      codes.push(edgesReached(alike.length, dataItem(tally, 1)));
    }
    return codes;
  }

  /** Each cell's label. */
  _layer(layer, sight, size) {
    const found = this._follow(sight, dataField(layer, "path"));
    const what = dataField(layer, "what");
    if (dataText(dataField(layer, "kind")) !== "pieces") {
      const found2 = [];
      for (let cell2 = 0; cell2 < size; cell2++) {
        found2.push(this._summary(codesCell(layer, found, cell2, size), what));
      }
      return found2;
    }
    if (dataKind(found) !== "list" && dataKeys(found).length > 0) {
      throw new Error("the learned evaluation reads pieces only from a list");
    }
    const labels = new Array(size).fill("None");
    const stop = dataLength(found);
    for (let index = 0; index < stop; index++) {
      const cell = this._place(layer, dataItem(found, index));
      const piece = dataItem(found, index);
      const label = dataLength(what) !== 0 ? this._summary(piece, what) : "()";
      if (cell >= 0 && (labels[cell] === "None" || comesBefore(label, labels[cell]))) {
        labels[cell] = label;
      }
    }
    return labels;
  }

  /** Its cell; or -1, if it is off the board. */
  _place(layer, piece) {
    let cell = 0;
    const where = dataField(layer, "where");
    const stop = dataLength(where);
    for (let axis = 0; axis < stop; axis++) {
      const found = this._follow(piece, dataItem(where, axis));
      const extent = dataNumber(dataItem(dataField(layer, "extent"), axis));
      const place = dataNumber(found) - dataNumber(dataItem(dataField(layer, "origin"), axis));
      if (dataKind(found) === "null" || !(0 <= place && place < extent)) {
        return -1;
      }
      cell = cell * Math.trunc(extent) + Math.trunc(place);
    }
    return cell;
  }

  /** Its label, by what is at the end of each of these paths. */
  _summary(thing, what) {
    if (dataKind(thing) === "null" || dataLength(what) === 0) {
      return codesLabel(thing);
    }
    const labels = [];
    const stop = dataLength(what);
    for (let x = 0; x < stop; x++) {
      labels.push(codesLabel(this._follow(thing, dataItem(what, x))));
    }
    return "(" + labels.join(",") + ")";
  }

  _follow(start, path) {
    let found = start;
    const stop = dataLength(path);
    for (let index = 0; index < stop; index++) {
      const kind = dataItem(dataItem(path, index), 0);
      const key = dataItem(dataItem(path, index), 1);
      if (dataKind(key) === "text") {
        found = dataField(found, dataText(key));
      } else if (dataText(kind) === "seat") {
        found = codesItem(found, (this._seat + Math.trunc(dataNumber(key))) % this._model.seats);
      } else {
        const place = Math.trunc(dataNumber(key));
        found = codesItem(found, place < 0 ? place + codesCount(found) : place);
      }
    }
    return found;
  }
}

/**
 * How a position becomes codes, and what is predicted from them.
 * @typedef {object} Reading
 * @property parts
 * @property predicts
 * @property isZeroSum
 */

/** Gives the sum of the weights that a position's codes pick. */
class Total {
  _indexing;
  _weights;

  constructor(exported) {
    const rows = [];
    for (const x of ["starts", "bounds", "slots", "strides"]) {
      rows.push(wholeNumbers(dataField(exported, x)));
    }
    this._indexing = { starts: rows[0], bounds: rows[1], slots: rows[2], strides: rows[3] };
    this._weights = dataField(exported, "weights");
  }

  apply(codes) {
    let whole = 0.0;
    const stop = this._indexing.bounds.length - 1;
    for (let pattern = 0; pattern < stop; pattern++) {
      whole += dataNumber(dataItem(this._weights, entryOf(this._indexing, pattern, codes)));
    }
    return whole;
  }
}

/**
 * All that `playertwo learn` has found.
 * @typedef {object} Learned
 * @property reading
 * @property total
 * @property unit
 * @property scale
 */

/**
 * What tells one position from another.
 * @typedef {object} Snapshot
 * @property key
 */

/** Gives whole states that fit one seat's view. */
class Dealer {
  _host;
  _view;
  _seat;

  constructor(host, view, seat) {
    this._host = host;
    this._view = view;
    this._seat = seat;
  }

  apply(seed) {
    return this._host.deal(this._view, this._seat, new CounterRng(seed, STREAM_DEALS));
  }
}

/** No state is ever changed, so none has to be copied. */
class Model {
  host;
  seats;
  moveLimit;
  maxPositions;
  _methods;
  chance;
  points;
  hiddenInformation;
  hasRivals;
  teams;
  _luck;
  _hasTurns;
  learned;
  _judge;
  /** The style that was last judged by, as two lists. */
  _style;
  _names;
  _weights;

  constructor(host) {
    const details = host.details();
    this.host = host;
    const known = Math.trunc(numberAt(details, "seats"));
    this.seats = known !== 0 ? known : host.has("turn") ? 2 : 1;
    const known2 = Math.trunc(numberAt(details, "move_limit"));
    this.moveLimit = known2 !== 0 ? known2 : USUAL_MOVE_LIMIT;
    this.maxPositions = Math.trunc(numberAt(details, "max_positions"));
    const found = new Map();
    for (const name of ["play", "features", "odds", "view", "bot", "points", "reward"]) {
      found.set(name, host.has(name));
    }
    this._methods = found;
    this._methods.set("bot", host.has("bot") || host.has("score"));
    this.chance = host.has("odds");
    this.points = host.has("points");
    this.hiddenInformation = host.has("view");
    this.hasRivals = this.seats > 1;
    this.teams = numbersBetween(0, this.seats);
    this._luck = new Luck();
    this._hasTurns = host.has("turn");
    this.learned = null;
    this._judge = null;
    this._style = new Map();
    this._names = [];
    this._weights = [];
    if (this.hiddenInformation !== host.has("deal")) {
      throw new Error("a game with secrets needs both view and deal");
    }
  }

  has(method) {
    return (this._methods.get(method) ?? false);
  }

  luck() {
    return this._luck;
  }

  stack(plies) {
    return new Stack(this, plies);
  }

  /** `plain` is another model of the same game. */
  judgeBy(learned, plain) {
    this.learned = learned;
    this._judge = null;
    if (learned !== null) {
      this._judge = new Judge(plain, learned);
    }
  }

  moves(state) {
    return this.host.moves(state);
  }

  turn(state) {
    const seat = this._hasTurns ? this.host.turn(state) : 0;
    if (seat < 0 || seat >= this.seats) {
      throw new Error(
        "turn gave " + String(seat) + ", but the seats are 0 to " + String(this.seats - 1)
      );
    }
    return seat;
  }

  outcome(state) {
    const result = this.host.outcome(state);
    if (result !== null && (result < END_LOSS || result >= this.seats)) {
      throw new Error(
        "outcome gave " + String(result) + "; give nothing, the winner's seat or DRAW"
      );
    }
    return result;
  }

  /** Those of each move if chance moves next, and otherwise none. */
  odds(state) {
    if (!this.chance) {
      return [];
    }
    const odds = this.host.odds(state);
    if (
      odds.length > 0
      && !(smallest(odds) >= 0 && sumOf(odds) > 0 && odds.length === this.moves(state).length)
    ) {
      throw new Error("odds must give a number from 0 up for each move, and not all 0");
    }
    return odds;
  }

  /** The seat that has to decide; none if the game is over or chance moves next. */
  mover(state) {
    if (this.outcome(state) !== null || this.odds(state).length > 0) {
      return null;
    }
    return this.turn(state);
  }

  play(state, move) {
    const after = this.host.play(state, move);
    if (after === null) {
      throw new Error("play gave nothing; it must give the new state");
    }
    return after;
  }

  step(state, move) {
    return this.play(state, move);
  }

  fork(state) {
    return state;
  }

  forkWith(state, move) {
    return [state, move];
  }

  view(state, seat) {
    let chosen;
    if (this.hiddenInformation) {
      chosen = this.host.view(state, seat);
    } else {
      chosen = state;
    }
    return chosen;
  }

  dealer(view, seat) {
    return new Dealer(this.host, view, seat);
  }

  features(state, seat) {
    const found = new Map();
    if (this.has("features")) {
      const given = this.host.features(state, seat);
      for (const name of dataKeys(given)) {
        found.set(name, numberAt(given, name));
      }
    }
    return found;
  }

  /** The features, each times its weight; and what has been learned. */
  value(style, state, seat) {
    if (style !== this._style) {
      this._style = style;
      this._names = [...style.keys()];
      const found = [];
      for (const name of this._names) {
        found.push(style.get(name));
      }
      this._weights = found;
    }
    let result = 0.0;
    if (this._methods.get("features")) {
      const features = this.host.features(state, seat);
      for (let index = 0; index < this._names.length; index++) {
        const name = this._names[index];
        const weight = this._weights[index];
        if (weight !== 0) {
          result += weight * numberAt(features, name);
        }
      }
    }
    if (this._judge !== null) {
      result += style.get("learned") * this._judge.feature(state, seat, this.features(state, seat));
    }
    return result;
  }

  reward(state, move, after, style) {
    const weights = {};
    for (const name of [...style.keys()]) {
      const weight = style.get(name);
      dataPut(weights, name, weight);
    }
    const terms = this.host.reward(state, move, after, weights);
    const found = [];
    for (const name of dataKeys(terms)) {
      found.push(numberAt(terms, name));
    }
    return sumOf(found);
  }

  /** In a game for points: its own, less the mean of its rivals'. */
  lead(state, seat) {
    let lead = 0.0;
    for (let each = 0; each < this.seats; each++) {
      lead += this.leadWeight(seat, each) * this.host.points(state, each);
    }
    return lead;
  }

  leadWeight(seat, other) {
    return seat === other ? 1.0 : -1 / (this.seats - 1);
  }

  moveName(move) {
    return this.host.moveName(move);
  }

  snapshot(state) {
    return { key: this.host.key(state) };
  }

  /** Of the legal moves and the features. */
  digest(state, seat) {
    const features = [];
    const found2 = [];
    for (const each of [...this.features(state, seat).keys()]) {
      found2.push(this.features(state, seat).get(each));
    }
    for (const value of found2) {
      features.push(String(value));
    }
    const found3 = [];
    for (const each of this.moves(state)) {
      found3.push(this.moveName(each));
    }
    return found3.concat(features).join(" ");
  }

  adjust(state, style) {
    return style;
  }
}

/**
 * A decision, as a game sees it.
 * @typedef {object} Choice
 * @property move
 * @property index The move's place among all the `moves`, and what each is worth. A
 * win in n is 1e15 - n.
 * @property moves
 * @property values
 * @property frames How long it waits before it moves.
 * @property mood Empty if it is in none.
 * @property nodes
 */

/**
 * Runs the searches of one decision. `decide` asks for the same ones, in the same
 * order, each time that it is called, until all are done.
 */
class Searches {
  thought;
  _model;
  _slicer;
  _working;
  _askedFor;

  constructor(model, thought, slicer) {
    this.thought = thought;
    this._model = model;
    this._slicer = slicer;
    this._working = null;
    this._askedFor = 0;
  }

  apply(chooser, request) {
    this._askedFor += 1;
    if (this._askedFor > this.thought.rankings.length) {
      this._model.luck().begin({ seed: request.seed, sample: 0, samples: 1, isTypical: false });
      chooser.start(request);
      this._working = chooser;
      if (!this._goOn()) {
        return null;
      }
    }
    return this.thought.rankings[this._askedFor - 1];
  }

  /** For the rest of this frame's slice. True once the decision is made. */
  think() {
    const thought = this.thought;
    if (!thought.isFinished && this._goOn()) {
      this._askedFor = 0;
      const verdict = findDecide(thought.parameters, thought.memory, thought.request, this);
      if (verdict !== null) {
        thoughtFinish(thought, verdict);
      }
    }
    return thought.isFinished;
  }

  _goOn() {
    if (this._working !== null) {
      if (!this._slicer.run(this._working)) {
        return false;
      }
      const ranking = this._working.ranking();
      this.thought.rankings.push(ranking);
      this.thought.nodes += ranking.nodes;
      this._working = null;
    }
    return true;
  }
}

/** With a `seat` of -1, it moves for whoever is to move. */
class Player {
  _model;
  _seat;
  _slicer;
  _atOnce;
  _setup;
  _setupFor;
  _character;
  _byScores;
  _wasOver;
  _pending;
  latest;
  _seed;
  _frame;
  _restarts;
  _position;
  _memory;
  /**
   * For the lab: the nodes and the frames of the match's decisions, and a hash of its
   * moves.
   */
  nodesSpent;
  /**
   * For the lab: the nodes and the frames of the match's decisions, and a hash of its
   * moves.
   */
  framesWaited;
  /**
   * For the lab: the nodes and the frames of the match's decisions, and a hash of its
   * moves.
   */
  checksum;
  _row;
  _moods;

  constructor(host, row, seat, seed, sliceMs) {
    this._model = new Model(host);
    this._seat = seat;
    if (seat < -1 || (seat >= this._model.seats && host.has("moves"))) {
      throw new Error("there is no seat " + String(seat) + "; the first is 0");
    }
    this._slicer = new Slicer(sliceMs / 1000);
    this._atOnce = new Slicer(null);
    this._setup = null;
    this._setupFor = "";
    this._character = "";
    this._byScores = new ByScores();
    this._wasOver = false;
    this._pending = null;
    this.latest = null;
    this._seed = 0;
    this._frame = 0;
    this._restarts = 0;
    this._position = "";
    this._memory = {
      moods: { signals: new Map(), spells: new Map(), latest: "", streak: 0 },
      decisions: 0,
      nodes: 0,
      usualSpread: 0.0,
      beganAtStart: false,
      bestLead: 0.0,
      stalled: 0,
      resolve: 0.0,
      turn: {
        actions: 0,
        nodes: 0,
        hasWaited: false,
        plan: [],
        before: "",
        expected: new Map(),
        rolled: false,
        maySurprise: false,
        isSureToGoOn: false
      },
      passes: []
    };
    this.nodesSpent = 0;
    this.framesWaited = 0;
    this.checksum = 0;
    this.become(row);
    this.newMatch(seed);
  }

  /** Play as this row, from the next decision on. */
  become(row) {
    if (dataKind(dataField(row, "limits")) === "null") {
      throw new Error(
        "this is not a row of an export for a runtime; look one up by name and level"
      );
    }
    const character = dataText(dataField(row, "character"));
    // A mood is not passed on.
    if (character !== this._character) {
      this._memory = {
        ...this._memory, moods: { signals: new Map(), spells: new Map(), latest: "", streak: 0 }
      };
      this._pending = null;
      this.latest = null;
    }
    this._row = row;
    this._moods = moodsOf(row);
    this._character = character;
    const names = ["mind", "looks_out", "second_opinion", "common_sense", "uses_learned"];
    const found = [];
    for (const name of names) {
      found.push(dataText(dataField(row, name)));
    }
    const wanted = found.join(" ");
    if (wanted !== this._setupFor && this._model.host.has("moves")) {
      this._model.judgeBy(null, this._model);
      if (numberAt(row, "uses_learned") !== 0) {
        this._model.judgeBy(learnedFrom(dataField(row, "learned")), new Model(this._model.host));
      }
      this._setup = rowsSetUp(this._model, row);
      this._setupFor = wanted;
      this._pending = null;
    }
  }

  /** Forget the match so far. With a `seed` of -1, the next follows from the last. */
  newMatch(seed) {
    this._seed = seed >= 0 ? seed : childSeed(this._seed, 0);
    this._frame = -1;
    this._memory = {
      moods: { signals: new Map(), spells: new Map(), latest: "", streak: 0 },
      decisions: 0,
      nodes: 0,
      usualSpread: 0.0,
      beganAtStart: false,
      bestLead: 0.0,
      stalled: 0,
      resolve: 0.0,
      turn: {
        actions: 0,
        nodes: 0,
        hasWaited: false,
        plan: [],
        before: "",
        expected: new Map(),
        rolled: false,
        maySurprise: false,
        isSureToGoOn: false
      },
      passes: []
    };
    this._restarts = 0;
    this.nodesSpent = 0;
    this.framesWaited = 0;
    this.checksum = 0;
    this._pending = null;
    this.latest = null;
  }

  /** Think for one slice. Returns its choice, on the frame on which that is due. */
  update(state) {
    this._slicer.beginFrame();
    const isOver = this._model.outcome(state) !== null;
    if (this._wasOver && !isOver) {
      this.newMatch(-1);
    }
    this._wasOver = isOver;
    this._frame = this._frame + 1;
    const mover = this._model.mover(state);
    if (mover === null || !(this._seat === -1 || this._seat === mover)) {
      this._pending = null;
      this._restarts = 0;
      return null;
    }
    // So that after an error it starts afresh.
    let pending = this._pending;
    this._pending = null;
    if (pending === null || this._identity(state, mover) !== this._position) {
      this._restarts += pending !== null ? 1 : 0;
      this._position = this._identity(state, mover);
      pending = new Searches(this._model, this._begin(state, mover, this._frame), this._slicer);
    }
    const thought = pending.thought;
    if (pending.think() && this._frame >= thought.due + thought.stallFrames) {
      return this._commit(thought, this._model.moves(state));
    }
    this._pending = pending;
    return null;
  }

  /** Make the match's next decision at once. */
  decide(state, frame) {
    const mover = this._model.mover(state);
    if (mover === null) {
      throw new Error("there is nothing to decide: the game is over, or chance moves next");
    }
    if (!(this._seat === -1 || this._seat === mover)) {
      throw new Error("it is another seat's turn");
    }
    const thought = this._begin(state, mover, frame);
    new Searches(this._model, thought, this._atOnce).think();
    return this._commit(thought, this._model.moves(state));
  }

  /**
   * Pick one of some options. Each is a score, or has named terms for the style to
   * weigh.
   */
  choose(options, signals, frame) {
    if (dataLength(options) === 0) {
      throw new Error("there are no options to choose from");
    }
    const mind = dataText(dataField(this._row, "mind"));
    const judges = !(mind === "random" || mind === "idle");
    const setup = {
      model: this._model,
      newChooser: this._byScores,
      newLookout: null,
      newSecondOpinion: null,
      newCommonSense: null,
      searches: false,
      plans: false,
      judges,
      hasLongTurns: false,
      deepest: Infinity,
      hasFixedWork: false
    };
    const thought = this._thought(setup, null, Math.max(this._seat, 0), numbersIn(signals), frame);
    const style = thought.request.style;
    const count = dataLength(options);
    const found = [];
    for (let x = 0; x < count; x++) {
      found.push(playerScore(dataItem(options, x), style));
    }
    this._byScores.scores = found;
    if (!judges) {
      const luck = counterRngDraws(thought.request.seed, STREAM_CHOOSER, 0, count);
      this._byScores.scores = mind === "random" ? luck : new Array(count).fill(0.0);
    }
    new Searches(this._model, thought, this._atOnce).think();
    return this._commit(thought, this._byScores.ranking().moves);
  }

  _begin(state, seat, frame) {
    const model = this._model;
    const setup = this._setup;
    let position = state;
    this._pending = null;
    // From here on, nothing can tell what the view leaves out.
    if (model.hiddenInformation) {
      position = model.dealer(model.view(state, seat), seat).apply(0);
    }
    if (model.moves(position).length === 0) {
      throw new Error("there are no moves, but the game has no outcome");
    }
    const thought = this._thought(setup, position, seat, model.features(position, seat), frame);
    if (this._memory.decisions < VETTED_DECISIONS) {
      this._vet(state, thought.request);
    }
    if (
      this._memory.decisions === 0
      && setup.newLookout !== null
      && thought.parameters.openingNoise !== 0
    ) {
      thought.memory = { ...thought.memory, beganAtStart: this._isOpening(position) };
    }
    return thought;
  }

  _thought(setup, state, seat, signals, frame) {
    let memory = this._memory;
    const values = new Map(signals);
    values.set("seconds", frame / numberAt(this._row, "fps"));
    values.set("decisions", memory.decisions);
    values.set("level", numberAt(this._row, "level"));
    const parts = moodFor(this._moods, signals, values, memory.moods);
    const mood = parts[0];
    const moods = parts[1];
    const stall = parts[2];
    const parameters = parametersOf(setup, this._row, mood, frame, this._seed);
    const parts2 = nextRequest(parameters, memory, state, seat, this._seed);
    const request = parts2[0];
    memory = parts2[1];
    return {
      frame,
      mayHesitate: true,
      request,
      parameters,
      memory,
      mood,
      moods,
      stallFrames: stall,
      rankings: [],
      nodes: 0,
      isFinished: false,
      decision: null,
      due: 0
    };
  }

  /** `moves` are those of the game's own state, and not of a deal or an earlier copy. */
  _commit(thought, moves) {
    const decision = thought.decision;
    const index = decision.order[0];
    const frames = thought.due + thought.stallFrames - thought.frame;
    this._memory = thought.memory;
    this._restarts = 0;
    this.nodesSpent += decision.nodes;
    this.framesWaited += frames;
    this.checksum = (this.checksum * 31 + index + 1) % CHECKSUMS;
    const values = decision.ranking.values;
    const choice = {
      move: moves[index], index, moves, values, frames, mood: decision.mood, nodes: decision.nodes
    };
    this.latest = choice;
    return choice;
  }

  _identity(state, seat) {
    if (this._restarts < RESTARTS) {
      return this._model.host.key(state);
    }
    if (this._restarts < 2 * RESTARTS) {
      return this._model.digest(state, seat);
    }
    const found = [];
    for (const each of this._model.moves(state)) {
      found.push(this._model.moveName(each));
    }
    return found.join(" ");
  }

  /** Whether it is one in which the first two seats make their first moves. */
  _isOpening(state) {
    const model = this._model;
    if (!model.host.has("start")) {
      return false;
    }
    const start = model.host.start(new CounterRng(0, STREAM_DEALS));
    const first = model.mover(start);
    if (first === null) {
      return false;
    }
    const keys = keysUntilTurn(model, start, (first + 1) % model.seats, OPENING_STATES);
    return keys.has(model.host.key(state));
  }

  /** Look for the mistakes that would only make the opponent seem stupid. */
  _vet(state, request) {
    const model = this._model;
    const position = request.state;
    const seat = request.seat;
    for (const name of [...model.features(position, seat).keys()]) {
      if (!request.style.has(name)) {
        throw new Error(
          "the feature " + name + " has no weight; add it to the style, and export again"
        );
      }
    }
    const moves = model.moves(position);
    if (model.hiddenInformation) {
      const own = [];
      for (const each of model.moves(state)) {
        own.push(model.moveName(each));
      }
      const dealt = [];
      for (const each of moves) {
        dealt.push(model.moveName(each));
      }
      if (own.join(" ") !== dealt.join(" ")) {
        throw new Error("a seat's moves differ after view and deal, so one of them is wrong");
      }
      const dealtAgain = model.dealer(model.view(position, seat), seat).apply(0);
      if (model.host.key(dealtAgain) !== model.host.key(position)) {
        throw new Error("deal changes what a seat can see, or has randomness of its own");
      }
    }
    if (!model.has("play")) {
      return;
    }
    const key = model.host.key(position);
    const move = moves[this._memory.decisions % moves.length];
    const after = model.play(position, move);
    if (model.host.key(position) !== key) {
      throw new Error("play changes the state that it is given; it must change a copy");
    }
    const again = model.play(position, move);
    if (model.outcome(after) === null && model.digest(after, seat) !== model.digest(again, seat)) {
      throw new Error("play gives different states for one move; make each roll a move, with odds");
    }
  }
}

/**
 * How a character chooses.
 * @typedef {object} Setup
 * @property model
 * @property newChooser
 * @property newLookout These check its choice: for a rival's win, against the own bot,
 * and for a gain passed up.
 * @property newSecondOpinion
 * @property newCommonSense
 * @property searches
 * @property plans
 * @property judges Whether its values are judgements, which a level's noise can blur.
 * @property hasLongTurns
 * @property deepest
 * @property hasFixedWork
 */

/** Ranks options by scores that the game has worked out. */
class ByScores extends Chooser {
  scores;

  constructor() {
    super();
    this.nodes = 0;
    this.scores = [];
  }

  /** They are set beforehand. */
  start(request) {
  }

  run(nodes) {
    return true;
  }

  ranking() {
    const options = [];
    for (let index = 0; index < this.scores.length; index++) {
      options.push(index);
    }
    return {
      moves: options,
      values: this.scores,
      nodes: 0,
      tieOrder: [],
      fallback: null,
      hasAllReplies: false,
      even: null,
      plan: [],
      passing: null,
      slips: null,
      marginOfError: 0.0,
      correction: null
    };
  }
}

// ------------------------------------------------------------------------------------
// The stack of states that a search walks: a state, and its moves, for each ply.

/**
 * A move, with the state in which it was listed.
 * @typedef {object} Bookmark
 * @property state
 * @property move
 */

/**
 * What a search has found of one position.
 * @typedef {object} Entry
 * @property stamp
 * @property lower
 * @property upper
 * @property move
 */

/**
 * At most `room` positions, by their keys.
 * @typedef {object} Transpositions
 * @property entries
 * @property room
 */

/** Most of its methods work on the state at one ply. */
class Stack {
  moves;
  _style;
  _states;
  _dealer;
  _model;
  seats;
  hasRivals;
  hasChance;
  forPoints;
  hasValues;
  hasGains;
  keepsBest;
  leadWeights;
  _odds;
  _recalled;
  _codes;

  constructor(model, plies) {
    this._model = model;
    this.seats = model.seats;
    this.hasRivals = model.hasRivals;
    this.hasChance = model.chance;
    this.forPoints = model.points;
    this.hasValues = model.has("features");
    this.hasGains = model.points || (this.hasValues && !model.hasRivals);
    this.keepsBest = model.points && !(model.hasRivals || model.chance);
    const found = [];
    for (const a of model.teams) {
      const found2 = [];
      for (const b of model.teams) {
        found2.push(model.leadWeight(a, b));
      }
      found.push(found2);
    }
    this.leadWeights = found;
    this._states = new Array(plies + 1).fill(null);
    const found3 = [];
    const stop = plies + 1;
    for (let index = 0; index < stop; index++) {
      found3.push([]);
    }
    this.moves = found3;
    const found4 = [];
    const stop2 = plies + 1;
    for (let index2 = 0; index2 < stop2; index2++) {
      found4.push([]);
    }
    this._odds = found4;
    this._recalled = new Array(plies + 1).fill(null);
    this._style = new Map();
    this._dealer = null;
    this._codes = new Map();
  }

  toList(items) {
    return items;
  }

  /** Put a state at ply 0. Returns its moves. */
  load(state, style) {
    this._style = style;
    this._states[0] = state;
    this.legal(0);
    return this.moves[0].slice();
  }

  stateAt(ply) {
    return this._states[ply];
  }

  /** List the moves, and return how many. */
  legal(ply) {
    this.moves[ply] = this._model.moves(this._states[ply]);
    return this.moves[ply].length;
  }

  followUps(ply, isLast) {
    return this.legal(ply);
  }

  forcing(ply) {
    return 0;
  }

  /** As `legal`, less any whose odds are 0. There are none if a player is to move. */
  chanceMoves(ply) {
    const odds = this._model.odds(this._states[ply]);
    if (odds.length === 0) {
      return 0;
    }
    const listed = this._model.moves(this._states[ply]);
    const found = [];
    for (let index = 0; index < listed.length; index++) {
      const move = listed[index];
      const each = odds[index];
      if (each !== 0) {
        found.push(move);
      }
    }
    this.moves[ply] = found;
    const found2 = [];
    for (const each of odds) {
      if (each !== 0) {
        found2.push(each);
      }
    }
    this._odds[ply] = found2;
    return this._odds[ply].length;
  }

  odds(ply, index) {
    return this._odds[ply][index];
  }

  /** Bring a move from another state to the front, if it is there. */
  promote(ply, count, move) {
    const listed = this.moves[ply];
    for (let index = 0; index < count; index++) {
      const found = listed[index];
      if (this._model.host.alike(found, move)) {
        for (let before = 0; before < index; before++) {
          listed[index - before] = listed[index - before - 1];
        }
        listed[0] = found;
        return;
      }
    }
  }

  alike(ply, move, other) {
    return this._model.host.alike(move, other);
  }

  /** Make the state at the next ply, and return its outcome. */
  descend(ply, move) {
    this.fork(ply);
    return this.advance(ply + 1, move);
  }

  fork(ply) {
    this._states[ply + 1] = this._states[ply];
  }

  /** As `descend`, at the same ply. */
  advance(ply, move) {
    const state = this._model.play(this._states[ply], move);
    this._states[ply] = state;
    const result = this._model.outcome(state);
    let chosen;
    if (result === null) {
      chosen = PLAYING;
    } else {
      chosen = result;
    }
    return chosen;
  }

  bookmark(ply, move) {
    return { state: this._states[ply], move };
  }

  bookmarks(ply, indices) {
    const found = [];
    for (const index of indices) {
      found.push(this.bookmark(ply, this.moves[ply][index]));
    }
    return found;
  }

  revisit(ply, bookmark) {
    this._states[ply] = bookmark.state;
    return bookmark.move;
  }

  turn(ply) {
    return this._model.turn(this._states[ply]);
  }

  value(ply, seat) {
    return asEstimate(this._model.value(this._style, this._states[ply], seat));
  }

  points(ply, seat) {
    return this._model.lead(this._states[ply], seat);
  }

  reward(ply, move) {
    if (!this._model.has("reward")) {
      return 0.0;
    }
    return this._model.reward(this._states[ply], move, this._states[ply + 1], this._style);
  }

  table(room) {
    return { entries: new Map(), room };
  }

  /** Find the state's entry, or add one if there is room. */
  recall(ply, table) {
    const key = this._model.host.key(this._states[ply]);
    let entry = (table.entries.get(key) ?? null);
    if (entry === null) {
      entry = { stamp: UNSEEN, lower: -Infinity, upper: Infinity, move: null };
      if (table.entries.size < table.room) {
        table.entries.set(key, entry);
      }
    }
    this._recalled[ply] = entry;
    return [entry.stamp, entry.lower, entry.upper, entry.move];
  }

  /** Fill the entry that was last recalled at this ply. */
  remember(ply, table, stamp, lower, upper, move) {
    const entry = this._recalled[ply];
    entry.stamp = stamp;
    entry.lower = lower;
    entry.upper = upper;
    entry.move = move;
  }

  /** Keep the seat's view of a state, to `deal` from. */
  conceal(state, seat) {
    this._dealer = this._model.dealer(this._model.view(state, seat), seat);
    this._codes.clear();
  }

  deal(ply, seed) {
    this._states[ply] = this._dealer.apply(seed);
  }

  /** A number for the move, which is the same in every deal. */
  code(ply, move) {
    const name = this._model.moveName(move);
    if (!this._codes.has(name)) {
      const count = this._codes.size;
      this._codes.set(name, count);
    }
    return this._codes.get(name);
  }

  codeOf(move) {
    return this.code(0, move);
  }
}

