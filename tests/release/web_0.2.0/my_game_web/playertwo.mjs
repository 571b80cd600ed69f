// playertwo's runtime for turn-based games in JavaScript. MIT licence. It has no dependencies.
//
// It plays the characters that `playertwo export` writes, and makes the same decisions as the Python
// toolkit does: `playertwo vectors` writes the cases that hold it to that. `serve` lets the lab
// play your rules. See docs/javascript.md.

/**
 * No method may change the state that it is given.
 * @template State, Move
 * @typedef {object} Rules
 * @property {(random: () => number) => State} start The first state. Use only this `random`.
 * @property {(state: State) => number} [turn] The seat to move, 0 or 1. Leave it out of a solo game.
 * @property {(state: State) => Move[]} moves The legal moves, always in the same order.
 * @property {(state: State, move: Move) => State} play A new state, after the move.
 * @property {(state: State) => number | null} outcome Null, and then a seat, DRAW or LOSS.
 * @property {(state: State, seat: number) => Numbers} features Named measures of a position.
 * @property {Knob[]} style A weight for each feature.
 * @property {(state: State, move: Move, after: State, style: Numbers) => Numbers | number} [reward]
 *   In a solo game, the terms of what one move earns.
 * @property {(state: State) => string | number} [key] Equal only for the same position. By
 *   default it is the state's JSON.
 */
/** @typedef {Record<string, number>} Numbers */
/** @typedef {{name: string, default: number, low?: number, high?: number, help?: string}} Knob */
/** @typedef {number | string | any[]} Formula */
/**
 * @typedef {object} Limits
 * @property {number} noise
 * @property {number} nodes The search's mean budget; 0 for none.
 * @property {number} oversight The chance of overlooking a rival's win in one.
 * @property {number} win_oversight The same, for a win of its own.
 * @property {number} extra_depth The chance of searching a move deeper than its `depth`.
 * @property {number} delay_frames
 * @property {number} nodes_per_frame
 * @property {number} hesitation
 * @property {number} opening_noise
 * @property {number} top_noise
 * @property {number} top_nodes
 */
/** @typedef {{knobs: Numbers, limits: Limits}} Settings */
/**
 * @typedef {Settings & {name: string, when: Formula | null, until: Formula | null, lasts: number,
 *   once: boolean, stall: Formula | null}} Mood
 */
/**
 * One character at one level.
 * @typedef {Settings & {character: string, level: number, mind: string, moods: Mood[],
 *   fps: number, noise_law: string}} Row
 */
/**
 * @template Move
 * @typedef {object} Decision
 * @property {Move} move
 * @property {number} frames How long it waits before it moves.
 * @property {string} mood Empty if it is in none.
 * @property {number} nodes
 * @property {Move[]} moves All the legal moves,
 * @property {number[]} values and what each is worth. A win in n moves is 1e15 - n.
 */

/** The ways for a game to end with no winner. LOSS is for a solo game. */
export const DRAW = -1, LOSS = -2;

const FORMAT = 1, PROTOCOL = 1;

// ---- Characters ----

/**
 * Look a row up in an export.
 * @param {any} exported
 * @param {string} character
 * @param {number | string} level From 1 to 10, "max", or one of the game's own words for a level.
 * @returns {Row}
 */
export function rowOf(exported, character, level) {
  if (exported?.kind !== "playertwo export" || !(exported.format <= FORMAT)) {
    throw new Error(`this is not a file from playertwo export, in format ${FORMAT} or earlier`);
  }
  const own = (/** @type {any} */ table, /** @type {string} */ key) =>
    Object.hasOwn(table, key) ? table[key] : undefined;
  const levels = own(exported.characters, character.toLowerCase())?.levels;
  if (!levels) {
    const valid = Object.keys(exported.characters).join(", ");
    throw new Error(`unknown character "${character}" (valid: ${valid})`);
  }
  const word = String(level).trim().toLowerCase();
  const tenths = (roundHalfUp(Number(word) * 10) / 10).toFixed(1);
  const row = own(levels, own(exported.level_names, word) ?? word) ?? own(levels, tenths);
  if (!row) throw new Error(`there is no level "${level}"; a level is 1 to 10, or max`);
  return row;
}

/**
 * A CPU player for one match.
 * @template State, Move
 */
export class Opponent {
  #rules; #seat; #sliceMs; #seed = 0; #frame = -1; #wasOver = false;
  #memory = newMemory();
  /** @type {{key: unknown, began: number, steps: Generator<void, Made<Move>>, made?: Made<Move>} | null} */
  #pending = null;

  /**
   * @param {Rules<State, Move>} rules
   * @param {Row} row
   * @param {{seat?: number, seed?: number, sliceMs?: number}} [options] With no `seat`, it moves
   *   for whoever is to move. A seed repeats its play. `sliceMs` bounds the time of one `update`.
   */
  constructor(rules, row, { seat, seed = 0, sliceMs = 2 } = {}) {
    if (![undefined, 0, 1].includes(seat)) throw new Error(`seat is the number 0 or 1, not ${JSON.stringify(seat)}`);
    this.#rules = rules;
    this.#seat = seat;
    this.#sliceMs = sliceMs;
    /** It can be set at any time, and counts from the next decision. */
    this.row = row;
    /** @type {Decision<Move> | null} The latest one. */
    this.decision = null;
    this.newMatch(seed);
  }

  /**
   * Forget the match so far. `update` does this by itself after it has seen a game end.
   * @param {number} [seed] With none, it follows from the last.
   */
  newMatch(seed) {
    if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
      throw new Error(`a seed is a whole number from 0, not ${seed}`);
    }
    this.#seed = seed ?? deriveSeed(this.#seed, "next");
    this.#frame = -1;
    this.#memory = newMemory();
    this.#pending = this.decision = null;
  }

  /**
   * Think for at most one slice. Call it once a frame, at the game's `fps`.
   * @param {State} state It must not change afterwards; pass a new one for each move.
   * @returns {Move | null} Its move, once that is due.
   */
  update(state) {
    const deadline = performance.now() + this.#sliceMs * SEARCH_SHARE, rules = this.#rules;
    const isOver = outcomeOf(rules, state) !== null;
    if (this.#wasOver && !isOver) this.newMatch();
    this.#wasOver = isOver;
    this.#frame += 1;
    if (isOver || (this.#seat ?? turnOf(rules, state)) !== turnOf(rules, state)) {
      return (this.#pending = null);
    }
    const key = keyOf(rules, state);
    if (!this.#pending || this.#pending.key !== key) {
      const steps = deliberate(rules, this.row, state, this.#memory, this.#seed, this.#frame);
      this.#pending = { key, began: this.#frame, steps };
    }
    const pending = this.#pending;
    this.#pending = null; // so that after an exception, the next call starts afresh
    while (!pending.made) {
      const step = pending.steps.next();
      if (step.done) pending.made = step.value;
      else if (performance.now() >= deadline) break;
    }
    if (pending.made && this.#frame >= pending.began + pending.made.decision.frames) {
      return this.#commit(pending.made).move;
    }
    this.#pending = pending;
    return null;
  }

  /**
   * Make the match's next decision at once, with no waiting.
   * @param {State} state
   * @param {number} [frame] How long the match has gone on, which moods may read.
   * @returns {Decision<Move>}
   */
  decide(state, frame = 0) {
    if (outcomeOf(this.#rules, state) !== null) throw new Error("the game is over");
    if (this.#seat === 1 - turnOf(this.#rules, state)) throw new Error("it is the other seat's turn");
    this.#pending = null;
    return this.#commit(finish(deliberate(this.#rules, this.row, state, this.#memory, this.#seed, frame)));
  }

  /** @param {Made<Move>} made */
  #commit(made) {
    this.#memory = made.memory;
    return (this.decision = made.decision);
  }
}

const SEARCH_SHARE = 0.8; // of a slice; the rest is for a step that overruns

// ---- The lab's client ----

/**
 * Let the lab play these rules, over standard input and output. It needs Node.
 * @template State, Move
 * @param {Rules<State, Move>} rules
 * @param {{name?: string, about?: string, fps?: number, moveLimit?: number}} [details]
 *   A match is a draw after `moveLimit` moves.
 */
export async function serve(rules, { name, about, fps = 60, moveLimit = 1000 } = {}) {
  const { stdin, stdout } = /** @type {any} */ (globalThis).process;
  const send = (/** @type {object} */ message) => stdout.write(JSON.stringify(message) + "\n");
  console.log = console.info = console.debug = console.error; // standard output is the protocol's
  const features = Object.keys(rules.features(rules.start(randomNumbers(0)), 0));
  send({
    type: "hello",
    protocol: PROTOCOL,
    name,
    about,
    fps,
    seats: rules.turn ? 2 : 1,
    search: rules.turn ? "alpha-beta" : "look-ahead",
    knobs: rules.style,
    signals: features.map((feature) => ({ name: feature, help: "The feature of that name" })),
    baselines: ["random", "idle"],
  });
  let unread = "";
  for await (const text of stdin.setEncoding("utf8")) {
    const lines = (unread + text).split("\n");
    unread = lines.pop() ?? "";
    for (const request of lines.filter((line) => line.trim()).map((line) => JSON.parse(line))) {
      try {
        if (request.type === "match") send({ type: "result", id: request.id, ...playMatch(rules, request, moveLimit) });
      } catch (error) {
        send({ type: "error", message: error instanceof Error ? error.stack : String(error) });
      }
    }
  }
}

/**
 * @template State, Move
 * @param {Rules<State, Move>} rules
 * @param {{seed: number, players: (Row & {seed: number})[]}} request
 * @param {number} moveLimit
 */
function playMatch(rules, { seed, players }, moveLimit) {
  const opponents = players.map((row) => new Opponent(rules, row, { seed: row.seed }));
  const made = players.map(() => 0), indices = [];
  let state = rules.start(randomNumbers(seed)), frames = 0;
  while (outcomeOf(rules, state) === null && indices.length < moveLimit) {
    const seat = turnOf(rules, state), decision = opponents[seat].decide(state, frames);
    state = rules.play(state, decision.move);
    frames += decision.frames + 1;
    made[seat] += 1;
    indices.push(decision.moves.indexOf(decision.move));
  }
  const outcome = outcomeOf(rules, state);
  return {
    winner: outcome !== null && outcome >= 0 ? outcome : null,
    reason: outcome === null ? "move limit" : outcome >= 0 ? "won" : outcome === DRAW ? "draw" : "lost",
    frames,
    stats: made.map((moves, seat) => ({ moves, ...rules.features(state, seat) })),
    checksum: indices.join(),
  };
}

// ---- One decision ----

/**
 * What one decision of a match passes on to the next.
 * @typedef {ReturnType<typeof newMemory>} Memory
 */
function newMemory() {
  return {
    decisions: 0,
    /** The running average of the candidates' spread, which scales the noise. */
    usualSpread: 0,
    beganAtStart: false,
    /** While it is clearly ahead: its largest lead, and the decisions since that last grew. */
    bestLead: 0,
    stalled: 0,
    /** @type {Record<string, {active: boolean, hasStarted: boolean, ends: number}>} */
    spells: {},
    latestMood: "",
    streak: 0,
  };
}

/**
 * @template Move
 * @typedef {{decision: Decision<Move>, memory: Memory}} Made
 */
/**
 * What a search has found. `order` has the moves' indices, in the order in which they win ties.
 * @typedef {{values: number[], order: number[], nodes: number, hasAllReplies?: boolean,
 *   even?: number}} Ranking
 */
/**
 * A ranking as the opponent sees it. `overlooked` are moves that it does not think of.
 * @typedef {{ranking: Ranking, seen: number[], usualSpread: number, overlooked: number[]}} Judgement
 */

const OPENING_DECISIONS = 3, MOST_STALL_FRAMES = 3600;
// A lead is clear at this many times the usual spread. After so many decisions in which it has not
// grown, an opponent starts to try harder; and after so many more, it plays as level 10 does.
const CLEAR_LEAD = 3, PATIENCE = 8, RAMP = 10;

/**
 * It yields now and then, and changes nothing outside itself, so it can be dropped at any time.
 * @template State, Move
 * @param {Rules<State, Move>} rules
 * @param {Row} row
 * @param {State} state
 * @param {Memory} before
 * @param {number} matchSeed
 * @param {number} frame
 * @returns {Generator<void, Made<Move>>}
 */
function* deliberate(rules, row, state, before, matchSeed, frame) {
  const memory = { ...structuredClone(before), decisions: before.decisions + 1 };
  const key = keyOf(rules, state), seat = turnOf(rules, state), moves = rules.moves(state);
  if (!moves.length) throw new Error("moves() is empty, but outcome() says that the game goes on");
  const { mood, stall } = chooseMood(row, rules.features(state, seat), memory, frame);
  const { knobs, limits } = mood ?? row;
  if (memory.decisions === 1 && rules.turn && limits.opening_noise) {
    memory.beganAtStart = isOpening(rules, state);
  }
  const seed = deriveSeed(matchSeed, "decision", memory.decisions), random = randomNumbers(seed);
  const request = {
    rules, state, moves, seat, knobs,
    budget: Infinity,
    seed: deriveSeed(seed, "chooser"),
    weakens: limits.noise > 0 || limits.oversight > 0,
  };
  const reasoning = new Reasoning(row, limits, memory, request, random);
  const judgement = yield* reasoning.judge();
  if (keyOf(rules, state) !== key) {
    throw new Error("the rules change the state that they are given; in play(), copy every array or Set that changes");
  }

  const { values, even } = judgement.ranking;
  const factor = limits.hesitation ? hesitation(judgement, random) ** limits.hesitation : 1;
  const delay = roundHalfToEven(delayInSpell(limits.delay_frames, row.fps, matchSeed, frame) * factor);
  const frames = Math.max(delay, Math.floor(reasoning.nodes / limits.nodes_per_frame)) + stall;
  memory.usualSpread = judgement.usualSpread;
  if (even !== undefined && values.length > 1) noteLead(memory, largest(values) - even);
  const move = moves[preferences(judgement)[0]];
  return {
    decision: { move, frames, mood: mood?.name ?? "", nodes: reasoning.nodes, moves, values },
    memory,
  };
}

/**
 * How a level comes to a choice. It glances at each move, and checks the best for a winning reply.
 * If that does not settle the matter, it searches, and misjudges what it finds.
 * @template State, Move
 */
class Reasoning {
  nodes = 0;

  /**
   * @param {Row} row
   * @param {Limits} limits
   * @param {Memory} memory
   * @param {Request<State, Move>} request
   * @param {() => number} random
   */
  constructor(row, limits, memory, request, random) {
    this.row = row;
    this.limits = limits;
    this.memory = memory;
    this.request = request;
    this.random = random;
    /** From 0 to 1: how far its level gives way, so that it finishes a game that it has won. */
    this.resolve = Math.min(Math.max(memory.stalled - PATIENCE, 0) / RAMP, 1);
  }

  /** @returns {Generator<void, Judgement>} */
  *judge() {
    const { limits, row } = this, count = this.request.moves.length;
    if (row.mind === "random" || row.mind === "idle") {
      const draw = row.mind === "random" ? randomNumbers(this.request.seed) : () => 0;
      const values = this.request.moves.map(() => draw()), ranking = { values, order: upTo(count), nodes: 0 };
      return { ranking, seen: values, usualSpread: 0, overlooked: [] };
    }
    const request = { ...this.request, budget: count === 1 ? 1 : this.budget() };
    if (limits.extra_depth && this.random() < limits.extra_depth) {
      request.knobs = { ...request.knobs, depth: request.knobs.depth + 1 };
    }
    const looksOut = request.rules.turn && count > 1 && request.knobs.depth > 1;

    if (looksOut && request.weakens) {
      const glance = this.misjudge(yield* this.search({ ...request, budget: 1 }));
      const glanced = glance.ranking.values, wins = upTo(count).filter((i) => glanced[i] === WIN - 1);
      if (wins.length) {
        return this.isCareless(limits.win_oversight) ? { ...glance, overlooked: wins } : glance;
      }
      const checked = yield* this.checkReplies(glance, 2), values = checked.ranking.values;
      const order = preferences(glance), refuted = order.findIndex((i) => values[i] !== glanced[i]);
      if (refuted >= 0 && this.isCareless(limits.oversight)) {
        return { ...glance, overlooked: order.slice(0, refuted) };
      }
      if (values.filter(losesAtOnce).length === count - 1 || request.budget <= count) return checked;
    }

    const judgement = this.misjudge(yield* this.search(request));
    if (looksOut && !judgement.ranking.hasAllReplies) return yield* this.checkReplies(judgement, 1);
    return judgement;
  }

  /** @param {Request<State, Move>} request */
  *search(request) {
    const mind = this.row.mind;
    if (mind !== (request.rules.turn ? "alpha-beta" : "look-ahead")) {
      throw new Error(`this runtime cannot play these rules by "${mind}"`);
    }
    const ranking = yield* (request.rules.turn ? new AlphaBeta(request) : new Lookahead(request)).run();
    this.nodes += ranking.nodes;
    return ranking;
  }

  /**
   * @param {Judgement} judgement
   * @param {number} safeMoves
   * @returns {Generator<void, Judgement>}
   */
  *checkReplies(judgement, safeMoves) {
    const lookout = new Lookout(this.request);
    const values = yield* lookout.check(judgement.ranking.values, preferences(judgement), safeMoves);
    this.nodes += lookout.nodes;
    const seen = values.map((value, index) => (losesAtOnce(value) ? value : judgement.seen[index]));
    return { ...judgement, ranking: { ...judgement.ranking, values }, seen };
  }

  /**
   * @param {Ranking} ranking
   * @returns {Judgement}
   */
  misjudge(ranking) {
    const { limits, memory } = this, isEarly = memory.beganAtStart && memory.decisions <= OPENING_DECISIONS;
    const noise = isEarly
      ? Math.max(limits.noise, limits.opening_noise)
      : this.withResolve(limits.noise, limits.top_noise);
    const law = this.row.noise_law === "multiply" ? multiplyNoise : spreadNoise;
    const [seen, usualSpread] = noise
      ? law(ranking.values, noise, this.random, memory.usualSpread)
      : [ranking.values, memory.usualSpread];
    return { ranking, seen, usualSpread, overlooked: [] };
  }

  budget() {
    const limits = this.limits;
    if (!limits.nodes) return Infinity;
    let nodes = limits.nodes * Math.max(limits.top_nodes / limits.nodes, 1) ** this.resolve;
    // From 0.2 to 2.1 times as many, and once on average; or strength would jump as a depth is bought.
    if (limits.noise) nodes *= (0.457 + this.random()) ** 2;
    return Math.max(1, roundHalfToEven(nodes));
  }

  /** @param {number} chance */
  isCareless(chance) {
    return this.random() < this.withResolve(chance, 0);
  }

  /**
   * @param {number} limit
   * @param {number} atTheTop
   */
  withResolve(limit, atTheTop) {
    return limit + Math.min(atTheTop - limit, 0) * this.resolve;
  }
}

/**
 * The moves' indices, in the order in which the opponent prefers them.
 * @param {Judgement} judgement
 */
function preferences({ ranking, seen, overlooked }) {
  const order = bestFirst(ranking.order, seen);
  return [...order.filter((i) => !overlooked.includes(i)), ...order.filter((i) => overlooked.includes(i))];
}

/**
 * @param {Memory} memory
 * @param {number} lead How much better than an even game its best move is.
 */
function noteLead(memory, lead) {
  const clear = CLEAR_LEAD * memory.usualSpread;
  if (!clear || lead < clear) [memory.bestLead, memory.stalled] = [0, 0];
  else if (lead > memory.bestLead + clear) [memory.bestLead, memory.stalled] = [lead, 0];
  else memory.stalled += 1;
}

/**
 * Whether it is the first position, or one in which the other seat has not moved yet.
 * @template State, Move
 * @param {Rules<State, Move>} rules
 * @param {State} state
 */
function isOpening(rules, state) {
  const states = [rules.start(randomNumbers(0))], first = turnOf(rules, states[0]), most = 500;
  for (const each of states) {
    if (outcomeOf(rules, each) === null && turnOf(rules, each) === first) {
      const moves = rules.moves(each).slice(0, most - states.length);
      states.push(...moves.map((move) => rules.play(each, move)));
    }
  }
  return states.map((each) => keyOf(rules, each)).includes(keyOf(rules, state));
}

// ---- Pace ----

/**
 * What a level's delay is multiplied by: 0.55 for an obvious move and 1.25 for a tie, with some variety.
 * @param {Judgement} judgement
 * @param {() => number} random
 */
function hesitation({ ranking, usualSpread }, random) {
  const [best, second] = [...ranking.values].sort((a, b) => b - a);
  let closeness = 0;
  if (second !== undefined && (isDecisive(best) || isDecisive(second))) {
    closeness = best < 0 && isDecisive(best) ? 1 : 0; // a lost game is no easy choice
  } else if (second !== undefined) {
    const usual = usualSpread || best - second;
    closeness = usual ? usual / (usual + best - second) : 1;
  }
  return (0.55 + (1.25 - 0.55) * closeness) * 1.5 ** (random() - random());
}

/**
 * A delay between whole frames is rounded up for the right share of the time, in spells of 2 seconds.
 * @param {number} delay
 * @param {number} fps
 * @param {number} seed
 * @param {number} frame
 */
function delayInSpell(delay, fps, seed, frame) {
  const spell = Math.floor(frame / Math.max(1, roundHalfToEven(2 * fps)));
  return roundHalfUp(delay, (((seed % 997) / 997 + spell * 0.6180339887) % 1) * 0.999999);
}

// ---- Moods ----

/**
 * The first mood that is active, and the frames that it stalls for. It updates `memory`.
 * @param {Row} row
 * @param {Numbers} features
 * @param {Memory} memory
 * @param {number} frame
 */
function chooseMood(row, features, memory, frame) {
  const seconds = frame / row.fps;
  /** @type {Numbers} */
  const signals = { ...features, seconds, decisions: memory.decisions - 1, level: row.level };
  signals[`streak(${memory.latestMood})`] = memory.streak;
  const holds = (/** @type {Formula} */ formula) => evaluate(formula, signals) !== 0;
  const [mood] = row.moods.filter(({ name, when, until, lasts, once }) => {
    const spell = (memory.spells[`mood ${name}`] ??= { active: false, hasStarted: false, ends: Infinity });
    const isLeaving = until !== null && holds(until);
    if (isLeaving || seconds >= spell.ends || (until === null && !lasts)) spell.active = false;
    if (!isLeaving && !(once && spell.hasStarted) && (when === null || holds(when))) {
      spell.active = spell.hasStarted = true;
      spell.ends = lasts ? seconds + lasts : Infinity;
    }
    return spell.active;
  });
  const name = mood?.name ?? "", stall = evaluate(mood?.stall ?? 0, signals);
  memory.streak = name === memory.latestMood ? memory.streak + 1 : 1;
  memory.latestMood = name;
  return { mood, stall: stall > 0 ? roundHalfUp(Math.min(stall, MOST_STALL_FRAMES)) : 0 };
}

/** @type {(a: number, b: number) => number} The remainder has the sign of `b`. */
const modulo = (a, b) => (a % b && a % b < 0 !== b < 0 ? (a % b) + b : a % b);

/** @type {Record<string, (...operands: number[]) => number | boolean>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b ? a / b : 0),
  "//": (a, b) => (b ? Math.round((a - modulo(a, b)) / b) : 0),
  "%": (a, b) => (b ? modulo(a, b) : 0),
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  and: (...all) => all.every(Boolean),
  or: (...all) => all.some(Boolean),
  not: (a) => !a,
  negative: (a) => -a,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
};

/**
 * @param {Formula} formula
 * @param {Numbers} signals One that is left out is 0.
 * @returns {number}
 */
export function evaluate(formula, signals) {
  if (typeof formula === "number") return formula;
  if (typeof formula === "string") return Number(signals[formula] ?? 0);
  const [operation, ...operands] = formula;
  return Number(OPERATIONS[operation](...operands.map((each) => evaluate(each, signals))));
}

// ---- Noise ----

/**
 * A bounded error whose deviation is `amount` times the spread of the middle half of the values.
 * Wins and losses are left alone, and a ruinous move stays below all the others.
 * @param {number[]} values
 * @param {number} amount
 * @param {() => number} random
 * @param {number} usual The match's usual spread, which caps this one.
 * @returns {[number[], number]} The values as seen, and the new usual spread.
 */
export function spreadNoise(values, amount, random, usual) {
  const plausible = withoutRuin(values.filter((value) => !isDecisive(value)).sort((a, b) => b - a));
  const count = plausible.length;
  if (count < 2) return [values, usual];
  const quarter = count >> 2, middle = plausible[count >> 1], worst = plausible[count - 1];
  let width = plausible[quarter] - plausible[count - 1 - quarter];
  width ||= total(plausible.map((value) => Math.abs(value - middle))) / count;
  if (width) {
    usual += (width - usual) * (usual ? 0.2 : 1);
    width = Math.min(width, usual);
  } else {
    width = Math.max(1, Math.abs(plausible[0])) * ALIKE;
  }
  const scale = amount * width * Math.sqrt(6);
  const seen = values.map((value) => {
    if (isDecisive(value)) return value;
    if (value < worst) return asEstimate(Math.min(value, worst - 2 * scale));
    return asEstimate(value + scale * (random() - random()));
  });
  return [seen, usual];
}

const ALIKE = 1e-9; // a relative difference that may be no more than rounding

/**
 * A move is ruinous if the gap above it is many times the range of all the better ones.
 * @param {number[]} values The best first.
 */
function withoutRuin(values) {
  for (let count = 1; count < values.length; count++) {
    const size = Math.max(1, Math.abs(values[0])), reach = values[0] - values[count - 1];
    const limit = reach <= ALIKE * size ? 1000 * size : reach * (2 * count > values.length ? 10 : 100);
    if (values[count - 1] - values[count] > limit) return values.slice(0, count);
  }
  return values;
}

/**
 * Blend each score from 0 up, plus 1, towards itself times 1/16 to 16.
 * @type {typeof spreadNoise}
 */
export function multiplyNoise(values, amount, random, usual) {
  const share = Math.min(amount, 1);
  const seen = values.map((value) =>
    value >= 0 && value <= LARGEST_ESTIMATE
      ? asEstimate((value + 1) * (1 - share + share * 2 ** (8 * random() - 4)))
      : value,
  );
  return [seen, usual];
}

// ---- Searches ----

const WIN = 1e15, LARGEST_ESTIMATE = 1e14;
const isDecisive = (/** @type {number} */ score) => Math.abs(score) >= WIN / 2;
const losesAtOnce = (/** @type {number} */ score) => score <= 2 - WIN;

/**
 * So that no evaluation can pass for a win or a loss.
 * @param {number} value
 */
function asEstimate(value) {
  if (Number.isNaN(value)) throw new Error("a feature or a reward is not a number");
  return Math.min(Math.max(value, -LARGEST_ESTIMATE), LARGEST_ESTIMATE);
}

/**
 * With `weakens`, it takes the moves in a random order, and finds the exact value of each.
 * @template State, Move
 * @typedef {{rules: Rules<State, Move>, state: State, moves: Move[], seat: number, knobs: Numbers,
 *   budget: number, seed: number, weakens: boolean}} Request
 */

class OutOfNodes {}

const NODES_A_STEP = 8; // between one look at the clock and the next

/**
 * A node is a move made. A search always has one for each legal move.
 * @template State, Move
 */
class Search {
  nodes = 0;

  /** @param {Request<State, Move>} request */
  constructor(request) {
    this.request = request;
    this.rules = request.rules;
    this.budget = Math.max(request.budget, request.moves.length);
    /** The root moves' indices: the best so far first, and so in the order that breaks ties. */
    this.order = upTo(request.moves.length);
    if (request.weakens) {
      const random = randomNumbers(request.seed, "order"), keys = this.order.map(() => random());
      this.order.sort((a, b) => keys[a] - keys[b]);
    }
  }

  /** Count a node. Returns whether it is time to yield. */
  spend() {
    if (this.nodes === this.budget) throw new OutOfNodes();
    return ++this.nodes % NODES_A_STEP === 0;
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  weigh(state, seat) {
    const features = this.rules.features(state, seat), weights = this.request.knobs;
    let sum = 0;
    for (const name in features) {
      if (weights[name] === undefined) {
        throw new Error(`the feature "${name}" has no weight; add it to the style, and export again`);
      }
      if (Number.isNaN(+features[name])) throw new Error(`the feature "${name}" is not a number`);
      sum += weights[name] * features[name];
    }
    return sum;
  }

  /** @param {State} state */
  value(state) {
    return asEstimate(this.weigh(state, this.request.seat));
  }

  /**
   * Run `passes` until it ends, or the budget does.
   * @param {Generator<void, void>} passes
   */
  *withinBudget(passes) {
    try {
      yield* passes;
    } catch (error) {
      if (!(error instanceof OutOfNodes)) throw error;
    }
  }
}

/**
 * For one player. A line scores its first reward, plus `depth_weight` times the rest of it.
 * @template State, Move
 * @extends {Search<State, Move>}
 */
class Lookahead extends Search {
  /** @type {number[]} Of the deepest pass that has finished. */
  values = [];

  /** @returns {Generator<void, Ranking>} */
  *run() {
    yield* this.withinBudget(this.deepen());
    return { values: this.values, order: this.order, nodes: this.nodes };
  }

  *deepen() {
    const { state, moves, knobs } = this.request;
    for (let depth = 1; depth <= knobs.depth; depth++) {
      const values = [];
      for (const move of moves) values.push(yield* this.score(state, move, 1, depth));
      this.values = values;
      this.order = bestFirst(this.order, values);
    }
  }

  /**
   * @param {State} state
   * @param {Move} move
   * @param {number} ply That of the position after the move.
   * @param {number} depth
   * @returns {Generator<void, number>}
   */
  *score(state, move, ply, depth) {
    if (this.spend()) yield;
    const { rules, knobs } = this.request, after = rules.play(state, move);
    const outcome = outcomeOf(rules, after);
    const earned = rules.reward ? rules.reward(state, move, after, knobs) : 0;
    const reward = typeof earned === "number" ? earned : total(Object.values(earned));
    const next = outcome === null && ply < depth ? rules.moves(after) : [];
    let score = -Infinity;
    for (const each of next) score = Math.max(score, yield* this.score(after, each, ply + 1, depth));
    if (outcome === null || outcome === DRAW) score = next.length ? score : this.value(after);
    else score = outcome === this.request.seat ? WIN - ply : ply - WIN;
    return isDecisive(score) ? score : asEstimate(reward + knobs.depth_weight * score);
  }
}

const MOST_POSITIONS = 100_000;
const TABLE_DEPTH = 2; // with fewer moves to go, the table costs more time than it saves

/**
 * Alpha-beta by iterative deepening, with a transposition table and killer moves. Every score is
 * from the searching seat. The table gives a cut-off only at the same ply of the same pass.
 * @template State, Move
 * @extends {Search<State, Move>}
 */
class AlphaBeta extends Search {
  /** @typedef {{value: number, isBound: boolean}} Scored A bound is only shown not to be the best. */
  /** @type {Scored[]} By the root move's index: of the deepest pass that has finished, */
  kept = [];
  /** @type {Scored[]} and of the one in progress. */
  found = [];
  keptDepth = 0; depth = 0; isSolved = false; isCutShort = false;
  /** @type {Map<unknown, {depth: number, ply: number, lower: number, upper: number, move: Move}>} */
  table = new Map();
  /** @type {{move: Move, repeats: boolean}[]} By ply: the move that last caused a cut-off. */
  killers = [];
  // To a lopsided style an even game is not worth 0, so that is sampled near each pass's horizon.
  even = 0; isLopsided = true; sampleAt = 0; draw = 0;

  /** @returns {Generator<void, Ranking>} */
  *run() {
    yield* this.withinBudget(this.deepen());
    const isProved = (/** @type {Scored} */ { value, isBound }) => isDecisive(value) && (value < 0 || !isBound);
    const values = this.kept.map((kept, index) => {
      const found = this.found[index];
      return found && isProved(found) && !(isProved(kept) && found.isBound) ? found.value : kept.value;
    });
    const hasAllReplies = this.keptDepth > 1 || this.isSolved;
    return { values, order: this.order, nodes: this.nodes, hasAllReplies, even: this.even };
  }

  *deepen() {
    const { state, moves, knobs, weakens } = this.request;
    this.sampleEven(state);
    // With no budget every pass will finish, and every other one is enough to order the next.
    const stride = this.budget === Infinity ? 2 : 1;
    for (let depth = ((knobs.depth - 1) % stride) + 1; depth <= knobs.depth && !this.isSolved; depth += stride) {
      [this.depth, this.found, this.isCutShort] = [depth, [], false];
      this.draw = asEstimate(this.even + knobs.draw);
      this.sampleAt = this.isLopsided ? this.nodes + depth - 1 : 0;
      let floor = -Infinity;
      for (const index of this.order) {
        const value = yield* this.score(state, moves[index], 1, floor, Infinity);
        this.found[index] = { value, isBound: value <= floor };
        if (!weakens) floor = Math.max(floor, value);
      }
      [this.kept, this.keptDepth] = [this.found, depth];
      this.order = bestFirst(this.order, this.kept.map((each) => each.value));
      const wanted = weakens ? this.order : this.order.slice(0, 1);
      this.isSolved = !this.isCutShort || wanted.every((i) => Math.abs(this.kept[i].value) >= WIN - depth);
    }
  }

  /**
   * @param {State} before
   * @param {Move} move
   * @param {number} ply That of the position after the move.
   * @param {number} low
   * @param {number} high A score outside the window from `low` to this is only a bound.
   * @returns {Generator<void, number>}
   */
  *score(before, move, ply, low, high) {
    if (ply > 1 && this.nodes === this.sampleAt) this.sampleEven(before);
    if (this.spend()) yield;
    const { rules, seat } = this.request, depth = this.depth;
    const state = rules.play(before, move), outcome = outcomeOf(rules, state);
    if (outcome !== null) return outcome === DRAW ? this.draw : outcome === seat ? WIN - ply : ply - WIN;
    if (ply === depth) return this.atHorizon(state);

    const entry = ply + TABLE_DEPTH <= depth ? this.recall(state, move) : null;
    if (entry?.depth === depth && entry.ply === ply) {
      if (entry.lower >= high) return entry.lower;
      if (entry.upper <= low) return entry.upper;
    }
    let moves = rules.moves(state);
    if (!moves.length) return this.atHorizon(state);
    const killer = (this.killers[ply] ??= { move: this.request.moves[0], repeats: false });
    if (entry?.depth) moves = withFirst(moves, entry.move);
    else if (killer.repeats || ply + 1 === depth) moves = withFirst(moves, killer.move);

    const isOurs = turnOf(rules, state) === seat;
    let [alpha, beta, best, bestMove] = [low, high, isOurs ? -Infinity : Infinity, moves[0]];
    for (const next of moves) {
      const score = yield* this.score(state, next, ply + 1, alpha, beta);
      if (isOurs ? score > best : score < best) [best, bestMove] = [score, next];
      if (isOurs) alpha = Math.max(alpha, best);
      else beta = Math.min(beta, best);
      if (alpha >= beta) {
        [killer.repeats, killer.move] = [areAlike(killer.move, next), next];
        break;
      }
    }
    if (entry) {
      const [lower, upper] = [best > low ? best : -Infinity, best < high ? best : Infinity];
      Object.assign(entry, { depth, ply, lower, upper, move: bestMove });
    }
    return best;
  }

  /** @param {State} state */
  atHorizon(state) {
    this.isCutShort = true;
    return this.value(state);
  }

  /**
   * The state's entry. A new one has a depth of 0, and is kept if there is room.
   * @param {State} state
   * @param {Move} move Any move.
   */
  recall(state, move) {
    const key = keyOf(this.rules, state);
    const entry = this.table.get(key) ?? { depth: 0, ply: 0, lower: -Infinity, upper: Infinity, move };
    if (this.table.size < Math.min(MOST_POSITIONS, this.budget)) this.table.set(key, entry);
    return entry;
  }

  /** @param {State} state */
  sampleEven(state) {
    if (!this.isLopsided) return;
    const [first, second] = [this.weigh(state, 0), this.weigh(state, 1)];
    this.isLopsided = first === second || first !== -second;
    if (first !== second && Number.isFinite(first + second)) this.even = asEstimate((first + second) / 2);
  }
}

/**
 * Checks the moves that an opponent likes for a reply that wins at once.
 * @template State, Move
 * @extends {Search<State, Move>}
 */
class Lookout extends Search {
  /** The last reply that won, which is tried first. */
  killer = this.request.moves[0];

  /**
   * @param {number[]} values
   * @param {number[]} order The moves' indices, to be checked until `safeMoves` of them are safe.
   * @param {number} safeMoves
   * @returns {Generator<void, number[]>} The values, with the losses that it has found.
   */
  *check(values, order, safeMoves) {
    const checked = [...values];
    for (const index of order.filter((each) => !losesAtOnce(values[each]))) {
      const loss = yield* this.lossAfter(this.request.moves[index]);
      if (loss) checked[index] = loss;
      else if (--safeMoves === 0) break;
    }
    return checked;
  }

  /**
   * @param {Move} move
   * @returns {Generator<void, number>} Its score if it loses, and otherwise 0.
   */
  *lossAfter(move) {
    if (this.spend()) yield;
    const { rules, state, seat } = this.request, rival = 1 - seat;
    const after = rules.play(state, move), outcome = outcomeOf(rules, after);
    if (outcome !== null) return outcome === rival ? 1 - WIN : 0;
    for (const reply of turnOf(rules, after) === rival ? withFirst(rules.moves(after), this.killer) : []) {
      if (this.spend()) yield;
      if (outcomeOf(rules, rules.play(after, reply)) === rival) {
        this.killer = reply;
        return 2 - WIN;
      }
    }
    return 0;
  }
}

// ---- Asking the rules ----

/** @type {(rules: Rules<any, any>, state: any) => number} */
function turnOf(rules, state) {
  const seat = rules.turn ? rules.turn(state) : 0;
  if (seat !== 0 && seat !== 1) throw new Error(`turn() returned ${JSON.stringify(seat)}; return 0 or 1`);
  return seat;
}

/** @type {(rules: Rules<any, any>, state: any) => number | null} */
function outcomeOf(rules, state) {
  const outcome = rules.outcome(state) ?? null;
  if (outcome === null || outcome === 0 || outcome === DRAW || outcome === (rules.turn ? 1 : LOSS)) return outcome;
  throw new Error(`outcome() returned ${JSON.stringify(outcome)}; return null, the winner's seat or DRAW`);
}

/** @type {(rules: Rules<any, any>, state: any) => unknown} */
function keyOf(rules, state) {
  if (rules.key) return rules.key(state);
  return typeof state === "object" ? JSON.stringify(state, spellOut) : state;
}

/** @type {(name: string, value: unknown) => unknown} What JSON would leave empty, or refuse. */
function spellOut(name, value) {
  if (value instanceof Set || value instanceof Map) return [...value];
  return typeof value === "bigint" ? `${value}n` : value;
}

/** @type {(move: unknown, other: unknown) => boolean} */
function areAlike(move, other) {
  if (move === other || typeof move !== "object") return move === other;
  return JSON.stringify(move, spellOut) === JSON.stringify(other, spellOut);
}

/** @type {<Move>(moves: Move[], first: Move) => Move[]} With that one in front, if it is there. */
function withFirst(moves, first) {
  const index = moves.findIndex((move) => areAlike(move, first));
  return index > 0 ? [moves[index], ...moves.slice(0, index), ...moves.slice(index + 1)] : moves;
}

// ---- Small helpers ----

const upTo = (/** @type {number} */ count) => Array.from({ length: count }, (_, index) => index);
const total = (/** @type {number[]} */ numbers) => numbers.reduce((sum, each) => sum + each, 0);
const largest = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => Math.max(a, b));

/** @type {(order: number[], values: number[]) => number[]} A stable sort. */
const bestFirst = (order, values) => [...order].sort((a, b) => values[b] - values[a]);

/** @type {(number: number, half?: number) => number} */
const roundHalfUp = (number, half = 0.5) => Math.floor(number + half + 1e-9);

/** @param {number} number Not below 0. */
function roundHalfToEven(number) {
  const nearest = Math.round(number);
  return nearest - number === 0.5 && nearest % 2 ? nearest - 1 : nearest;
}

/** @type {<Result>(steps: Generator<void, Result>) => Result} */
function finish(steps) {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

// ---- Random numbers, the same as Python's ----

/**
 * A 53-bit seed: the top of an 8-byte BLAKE2b digest (RFC 7693) of the parts, which have NULs
 * between them. A number is written as 0x and its hexadecimal digits.
 * @param {(number | string)[]} parts Of at most 128 bytes in all.
 */
export function deriveSeed(...parts) {
  const words = parts.map((part) => (typeof part === "number" ? `0x${part.toString(16)}` : part));
  const bytes = new TextEncoder().encode(words.join("\0")), block = new Uint8Array(128);
  block.set(bytes);
  const view = new DataView(block.buffer), message = upTo(16).map((i) => view.getBigUint64(8 * i, true));
  const first = BLAKE_START[0] ^ 0x01010008n;
  const v = BigUint64Array.of(first, ...BLAKE_START.slice(1), ...BLAKE_START); // it wraps at 64 bits
  v[12] ^= BigInt(bytes.length);
  v[14] = ~v[14];
  /** @type {(a: number, b: number, c: number, d: number, word: bigint, one: bigint, two: bigint) => void} */
  const halfMix = (a, b, c, d, word, one, two) => {
    v[a] += v[b] + word;
    v[d] = ((v[d] ^ v[a]) >> one) | ((v[d] ^ v[a]) << (64n - one));
    v[c] += v[d];
    v[b] = ((v[b] ^ v[c]) >> two) | ((v[b] ^ v[c]) << (64n - two));
  };
  for (let round = 0; round < 12; round++) {
    const word = (/** @type {number} */ place) => message[parseInt(BLAKE_ORDERS[round % 10][place], 16)];
    for (let step = 0; step < 8; step++) {
      const a = step % 4, slant = step >> 2; // four columns, and then four diagonals
      const [b, c, d] = [1, 2, 3].map((line) => 4 * line + ((a + slant * line) % 4));
      halfMix(a, b, c, d, word(2 * step), 32n, 24n);
      halfMix(a, b, c, d, word(2 * step + 1), 16n, 63n);
    }
  }
  view.setBigUint64(0, first ^ v[0] ^ v[8], true);
  return Number(view.getBigUint64(0) >> 11n);
}

const BLAKE_START = [
  0x6a09e667f3bcc908n, 0xbb67ae8584caa73bn, 0x3c6ef372fe94f82bn, 0xa54ff53a5f1d36f1n,
  0x510e527fade682d1n, 0x9b05688c2b3e6c1fn, 0x1f83d9abfb41bd6bn, 0x5be0cd19137e2179n,
];
const BLAKE_ORDERS = [
  "0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8", "905724afe1bc683d",
  "2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5", "a2847615fb9e3cd0",
];

/**
 * Numbers from 0 to 1, by the Mersenne Twister, as Python's `random.Random(deriveSeed(...parts))`.
 * @param {(number | string)[]} parts
 * @returns {() => number}
 */
export function randomNumbers(...parts) {
  const seed = deriveSeed(...parts), size = 624, words = new Uint32Array(size);
  const key = seed < 2 ** 32 ? [seed] : [seed % 2 ** 32, Math.floor(seed / 2 ** 32)];
  let at = 1;
  const spread = (/** @type {number} */ factor) => Math.imul(words[at - 1] ^ (words[at - 1] >>> 30), factor);
  const moveOn = () => {
    if (++at === size) [words[0], at] = [words[size - 1], 1];
  };
  for (words[0] = 19650218; at < size; at++) words[at] = spread(1812433253) + at;
  at = 1;
  for (let step = 0; step < size; step++, moveOn()) {
    words[at] = (words[at] ^ spread(1664525)) + key[step % key.length] + (step % key.length);
  }
  for (let step = 1; step < size; step++, moveOn()) words[at] = (words[at] ^ spread(1566083941)) - at;
  [words[0], at] = [0x80000000, 0];

  function nextWord() {
    const next = (at + 1) % size, joined = (words[at] & 0x80000000) | (words[next] & 0x7fffffff);
    let word = (words[at] = words[(at + 397) % size] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0));
    at = next;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  }
  return () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}
