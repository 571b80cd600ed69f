// playertwo's runtime for games of turns in C# 9 and .NET Standard 2.1. MIT licence. It has no
// dependencies, and uses no reflection.
//
// It plays the characters that `playertwo export` writes, and decides as the Python toolkit does,
// from whose source most of this file is generated. So do not edit it. See docs/runtimes.md.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using Playertwo.Generated;

namespace Playertwo {
    /// <summary>The ways for a game to end with no winner.</summary>
    public static class End {
        public const int Draw = -1;
        /// <summary>For a solo game.</summary>
        public const int Loss = -2;
    }

    /// <summary>Named numbers, such as a position's features.</summary>
    public sealed class Numbers : Dictionary<string, double> { }

    /// <summary>A fault in a game's rules, or in what an opponent was given.</summary>
    public sealed class RulesException : Exception {
        public RulesException(string message) : base(message) { }
    }

    /// <summary>What the lab is told of a game. Set these in your constructor.</summary>
    public abstract class Game {
        public string Name, About, Search;
        public int Seats = 2, MoveLimit = 1000, MaxPositions = 100000;
        public double Fps = 60;
        /// <summary>The default weight of each feature or term.</summary>
        public readonly Numbers Style = new Numbers();
        /// <summary>The names of the signals that you give to <c>Choose</c>.</summary>
        public readonly List<string> Signals = new List<string>();

        internal virtual Host ToHost() => new Host(this);
    }

    /// <summary>A game with a loop of its own, whose opponents only <c>Choose</c>.</summary>
    public abstract class OwnLoop : Game {
        /// <summary>Play a whole match. Returns the winner's seat, or <c>End.Draw</c>.</summary>
        public abstract int PlayMatch(Opponent[] opponents, Func<double> random);
    }

    /// <summary>A game's rules. No method may change the state that it is given. Set each optional
    /// part that your game has in your constructor.</summary>
    public abstract class Rules<TState, TMove> : Game {
        /// <summary>The first state. Use only this <c>random</c>, from 0 up to 1.</summary>
        public abstract TState Start(Func<double> random);
        /// <summary>The seat to move, from 0.</summary>
        public abstract int Turn(TState state);
        /// <summary>The legal moves, always in the same order.</summary>
        public abstract IEnumerable<TMove> Moves(TState state);
        /// <summary>A new state, after the move.</summary>
        public abstract TState Play(TState state, TMove move);
        /// <summary>Null while the game goes on; then the winner's seat, or an End.</summary>
        public abstract int? Outcome(TState state);
        /// <summary>Equal only for the same position.</summary>
        public abstract string Key(TState state);
        /// <summary>Equal only for the same move.</summary>
        public virtual string MoveName(TMove move) {
            string name = move.ToString();
            if (name != typeof(TMove).ToString()) return name;
            throw new RulesException("every move has the same name; override MoveName");
        }

        /// <summary>Named measures of a position, for a seat.</summary>
        public Func<TState, int, Numbers> Features;
        /// <summary>Where chance moves: the odds of each of the moves. Elsewhere null.</summary>
        public Func<TState, IEnumerable<double>> Odds;
        /// <summary>What a seat can see, with all else blanked out.</summary>
        public Func<TState, int, TState> View;
        /// <summary>A new, whole state that fits a seat's view, by these random numbers.</summary>
        public Func<TState, int, Func<double>, TState> Deal;
        /// <summary>Your own bot's move for a seat, by these random numbers.</summary>
        public Func<TState, int, Func<double>, TMove> Bot;
        /// <summary>Or else your own bot's score for one move.</summary>
        public Func<TState, TMove, double> Score;
        /// <summary>A seat's points, if the game is played for them.</summary>
        public Func<TState, int, double> Points;
        /// <summary>In a solo game: what a move earns, given the state after it and the style.</summary>
        public Func<TState, TMove, TState, Numbers, double> Reward;
        /// <summary>For a learned evaluation: the state as lists, dictionaries, numbers and text.</summary>
        public Func<TState, int, object> Observation;

        internal override Host ToHost() => new RulesHost<TState, TMove>(this);
    }

    /// <summary>All that it takes to play as one character at one level.</summary>
    public sealed class Row {
        internal readonly object Data;

        internal Row(object data) => Data = data;

        /// <summary>Look one up in an export that <c>Json.Parse</c> has read, by a level from 1 to 10.</summary>
        public static Row Of(object exported, string character, double level) =>
            new Row(Lib.FindRow(exported, character, level));

        /// <summary>The same, by "max" or one of the game's own words for a level.</summary>
        public static Row Of(object exported, string character, string level) =>
            new Row(Lib.FindRow(exported, character, level));
    }

    /// <summary>A choice, and how every other was judged.</summary>
    public class Decision {
        /// <summary>Its place among the moves or options.</summary>
        public readonly int Index;
        /// <summary>What each is worth. A win in n moves is 1e15 - n.</summary>
        public readonly IReadOnlyList<double> Values;
        /// <summary>How long it waits before it moves.</summary>
        public readonly int Frames;
        /// <summary>Empty if it is in none.</summary>
        public readonly string Mood;
        public readonly long Nodes;

        internal Decision(Choice choice) {
            (Index, Values, Frames) = ((int)choice.Index, choice.Values, (int)choice.Frames);
            (Mood, Nodes) = (choice.Mood, choice.Nodes);
        }
    }

    /// <summary>A decision with its move.</summary>
    public sealed class Decision<TMove> : Decision {
        public readonly TMove Move;

        internal Decision(Choice choice) : base(choice) => Move = (TMove)choice.Move;
    }

    /// <summary>A CPU player that picks among options which your own bot has scored.</summary>
    public class Opponent {
        internal readonly Player Player;

        /// <summary>A seed repeats its play.</summary>
        public Opponent(Row row, long seed = 0) : this(new Player(new Host(null), row.Data, -1, seed, 0)) { }

        internal Opponent(Player player) => Player = player;

        /// <summary>Play as another character or level, from the next decision on.</summary>
        public void SetRow(Row row) => Player.Become(row.Data);

        /// <summary>Forget the match so far. With no seed, it follows from the last.</summary>
        public void NewMatch(long seed = -1) => Player.NewMatch(seed);

        /// <summary>Pick one of these scores at once. <c>signals</c> are what its moods read.</summary>
        public Decision Choose(IEnumerable<double> scores, Numbers signals = null, int frame = 0) =>
            new Decision(Player.Choose(new List<double>(scores), signals, frame));

        /// <summary>The same, where each option has terms for the style to weigh.</summary>
        public Decision Choose(IEnumerable<Numbers> options, Numbers signals = null, int frame = 0) =>
            new Decision(Player.Choose(new List<Numbers>(options), signals, frame));
    }

    /// <summary>A CPU player that knows the game's rules.</summary>
    public sealed class Opponent<TState, TMove> : Opponent {
        /// <summary>With no seat, it moves for whoever is to move. A seed repeats its play.
        /// <c>sliceMs</c> bounds the time of one <c>Update</c>.</summary>
        public Opponent(Rules<TState, TMove> rules, Row row, int seat = -1, long seed = 0, double sliceMs = 2)
            : base(new Player(rules.ToHost(), row.Data, seat, seed, sliceMs)) { }

        /// <summary>Think for at most one slice. Call it once a frame, at the game's <c>Fps</c>.
        /// Returns its decision on the frame on which that is due, and otherwise null.</summary>
        public Decision<TMove> Update(TState state) =>
            Player.Update(state) is Choice choice ? new Decision<TMove>(choice) : null;

        /// <summary>Make the match's next decision at once. Moods may read the frame.</summary>
        public Decision<TMove> Decide(TState state, int frame = 0) =>
            new Decision<TMove>(Player.Decide(state, frame));
    }
}

namespace Playertwo.Generated {
    using static Lib;

    /// <summary>A game with no rules, as the generated code asks for it.</summary>
    internal class Host {
        readonly Game game;

        internal Host(Game game) => this.game = game;

        internal virtual bool Has(string method) => method == "play_match" && game is OwnLoop;

        internal object Details() {
            if (game == null) return null;
            List<object> style = new List<object>(), signals = new List<object>();
            foreach (var weight in game.Style) {
                style.Add(new Dictionary<string, object> { ["name"] = weight.Key, ["default"] = weight.Value });
            }
            foreach (string name in game.Signals) signals.Add(new Dictionary<string, object> { ["name"] = name });
            return new Dictionary<string, object> {
                ["name"] = game.Name, ["about"] = game.About, ["search"] = game.Search,
                ["seats"] = game.Seats, ["fps"] = game.Fps, ["style"] = style, ["signals"] = signals,
                ["move_limit"] = game.MoveLimit, ["max_positions"] = game.MaxPositions,
            };
        }

        internal long? PlayMatch(Items<object> players, CounterRng random) {
            var opponents = players.ConvertAll(player => new Opponent((Player)player));
            return ((OwnLoop)game).PlayMatch(opponents.ToArray(), random.Random);
        }

        internal virtual object Start(CounterRng random) => throw NoRules();
        internal virtual long Turn(object state) => throw NoRules();
        internal virtual Items<object> Moves(object state) => throw NoRules();
        internal virtual object Play(object state, object move) => throw NoRules();
        internal virtual long? Outcome(object state) => throw NoRules();
        internal virtual Items<double> Odds(object state) => throw NoRules();
        internal virtual object Features(object state, long seat) => throw NoRules();
        internal virtual object Reward(object state, object move, object after, object style) => throw NoRules();
        internal virtual double Points(object state, long seat) => throw NoRules();
        internal virtual object View(object state, long seat) => throw NoRules();
        internal virtual object Deal(object view, long seat, CounterRng random) => throw NoRules();
        internal virtual object Bot(object state, long seat, Luck luck) => throw NoRules();
        internal virtual double Score(object state, object move) => throw NoRules();
        internal virtual object Observation(object state, long seat) => throw NoRules();
        internal virtual string Key(object state) => throw NoRules();
        internal virtual string MoveName(object move) => throw NoRules();
        internal virtual bool Alike(object move, object other) => throw NoRules();

        static Exception NoRules() => new RulesException("this opponent has no rules, and can only Choose");
    }

    /// <summary>The same, for Rules.</summary>
    internal sealed class RulesHost<TState, TMove> : Host {
        readonly Rules<TState, TMove> rules;

        internal RulesHost(Rules<TState, TMove> rules) : base(rules) => this.rules = rules;

        internal override bool Has(string method) => method switch {
            "start" or "turn" or "moves" or "play" => true,
            "features" => rules.Features != null,
            "odds" => rules.Odds != null,
            "view" => rules.View != null,
            "deal" => rules.Deal != null,
            "bot" => rules.Bot != null,
            "score" => rules.Score != null,
            "points" => rules.Points != null,
            "reward" => rules.Reward != null,
            _ => false,
        };

        internal override Items<object> Moves(object state) {
            var moves = new Items<object>();
            foreach (TMove move in rules.Moves((TState)state)) moves.Add(move);
            return moves;
        }

        internal override Items<double> Odds(object state) {
            var odds = new Items<double>();
            odds.AddRange(rules.Odds((TState)state) ?? Array.Empty<double>());
            return odds;
        }

        internal override object Reward(object state, object move, object after, object style) {
            var weights = new Numbers();
            foreach (string name in DataKeys(style)) weights[name] = NumberAt(style, name);
            return new Numbers { ["reward"] = rules.Reward((TState)state, (TMove)move, (TState)after, weights) };
        }

        internal override bool Alike(object move, object other) =>
            Equals(move, other) || (other != null && !(move is ValueType) && MoveName(move) == MoveName(other));

        internal override object Start(CounterRng random) => rules.Start(random.Random);
        internal override long Turn(object state) => rules.Turn((TState)state);
        internal override object Play(object state, object move) => rules.Play((TState)state, (TMove)move);
        internal override long? Outcome(object state) => rules.Outcome((TState)state);
        internal override object Features(object state, long seat) => rules.Features?.Invoke((TState)state, (int)seat);
        internal override double Points(object state, long seat) => rules.Points((TState)state, (int)seat);
        internal override object View(object state, long seat) => rules.View((TState)state, (int)seat);
        internal override object Deal(object view, long seat, CounterRng random) => rules.Deal((TState)view, (int)seat, random.Random);
        internal override object Bot(object state, long seat, Luck luck) => rules.Bot((TState)state, (int)seat, luck.Fraction);
        internal override double Score(object state, object move) => rules.Score((TState)state, (TMove)move);
        internal override object Observation(object state, long seat) => rules.Observation?.Invoke((TState)state, (int)seat);
        internal override string Key(object state) => rules.Key((TState)state);
        internal override string MoveName(object move) => rules.MoveName((TMove)move);
    }

    /// <summary>A list that takes a <c>long</c> as its index.</summary>
    internal sealed class Items<T> : List<T> {
        internal T this[long index] {
            get => base[(int)index];
            set => base[(int)index] = value;
        }

        internal T Take(long index) {
            T item = this[index];
            RemoveAt((int)index);
            return item;
        }
    }

    /// <summary>Nothing is ever removed from one, so it keeps its keys in the order that they came.</summary>
    internal sealed class Table<TKey, TValue> : Dictionary<TKey, TValue> {
        internal Table() { }

        internal Table(Table<TKey, TValue> original) : base(original) { }

        internal TValue GetOr(TKey key, TValue usual) => TryGetValue(key, out TValue found) ? found : usual;

        internal Items<TKey> ListKeys() {
            var keys = new Items<TKey>();
            keys.AddRange(Keys);
            return keys;
        }
    }

    /// <summary>What a resumable function yields: a pause, or its result.</summary>
    internal struct Step<T> {
        internal bool IsDone;
        internal T Result;
    }

    /// <summary>The functions: first those for C#'s own data, and then the generated ones.</summary>
    internal static class Lib {
        internal static Step<T> Done<T>(T result) => new Step<T> { IsDone = true, Result = result };

        /// <summary>Go on to the next pause. Returns whether the work has finished.</summary>
        internal static bool Resume<T>(IEnumerator<Step<T>> work) => !work.MoveNext() || work.Current.IsDone;

        internal static bool Resume<T>(IEnumerator<Step<T>> work, out T result) {
            bool isDone = Resume(work);
            result = work.Current.Result;
            return isDone;
        }

        internal static T Finish<T>(IEnumerator<Step<T>> work) {
            while (!Resume(work)) { }
            return work.Current.Result;
        }

        internal static string DataKind(object data) => data switch {
            null => "null",
            bool _ => "switch",
            string _ or char _ => "text",
            IList _ => "list",
            IDictionary _ => "object",
            _ => "number",
        };

        internal static double DataNumber(object data) => data switch {
            null => 0,
            double number => number,
            IConvertible other when DataKind(data) != "text" => other.ToDouble(null),
            _ => double.NaN,
        };

        internal static Items<string> DataKeys(object data) {
            var names = new Items<string>();
            if (data is IDictionary table) {
                foreach (string name in table.Keys) names.Add(name);
            }
            names.Sort(string.CompareOrdinal);
            return names;
        }

        internal static double NumberAt(object data, string name) {
            if (data is Numbers numbers) return numbers.TryGetValue(name, out double found) ? found : 0;
            return DataNumber(DataField(data, name));
        }

        internal static Items<long> CodesOf(string text) {
            var codes = new Items<long>();
            foreach (char letter in text) codes.Add(letter);
            return codes;
        }

        internal static object DataField(object data, string name) => (data as IDictionary)?[name];
        internal static object DataItem(object data, long index) => index >= 0 && index < DataLength(data) ? ((IList)data)[(int)index] : null;
        internal static long DataLength(object data) => (data as IList)?.Count ?? 0;
        internal static string DataText(object data) => Convert.ToString(data, CultureInfo.InvariantCulture) ?? "";
        internal static void DataPut(object data, string name, object value) => ((IDictionary)data)[name] = value;
        internal static string TextOf(Items<long> codes) => new string(codes.ConvertAll(code => (char)code).ToArray());
        internal static double SecondsNow() => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

        // ------------------------------------------------------------------------------------
        // All that follows is generated.

        // The largest below 2**26. It is 2 modulo 3, so cubing loses nothing.
        internal const long PRIME = 67108859;
        // _PRIME over the golden ratio.
        internal const long STEP = 41475556;
        // _PRIME over pi, so that a small seed has no small key.
        internal const long SALT = 21361413;
        internal const long STREAM_LENGTH = 4194304;
        internal const long STREAM_CHOOSER = 1;
        internal const long STREAM_DEALS = 9;
        internal const long STREAM_SEEDS = 0;
        internal const long STREAM_ERRORS = 4;
        internal const long STREAM_HESITATION = 5;
        internal const long STREAM_EFFORT = 3;
        internal const long STREAM_ORDER = 2;
        internal const string EXPORT_KIND = "playertwo export";
        // What the tables predict: the result; or how the points, or the features' value, will
        // change.
        internal const string FEATURES = "features";
        // What the tables predict: the result; or how the points, or the features' value, will
        // change.
        internal const string POINTS = "points";
        // The outcome that the steps give while the game goes on.
        internal const long PLAYING = -3;
        // The stamp of a table entry that holds nothing yet.
        internal const long UNSEEN = -1;
        internal const long WORD = 4294967295;
        // 2**32 over the golden ratio; odd, so a counter visits every word.
        internal const long RNG_GOLDEN = 2654435769;
        // From a well-known 32-bit integer hash; products stay inside 63 bits.
        internal const long SCRAMBLE = 73244475;
        internal const long END_LOSS = -2;
        internal const long END_DRAW = -1;
        internal const long WORDS = 1073741824;
        internal const long ORDERS = 64;
        // Not all of them, or a loop that draws until it is satisfied would never end.
        internal const long TYPICAL_DRAWS = 2;
        // A win in n moves packs to WIN - n, and a loss to -(WIN - n). Doubles hold these
        // exactly.
        internal const double WIN = 1e15;
        // A packed score at least this large, either way, is a win or a loss.
        internal const double DECISIVE = 5e14;
        // A larger estimate, even an infinite one, counts as this.
        internal const double LARGEST_ESTIMATE = 1e14;
        // A power of two, so that a lead in points packs and unpacks exactly.
        internal const double POINT = 1.2676506002282294e+30;
        internal const double LEAST_LEAD = 1e-09;
        // In place of a number of nodes: no limit.
        internal const long UNLIMITED = 4611686018427387904;
        internal const long HORIZON_WITHOUT_FEATURES = 1000;
        internal const long MOST_AT_ONCE = 1099511627776;
        // The most moves down the tree, less those that complete a round.
        internal const long DEEPEST = 48;
        internal const long SAMPLING_SEEDS = 1073741824;
        // Forcing moves are followed at most this far past the depth.
        internal const long FORCING_PLIES = 16;
        // Unless the style gives it, a win is worth this many times the largest estimate so
        // far.
        internal const long ALPHABETA_WIN_WORTH = 2;
        internal const long MOST_PLIES = 65535;
        // With fewer moves to go, the table costs more time than it saves.
        internal const long TABLE_DEPTH = 2;
        // A move's mean is drawn towards that of all the moves, as if by this many more
        // simulations. So a level with very few of them plays by instinct, and not by the luck
        // of one deal.
        internal const long PRIOR_VISITS = 3;
        // A move that has won at once in every deal is tried in this many before any other is.
        internal const long SURE_WINS = 8;
        // A learned evaluation takes the place of the random moves, which on the card template
        // was worth five points in a hundred. It is charged as about so many, so that a budget
        // takes the same time.
        internal const long JUDGING_NODES = 24;
        // Standard errors.
        internal const double DOUBT = 0.5;
        // So that instinct still counts when every result is the same.
        internal const double LEAST_SPREAD = 0.01;
        // Closes a line that is shorter than the depth.
        internal const long END = -1;
        // Moves of chance in a row are followed until they have this many outcomes in all.
        internal const long MOST_OUTCOMES = 10000;
        internal const long NOT_MADE = -1;
        // In place of a node.
        internal const long NOWHERE = -1;
        internal const long ROOT = 0;
        // In place of a seat.
        internal const long CHANCE = -1;
        // In a solo game that can be won, all that its features can add is half of a win. So a
        // win always beats an unfinished game, and that always beats a loss.
        internal const double SOLO_GAIN_SPAN = 0.5;
        // A lead of this many usual ones counts as three quarters of a win.
        internal const long EVEN_LEADS = 3;
        // The steps of a random fraction.
        internal const long FINE = 1073741824;
        internal const long HORIZON_WITH_FEATURES = 8;
        internal const long HORIZON_WITHOUT = 1000;
        internal const long MOST_REDRAWS = 3;
        // What a node keeps of the gains that come through it.
        internal const long BEST_GAINS = 2;
        // What a node keeps of the gains that come through it.
        internal const long MEAN_GAINS = 1;
        // What a node keeps of the gains that come through it.
        internal const long NO_GAINS = 0;
        // As a mean, it has a child tried before any other is tried again.
        internal const double UNTRIED = 1e300;
        internal const long MOST_GAINS_TRIED = 3;
        // A walk gives up once so many places are at one distance, since then it is no matter
        // of walking.
        internal const long WIDEST_FRONT = 100;
        // These were chosen on tactics games with and without dice. Halving or doubling any
        // one of them cost under five points in a hundred. Of the nodes that are left.
        internal const double ROUND_SHARE = 0.4;
        internal const long STAGES = 3;
        internal const double SURVIVORS = 0.3333333333333333;
        internal const double FIRST_STAGE_SHARE = 0.5;
        internal const long MOST_FAILED_ROUNDS = 4;
        // By features; results get as many as there is time for.
        internal const long PLANNER_MOST_SAMPLES = 32;
        internal const long USUAL_HORIZON = 8;
        // With no luck, play-outs go as far as leaves time for so many of each legal move.
        internal const long PLAY_OUTS_A_MOVE = 6;
        internal const double LEAST_GAP = 1e-06;
        internal const long DEALS_TO_BE_SURE = 12;
        // In place of a number of rounds.
        internal const long TO_THE_END = 1073741824;
        // With no more moves than this, the greedy policy looks at all of them afresh for each
        // action.
        internal const long FEW_MOVES = 10;
        internal const long SECOND_OPINION_MOST_SAMPLES = 64;
        // A quicker win, or a slower loss, is no reason to overrule a search.
        internal const double CLEAR_GAIN = 0.01;
        // Each block of so many samples covers the range of every draw evenly.
        internal const long BLOCK = 4;
        // In place of a sample's number: all the dice fall the likeliest way.
        internal const long TYPICAL = -1;
        internal const long SIMULATOR_SEEDS = 1073741824;
        // In a row; it is only a guard.
        internal const long MOST_CHANCE_MOVES = 1000;
        internal const long MOST_SLIPS = 6;
        internal const long SURVEYED_MOVES = 120;
        // A game is wide if so large a share of its turns have several choices, and those can
        // typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
        // one reply.
        internal const long WIDE_LINES = 100;
        // A game is wide if so large a share of its turns have several choices, and those can
        // typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
        // one reply.
        internal const double WIDE_SHARE = 0.4;
        // Actions; it is only a guard.
        internal const long LONGEST_TURN = 50;
        // Beside the features, a win counts for so many times the largest change in them that
        // was seen.
        internal const long TRIALS_WIN_WORTH = 2;
        // What each move takes from a win, so that a quicker one is preferred.
        internal const double HASTE = 1e-06;
        // The evidence, in standard errors, on which a plan that the features judge replaces
        // another. On tactics games anything from 0 to 1 did about as well.
        internal const double LEAST_EVIDENCE = 0.5;
        // With fewer, on a slow game of rummy, the changes that it made lost more than they
        // won.
        internal const long FEWEST_DEALS = 8;
        internal const long OPENING_DECISIONS = 3;
        internal const string A_SLIP = "a slip";
        // Of the nodes that the turn has left, the share for a check of a choice; and the most
        // in any case.
        internal const double CHECK_SHARE = 0.3;
        // Of the nodes that the turn has left, the share for a check of a choice; and the most
        // in any case.
        internal const long MOST_CHECK_NODES = 3000;
        // A level with this much more noise than the top one never asks for a second opinion.
        internal const double HEEDLESS_NOISE = 0.5;
        // The most game time that a level means to think for in one turn.
        internal const double TURN_SECONDS = 2.7;
        // People took 0.54 times as long over a forced block as over a quiet move (van
        // Opheusden and others, 2023). A tie takes just enough longer than the level's delay
        // to keep the mean near it.
        internal const double OBVIOUS = 0.55;
        // People took 0.54 times as long over a forced block as over a quiet move (van
        // Opheusden and others, 2023). A tie takes just enough longer than the level's delay
        // to keep the mean near it.
        internal const double TIED = 1.25;
        // The most that chance multiplies or divides a wait by.
        internal const double VARIETY = 1.5;
        // A lead is clear at this many times the usual spread of the candidates.
        internal const long CLEAR_LEAD = 3;
        // After so many decisions with a clear lead that has not grown, an opponent starts to
        // try harder; and after so many more, it plays as the top of the dial does.
        internal const long PATIENCE = 8;
        // After so many decisions with a clear lead that has not grown, an opponent starts to
        // try harder; and after so many more, it plays as the top of the dial does.
        internal const long RAMP = 10;
        internal const long MOST_STALL_FRAMES = 3600;
        // Scales the difference of two uniform draws to a deviation of 1.
        internal const double UNIT_DEVIATION = 2.449489742783178;
        // The weight of the latest decision in the usual spread.
        internal const double MEMORY = 0.2;
        // A move is ruinous if the gap above it is this many times the range of all the better
        // ones. Where those are a minority, they may be close together by chance, so it takes
        // more. Where they are all alike, there is only their size to go by.
        internal const long RUIN_BELOW_ALIKE = 1000;
        // A move is ruinous if the gap above it is this many times the range of all the better
        // ones. Where those are a minority, they may be close together by chance, so it takes
        // more. Where they are all alike, there is only their size to go by.
        internal const long RUIN_BELOW_MOST = 10;
        // A move is ruinous if the gap above it is this many times the range of all the better
        // ones. Where those are a minority, they may be close together by chance, so it takes
        // more. Where they are all alike, there is only their size to go by.
        internal const long RUIN_BELOW_FEW = 100;
        // A relative difference that may be no more than rounding.
        internal const double ALIKE = 1e-09;
        internal const long SPELL_SECONDS = 2;
        // Between the actions of a turn, on top of the frames from one press to the next.
        internal const double BEAT_SECONDS = 0.05;
        internal const long USUAL_ACTIONS = 6;
        internal const long PHASES = 997;
        // Its multiples spread evenly from 0 to 1.
        internal const double PARAMETERS_GOLDEN = 0.6180339887;
        internal const double BELOW_1 = 0.999999;
        // (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1.
        internal const double LEAST_BUDGET = 0.457;
        internal const double REPLANNING_SHARE = 0.5;
        // The share of a slice that goes to searching. The rest is for noise, hands and
        // misjudged chunks.
        internal const double SEARCH_SHARE = 0.9;
        // A chunk aims to take this share of the time left, so that costly nodes cannot
        // overrun by much.
        internal const double CHUNK_SHARE = 0.3;
        // Of the search's share: with less than this left, stop.
        internal const double ENOUGH = 0.03;
        // How far past the search's share one more node may be expected to run.
        internal const double GRACE = 0.05;
        // Turns in a row, against a rival who moves about but does not come.
        internal const long MOST_PASSES = 6;
        internal const long PROTOCOL = 1;
        internal const long COMPARED_DEALS = 8;
        internal const long USUAL_MOVE_LIMIT = 1000;
        // A state may hold a clock. So once a decision has been begun again this often, only a
        // change in the moves or the features counts; and after as many times more, only one
        // in the moves.
        internal const long RESTARTS = 2;
        internal const long OPENING_STATES = 40;
        internal const long VETTED_DECISIONS = 8;
        internal const long CHECKSUMS = 67108859;
        internal const long EXPORT_FORMAT = 1;
        internal const long TENTHS = 10;
        internal const long ZERO = 48;
        internal const long NINE = 57;
        internal const long CAPITAL_A = 65;
        internal const long CAPITAL_Z = 90;
        internal const long SMALL_A = 97;
        internal const long SMALL_Z = 122;
        internal const long LAST_ASCII = 127;

        // ------------------------------------------------------------------------------------
        // An opponent's random numbers: a hash of a seed and a counter, which costs nothing to
        // set up.
        //
        // The hash is two rounds of adding a key and cubing modulo a prime, as in the MiMC
        // cipher (Albrecht and others, 2016). No product reaches 2**53, so any language
        // computes it exactly in doubles.

        /// <summary>Numbers from 0 to 1: `count` of a stream's, from its `first` on.</summary>
        internal static Items<double> CounterRngDraws(
            long seed, long stream, long first, long count
        ) {
            long prime = PRIME;
            long step = STEP;
            long point = (seed % prime + (stream * STREAM_LENGTH + first) % prime * step) % prime;
            long key = (seed / prime + SALT) % prime;
            Items<double> numbers = new Items<double>();
            for (long index = 0; index < count; index++) {
                point = (point + step) % prime;
                long word = (point * point % prime * point + key) % prime;
                numbers.Add((double)(word * word % prime * word % prime) / prime);
            }
            return numbers;
        }

        /// <summary>Another seed, below 2**52.</summary>
        internal static long ChildSeed(long seed, long number) {
            Items<double> parts = CounterRngDraws(seed, STREAM_SEEDS, 2 * number, 2);
            double high = parts[0];
            double low = parts[1];
            return (long)(high * 67108864) * 67108864 + (long)(low * 67108864);
        }

        internal static Items<T> Shuffled<T>(Items<T> items, long seed) {
            Items<double> keys = CounterRngDraws(seed, STREAM_ORDER, 0, items.Count);
            Items<T> found = new Items<T>();
            Items<long> items2 = NumbersBetween(0, items.Count);
            Items<double> found2 = new Items<double>();
            foreach (var each in items2) {
                found2.Add(keys[each]);
            }
            foreach (var index in SortedBy<long>(items2, found2, false)) {
                found.Add(items[index]);
            }
            return found;
        }

        // ------------------------------------------------------------------------------------
        // The patterns' tables, and their sum for one position.

        internal static long EntryOf(Indexing indexing, long pattern, Items<long> codes) {
            long entry = indexing.Starts[pattern];
            long stop = indexing.Bounds[pattern + 1];
            for (long place = indexing.Bounds[pattern]; place < stop; place++) {
                entry += indexing.Strides[place] * codes[indexing.Slots[place]];
            }
            return entry;
        }

        // ------------------------------------------------------------------------------------
        // Seeded random numbers that are the same on every machine and Python version.

        /// <summary>
        /// A generator for compiled code: a number below `count`, and the state for the next
        /// draw.
        ///
        /// Any non-negative integer is a valid first state; its low 32 bits count.
        /// </summary>
        internal static (long, long) RandomBelow(long state, long count) {
            state = (state + RNG_GOLDEN) % 4294967296;
            long word = ((state ^ (state / 65536)) * SCRAMBLE & 0xFFFFFFFF);
            word = ((word ^ (word / 65536)) * SCRAMBLE & 0xFFFFFFFF);
            return ((word ^ (word / 65536)) * count / 4294967296, state);
        }

        // ------------------------------------------------------------------------------------
        // The random numbers of an opponent's tries.
        //
        // While it thinks, every generator that the game can reach draws from the present
        // world's Luck. That tells a search which moves depend on dice, and lets it choose how
        // they fall.

        internal static Items<long> LuckOrder(long samples, long number) {
            Items<long> keys = new Items<long>();
            for (long each = 0; each < samples; each++) {
                keys.Add(RandomBelow(number * 65536 + each, WORDS).Item1);
            }
            Items<long> items = NumbersBetween(0, samples);
            Items<long> found2 = new Items<long>();
            foreach (var each in items) {
                found2.Add(keys[each]);
            }
            return SortedBy<long>(items, AsFloats(found2), false);
        }

        // ------------------------------------------------------------------------------------
        // Score: an estimate, or a result that a search has proved.
        //
        // A search's inner loop compares plain floats, so there a score is *packed* into one.
        // The functions here are the only code that knows how, and compiled code can call all
        // but `unpack`.

        internal static double WonIn(long moves) {
            return WIN - moves;
        }

        internal static double LostIn(long moves) {
            return moves - WIN;
        }

        /// <summary>For a game of points: any lead beats every estimate, and a larger one is better.</summary>
        internal static double EndedWith(double lead, double draw) {
            return Math.Abs(lead) < LEAST_LEAD ? draw : lead * POINT;
        }

        internal static bool IsDecisive(double packed) {
            return Math.Abs(packed) >= DECISIVE;
        }

        /// <summary>
        /// Whether it is a win or loss in at most so many moves, which no deeper search can
        /// change.
        /// </summary>
        internal static bool IsWithin(double packed, long moves) {
            double known = Math.Abs(packed);
            return WIN - moves <= known && known <= WIN;
        }

        internal static bool WinsAtOnce(double packed) {
            return packed == WonIn(1);
        }

        /// <summary>Whether a move loses by the rival's next at the latest; or, for points, at any time.</summary>
        internal static bool LosesAtOnce(double packed) {
            return packed <= LostIn(2);
        }

        /// <summary>So that no evaluation can pass for a proved result.</summary>
        internal static double AsEstimate(double value) {
            if (value > LARGEST_ESTIMATE) {
                return LARGEST_ESTIMATE;
            }
            if (value < -LARGEST_ESTIMATE) {
                return -LARGEST_ESTIMATE;
            }
            if (double.IsNaN(value)) {
                throw new RulesException("a feature or a reward is not a number; look for 0 / 0");
            }
            return value;
        }

        /// <summary>What it counts for in a mean over chance, where a win has a finite worth.</summary>
        internal static double Softened(double packed, double winWorth) {
            return IsDecisive(packed) ? WithSignOf(winWorth, packed) : packed;
        }

        internal static Score Unpack(double packed) {
            if (!IsDecisive(packed)) {
                return new Score { Value = packed };
            }
            if (Math.Abs(packed) <= WIN) {
                return new Score { Value = packed };
            }
            double lead = packed / POINT;
            return new Score { Value = WithSignOf(WIN, packed) + lead };
        }

        // ------------------------------------------------------------------------------------
        // The simulations of a search that may not see the whole state.
        //
        // Each one deals a state that fits the view, walks down the tree by the search's own
        // `Policy`, plays on at random, and credits its moves with the result.

        internal static void SamplingCredit(
            Stack memory, MoveTree tree, Walk walk, Scores scores, long seat
        ) {
            Items<double> results = walk.Results;
            Items<double> totals = tree.Totals;
            for (long each = 0; each < memory.Seats; each++) {
                double share = scores.Result[each] - 0.5;
                results[each] = scores.Result[memory.Seats + each] + share / (
                    scores.PerGain[0] != 0 ? scores.PerGain[0] : 1.0
                );
            }
            long stop = walk.Depth[0] + 1;
            for (long step = 0; step < stop; step++) {
                long node = walk.Path[step];
                if (node != NOWHERE) {
                    tree.Visits[node] += 1;
                    for (long each = 0; each < memory.Seats; each++) {
                        totals[node * memory.Seats + each] += results[each];
                    }
                }
            }
            walk.Squares[0] += results[seat] * results[seat];
            walk.Simulations[0] += 1;
        }

        /// <summary>Make `nodes` moves. Returns that number.</summary>
        internal static long SamplingAdvance(
            Stack memory,
            Items<Items<object>> moves,
            MoveTree tree,
            Walk walk,
            RootMoves root,
            object notes,
            Scores scores,
            SamplingOptions options,
            long nodes
        ) {
            long seat = options.Seat;
            long horizon = options.Horizon;
            long played = walk.Played[0];
            long inTree = walk.InTree[0];
            long rng = walk.Rng[0];
            for (long index2 = 0; index2 < nodes; index2++) {
                if (played == 0) {
                    InformationSetsBegin(tree, walk, root, (Notes)notes, options);
                    (long, long) parts = RandomBelow(walk.Rng[0], SAMPLING_SEEDS);
                    long seed = parts.Item1;
                    rng = parts.Item2;
                    memory.Deal(0, seed);
                    memory.Fork(0);
                    walk.Depth[0] = 0;
                    walk.IsJudged[0] = 0;
                    inTree = 1;
                }
                long outcomes = memory.HasChance ? memory.ChanceMoves(1) : 0;
                long count = outcomes != 0 ? outcomes : memory.Legal(1);
                played = played + 1;
                long result = PLAYING;
                long index = default;
                if (inTree != 0 && count != 0) {
                    // 1. Down the tree, as far as the first node that is new.
                    long depth = walk.Depth[0];
                    if (memory.HasChance && outcomes != 0) {
                        walk.Movers[depth] = CHANCE;
                        (long, long) parts2 = DrawOutcome(memory, count, rng);
                        index = parts2.Item1;
                        rng = parts2.Item2;
                    } else {
                        walk.Movers[depth] = memory.Turn(1);
                        walk.Rng[0] = rng;
                        index = InformationSetsChoose(
                            tree, walk, root, (Notes)notes, options, memory, moves, count
                        );
                        rng = walk.Rng[0];
                    }
                    object move = moves[1][index];
                    long node = ChildOf(tree, walk.Path[depth], memory.Code(1, move), true);
                    walk.Path[depth + 1] = node;
                    walk.Depth[0] = depth + 1;
                    result = memory.Advance(1, move);
                    inTree = node != NOWHERE && tree.Visits[node] > 0 && depth < DEEPEST ? 1 : 0;
                    if (walk.IsJudged[0] == 0) {
                        long choice = walk.Choice[0];
                        walk.IsJudged[0] = 1;
                        root.Wins[choice] += result == seat && !memory.ForPoints ? 1 : 0;
                        if (memory.HasValues) {
                            root.Judgements[choice] += memory.Value(1, seat);
                            root.Judged[choice] += 1;
                        }
                        if (walk.Glanced[0] < root.Nodes.Count) {
                            walk.Glanced[0] += 1;
                            if (result == PLAYING) {
                                played = 0;
                                continue;
                            }
                        }
                    }
                } else if (count != 0) {
                    // 2. On at random.
                    if (memory.HasChance && outcomes != 0) {
                        (long, long) parts3 = DrawOutcome(memory, count, rng);
                        index = parts3.Item1;
                        rng = parts3.Item2;
                    } else {
                        (long, long) parts4 = RandomBelow(rng, count);
                        index = parts4.Item1;
                        rng = parts4.Item2;
                    }
                    result = memory.Advance(1, moves[1][index]);
                }
                if (result == PLAYING && count != 0 && played - walk.Depth[0] < horizon) {
                    continue;
                }
                // 3. Back up.
                if (result == PLAYING) {
                    ScoreHorizon(memory, scores);
                } else {
                    ScoreEnding(memory, scores, result);
                }
                SamplingCredit(memory, tree, walk, scores, seat);
                Learn(tree, walk, root, (Notes)notes, options);
                played = 0;
                walk.Rng[0] = rng;
            }
            walk.Played[0] = played;
            walk.InTree[0] = inTree;
            walk.Rng[0] = rng;
            return nodes;
        }

        /// <summary>
        /// For each root move, from 0 for the one that the features like least to 1 for the
        /// best.
        /// </summary>
        internal static void Instincts(RootMoves root, Items<double> out_) {
            long count = root.Nodes.Count;
            double lowest = root.Judgements[0] / Math.Max(root.Judged[0], 1);
            double highest = lowest;
            for (long index = 0; index < count; index++) {
                out_[index] = root.Judgements[index] / Math.Max(root.Judged[index], 1);
                lowest = Math.Min(lowest, out_[index]);
                highest = Math.Max(highest, out_[index]);
            }
            bool isLevel = highest - lowest <= 1e-09 * Math.Max(1.0, Math.Abs(highest));
            for (long index = 0; index < count; index++) {
                out_[index] = isLevel ? 0.0 : (out_[index] - lowest) / (highest - lowest);
            }
        }

        // ------------------------------------------------------------------------------------
        // Alpha-beta for two players, by iterative deepening. `alphabetaLoop` searches each
        // root move.

        /// <summary>Whether it wins or loses. To be no better than a win proves nothing.</summary>
        internal static bool ScoredIsProved(Scored scored) {
            return IsDecisive(scored.Value) && (scored.Value < 0 || scored.Line.Count > 0);
        }

        // ------------------------------------------------------------------------------------
        // The inner loop of alpha-beta.
        //
        // Every score is from the searching seat, whose style also judges the rival's replies.
        // The table is used for a cut-off only at the same ply of the same pass, so a finished
        // pass equals plain minimax. Where chance moves it takes the mean over every outcome,
        // which makes it expectimax.

        /// <summary>The score of a finished game.</summary>
        internal static double AlphabetaEnding(
            Stack memory, long ply, long result, AlphabetaPass this_
        ) {
            if (memory.ForPoints) {
                double lead = memory.Points(ply, this_.Seat);
                return memory.HasRivals ? EndedWith(lead, this_.Draw) : lead;
            }
            if (result != END_DRAW) {
                return result == this_.Seat ? WonIn(ply) : LostIn(ply);
            }
            return memory.HasRivals ? this_.Draw : AsEstimate(
                this_.Draw + memory.Value(ply, this_.Seat)
            );
        }

        /// <summary>
        /// Search up to `nodes` nodes below the move at ply 0.
        ///
        /// Returns the ply to go on from, the nodes spent, and whether any line was cut short.
        /// </summary>
        internal static (long, long, bool) AlphabetaAdvance(
            Stack memory,
            Items<Items<object>> moves,
            Transpositions table,
            AlphabetaPlies plies,
            AlphabetaPass this_,
            long ply,
            long nodes
        ) {
            Items<long> tries = plies.Tries;
            Items<long> counts = plies.Counts;
            Items<long> sides = plies.Sides;
            Items<double> lows = plies.Lows;
            Items<double> highs = plies.Highs;
            Items<double> bests = plies.Bests;
            Items<object> bestMoves = plies.BestMoves;
            Items<object> killers = plies.Killers;
            Items<long> repeats = plies.Repeats;
            Items<Bookmark> paths = plies.Paths;
            Items<long> ends = plies.Ends;
            long depth = this_.Depth;
            long lastPly = this_.LastPly;
            long seat = this_.Seat;
            long width = ends.Count;
            long spent = 0;
            bool cutShort = false;
            // Plus the ply, it stamps an entry in the table.
            long thisPass = depth * (MOST_PLIES + 1);
            // The current ply's items are in local variables, and are put back on leaving it.
            long tried = tries[ply];
            long count = counts[ply];
            bool ours = sides[ply] == 1;
            Items<object> row = moves[ply];
            double low = lows[ply];
            double high = highs[ply];
            double best = bests[ply];
            while (true) {
                // A known range spares machine code its tests for a negative index.
                ply = ply % 65536;
                long end = default;
                double score = default;
                double lower = default;
                double upper = default;
                if (tried < count) {
                    // 1. Try the next move.
                    if (spent == nodes) {
                        break;
                    }
                    spent += 1;
                    long result = memory.Descend(ply, row[tried]);
                    long below = ply + 1;
                    end = below;
                    if (result != PLAYING) {
                        score = AlphabetaEnding(memory, below, result, this_);
                    } else if (below == lastPly) {
                        score = memory.Value(below, seat);
                        cutShort = true;
                    } else {
                        bool holds = memory.HasChance;
                        long listed = default;
                        if (holds) {
                            listed = memory.ChanceMoves(below);
                            holds = listed != 0;
                        }
                        long stamp = default;
                        if (holds) {
                            // Chance's moves all count, so they are searched with no window.
                            if (below >= depth) {
                                score = memory.Value(below, seat);
                                cutShort = true;
                            } else {
                                (long, double, double, object) parts = memory.Recall(below, table);
                                stamp = parts.Item1;
                                score = parts.Item2;
                                if (stamp != thisPass + below) {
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
                                    plies.ByChance[ply] = 1;
                                    low = -double.PositiveInfinity;
                                    high = double.PositiveInfinity;
                                    BeginMean(plies.Means, ply);
                                    continue;
                                }
                            }
                        } else {
                            bool oursNext = memory.Turn(below) == seat;
                            score = oursNext ? -double.PositiveInfinity : double.PositiveInfinity;
                            double alpha = low;
                            double beta = high;
                            if (below < depth) {
                                // 2. Within the depth: unless the table settles it, try the likeliest first.
                                stamp = UNSEEN;
                                lower = -double.PositiveInfinity;
                                upper = double.PositiveInfinity;
                                object hint = killers[below];
                                if (below + TABLE_DEPTH <= depth) {
                                    (
                                        long, double, double, object
                                    ) parts2 = memory.Recall(below, table);
                                    stamp = parts2.Item1;
                                    lower = parts2.Item2;
                                    upper = parts2.Item3;
                                    hint = parts2.Item4;
                                }
                                if (stamp == thisPass + below && (lower >= high || upper <= low)) {
                                    score = lower >= high ? lower : upper;
                                    listed = 0;
                                } else if (
                                    memory.HasChance && stamp == thisPass + below && lower == upper
                                ) {
                                    score = lower;
                                    listed = 0;
                                } else {
                                    listed = memory.Legal(below);
                                    if (listed == 0) {
                                        score = memory.Value(below, seat);
                                        cutShort = true;
                                    } else if (stamp != UNSEEN) {
                                        memory.Promote(below, listed, hint);
                                    } else if (repeats[below] != 0 || below + 1 == depth) {
                                        memory.Promote(below, listed, killers[below]);
                                    }
                                }
                            } else {
                                // 3. Past it: the mover may stand pat, unless every move is forcing.
                                cutShort = true;
                                listed = memory.Forcing(below);
                                if (listed == 0 || memory.Legal(below) > memory.Forcing(below)) {
                                    score = memory.Value(below, seat);
                                    alpha = oursNext ? Math.Max(low, score) : low;
                                    beta = oursNext ? high : Math.Min(high, score);
                                }
                            }
                            if (listed != 0 && alpha < beta) {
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
                    if (memory.HasChance && result == PLAYING && below >= depth) {
                        plies.Largest[0] = Math.Max(plies.Largest[0], Math.Abs(score));
                    }
                } else if (ply == 0) {
                    break;
                } else {
                    // 4. This ply is done. A score outside its first window is only a bound.
                    score = best;
                    end = ends[ply];
                    long above = ply - 1;
                    low = lows[above];
                    high = highs[above];
                    best = bests[above];
                    if (memory.HasChance && plies.ByChance[ply] != 0) {
                        score = MeanOf(plies.Means, ply);
                        plies.ByChance[ply] = 0;
                        memory.Remember(ply, table, thisPass + ply, score, score, row[0]);
                    } else if (ply + TABLE_DEPTH <= depth) {
                        lower = score > low ? score : -double.PositiveInfinity;
                        upper = score < high ? score : double.PositiveInfinity;
                        memory.Remember(ply, table, thisPass + ply, lower, upper, bestMoves[ply]);
                    }
                    ply = above;
                    tried = tries[ply];
                    count = counts[ply];
                    ours = sides[ply] == 1;
                    row = moves[ply];
                }
                // 5. Credit the move being tried.
                if (memory.HasChance && plies.ByChance[ply] != 0) {
                    AddOutcome(plies.Means, ply, memory.Odds(ply, tried), score, this_.WinWorth);
                } else if (ours ? score > best : score < best) {
                    best = score;
                    bestMoves[ply] = row[tried];
                    if (ours ? score >= high : score <= low) {
                        repeats[ply] = memory.Alike(ply, killers[ply], row[tried]) ? 1 : 0;
                        killers[ply] = row[tried];
                        tried = count;
                    } else if (low < score && score < high) {
                        if (ours) {
                            low = score;
                        } else {
                            high = score;
                        }
                        paths[ply * width + ply] = memory.Bookmark(ply, row[tried]);
                        ends[ply] = end;
                        for (long later = ply + 1; later < end; later++) {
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
            return (ply, spent, cutShort);
        }

        // ------------------------------------------------------------------------------------
        // Taking the mean over chance's moves, for the searches that try all of them.

        internal static Means NewMeans(Stack states, long plies) {
            return new Means {
                Totals = Filled<double>(plies, 0.0),
                Odds = Filled<double>(plies, 0.0),
                Lowest = Filled<double>(plies, 0.0),
                Highest = Filled<double>(plies, 0.0)
            };
        }

        internal static void BeginMean(Means means, long ply) {
            means.Totals[ply] = 0.0;
            means.Odds[ply] = 0.0;
            means.Lowest[ply] = double.PositiveInfinity;
            means.Highest[ply] = -double.PositiveInfinity;
        }

        internal static void AddOutcome(
            Means means, long ply, double odds, double score, double winWorth
        ) {
            means.Totals[ply] += odds * Softened(score, winWorth);
            means.Odds[ply] += odds;
            means.Lowest[ply] = Math.Min(means.Lowest[ply], score);
            means.Highest[ply] = Math.Max(means.Highest[ply], score);
        }

        /// <summary>
        /// It is a proved result only if every outcome ends alike, and then it is the latest of
        /// them.
        /// </summary>
        internal static double MeanOf(Means means, long ply) {
            double lowest = means.Lowest[ply];
            double highest = means.Highest[ply];
            if (lowest > 0 && IsDecisive(lowest)) {
                return lowest;
            }
            if (highest < 0 && IsDecisive(highest)) {
                return highest;
            }
            return means.Totals[ply] / means.Odds[ply];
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

        internal static double MeanOfAll(MoveTree tree, Walk walk, long seat) {
            return tree.Totals[seat] / Math.Max(walk.Simulations[0], 1);
        }

        /// <summary>
        /// The standard deviation of the searching seat's results. Every other term is scaled
        /// by it.
        /// </summary>
        internal static double InformationSetsSpread(MoveTree tree, Walk walk, long seat) {
            double mean = MeanOfAll(tree, walk, seat);
            double variance = walk.Squares[0] / Math.Max(walk.Simulations[0], 1) - mean * mean;
            return Math.Max(Math.Sqrt(Math.Max(variance, 0.0)), LEAST_SPREAD);
        }

        internal static double Estimate(MoveTree tree, Walk walk, long node, long seat) {
            double total = tree.Totals[node * walk.Results.Count + seat];
            double prior = PRIOR_VISITS * MeanOfAll(tree, walk, seat);
            return (total + prior) / (tree.Visits[node] + PRIOR_VISITS);
        }

        /// <summary>UCB1's, with a whole-number logarithm so that every machine chooses alike.</summary>
        internal static double InformationSetsBonus(long visits, long offers) {
            return Math.Sqrt(0.7 * (HighestBit(offers) + 1) / visits);
        }

        internal static void InformationSetsBegin(
            MoveTree tree, Walk walk, RootMoves root, Notes notes, SamplingOptions options
        ) {
            long choice = walk.Glanced[0];
            if (choice == root.Nodes.Count) {
                Instincts(root, notes.Instincts);
                long seat = options.Seat;
                double top = -double.PositiveInfinity;
                double spread = InformationSetsSpread(tree, walk, seat);
                for (long index = 0; index < root.Nodes.Count; index++) {
                    long node = root.Nodes[index];
                    long visits = tree.Visits[node];
                    if (0 < visits && visits < SURE_WINS && root.Wins[index] == visits) {
                        choice = index;
                        break;
                    }
                    double urge = 1e300 * (1 + notes.Instincts[index]);
                    if (visits != 0) {
                        double bonus = options.Exploration * InformationSetsBonus(
                            visits, walk.Simulations[0]
                        );
                        bonus += options.Instinct * notes.Instincts[index];
                        urge = Estimate(tree, walk, node, seat) + spread * bonus;
                    }
                    if (urge > top) {
                        choice = index;
                        top = urge;
                    }
                }
            }
            walk.Choice[0] = choice;
            (long, long) parts = RandomBelow(
                options.Seed + tree.Visits[root.Nodes[choice]], SAMPLING_SEEDS
            );
            walk.Rng[0] = parts.Item1;
        }

        /// <summary>The nodes' totals are all that it needs.</summary>
        internal static void Learn(
            MoveTree tree, Walk walk, RootMoves root, Notes notes, SamplingOptions options
        ) {
        }

        internal static long InformationSetsChoose(
            MoveTree tree,
            Walk walk,
            RootMoves root,
            Notes notes,
            SamplingOptions options,
            Stack memory,
            Items<Items<object>> moves,
            long count
        ) {
            long depth = walk.Depth[0];
            long index = default;
            if (depth == 0) {
                long wanted = tree.Code[root.Nodes[walk.Choice[0]]];
                for (long index2 = 0; index2 < count; index2++) {
                    index = index2;
                    if (memory.Code(1, moves[1][index]) == wanted) {
                        return index;
                    }
                }
                throw new RulesException(
                    "a seat's moves differ between deals from one view, so view or deal is wrong"
                );
            }
            if (count == 1) {
                return 0;
            }
            long parent = walk.Path[depth];
            long mover = walk.Movers[depth];
            double scale = options.Exploration * InformationSetsSpread(tree, walk, options.Seat);
            // It starts at a random move, which wins any tie.
            (long, long) parts = RandomBelow(walk.Rng[0], count);
            long chosen = parts.Item1;
            walk.Rng[0] = parts.Item2;
            long first = chosen;
            double top = -double.PositiveInfinity;
            for (long step = 0; step < count; step++) {
                index = (first + step) % count;
                long node = ChildOf(tree, parent, memory.Code(1, moves[1][index]), false);
                if (node == NOWHERE || tree.Visits[node] == 0) {
                    return index;
                }
                tree.Offers[node] += 1;
                long visits = tree.Visits[node];
                double urge = tree.Totals[node * memory.Seats + mover] / visits;
                urge += scale * InformationSetsBonus(visits, tree.Offers[node]);
                if (urge > top) {
                    chosen = index;
                    top = urge;
                }
            }
            return chosen;
        }

        // ------------------------------------------------------------------------------------
        // The choosers that need no search, and answer at once.

        internal static Candidate Alone(object move, double value) {
            return new Candidate { Move = move, Value = value };
        }

        // ------------------------------------------------------------------------------------
        // Look-ahead over one player's own moves, to any depth.
        //
        // A line scores `reward + depth_weight * (the rest of the line)`, and at its end the
        // position's value. Where chance moves, the rest is the mean over its moves, which do
        // not count towards the depth. The search keeps its own stack, so it can stop after
        // any node and go on later with the same result.

        internal static LookaheadPlies NewPlies(Stack states, long plies, long moves) {
            return new LookaheadPlies {
                Tries = Filled<long>(plies, 0),
                Counts = Filled<long>(plies, 0),
                Rewards = Filled<double>(plies, 0.0),
                Bests = Filled<double>(plies, 0.0),
                Paths = Filled<long>(plies * plies, 0),
                Values = Filled<double>(moves, 0.0),
                Lines = Filled<long>(moves * plies, 0)
            };
        }

        internal static ChancePlies NewChancePlies(Stack states, long plies) {
            return new ChancePlies {
                Horizons = Filled<long>(plies, 0),
                Outcomes = Filled<long>(plies, 0),
                Means = NewMeans(states, plies)
            };
        }

        internal static long ExpandWithChance(Stack memory, ChancePlies luck, long ply) {
            long count = memory.ChanceMoves(ply);
            luck.Outcomes[ply] = count * Math.Max(luck.Outcomes[ply - 1], 1);
            if (count == 0) {
                return memory.FollowUps(ply, ply + 1 == luck.Horizons[ply]);
            }
            BeginMean(luck.Means, ply);
            bool hasRoom = luck.Horizons[ply] + 1 < luck.Horizons.Count;
            return hasRoom && luck.Outcomes[ply - 1] <= MOST_OUTCOMES ? count : 0;
        }

        /// <summary>
        /// Score the moves at the top ply, for up to `nodes` nodes. `luck` is the ChancePlies.
        ///
        /// Returns the ply to go on from, and the nodes spent.
        /// </summary>
        internal static (long, long) LookaheadAdvance(
            Stack memory,
            Items<Items<object>> moves,
            LookaheadPlies plies,
            ChancePlies luck,
            LookaheadPass this_,
            long ply,
            long nodes
        ) {
            Items<long> trying = plies.Tries;
            Items<long> count = plies.Counts;
            Items<double> reward = plies.Rewards;
            Items<double> best = plies.Bests;
            Items<long> paths = plies.Paths;
            Items<double> values = plies.Values;
            Items<long> lines = plies.Lines;
            long top = this_.Top;
            long depth = this_.Depth;
            double depthWeight = this_.DepthWeight;
            long seat = this_.Seat;
            long horizon = depth;
            long spent = 0;
            if (memory.HasChance) {
                luck.Horizons[top] = depth;
                luck.Outcomes[top] = 0;
            }
            while (true) {
                double score = default;
                if (trying[ply] < count[ply]) {
                    // 1. Try the next move, and go down if the line can be continued.
                    if (spent == nodes) {
                        return (ply, spent);
                    }
                    spent += 1;
                    object move = moves[ply][trying[ply]];
                    long result = memory.Descend(ply, move);
                    reward[ply] = memory.Reward(ply, move);
                    long below = ply + 1;
                    if (memory.HasChance) {
                        horizon = luck.Horizons[ply] + (luck.Outcomes[ply] > 0 ? 1 : 0);
                        luck.Horizons[below] = horizon;
                    }
                    if (below < horizon && result == PLAYING) {
                        if (memory.HasChance) {
                            count[below] = ExpandWithChance(memory, luck, below);
                        } else {
                            count[below] = memory.FollowUps(below, below + 1 == depth);
                        }
                        if (count[below] != 0) {
                            ply = below;
                            trying[ply] = 0;
                            best[ply] = -double.PositiveInfinity;
                            continue;
                        }
                    }
                    // 2. The line ends here.
                    if (below < depth) {
                        paths[below * depth + below] = END;
                    }
                    if (result == PLAYING || (result == END_DRAW && !memory.ForPoints)) {
                        score = memory.Value(below, seat);
                    } else if (memory.ForPoints) {
                        score = memory.Points(below, seat);
                    } else {
                        score = result == seat ? WonIn(below) : LostIn(below);
                    }
                } else if (ply == top) {
                    return (ply, spent);
                } else {
                    // 3. Every move at this ply is done: go up with the best, or with the mean.
                    score = best[ply];
                    if (memory.HasChance && luck.Outcomes[ply] != 0) {
                        score = MeanOf(luck.Means, ply);
                        if (ply < depth) {
                            paths[ply * depth + ply] = END;
                        }
                    }
                    ply -= 1;
                }
                // 4. Credit the move being tried. Only a strictly better score replaces the best.
                bool byChance = memory.HasChance && luck.Outcomes[ply] > 0;
                if (-LARGEST_ESTIMATE <= score && score <= LARGEST_ESTIMATE) {
                    score = reward[ply] + (byChance ? score : depthWeight * score);
                    if (!(-LARGEST_ESTIMATE <= score && score <= LARGEST_ESTIMATE)) {
                        score = AsEstimate(score);
                    }
                }
                if (byChance) {
                    AddOutcome(
                        luck.Means, ply, memory.Odds(ply, trying[ply]), score, this_.WinWorth
                    );
                } else if (ply == top) {
                    values[trying[top]] = score;
                    KeepLine(lines, trying[top] * depth, paths, top, trying[top], depth);
                } else if (score > best[ply]) {
                    best[ply] = score;
                    if (ply < depth) {
                        KeepLine(paths, ply * depth, paths, ply, trying[ply], depth);
                    }
                }
                trying[ply] += 1;
            }
        }

        internal static void KeepLine(
            Items<long> target, long row, Items<long> paths, long ply, long index, long depth
        ) {
            target[row + ply] = index;
            for (long later = ply + 1; later < depth; later++) {
                target[row + later] = paths[(ply + 1) * depth + later];
            }
        }

        // ------------------------------------------------------------------------------------
        // Checking the moves that an opponent likes for a reply that wins at once.
        //
        // A search with a small budget may never reach the rival's replies. This needs only a
        // few times as many nodes as there are moves: it stops once enough moves are safe, and
        // it tries the last winning reply first.

        internal static double LossAt(Stack memory, long ply, long result, long seat) {
            if (result == PLAYING) {
                return 0.0;
            }
            if (memory.ForPoints) {
                return Math.Min(EndedWith(memory.Points(ply, seat), 0.0), 0.0);
            }
            return result >= 0 && memory.LeadWeights[seat][result] < 0 ? LostIn(ply) : 0.0;
        }

        /// <summary>Try the replies to the move at ply 0, for up to `nodes` nodes. Returns those spent.</summary>
        internal static long LookoutAdvance(
            Stack memory, Items<Items<object>> moves, Scan scan, long seat, long nodes
        ) {
            long spent = 0;
            if (scan.Listed[0] == NOT_MADE && nodes != 0) {
                spent = 1;
                long result = memory.Descend(0, moves[0][0]);
                scan.Tried[0] = 0;
                scan.Listed[0] = 0;
                scan.Loss[0] = LossAt(memory, 1, result, seat);
                bool isASeatsTurn = result == PLAYING && !(
                    memory.HasChance && memory.ChanceMoves(1) != 0
                );
                if (isASeatsTurn && memory.LeadWeights[seat][memory.Turn(1)] < 0) {
                    scan.Listed[0] = memory.Legal(1);
                    memory.Promote(1, scan.Listed[0], scan.Killer[0]);
                }
            }
            while (scan.Tried[0] < scan.Listed[0] && spent < nodes) {
                spent += 1;
                object reply = moves[1][scan.Tried[0]];
                scan.Tried[0] += 1;
                scan.Loss[0] = LossAt(memory, 2, memory.Descend(1, reply), seat);
                if (scan.Loss[0] != 0) {
                    scan.Killer[0] = reply;
                    scan.Listed[0] = 0;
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

        internal static MoveTree MoveTreeNewTree(Stack states, long room, long seats) {
            return new MoveTree {
                Size = Filled<long>(1, 0),
                Slots = Filled<long>(room + room / 2 + 1, 0),
                Slot = Filled<long>(room, 0),
                Parent = Filled<long>(room, 0),
                Code = Filled<long>(room, 0),
                Visits = Filled<long>(room, 0),
                Offers = Filled<long>(room, 0),
                Totals = Filled<double>(room * seats, 0.0),
                Regret = Filled<double>(room, 0.0)
            };
        }

        internal static void ClearTree(MoveTree tree) {
            tree.Size[0] = 1;
            ClearNode(tree, ROOT);
        }

        /// <summary>
        /// NOWHERE if it is not in the tree, and is not to be added or has no room.
        ///
        /// `parent` may be any number but NOWHERE, so that a search can keep other lists of
        /// moves too.
        /// </summary>
        internal static long ChildOf(MoveTree tree, long parent, long code, bool adds) {
            if (parent == NOWHERE) {
                return NOWHERE;
            }
            Items<long> slots = tree.Slots;
            long size = tree.Size[0];
            // The numbers are primes, and small enough for the sum to be exact in a double.
            long slot = (parent * 40507 + code % 1000003 * 92821) % slots.Count;
            long node = slots[slot];
            while (0 < node && node < size && tree.Slot[node] == slot) {
                if (tree.Code[node] == code && tree.Parent[node] == parent) {
                    return node;
                }
                slot = slot + 1 < slots.Count ? slot + 1 : 0;
                node = slots[slot];
            }
            if (!adds || size == tree.Parent.Count) {
                return NOWHERE;
            }
            slots[slot] = size;
            tree.Size[0] = size + 1;
            tree.Slot[size] = slot;
            tree.Parent[size] = parent;
            tree.Code[size] = code;
            ClearNode(tree, size);
            return size;
        }

        internal static void ClearNode(MoveTree tree, long node) {
            tree.Visits[node] = 0;
            tree.Offers[node] = 0;
            tree.Regret[node] = 0.0;
            long seats = tree.Totals.Count / tree.Parent.Count;
            long stop = (node + 1) * seats;
            for (long index = node * seats; index < stop; index++) {
                tree.Totals[index] = 0.0;
            }
        }

        // ------------------------------------------------------------------------------------
        // What the Monte Carlo searches share: drawing chance's moves, and scoring a
        // simulation.
        //
        // A result has two numbers for each seat. Its *share* of a win runs from 0 to 1. Its
        // *gain* is in the game's own units: a lead in points, or the value of a solo
        // position.

        internal static Scores NewScores(Stack states, Model traits, bool hasValues) {
            Scores scores = new Scores {
                Judged = Filled<double>(1, 0.0),
                Lead = Filled<double>(1, 0.0),
                Lowest = Filled<double>(1, 0.0),
                Highest = Filled<double>(1, 0.0),
                GainSpan = Filled<double>(1, 0.0),
                PerGain = Filled<double>(1, 0.0),
                Result = Filled<double>(2 * traits.Seats, 0.0),
                Values = Filled<double>(traits.Seats, 0.0)
            };
            if (traits.Points || (hasValues && !traits.HasRivals)) {
                scores.GainSpan[0] = traits.Points ? 1.0 : SOLO_GAIN_SPAN;
            }
            return scores;
        }

        internal static void ClearScores(Scores scores) {
            scores.Judged[0] = 0.0;
            scores.Lead[0] = 0.0;
            scores.PerGain[0] = 0.0;
            scores.Lowest[0] = double.PositiveInfinity;
            scores.Highest[0] = -double.PositiveInfinity;
            WriteInto<double>(scores.Result, 0, Filled<double>(scores.Result.Count, 0.0));
        }

        internal static (double, long) RandomFraction(long rng, double whole) {
            (long, long) parts = RandomBelow(rng, FINE);
            long step = parts.Item1;
            rng = parts.Item2;
            return (whole * step / FINE, rng);
        }

        internal static (long, long) DrawOutcome(Stack memory, long count, long rng) {
            double whole = 0.0;
            for (long index = 0; index < count; index++) {
                whole += memory.Odds(1, index);
            }
            (double, long) parts = RandomFraction(rng, whole);
            double left = parts.Item1;
            rng = parts.Item2;
            long stop = count - 1;
            for (long index = 0; index < stop; index++) {
                left -= memory.Odds(1, index);
                if (left < 0) {
                    return (index, rng);
                }
            }
            return (count - 1, rng);
        }

        internal static void NoteGain(Stack memory, Scores scores, long seat, double gain) {
            scores.Result[memory.Seats + seat] = gain;
            if (!(scores.Lowest[0] <= gain && gain <= scores.Highest[0])) {
                double lowest = Math.Min(
                    scores.Lowest[0], memory.HasRivals ? -Math.Abs(gain) : gain
                );
                scores.Lowest[0] = lowest;
                double highest = Math.Max(
                    scores.Highest[0], memory.HasRivals ? Math.Abs(gain) : gain
                );
                scores.Highest[0] = highest;
                if (highest > lowest) {
                    scores.PerGain[0] = scores.GainSpan[0] / (highest - lowest);
                }
            }
        }

        internal static void ScoreEnding(Stack memory, Scores scores, long outcome) {
            double drawShare = memory.ForPoints ? 0.5 : (double)1 / Math.Max(memory.Seats, 2);
            for (long seat = 0; seat < memory.Seats; seat++) {
                bool isLevel = memory.ForPoints || outcome == END_DRAW;
                scores.Result[seat] = isLevel ? drawShare : outcome == seat ? 1.0 : 0.0;
                if (memory.ForPoints) {
                    NoteGain(memory, scores, seat, memory.Points(1, seat));
                } else if (memory.HasValues && !memory.HasRivals) {
                    NoteGain(memory, scores, seat, memory.Value(1, seat));
                }
            }
        }

        /// <summary>It grows with the lead, measured against the usual one, so units do not matter.</summary>
        internal static double ShareByLead(Scores scores, double lead) {
            Items<double> judged = scores.Judged;
            Items<double> usual = scores.Lead;
            double size = Math.Abs(lead);
            judged[0] += 1;
            usual[0] += (size - usual[0]) / judged[0];
            return lead != 0 ? 0.5 + 0.5 * lead / (size + EVEN_LEADS * usual[0]) : 0.5;
        }

        internal static void ScoreHorizon(Stack memory, Scores scores) {
            Items<double> result = scores.Result;
            Items<double> values = scores.Values;
            long leader = 0;
            long runnerUp = -1;
            double drawShare = memory.ForPoints ? 0.5 : (double)1 / Math.Max(memory.Seats, 2);
            for (long seat = 0; seat < memory.Seats; seat++) {
                result[seat] = drawShare;
                result[memory.Seats + seat] = 0.0;
                values[seat] = memory.Value(1, seat);
                if (!memory.HasRivals) {
                    // With nothing to judge by, a solo game that goes on counts as the worst one yet.
                    double unknown = scores.Lowest[0] < double.PositiveInfinity ? scores.Lowest[0] : 0.0;
                    NoteGain(memory, scores, seat, memory.HasValues ? values[seat] : unknown);
                } else if (values[seat] > values[leader]) {
                    long nextRunnerup = leader;
                    leader = seat;
                    runnerUp = nextRunnerup;
                } else if (seat != 0 && (runnerUp < 0 || values[seat] > values[runnerUp])) {
                    runnerUp = seat;
                }
            }
            double lead = default;
            if (memory.HasRivals && memory.ForPoints) {
                for (long seat = 0; seat < memory.Seats; seat++) {
                    lead = 0.0;
                    for (long other = 0; other < memory.Seats; other++) {
                        lead += memory.LeadWeights[seat][other] * values[other];
                    }
                    result[seat] = ShareByLead(scores, lead);
                }
            } else if (memory.HasRivals) {
                lead = values[leader] - values[runnerUp];
                double share = ShareByLead(scores, lead);
                if (lead != 0) {
                    for (long seat = 0; seat < memory.Seats; seat++) {
                        result[seat] = 0.0;
                    }
                    result[leader] = share;
                    result[runnerUp] = 1 - share;
                }
            }
        }

        // ------------------------------------------------------------------------------------
        // What a search found.

        /// <summary>The moves' indices, best first by `values` (or the true ones).</summary>
        internal static Items<long> RankingOrder(Ranking ranking, Items<double> values) {
            Items<double> scores = default;
            if (values == null) {
                scores = ranking.Values;
            } else {
                scores = values;
            }
            Items<long> items = ranking.TieOrder.Count > 0 ? ranking.TieOrder : NumbersBetween(0, scores.Count);
            Items<double> found = new Items<double>();
            foreach (var each in items) {
                found.Add(scores[each]);
            }
            Items<long> order = SortedBy<long>(items, found, true);
            Extend<long>(order, NumbersBetween(scores.Count, ranking.Moves.Count));
            if (ranking.Fallback != null) {
                order.Take(IndexOf<long>(order, ranking.Fallback.Value));
                order.Insert((int)0, ranking.Fallback.Value);
            }
            return order;
        }

        /// <summary>
        /// For moves that were scored without a search. Only 10**15 - n is taken for a win in
        /// n.
        /// </summary>
        internal static Ranking RankingRankingOf(Items<Candidate> candidates) {
            Items<double> values = new Items<double>();
            foreach (var candidate in candidates) {
                values.Add(
                    candidate.Value != null
                    && candidate.Value.Value != 0 ? candidate.Value.Value : 0.0
                );
            }
            for (long index = 0; index < values.Count; index++) {
                double value = values[index];
                if (
                    Math.Abs(value) > LARGEST_ESTIMATE
                    && !(IsDecisive(value) && Math.Abs(value) < WIN)
                ) {
                    values[index] = value > 0 ? LARGEST_ESTIMATE : -LARGEST_ESTIMATE;
                }
            }
            Items<object> found2 = new Items<object>();
            foreach (var each in candidates) {
                found2.Add(each.Move);
            }
            return new Ranking {
                Moves = found2,
                Values = values,
                Nodes = 0,
                TieOrder = new Items<long>(),
                Fallback = null,
                HasAllReplies = false,
                Even = null,
                Plan = new Items<string>(),
                Passing = null,
                Slips = null,
                MarginOfError = 0.0,
                Correction = null
            };
        }

        // ------------------------------------------------------------------------------------
        // The simulations of Monte Carlo tree search.
        //
        // A simulation walks down the tree, plays on at random, and credits its moves with the
        // result. If the game has not ended by the horizon, the features share the win out.

        /// <summary>Give a node its children, if there is room. Returns the tree's new size.</summary>
        internal static long Expand(
            Stack memory, Items<Items<object>> moves, Tree tree, long node, long size
        ) {
            long outcomes = memory.HasChance ? memory.ChanceMoves(1) : 0;
            long listed = outcomes != 0 ? outcomes : memory.Legal(1);
            if (size + listed > tree.Parent.Count) {
                return size;
            }
            tree.First[node] = size;
            tree.Children[node] = listed;
            tree.Mover[node] = outcomes != 0 ? CHANCE : memory.Turn(1);
            ClearNodes(tree, size, listed, node);
            Items<Bookmark> move = tree.Move;
            for (long index = 0; index < listed; index++) {
                move[size + index] = memory.Bookmark(1, moves[1][index]);
            }
            for (long index = 0; index < outcomes; index++) {
                tree.Weight[size + index] = memory.Odds(1, index);
            }
            return size + listed;
        }

        /// <summary>
        /// A random move that would end the game with no new best score is drawn again.
        ///
        /// Otherwise few play-outs would get past the first pitfall of a puzzle.
        /// </summary>
        internal static void LookFirst(
            Stack memory, Items<Items<object>> moves, Progress progress, Scores scores, long index
        ) {
            bool isOver = memory.Descend(1, moves[1][index]) != PLAYING;
            bool isWasted = isOver && memory.Points(2, 0) <= scores.Highest[0];
            if (isWasted && progress.Looked[0] > -MOST_REDRAWS) {
                progress.Looked[0] -= 1;
            } else {
                progress.Looked[0] = index + 1;
            }
        }

        /// <summary>
        /// Make up to `nodes` moves. Returns whether the root is settled, and the moves made.
        ///
        /// The state at ply 1 is that of `node`, and then `played` random moves on.
        /// </summary>
        internal static (bool, long) TreeAdvance(
            Stack memory,
            Items<Items<object>> moves,
            Tree tree,
            Progress progress,
            Scores scores,
            TreeOptions options,
            long nodes
        ) {
            Items<long> count = tree.Children;
            Items<long> visits = tree.Visits;
            Items<long> settled = tree.Settled;
            Items<long> passed = tree.Passed;
            long node = progress.Node[0];
            long played = progress.Played[0];
            long rng = progress.Rng[0];
            long size = progress.Size[0];
            long glanced = progress.Glanced[0];
            long horizon = options.Horizon;
            double exploration = options.Exploration;
            long rootMoves = count[0];
            long spent = 0;
            bool isDone = false;
            long gains = memory.KeepsBest ? BEST_GAINS : memory.HasGains ? MEAN_GAINS : NO_GAINS;
            while (spent < nodes && !isDone) {
                spent += 1;
                if (played == 0) {
                    if (node == 0) {
                        memory.Fork(0);
                    } else if (count[node] == 0 && visits[node] != 0) {
                        size = Expand(memory, moves, tree, node, size);
                    }
                }
                long result = default;
                if (played == 0 && count[node] != 0) {
                    // 1. Down the tree. First of all, each root move is made to see if it ends the game.
                    bool isGlance = glanced < rootMoves;
                    passed[node] = 0;
                    long child = default;
                    if (isGlance) {
                        child = glanced + 1;
                        glanced = child;
                    } else if (memory.HasChance && tree.Mover[node] == CHANCE) {
                        (long, long) parts = DrawChild(tree, node, rng);
                        child = parts.Item1;
                        rng = parts.Item2;
                    } else {
                        child = Select(
                            tree, node, exploration, memory.HasGains ? scores.PerGain[0] : 0.0
                        );
                    }
                    if (settled[child] != 0) {
                        passed[node] = child;
                        child = LeastTried(tree, node);
                    }
                    node = child;
                    if (count[node] != 0) {
                        continue;
                    }
                    result = memory.Advance(1, memory.Revisit(1, tree.Move[node]));
                    if (result == PLAYING) {
                        if (isGlance) {
                            node = 0;
                            isDone = glanced == rootMoves && settled[0] > 0 && !options.TriesAll;
                        }
                        continue;
                    }
                } else {
                    long listed = memory.HasChance ? memory.ChanceMoves(1) : 0;
                    long index = default;
                    if (memory.HasChance && listed != 0) {
                        (long, long) parts2 = DrawOutcome(memory, listed, rng);
                        index = parts2.Item1;
                        rng = parts2.Item2;
                    } else if (memory.KeepsBest && progress.Looked[0] > 0) {
                        listed = 1;
                        index = progress.Looked[0] - 1;
                        progress.Looked[0] = 0;
                    } else {
                        listed = memory.Legal(1);
                        (long, long) parts3 = RandomBelow(rng, listed);
                        index = parts3.Item1;
                        rng = parts3.Item2;
                        if (memory.KeepsBest && listed > 1) {
                            LookFirst(memory, moves, progress, scores, index);
                            continue;
                        }
                    }
                    played = listed != 0 ? played + 1 : horizon;
                    result = PLAYING;
                    if (listed != 0) {
                        result = memory.Advance(1, moves[1][index]);
                    }
                    if (result == PLAYING && played < horizon) {
                        continue;
                    }
                }
                // 3. Back up.
                if (result == PLAYING) {
                    ScoreHorizon(memory, scores);
                } else {
                    ScoreEnding(memory, scores, result);
                    if (played == 0) {
                        SettleEnding(
                            tree, node, scores.Result, memory.ForPoints ? PLAYING : result
                        );
                    }
                }
                TreeNodesCredit(tree, node, scores.Result, scores.PerGain[0], gains);
                node = 0;
                played = 0;
                progress.Simulations[0] += 1;
                if (settled[0] != 0 && glanced == rootMoves) {
                    long untried = LeastTried(tree, 0);
                    isDone = !(options.TriesAll && untried != 0 && visits[untried] == 0);
                }
            }
            progress.Node[0] = node;
            progress.Played[0] = played;
            progress.Rng[0] = rng;
            progress.Size[0] = size;
            progress.Glanced[0] = glanced;
            return (isDone, spent);
        }

        internal static void SettleEnding(Tree tree, long node, Items<double> result, long proof) {
            tree.Settled[node] = 1;
            tree.Proof[node] = proof;
            tree.Distance[node] = 0;
            for (long index = 0; index < result.Count; index++) {
                tree.Results[node * result.Count + index] = result[index];
            }
        }

        // ------------------------------------------------------------------------------------
        // The tree of Monte Carlo tree search: choosing a child, crediting a result, and
        // settling a node.
        //
        // A node is *settled* once its result is known exactly, because the game has ended or
        // because all of its children are settled. `playouts` says what a result's share and
        // gain are.

        internal static void ClearNodes(Tree tree, long start, long count, long parent) {
            Items<long> parents = tree.Parent;
            Items<long> counts = tree.Children;
            Items<long> visits = tree.Visits;
            Items<long> settled = tree.Settled;
            Items<double> share = tree.Share;
            Items<double> gain = tree.Gain;
            Items<double> weight = tree.Weight;
            Items<long> proof = tree.Proof;
            long stop = start + count;
            for (long node = start; node < stop; node++) {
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

        /// <summary>UCT, with a whole-number logarithm so that every machine chooses alike.</summary>
        internal static long Select(Tree tree, long node, double exploration, double perGain) {
            Items<double> share = tree.Share;
            Items<double> weight = tree.Weight;
            long chosen = tree.First[node];
            long start = chosen;
            double scale = exploration * Math.Sqrt(0.7 * (HighestBit(tree.Visits[node]) + 1));
            double top = -double.PositiveInfinity;
            long stop = start + tree.Children[node];
            for (long child = start; child < stop; child++) {
                double urge = share[child] + scale * weight[child];
                if (perGain != 0) {
                    urge += perGain * tree.Gain[child];
                }
                if (urge > top) {
                    chosen = child;
                    top = urge;
                }
            }
            return chosen;
        }

        /// <summary>One of chance's moves, by its odds; and the generator's next state.</summary>
        internal static (long, long) DrawChild(Tree tree, long node, long rng) {
            long start = tree.First[node];
            long count = tree.Children[node];
            double whole = 0.0;
            long stop = start + count;
            for (long child = start; child < stop; child++) {
                whole += tree.Weight[child];
            }
            (double, long) parts = RandomFraction(rng, whole);
            double left = parts.Item1;
            rng = parts.Item2;
            long stop2 = start + count - 1;
            for (long child = start; child < stop2; child++) {
                left -= tree.Weight[child];
                if (left < 0) {
                    return (child, rng);
                }
            }
            return (start + count - 1, rng);
        }

        /// <summary>Among its children that are not settled, of which there must be one.</summary>
        internal static long LeastTried(Tree tree, long node) {
            long chosen = 0;
            long stop = tree.First[node] + tree.Children[node];
            for (long child = tree.First[node]; child < stop; child++) {
                if (
                    tree.Settled[child] == 0
                    && (chosen == 0 || tree.Visits[child] < tree.Visits[chosen])
                ) {
                    chosen = child;
                }
            }
            return chosen;
        }

        /// <summary>
        /// Pass a result up from a node to the root. `result` is a row, which this overwrites.
        ///
        /// There is nothing to learn from a settled child, so a simulation that chose one has
        /// gone to a sibling. Above their parent, it still counts as having taken the child
        /// that it chose.
        /// </summary>
        internal static void TreeNodesCredit(
            Tree tree, long node, Items<double> result, double perGain, long gains
        ) {
            Items<long> parents = tree.Parent;
            Items<long> visits = tree.Visits;
            Items<double> shares = tree.Share;
            Items<long> settled = tree.Settled;
            while (node != 0) {
                long above = parents[node];
                long count = visits[node] + 1;
                visits[node] = count;
                long mover = tree.Mover[above];
                long passed = tree.Passed[above];
                if (mover != CHANCE) {
                    double share = result[mover];
                    bool isFirst = count == 1 || settled[node] > 0;
                    shares[node] = isFirst ? share : shares[node] + (share - shares[node]) / count;
                    // A certain loss is never worth another visit.
                    bool isLost = isFirst && share == 0 && tree.Proof[node] != PLAYING;
                    tree.Weight[node] = isLost ? 0.0 : 1 / Math.Sqrt(count);
                    if (gains != NO_GAINS) {
                        CreditGain(tree, node, result[result.Count / 2 + mover], isFirst, gains);
                    }
                }
                if (
                    settled[node] != 0
                    && node != passed
                    && Settle(tree, node, result.Count, perGain)
                ) {
                    LoadResult(tree, above, result);
                } else if (passed != 0 && node != passed) {
                    LoadResult(tree, passed, result);
                    above = passed;
                }
                node = above;
            }
            visits[0] += 1;
        }

        internal static void CreditGain(
            Tree tree, long node, double gain, bool isFirst, long gains
        ) {
            if (isFirst) {
                tree.Gain[node] = gain;
            } else if (gains == BEST_GAINS) {
                tree.Gain[node] = Math.Max(tree.Gain[node], gain);
            } else {
                tree.Gain[node] += (gain - tree.Gain[node]) / tree.Visits[node];
            }
        }

        internal static void LoadResult(Tree tree, long node, Items<double> result) {
            for (long index = 0; index < result.Count; index++) {
                result[index] = tree.Results[node * result.Count + index];
            }
        }

        /// <summary>
        /// Settle a child's parent, if its mover has a certain win or if every child is
        /// settled.
        ///
        /// It takes the mean result of the mover's best moves, or of chance's by their odds.
        /// Its outcome is certain if all of theirs are alike.
        /// </summary>
        internal static bool Settle(Tree tree, long latest, long width, double perGain) {
            long node = tree.Parent[latest];
            long mover = tree.Mover[node];
            long start = tree.First[node];
            long end = tree.First[node] + tree.Children[node];
            if (
                tree.Settled[end - 1] == 0
                && (tree.Settled[node] != 0 || tree.Proof[latest] != mover)
            ) {
                // Nothing has changed, and there may be many to look at.
                return tree.Settled[node] != 0;
            }
            long winner = 0;
            bool isOpen = false;
            double top = -double.PositiveInfinity;
            for (long child = start; child < end; child++) {
                if (tree.Settled[child] == 0) {
                    isOpen = true;
                } else if (mover != CHANCE) {
                    top = Math.Max(top, tree.Share[child] + perGain * tree.Gain[child]);
                    if (
                        tree.Proof[child] == mover
                        && (winner == 0 || tree.Distance[child] < tree.Distance[winner])
                    ) {
                        winner = child;
                    }
                }
            }
            if (winner != 0) {
                start = winner;
                end = winner + 1;
            } else if (isOpen) {
                return false;
            }
            Items<double> results = tree.Results;
            long row = node * width;
            double whole = 0.0;
            for (long index = 0; index < width; index++) {
                results[row + index] = 0.0;
            }
            tree.Distance[node] = 0;
            for (long child = start; child < end; child++) {
                if (
                    mover == CHANCE
                    || winner != 0
                    || tree.Share[child] + perGain * tree.Gain[child] == top
                ) {
                    double odds = mover == CHANCE ? tree.Weight[child] : 1.0;
                    for (long index = 0; index < width; index++) {
                        results[row + index] += odds * results[child * width + index];
                    }
                    bool isAlike = whole == 0 || tree.Proof[node] == tree.Proof[child];
                    tree.Proof[node] = isAlike ? tree.Proof[child] : PLAYING;
                    tree.Distance[node] = Math.Max(tree.Distance[node], tree.Distance[child] + 1);
                    whole += odds;
                }
            }
            for (long index = 0; index < width; index++) {
                results[row + index] = results[row + index] / whole;
            }
            tree.Settled[node] = 1;
            return true;
        }

        // ------------------------------------------------------------------------------------
        // A label stands for a move in any copy of a position, and so can be kept in a plan.

        /// <summary>The plan, less the first move that has this label.</summary>
        internal static Items<string> Without(Items<string> plan, string label) {
            long place = IndexOf<string>(plan, label) >= 0 ? IndexOf<string>(plan, label) : plan.Count;
            return Concatenated<string>(
                Sliced<string>(plan, 0, place), Sliced<string>(plan, place + 1, plan.Count)
            );
        }

        /// <summary>
        /// How like `name` each of `names` is, from 0 to 1.
        ///
        /// Moves are mostly named by a verb, a piece and then a target. So the earlier words
        /// count for more, and a number that is near counts for something.
        /// </summary>
        internal static Items<double> Likenesses(Items<string> names, string name) {
            Items<string> words = WordsOf(name);
            Items<double> found = new Items<double>();
            long stop = words.Count + 1;
            for (long place = 1; place < stop; place++) {
                found.Add((double)1 / place);
            }
            double known = SumOf(found);
            double whole = known != 0 ? known : 1.0;
            Items<double> found2 = new Items<double>();
            foreach (var other in names) {
                found2.Add(LabelsShared(words, WordsOf(other)) / whole);
            }
            return found2;
        }

        internal static double LabelsShared(Items<string> words, Items<string> others) {
            double shared = 0.0;
            for (long index = 0; index < Math.Min(words.Count, others.Count); index++) {
                long place = index + 1;
                string word = words[index];
                string other = others[index];
                if (word == other) {
                    shared += (double)1 / place;
                } else if (NumberIn(word) >= 0 && NumberIn(other) >= 0) {
                    shared += (double)1 / place / (
                        1 + Math.Abs(NumberIn(word) - NumberIn(other))
                    ) / 2;
                } else if (place == 1) {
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

        /// <summary>Plans that make the same moves in another order, to the same effect, are one plan.</summary>
        internal static Items<Trial> PlannerDistinct(Items<Trial> trials, Trial best) {
            Items<Trial> seen = new Items<Trial> { best };
            foreach (var trial in trials) {
                Items<bool> found = new Items<bool>();
                foreach (var other in seen) {
                    found.Add(HasSameEffect(trial, other));
                }
                if (!(IndexOf<bool>(found, true) >= 0)) {
                    seen.Add(trial);
                }
            }
            return Sliced<Trial>(seen, 1, seen.Count);
        }

        internal static bool HasSameEffect(Trial trial, Trial other) {
            if (trial.Values[0] != other.Values[0] || trial.Results[0] != other.Results[0]) {
                return false;
            }
            Items<string> unmatched = new Items<string>();
            foreach (var action in other.First.Turn) {
                unmatched.Add(action.Label);
            }
            foreach (var action in trial.First.Turn) {
                unmatched = Without(unmatched, action.Label);
            }
            return unmatched.Count == 0 && trial.First.Turn.Count == other.First.Turn.Count;
        }

        // ------------------------------------------------------------------------------------
        // Playing a plan on a copy, and then playing on for every seat by a quick policy.
        //
        // The policy is the game's own bot. With none, it is greedy by the features.

        /// <summary>
        /// It stops when the seat's turn has come round `rounds` times; with 0, when this one
        /// ends.
        /// </summary>
        internal static IEnumerator<Step<Ending>> FindPlayOut(
            Simulator simulator, Items<string> plan, long sample, long rounds, bool listsOptions
        ) {
            Model model = simulator.Model;
            long seat = simulator.Request.Seat;
            Model rules = model;
            bool isSolo = model.Seats == 1;
            object state = simulator.Root(sample);
            Dice dice = simulator.Dice(sample);
            Items<Action> turn = new Items<Action>();
            Table<string, Items<double>> appeals = new Table<string, Items<double>>();
            long mover = seat;
            bool isPlannedTurn = true;
            long made = 0;
            long? outcome = null;
            while (made < rules.MoveLimit) {
                object move = default;
                if (isPlannedTurn) {
                    Items<object> moves = plan.Count > 0 || listsOptions ? simulator.Moves(state) : new Items<object>();
                    (long?, Items<string>) parts = FirstLegal(simulator, plan, moves);
                    long? place = parts.Item1;
                    plan = parts.Item2;
                    if (place == null) {
                        for (
                            var work = PlayOutPolicyMove(
                                simulator, state, mover, dice, appeals
                            ); !Resume(work, out move);
                        ) yield return default;
                    } else {
                        move = moves[place.Value];
                    }
                    Items<string> options = default;
                    if (listsOptions) {
                        Items<string> found = new Items<string>();
                        foreach (var each in moves) {
                            found.Add(LabelOf(model, each));
                        }
                        options = found;
                    } else {
                        options = new Items<string>();
                    }
                    turn.Add(
                        new Action { Label = LabelOf(model, move), Plan = plan, Options = options }
                    );
                    plan = Sliced<string>(plan, 1, plan.Count);
                } else {
                    object answer2 = default;
                    for (
                        var work = PlayOutPolicyMove(
                            simulator, state, mover, dice, appeals
                        ); !Resume(work, out answer2);
                    ) yield return default;
                    move = answer2;
                }
                object answer3 = default;
                for (
                    var work = simulator.Step(state, move, dice); !Resume(work, out answer3);
                ) yield return default;
                state = answer3;
                made += 1;
                outcome = model.Outcome(state);
                if (outcome != null) {
                    break;
                }
                long following = rules.Turn(state);
                if (following != mover || isSolo) {
                    mover = following;
                    isPlannedTurn = false;
                    appeals = new Table<string, Items<double>>();
                    rounds -= mover == seat ? 1 : 0;
                    if (rounds <= 0) {
                        break;
                    }
                    dice.NextTurn();
                }
            }
            yield return Done<Ending>(
                new Ending {
                    State = state,
                    IsOver = outcome != null,
                    Result = simulator.Result(state, outcome, seat),
                    Moves = made,
                    Turn = turn
                }
            );
            yield break;
        }

        /// <summary>The place of the plan's first legal move, and the plan from that move on.</summary>
        internal static (long?, Items<string>) FirstLegal(
            Simulator simulator, Items<string> plan, Items<object> moves
        ) {
            for (long index = 0; index < plan.Count; index++) {
                string label = plan[index];
                long? place = PlaceOf(simulator.Model, label, moves);
                if (place != null) {
                    return (place, Sliced<string>(plan, index, plan.Count));
                }
            }
            return (null, new Items<string>());
        }

        /// <summary>`appeals` holds what the greedy policy has learned so far in this turn.</summary>
        internal static IEnumerator<Step<object>> PlayOutPolicyMove(
            Simulator simulator,
            object state,
            long seat,
            Dice dice,
            Table<string,
            Items<double>> appeals
        ) {
            Model model = simulator.Model;
            if (model.Has("bot")) {
                object move = BotMove(model, state, seat);
                dice.AfterACall();
                yield return Done<object>(move);
                yield break;
            }
            Items<object> moves = simulator.Moves(state);
            if (moves.Count == 1) {
                yield return Done<object>(moves[0]);
                yield break;
            }
            if (moves.Count <= FEW_MOVES) {
                appeals.Clear();
            }
            // Lazy greedy (Minoux, 1978): a move seldom gains by the turn's other moves, so only
            // the new ones and the leader need another look.
            Items<string> labels = new Items<string>();
            foreach (var move2 in moves) {
                labels.Add(LabelOf(model, move2));
            }
            double value = simulator.Value(state, seat);
            Items<Items<double>> known = new Items<Items<double>>();
            foreach (var label in labels) {
                known.Add(appeals.GetOr(label, new Items<double> { double.PositiveInfinity }));
            }
            Items<long> items = NumbersBetween(0, moves.Count);
            Items<Items<double>> found4 = new Items<Items<double>>();
            foreach (var each in items) {
                found4.Add(known[each]);
            }
            Items<long> order = SortedByRows<long>(items, found4, true);
            long best = order[0];
            Items<double> top = new Items<double> { -double.PositiveInfinity, 0.0, 0.0 };
            foreach (var index in order) {
                if (CompareRows(known[index], top) <= 0) {
                    break;
                }
                Glance glance = default;
                for (
                    var work = simulator.Glance(
                        state, moves[index], seat
                    ); !Resume(work, out glance);
                ) yield return default;
                Items<double> found = Appeal(glance, value);
                appeals[labels[index]] = found;
                if (CompareRows(found, top) > 0) {
                    best = index;
                    top = found;
                }
            }
            dice.Resume();
            yield return Done<object>(moves[best]);
            yield break;
        }

        /// <summary>The greedy order: a win; then gains that keep the turn; then the best way to end it.</summary>
        internal static Items<double> Appeal(Glance glance, double valueBefore) {
            double gain = glance.Value - valueBefore;
            if (!glance.KeepsTurn) {
                return new Items<double> { glance.Result, 1.0, gain };
            }
            return new Items<double> { 0.0, IsGain(glance.Value, valueBefore) ? 2 : 0, gain };
        }

        /// <summary>By more than rounding could make it.</summary>
        internal static bool IsGain(double value, double before) {
            return value - before > Math.Max(
                1e-09 * Math.Max(Math.Abs(value), Math.Abs(before)), 1e-12
            );
        }

        // ------------------------------------------------------------------------------------
        // The moves that a careless player makes for the right one: a worse target, a near
        // square.

        /// <summary>Those of the candidates that come closest, in a random order.</summary>
        internal static Items<long> Nearest(
            Items<long> candidates, Items<Items<double>> closeness, long seed
        ) {
            Items<long> items = Shuffled<long>(candidates, seed);
            Items<Items<double>> found = new Items<Items<double>>();
            foreach (var each in items) {
                found.Add(closeness[each]);
            }
            Items<long> ranked = SortedByRows<long>(items, found, true);
            return Shuffled<long>(Sliced<long>(ranked, 0, MOST_SLIPS), seed + 1);
        }

        /// <summary>Whether it neither loses, nor cuts the turn short, nor passes up a gain for nothing.</summary>
        internal static bool IsExcusable(Glance glance, Glance right, double valueBefore) {
            if (glance.Result < right.Result || (right.KeepsTurn && !glance.KeepsTurn)) {
                return false;
            }
            if (IsGain(right.Value, valueBefore)) {
                return IsGain(glance.Value, valueBefore);
            }
            return !(glance.KeepsTurn && IsGain(valueBefore, glance.Value));
        }

        internal static bool SoundsLikeAPass(string name) {
            Items<string> found = new Items<string>();
            foreach (var word in WordsOf(name.ToLowerInvariant())) {
                if (NumberIn(word) < 0) {
                    found.Add(word);
                }
            }
            return IndexOf<string>(
                new Items<string> {
                    "done", "end", "endturn", "none", "pass", "resign", "skip", "stop", "wait"
                },
                string.Join("", found)
            ) >= 0;
        }

        // ------------------------------------------------------------------------------------
        // What a game's turns are like, as a short run of seeded random play shows.

        /// <summary>Each turn has the number of legal moves at each of its actions.</summary>
        internal static Survey SurveyOfTurns(Items<Items<long>> turns, bool hasDice) {
            long withChoices = 0;
            long wide = 0;
            foreach (var turn in turns) {
                long lines = 1;
                foreach (var count in turn) {
                    lines = Math.Min(lines * count, WIDE_LINES);
                }
                Items<bool> found = new Items<bool>();
                foreach (var count in turn) {
                    found.Add(count > 1);
                }
                if ((long)SumOf(AsCounts(found)) > 1) {
                    withChoices = withChoices + 1;
                    wide = wide + (lines == WIDE_LINES ? 1 : 0);
                }
            }
            bool isWide = withChoices >= WIDE_SHARE * turns.Count && 2 * wide > withChoices;
            Items<bool> found2 = new Items<bool>();
            foreach (var turn in turns) {
                found2.Add(turn.Count > 1);
            }
            return new Survey {
                HasLongTurns = IndexOf<bool>(found2, true) >= 0, IsWide = isWide, HasDice = hasDice
            };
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

        internal static Verdict FindDecide(
            Parameters parameters, Memory memory, Request request, Searches search
        ) {
            Limits limits = parameters.Limits;
            Setup setup = parameters.Setup;
            CounterRng rng = new CounterRng(request.Seed, STREAM_ERRORS);
            Verdict verdict = DecideChoose(parameters, memory, request, search, rng);
            // 5. Ask the own bot's play-outs for a second opinion; and make no mistake that looks
            // stupid.
            Items<Chooser> checks = new Items<Chooser>();
            if (setup.NewSecondOpinion != null) {
                bool heeds = rng.Random() * HEEDLESS_NOISE >= limits.Noise - parameters.Top.Noise;
                Extend<Chooser>(
                    checks,
                    heeds ? new Items<Chooser> { setup.NewSecondOpinion } : new Items<Chooser>()
                );
            }
            if (setup.NewCommonSense != null && (LimitsWeakens(limits) || setup.Plans)) {
                checks.Add(setup.NewCommonSense);
            }
            foreach (var newCheck in checks) {
                if (verdict == null || verdict.Ranking.Values.Count < 2) {
                    break;
                }
                Ranking checked_ = search.Apply(
                    newCheck, DecideReview(parameters, memory, request, verdict, 1)
                );
                if (checked_ == null) {
                    return null;
                }
                if (checked_.Correction != null) {
                    (long, string) parts = checked_.Correction.Value;
                    long index = parts.Item1;
                    string reason = parts.Item2;
                    Items<long> items = verdict.Order;
                    Items<bool> found = new Items<bool>();
                    foreach (var each in items) {
                        found.Add(each != index);
                    }
                    Items<long> order = SortedBy<long>(items, AsCounts(found), false);
                    verdict = verdict with { Order = order, Reason = reason };
                    if (setup.NewLookout != null) {
                        verdict = CheckReplies(parameters, memory, request, verdict, 1, search);
                    }
                }
            }
            return verdict;
        }

        internal static Verdict DecideChoose(
            Parameters parameters, Memory memory, Request request, Searches search, CounterRng rng
        ) {
            Limits limits = parameters.Limits;
            Setup setup = parameters.Setup;
            bool looksOut = setup.NewLookout != null && request.Style.GetOr("depth", 2.0) > 1;
            Ranking ranking = default;
            if (looksOut && LimitsWeakens(limits)) {
                // 1. Glance at each move.
                ranking = search.Apply(setup.NewChooser, request with { Budget = 1 });
                if (ranking == null) {
                    return null;
                }
                Verdict glance = Misjudge(parameters, memory, ranking, rng);
                Items<double> values = ranking.Values;
                if (values.Count < 2) {
                    return glance;
                }
                Items<long> wins = new Items<long>();
                for (long index = 0; index < values.Count; index++) {
                    if (WinsAtOnce(values[index])) {
                        wins.Add(index);
                    }
                }
                if (wins.Count > 0) {
                    bool isCareless = rng.Random() < WithResolve(
                        memory, parameters.WinOversight, 0.0
                    );
                    return isCareless ? Overlooking(glance, wins) : glance;
                }
                // 2. Check the best ones for a reply that wins at once.
                Verdict checked_ = CheckReplies(parameters, memory, request, glance, 2, search);
                if (checked_ == null) {
                    return null;
                }
                Items<double> found = checked_.Ranking.Values;
                Items<long> order = glance.Order;
                Items<long> refuted = new Items<long>();
                foreach (var index in order) {
                    if (found[index] != values[index]) {
                        refuted.Add(index);
                    }
                }
                if (
                    refuted.Count > 0 && rng.Random() < WithResolve(memory, limits.Oversight, 0.0)
                ) {
                    return Overlooking(
                        glance, Sliced<long>(order, 0, IndexOf<long>(order, refuted[0]))
                    );
                }
                Items<bool> found4 = new Items<bool>();
                foreach (var each in found) {
                    found4.Add(LosesAtOnce(each));
                }
                if (
                    (long)SumOf(AsCounts(found4)) == values.Count - 1
                    || request.Budget <= values.Count
                ) {
                    return checked_;
                }
            }
            // 3. Search; and again a move deeper, if the best move calls for that.
            ranking = search.Apply(setup.NewChooser, request);
            if (ranking == null) {
                return null;
            }
            // 4. Misjudge what it has found, though never so far as to walk into a loss in one.
            Verdict verdict = Misjudge(parameters, memory, ranking, rng);
            bool hasSeenReplies = ranking.HasAllReplies && !setup.HasLongTurns;
            if (looksOut && ranking.Values.Count > 1 && !hasSeenReplies) {
                return CheckReplies(parameters, memory, request, verdict, 1, search);
            }
            return verdict;
        }

        internal static Verdict Misjudge(
            Parameters parameters, Memory memory, Ranking ranking, CounterRng rng
        ) {
            double noise = parameters.Limits.Noise;
            double usual = memory.UsualSpread;
            if (memory.BeganAtStart && memory.Decisions < OPENING_DECISIONS) {
                noise = Math.Max(noise, parameters.OpeningNoise);
            } else if (memory.Resolve != 0) {
                noise = WithResolve(memory, noise, parameters.Top.Noise);
            }
            if (!(noise != 0 && parameters.Setup.Judges)) {
                return new Verdict {
                    Ranking = ranking,
                    Noisy = null,
                    Order = RankingOrder(ranking, null),
                    UsualSpread = usual,
                    Overlooked = new Items<long>(),
                    Reason = ""
                };
            }
            if (ranking.Slips != null) {
                Verdict verdict = new Verdict {
                    Ranking = ranking,
                    Noisy = null,
                    Order = RankingOrder(ranking, null),
                    UsualSpread = usual,
                    Overlooked = new Items<long>(),
                    Reason = ""
                };
                if (
                    ranking.Slips != null
                    && ranking.Slips.Count > 0
                    && rng.Random() < noise / (1 + noise)
                ) {
                    Items<long> order = LibraryDistinct<long>(
                        Concatenated<long>(ranking.Slips, verdict.Order)
                    );
                    return verdict with { Order = order, Reason = A_SLIP };
                }
                return verdict;
            }
            (Items<double>, double) parts = Blurred(
                parameters.NoiseLaw, ranking.Values, noise, rng, usual
            );
            Items<double> noisy = parts.Item1;
            usual = parts.Item2;
            return new Verdict {
                Ranking = ranking,
                Noisy = noisy,
                Order = RankingOrder(ranking, noisy),
                UsualSpread = usual,
                Overlooked = new Items<long>(),
                Reason = ""
            };
        }

        internal static Request DecideReview(
            Parameters parameters, Memory memory, Request request, Verdict verdict, long safeMoves
        ) {
            double left = ParametersTurnNodes(parameters) * ParametersShareLeft(parameters, memory.Turn);
            long budget = Math.Max(Rounded(Math.Min(CHECK_SHARE * left, MOST_CHECK_NODES)), 1);
            Review review = new Review {
                Ranking = verdict.Ranking,
                Order = verdict.Order,
                SafeMoves = safeMoves,
                HasLongTurns = parameters.Setup.HasLongTurns
            };
            return request with { Budget = budget, Review = review };
        }

        internal static Verdict CheckReplies(
            Parameters parameters,
            Memory memory,
            Request request,
            Verdict verdict,
            long safeMoves,
            Searches search
        ) {
            Request review = DecideReview(parameters, memory, request, verdict, safeMoves);
            Setup setup = parameters.Setup;
            review.Budget = setup.HasLongTurns ? review.Budget : UNLIMITED;
            Ranking ranking = search.Apply(setup.NewLookout, review);
            if (ranking == null) {
                return null;
            }
            Items<double> noisy = verdict.Noisy;
            Items<double> values = ranking.Values;
            if (noisy != null && noisy.Count > 0) {
                Items<double> found = new Items<double>();
                Items<double> items = noisy;
                for (long index2 = 0; index2 < values.Count; index2++) {
                    double x = values[index2];
                    double seen = items[index2];
                    found.Add(LosesAtOnce(x) ? x : seen);
                }
                noisy = found;
            }
            if (verdict.Reason != "" && !LosesAtOnce(values[verdict.Order[0]])) {
                return verdict with { Ranking = ranking, Noisy = noisy };
            }
            // The lookout has gone down this order, and no other.
            if (verdict.Reason != "") {
                Items<long> items2 = verdict.Order;
                Items<bool> found2 = new Items<bool>();
                foreach (var index in items2) {
                    found2.Add(LosesAtOnce(values[index]));
                }
                Items<long> order = SortedBy<long>(items2, AsCounts(found2), false);
                return new Verdict {
                    Ranking = ranking,
                    Noisy = noisy,
                    Order = order,
                    UsualSpread = verdict.UsualSpread,
                    Overlooked = new Items<long>(),
                    Reason = ""
                };
            }
            return new Verdict {
                Ranking = ranking,
                Noisy = noisy,
                Order = RankingOrder(ranking, noisy),
                UsualSpread = verdict.UsualSpread,
                Overlooked = new Items<long>(),
                Reason = ""
            };
        }

        internal static Verdict Overlooking(Verdict verdict, Items<long> overlooked) {
            Items<long> items = verdict.Order;
            Items<bool> found = new Items<bool>();
            foreach (var each in items) {
                found.Add(IndexOf<long>(overlooked, each) >= 0);
            }
            Items<long> order = SortedBy<long>(items, AsCounts(found), false);
            return verdict with { Order = order, Overlooked = overlooked };
        }

        internal static double WithResolve(Memory memory, double limit, double atTheTop) {
            return limit + Math.Min(atTheTop - limit, 0) * memory.Resolve;
        }

        // ------------------------------------------------------------------------------------
        // The difficulty dial. A level gives a handicap, and the handicap sets the limits.

        /// <summary>Whether it may choose against what its search has found.</summary>
        internal static bool LimitsWeakens(Limits limits) {
            return limits.Noise > 0 || limits.Oversight > 0;
        }

        /// <summary>
        /// Round as a person would. The margin keeps a half that floats have made 0.4999... a
        /// half.
        /// </summary>
        internal static long RoundHalfUp(double number, double half) {
            return (long)Math.Floor((double)(number + half + 1e-09));
        }

        // ------------------------------------------------------------------------------------
        // The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.
        //
        // They are parsed into arithmetic on named numbers and never executed, so a file stays
        // data.

        /// <summary>True is 1, and dividing by 0 gives 0.</summary>
        internal static double FormulaEvaluate(Formula formula, Table<string, double> signals) {
            return FormulaValue(formula.Term, signals);
        }

        /// <summary>The name under which `streak(mood)` looks up its value.</summary>
        internal static string StreakSignal(string mood) {
            return "streak(" + mood.ToLowerInvariant() + ")";
        }

        internal static double FormulaValue(Term term, Table<string, double> signals) {
            string operation = term.Operation;
            Items<Term> operands = term.Operands;
            if (operands.Count == 0) {
                return term.Signal != "" ? signals.GetOr(term.Signal, 0.0) : term.Number;
            }
            double result = FormulaValue(operands[0], signals);
            for (long index = 1; index < operands.Count; index++) {
                result = Combined(operation, result, FormulaValue(operands[index], signals));
            }
            if (operands.Count > 1) {
                return result;
            }
            if (operation == "not") {
                return result == 0 ? 1 : 0;
            }
            return operation == "abs" ? Math.Abs(result) : -result;
        }

        internal static double Combined(string operation, double a, double b) {
            if (operation == ">" || operation == "<=") {
                return (a > b) == (operation == ">") ? 1 : 0;
            }
            if (operation == "<" || operation == ">=") {
                return (a < b) == (operation == "<") ? 1 : 0;
            }
            if (operation == "==" || operation == "!=") {
                return (a == b) == (operation == "==") ? 1 : 0;
            }
            if (operation == "and" || operation == "or") {
                bool chosen = default;
                if (operation == "and") {
                    chosen = a != 0 && b != 0;
                } else {
                    chosen = a != 0 || b != 0;
                }
                return chosen ? 1 : 0;
            }
            if (operation == "+" || operation == "-") {
                return operation == "+" ? a + b : a - b;
            }
            if (operation == "min" || operation == "max") {
                return operation == "min" ? Math.Min(a, b) : Math.Max(a, b);
            }
            if (operation == "*") {
                return a * b;
            }
            if (b == 0) {
                return 0.0;
            }
            return operation == "/" ? a / b : operation == "//" ? FloorDivided(a, b) : Modulo(a, b);
        }

        // ------------------------------------------------------------------------------------
        // How long a choice takes: an obvious move comes quickly, and a close one slowly.

        /// <summary>What the level's delay is multiplied by.</summary>
        internal static double Hesitation(Verdict verdict, long seed) {
            double factor = OBVIOUS + (TIED - OBVIOUS) * HesitationCloseness(verdict);
            Items<double> parts = CounterRngDraws(seed, STREAM_HESITATION, 0, 2);
            double one = parts[0];
            double other = parts[1];
            return factor * Math.Pow(VARIETY, one - other);
        }

        /// <summary>1 if the best two moves are level, and towards 0 as the gap between them grows.</summary>
        internal static double HesitationCloseness(Verdict verdict) {
            if (verdict.Ranking.Values.Count < 2) {
                return 0.0;
            }
            Items<double> items = verdict.Ranking.Values;
            Items<double> known = SortedBy<double>(items, items, true);
            Items<double> parts = Sliced<double>(known, 0, 2);
            double best = parts[0];
            double second = parts[1];
            if (IsDecisive(best) || IsDecisive(second)) {
                // A lost game is no easy choice.
                return best > 0 || !IsDecisive(best) ? 0.0 : 1.0;
            }
            double usual = verdict.UsualSpread != 0 ? verdict.UsualSpread : best - second;
            return usual != 0 ? usual / (usual + best - second) : 1.0;
        }

        // ------------------------------------------------------------------------------------
        // What one decision of a match passes on to the next.

        /// <summary>`lead` is how much better than an even game its best move is, if that is known.</summary>
        internal static Memory AfterDecision(
            Memory memory, MoodMemory moods, long nodes, double usualSpread, double? lead
        ) {
            double bestLead = memory.BestLead;
            long stalled = memory.Stalled;
            double clear = CLEAR_LEAD * usualSpread;
            if (lead != null) {
                if (usualSpread == 0 || lead.Value < clear) {
                    bestLead = 0.0;
                    stalled = 0;
                } else if (lead.Value > bestLead + clear) {
                    bestLead = lead.Value;
                    stalled = 0;
                } else {
                    stalled += 1;
                }
            }
            return new Memory {
                Moods = moods,
                Decisions = memory.Decisions + 1,
                Nodes = Math.Max(memory.Nodes, nodes),
                UsualSpread = usualSpread,
                BeganAtStart = memory.BeganAtStart,
                BestLead = bestLead,
                Stalled = stalled,
                Resolve = Math.Min((double)Math.Max(stalled - PATIENCE, 0) / RAMP, 1.0),
                Turn = new Turn {
                    Actions = 0,
                    Nodes = 0,
                    HasWaited = false,
                    Plan = new Items<string>(),
                    Before = "",
                    Expected = new Table<string,
                    bool>(),
                    Rolled = false,
                    MaySurprise = false,
                    IsSureToGoOn = false
                },
                Passes = new Items<string>()
            };
        }

        // ------------------------------------------------------------------------------------
        // Following a character's moods through a match.

        /// <summary>
        /// The mood for one decision, what to remember of it, and the frames that it stalls
        /// for.
        /// </summary>
        internal static (Mood, MoodMemory, long) MoodFor(
            Items<Mood> moods,
            Table<string,
            double> given,
            Table<string,
            double> values,
            MoodMemory before
        ) {
            (Mood, MoodMemory) parts = ChooseMood(moods, given, values, before);
            Mood mood = parts.Item1;
            MoodMemory after = parts.Item2;
            double stall = mood != null && mood.Stall != null ? FormulaEvaluate(mood.Stall, values) : 0.0;
            return (
                mood, after, stall > 0 ? RoundHalfUp(Math.Min(stall, MOST_STALL_FRAMES), 0.5) : 0
            );
        }

        /// <summary>Adds each mood's streak to `values`.</summary>
        internal static (Mood, MoodMemory) ChooseMood(
            Items<Mood> moods,
            Table<string,
            double> given,
            Table<string,
            double> values,
            MoodMemory before
        ) {
            foreach (var mood in moods) {
                values[StreakSignal(mood.Name)] = mood.Name == before.Latest ? before.Streak : 0;
            }
            Mood chosen = null;
            Table<string, Spell> spells = new Table<string, Spell>(before.Spells);
            foreach (var mood in moods) {
                Spell spell = NextSpell(
                    mood,
                    spells.GetOr(
                        mood.Name,
                        new Spell {
                            Active = false, HasStarted = false, Ends = double.PositiveInfinity
                        }
                    ),
                    values
                );
                spells[mood.Name] = spell;
                if (spell.Active && chosen == null) {
                    chosen = mood;
                }
            }
            string name = chosen != null ? chosen.Name : "";
            long streak = name == before.Latest ? before.Streak + 1 : 1;
            return (
                chosen,
                new MoodMemory { Signals = given, Spells = spells, Latest = name, Streak = streak }
            );
        }

        internal static Spell NextSpell(Mood mood, Spell spell, Table<string, double> values) {
            double now = values["seconds"];
            bool leaving = mood.Until != null && FormulaEvaluate(mood.Until, values) != 0;
            bool mayStart = !(leaving || (mood.Once && spell.HasStarted));
            if (mayStart && (mood.When == null || FormulaEvaluate(mood.When, values) != 0)) {
                return new Spell {
                    Active = true,
                    HasStarted = true,
                    Ends = mood.Lasts != 0 ? now + mood.Lasts : double.PositiveInfinity
                };
            }
            if (
                spell.Active
                && (leaving || now >= spell.Ends || !(mood.Until != null || mood.Lasts != 0))
            ) {
                return new Spell { Active = false, HasStarted = true, Ends = spell.Ends };
            }
            return spell;
        }

        // ------------------------------------------------------------------------------------
        // Score noise: how an opponent misjudges its candidates. Wins and losses are left as
        // they are.

        /// <summary>
        /// The values with noise, and the match's usual spread with these; 0 while it is not
        /// known.
        /// </summary>
        internal static (Items<double>, double) Blurred(
            string law, Items<double> values, double amount, CounterRng rng, double usual
        ) {
            if (law == "multiply") {
                return (Multiply(values, amount, rng), usual);
            }
            return NoiseSpread(values, amount, rng, usual);
        }

        /// <summary>
        /// Add an error whose standard deviation is `amount` times the candidates' own spread.
        ///
        /// The spread is that of the middle half, so one outstanding move does not blur all the
        /// others. It is capped at the match's usual spread, so a choice with much at stake is
        /// seldom got wrong. Ruinous moves have no part in it, and stay below all the others.
        /// </summary>
        internal static (Items<double>, double) NoiseSpread(
            Items<double> values, double amount, CounterRng rng, double usual
        ) {
            Items<double> found = new Items<double>();
            foreach (var v in values) {
                if (!IsDecisive(v)) {
                    found.Add(v);
                }
            }
            Items<double> plausible = WithoutRuin(SortedBy<double>(found, found, true));
            if (plausible.Count < 2) {
                return (values, usual);
            }
            double width = NoiseWidth(plausible);
            if (width != 0) {
                usual += (width - usual) * (usual != 0 ? MEMORY : 1.0);
                width = Math.Min(width, usual);
            } else {
                width = Math.Max(1.0, Math.Abs(plausible[0])) * ALIKE;
            }
            double scale = amount * width * UNIT_DEVIATION;
            double worst = plausible[plausible.Count - 1];
            Items<double> errors = rng.Take(2 * values.Count);
            Items<double> seen = Copied<double>(values);
            for (long index = 0; index < values.Count; index++) {
                double value = values[index];
                if (-LARGEST_ESTIMATE <= value && value < worst) {
                    seen[index] = AsEstimate(Math.Min(value, worst - 2 * scale));
                } else if (worst <= value && value <= LARGEST_ESTIMATE) {
                    seen[index] = AsEstimate(
                        value + scale * (errors[2 * index] - errors[2 * index + 1])
                    );
                }
            }
            return (seen, usual);
        }

        /// <summary>`values` has the best first.</summary>
        internal static double NoiseWidth(Items<double> values) {
            long quarter = values.Count / 4;
            double middle = values[values.Count / 2];
            double middleHalf = values[quarter] - values[values.Count - 1 - quarter];
            double chosen = default;
            if (middleHalf != 0) {
                chosen = middleHalf;
            } else {
                Items<double> found = new Items<double>();
                foreach (var value in values) {
                    found.Add(Math.Abs(value - middle));
                }
                chosen = SumOf(found) / values.Count;
            }
            return chosen;
        }

        /// <summary>`values` has the best first.</summary>
        internal static Items<double> WithoutRuin(Items<double> values) {
            for (long count = 1; count < values.Count; count++) {
                double size = Math.Max(1.0, Math.Abs(values[0]));
                double reach = values[0] - values[count - 1];
                double limit = default;
                if (reach <= ALIKE * size) {
                    limit = RUIN_BELOW_ALIKE * size;
                } else {
                    limit = reach * (2 * count > values.Count ? RUIN_BELOW_MOST : RUIN_BELOW_FEW);
                }
                if (values[count - 1] - values[count] > limit) {
                    return Sliced<double>(values, 0, count);
                }
            }
            return values;
        }

        /// <summary>
        /// Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left
        /// alone.
        ///
        /// For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to
        /// 1.
        /// </summary>
        internal static Items<double> Multiply(
            Items<double> values, double amount, CounterRng rng
        ) {
            amount = Math.Min(amount, 1.0);
            Items<double> errors = rng.Take(values.Count);
            Items<double> seen = Copied<double>(values);
            for (long index = 0; index < values.Count; index++) {
                double value = values[index];
                if (0 <= value && value <= LARGEST_ESTIMATE) {
                    double scaled = (value + 1) * (
                        1 - amount + amount * Math.Pow(2.0, 8 * errors[index] - 4)
                    );
                    seen[index] = scaled < LARGEST_ESTIMATE ? scaled : LARGEST_ESTIMATE;
                }
            }
            return seen;
        }

        // ------------------------------------------------------------------------------------
        // The positions near the start of a game.

        /// <summary>
        /// Of the states that play can pass through from `start`, until `seat` has to move.
        ///
        /// The nearest come first, for as many as there is `room`.
        /// </summary>
        internal static Table<string, bool> KeysUntilTurn(
            Model model, object start, long? seat, long room
        ) {
            Table<string, bool> keys = new Table<string, bool>();
            Items<object> states = new Items<object> { start };
            long done = 0;
            while (done < states.Count) {
                object state = states[done];
                done = done + 1;
                keys[model.Snapshot(state).Key] = true;
                if (model.Outcome(state) == null && model.Mover(state) != seat) {
                    Items<object> known = model.Moves(state);
                    Items<object> moves = Sliced<object>(
                        known, 0, Math.Max(room - states.Count, 0)
                    );
                    Items<object> found = new Items<object>();
                    foreach (var move in moves) {
                        found.Add(model.Play(state, move));
                    }
                    Extend<object>(states, found);
                }
            }
            return keys;
        }

        // ------------------------------------------------------------------------------------
        // The numbers that a character plays by, in each mood at one level.

        /// <summary>What there is time for in a whole turn.</summary>
        internal static double ParametersTurnNodes(Parameters parameters) {
            return parameters.NodesPerFrame * parameters.Fps * TURN_SECONDS;
        }

        /// <summary>Of the nodes that a turn has time for. A budget that is larger still is left whole.</summary>
        internal static double ParametersShareLeft(Parameters parameters, Turn turn) {
            if (turn.Actions == 0 || parameters.Limits.Nodes > ParametersTurnNodes(parameters)) {
                return 1.0;
            }
            return Math.Max(1 - turn.Nodes / ParametersTurnNodes(parameters), 0.0);
        }

        /// <summary>As `waitFrames`, for the later actions of a turn. In a long one they come quicker.</summary>
        internal static long ParametersBeatFrames(Parameters parameters, long nodes, Turn turn) {
            double usual = parameters.Limits.TapFrames + BEAT_SECONDS * parameters.Fps;
            double beat = usual * Math.Min((double)USUAL_ACTIONS / turn.Actions, 1);
            return Math.Max(
                Math.Min(Rounded(beat), parameters.Limits.DelayFrames),
                (long)(nodes / parameters.NodesPerFrame)
            );
        }

        /// <summary>From facing a decision to acting on it, with `factor` times the usual delay.</summary>
        internal static long ParametersWaitFrames(
            Parameters parameters, long nodes, double factor
        ) {
            long thinking = (long)(nodes / parameters.NodesPerFrame);
            long overlap = Rounded(parameters.OverlapFrames * factor);
            return Rounded(
                parameters.Limits.DelayFrames * factor
            ) + Math.Max(0, thinking - overlap);
        }

        internal static long SpellFrames(double fps) {
            return Math.Max(1, Rounded(fps * SPELL_SECONDS));
        }

        /// <summary>
        /// What is added to a pace before it is rounded down, in one spell of a match. So a
        /// delay of 3.25 frames is 4 frames a quarter of the time, and otherwise 3.
        /// </summary>
        internal static double RoundingPoint(long seed, long spell) {
            return Modulo(
                (double)(seed % PHASES) / PHASES + spell * PARAMETERS_GOLDEN, 1.0
            ) * BELOW_1;
        }

        // ------------------------------------------------------------------------------------
        // What a decision asks of its chooser.

        /// <summary>Also returns the memory, with its turn brought up to this position.</summary>
        internal static (Request, Memory) NextRequest(
            Parameters parameters, Memory memory, object state, long seat, long matchSeed
        ) {
            Setup setup = parameters.Setup;
            long seed = ChildSeed(matchSeed, memory.Decisions + 1);
            Table<string, double> style = parameters.Style;
            long budget = UNLIMITED;
            bool isAsPlanned = false;
            if (memory.Turn.Actions != 0) {
                (Turn, bool) parts = TurnSoFar(setup.Model, memory.Turn, state, seat);
                Turn turn = parts.Item1;
                isAsPlanned = parts.Item2;
                memory = memory with { Turn = turn };
            }
            if (setup.Searches) {
                budget = RequestsBudget(parameters, memory, seed, isAsPlanned);
                style = setup.Model.Adjust(state, style);
                if (parameters.Limits.ExtraDepth != 0) {
                    style = WithExtraDepth(parameters, style, seed);
                }
            }
            bool weakens = LimitsWeakens(parameters.Limits);
            Request request = new Request {
                State = state,
                Style = style,
                Seat = seat,
                Budget = budget,
                Seed = seed,
                Exact = weakens,
                Shuffles = weakens,
                SkipsForced = !setup.HasFixedWork,
                Plan = memory.Turn.Plan,
                Review = null
            };
            return (request, memory);
        }

        internal static long RequestsBudget(
            Parameters parameters, Memory memory, long seed, bool isAsPlanned
        ) {
            Limits limits = parameters.Limits;
            long most = parameters.MostNodes != 0 ? parameters.MostNodes : UNLIMITED;
            if (memory.Passes.Count > 0 && IsStandoff(memory.Passes)) {
                // Which leaves the turn to the policy.
                return 1;
            }
            if (limits.Nodes == 0) {
                return most;
            }
            double timesMoreAtTheTop = Math.Max((double)parameters.Top.Nodes / limits.Nodes, 1);
            double nodes = limits.Nodes * Math.Pow(timesMoreAtTheTop, memory.Resolve);
            // Or strength would jump as a budget buys a depth.
            if (limits.Noise != 0) {
                nodes *= Math.Pow(LEAST_BUDGET + CounterRngDraws(seed, STREAM_EFFORT, 0, 1)[0], 2);
            }
            if (memory.Turn.Actions != 0) {
                nodes *= ParametersShareLeft(parameters, memory.Turn);
            }
            if (memory.Turn.HasWaited && parameters.Setup.Plans) {
                nodes *= isAsPlanned ? 0.0 : REPLANNING_SHARE;
            }
            return Math.Min(Math.Max(1, Rounded(nodes)), most);
        }

        internal static Table<string, double> WithExtraDepth(
            Parameters parameters, Table<string, double> style, long seed
        ) {
            bool canDeepen = style.GetOr("depth", 0.0) < parameters.Setup.Deepest;
            if (
                canDeepen
                && CounterRngDraws(seed, STREAM_EFFORT, 1, 1)[0] < parameters.Limits.ExtraDepth
            ) {
                Table<string, double> table = new Table<string, double>(style);
                table["depth"] = style["depth"] + 1;
                return table;
            }
            return style;
        }

        // ------------------------------------------------------------------------------------
        // Noticing a standoff. Turn plans expect the rival to play as the policy does, so they
        // may pass to let it come near. Against a player who also waits, they would pass for
        // ever.

        /// <summary>
        /// The next player's moves, as text. They show where it stands, whatever the clock
        /// says.
        /// </summary>
        internal static string RepliesTo(Model model, Request request, object move) {
            Items<(double, object)> answer = default;
            answer = Finish(new Simulator(model, request).Outcomes(request.State, move));
            object after = answer[0].Item2;
            if (model.Mover(after) == null) {
                return "";
            }
            Items<string> found = new Items<string>();
            foreach (var reply in model.Moves(after)) {
                found.Add(model.MoveName(reply));
            }
            return string.Join(" ", found);
        }

        /// <summary>`passes` has the replies to each pass.</summary>
        internal static bool IsStandoff(Items<string> passes) {
            return IndexOf<string>(
                Sliced<string>(passes, 0, passes.Count - 1), passes[passes.Count - 1]
            ) >= 0 || passes.Count >= MOST_PASSES;
        }

        // ------------------------------------------------------------------------------------
        // One decision in the making: its searches so far, and when it falls due.

        internal static void ThoughtFinish(Thought thought, Verdict verdict) {
            Parameters parameters = thought.Parameters;
            Ranking ranking = verdict.Ranking;
            double factor = 1.0;
            double? lead = null;
            if (parameters.Hesitation != 0 && thought.MayHesitate) {
                factor = Math.Pow(Hesitation(verdict, thought.Request.Seed), parameters.Hesitation);
            }
            long toWaitFor = thought.Nodes > 0 ? thought.Nodes - 0 : 0;
            long wait = ParametersWaitFrames(parameters, toWaitFor, factor);
            Turn turn = new Turn {
                Actions = 0,
                Nodes = 0,
                HasWaited = false,
                Plan = new Items<string>(),
                Before = "",
                Expected = new Table<string,
                bool>(),
                Rolled = false,
                MaySurprise = false,
                IsSureToGoOn = false
            };
            Setup setup = parameters.Setup;
            Items<string> passes = new Items<string>();
            if (setup.HasLongTurns && verdict.Order.Count > 0) {
                Turn soFar = thought.Memory.Turn;
                long first = verdict.Order[0];
                turn = AfterAction(
                    setup.Model, soFar, thought.Request, ranking, first, thought.Nodes
                );
                if (first == ranking.Passing && soFar.Actions == 0) {
                    string replies = RepliesTo(setup.Model, thought.Request, ranking.Moves[first]);
                    passes = Concatenated<string>(
                        thought.Memory.Passes, new Items<string> { replies }
                    );
                }
                if (ranking.Moves.Count == 1 && (soFar.Actions != 0 || turn.Actions != 0)) {
                    wait = 0;
                    thought.StallFrames = 0;
                } else if (soFar.HasWaited) {
                    wait = ParametersBeatFrames(parameters, thought.Nodes, soFar);
                    thought.StallFrames = 0;
                }
            }
            thought.IsFinished = true;
            thought.Due = thought.Frame + wait;
            if (ranking.Even != null && ranking.Values.Count > 1) {
                lead = Largest(ranking.Values) - ranking.Even.Value;
            }
            long nodes = thought.Nodes;
            thought.Memory = AfterDecision(
                thought.Memory, thought.Moods, nodes, verdict.UsualSpread, lead
            );
            if (turn.Actions != 0 || passes.Count > 0) {
                thought.Memory = thought.Memory with { Turn = turn, Passes = passes };
            }
            if (verdict.Order.Count > 0) {
                thought.Decision = new Decision {
                    Ranking = ranking,
                    Order = verdict.Order,
                    Move = ranking.Moves[verdict.Order[0]],
                    Mood = thought.Mood != null ? thought.Mood.Name : "",
                    Nodes = thought.Nodes,
                    Reason = verdict.Reason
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

        /// <summary>The turn that this position is part of, and whether all has gone according to plan.</summary>
        internal static (Turn, bool) TurnSoFar(Model model, Turn turn, object state, long seat) {
            if (turn.Expected.Count == 0) {
                return (
                    new Turn {
                        Actions = 0,
                        Nodes = 0,
                        HasWaited = false,
                        Plan = new Items<string>(),
                        Before = "",
                        Expected = new Table<string,
                        bool>(),
                        Rolled = false,
                        MaySurprise = false,
                        IsSureToGoOn = false
                    },
                    false
                );
            }
            string digest = model.Digest(state, seat);
            if (turn.Expected.ContainsKey(digest)) {
                return (turn, !turn.Rolled);
            }
            bool goesOn = turn.IsSureToGoOn && turn.MaySurprise && digest != turn.Before;
            return (
                goesOn ? turn : new Turn {
                    Actions = 0,
                    Nodes = 0,
                    HasWaited = false,
                    Plan = new Items<string>(),
                    Before = "",
                    Expected = new Table<string,
                    bool>(),
                    Rolled = false,
                    MaySurprise = false,
                    IsSureToGoOn = false
                },
                false
            );
        }

        /// <summary>It has no `expected` positions if the action is sure to end the turn.</summary>
        internal static Turn AfterAction(
            Model model, Turn turn, Request request, Ranking ranking, long index, long nodes
        ) {
            Simulator simulator = new Simulator(model, request);
            long seat = request.Seat;
            object move = ranking.Moves[index];
            Items<(double, object)> outcomes = default;
            outcomes = Finish(simulator.Outcomes(request.State, move));
            Items<object> kept = new Items<object>();
            foreach (var item in outcomes) {
                object state = item.Item2;
                if (model.Mover(state) == seat) {
                    kept.Add(state);
                }
            }
            if (kept.Count == 0) {
                return new Turn {
                    Actions = 0,
                    Nodes = 0,
                    HasWaited = false,
                    Plan = new Items<string>(),
                    Before = "",
                    Expected = new Table<string,
                    bool>(),
                    Rolled = false,
                    MaySurprise = false,
                    IsSureToGoOn = false
                };
            }
            Table<string, bool> found2 = new Table<string, bool>();
            foreach (var state in kept) {
                found2[model.Digest(state, seat)] = true;
            }
            return new Turn {
                Actions = turn.Actions + 1,
                Nodes = turn.Nodes + nodes,
                HasWaited = turn.HasWaited || ranking.Moves.Count > 1,
                Plan = Without(ranking.Plan, LabelOf(model, move)),
                Before = model.Digest(request.State, seat),
                Expected = found2,
                Rolled = outcomes.Count > 1,
                MaySurprise = outcomes.Count > 1 || model.HiddenInformation,
                IsSureToGoOn = kept.Count == outcomes.Count
            };
        }

        // ------------------------------------------------------------------------------------
        // Reading a position for a learned evaluation, as `playertwo learn` read it in Python.

        internal static object CodesCell(object layer, object board, long index, long size) {
            string kind = DataText(DataField(layer, "kind"));
            long columns = (long)NumberAt(layer, "columns");
            if (kind == "bits") {
                return Modulo(
                    FloorDivided(DataNumber(board), Math.Pow(2, index)), 2.0
                ) != 0 ? "1" : "0";
            }
            // In Python, a NumPy array of rows.
            if (kind == "cells" && CodesCount(board) < size) {
                columns = DataLength(DataItem(board, 0));
            }
            if (columns != 0) {
                return CodesItem(CodesItem(board, index / columns), index % columns);
            }
            return CodesItem(board, (long)NumberAt(layer, "start") + index);
        }

        /// <summary>Of a list, or of some text.</summary>
        internal static object CodesItem(object data, long index) {
            if (DataKind(data) != "text") {
                return DataItem(data, index);
            }
            Items<long> known = CodesOf(DataText(data));
            return TextOf(Sliced<long>(known, index, index + 1));
        }

        internal static long CodesCount(object data) {
            if (DataKind(data) == "text") {
                return CodesOf(DataText(data)).Count;
            }
            long known = DataLength(data);
            return known != 0 ? known : DataKeys(data).Count;
        }

        /// <summary>As Python writes it.</summary>
        internal static string CodesLabel(object data) {
            string kind = DataKind(data);
            if (kind == "list") {
                Items<string> found = new Items<string>();
                long stop = DataLength(data);
                for (long x = 0; x < stop; x++) {
                    found.Add(CodesLabel(DataItem(data, x)));
                }
                return "(" + string.Join(",", found) + ")";
            }
            if (kind == "text") {
                return "'" + DataText(data) + "'";
            }
            return kind == "null" ? "None" : DataText(DataNumber(data));
        }

        internal static bool ComesBefore(string label, string other) {
            Items<double> first = AsFloats(CodesOf(label));
            Items<double> second = AsFloats(CodesOf(other));
            return CompareRows(first, second) < 0;
        }

        /// <summary>A label that is not listed shares the last one's.</summary>
        internal static long CodesCodeOf(string label, Items<string> labels) {
            long place = IndexOf<string>(labels, label);
            return place >= 0 ? place : labels.Count - 1;
        }

        internal static long EdgesReached(double number, object edges) {
            long count = 0;
            while (count < DataLength(edges) && DataNumber(DataItem(edges, count)) <= number) {
                count += 1;
            }
            return count;
        }

        internal static Items<string> Texts(object data) {
            Items<string> found = new Items<string>();
            long stop = DataLength(data);
            for (long index = 0; index < stop; index++) {
                found.Add(DataText(DataItem(data, index)));
            }
            return found;
        }

        // ------------------------------------------------------------------------------------
        // Answering the lab, which asks for whole matches.

        /// <summary>The first message, which says what kind of game it is.</summary>
        internal static object Hello(Host host) {
            Model model = new Model(host);
            object details = host.Details();
            Survey survey = model.Has("play") && model.HasRivals ? LabClientSurvey(model) : new Survey {
                HasLongTurns = false, IsWide = false, HasDice = false
            };
            Items<string> methods = default;
            if (host.Has("moves")) {
                Items<string> found = new Items<string>();
                foreach (
                    var name in new Items<string> {
                        "play", "features", "odds", "view", "bot", "points", "reward"
                    }
                ) {
                    if (model.Has(name)) {
                        found.Add(name);
                    }
                }
                methods = found;
            } else {
                methods = new Items<string> { "bot" };
            }
            Items<object> signals = new Items<object>();
            foreach (
                var listed in model.Has("features")
                ? new Items<string> { "style", "signals" } : new Items<string> { "signals" }
            ) {
                long stop = DataLength(DataField(details, listed));
                for (long index = 0; index < stop; index++) {
                    signals.Add(DataItem(DataField(details, listed), index));
                }
            }
            return new Dictionary<string, object> {
                ["type"] = "hello",
                ["protocol"] = PROTOCOL,
                ["name"] = DataField(details, "name"),
                ["about"] = DataField(details, "about"),
                ["fps"] = DataField(details, "fps"),
                ["seats"] = LabClientSeats(model),
                ["search"] = DataField(details, "search"),
                ["knobs"] = DataField(details, "style"),
                ["signals"] = signals,
                ["baselines"] = new Items<object> { "random", "idle" },
                ["rules"] = new Dictionary<string,
                object> {
                    ["methods"] = methods,
                    ["long_turns"] = survey.HasLongTurns,
                    ["wide"] = survey.IsWide
                }
            };
        }

        /// <summary>Play the match that the lab has asked for.</summary>
        internal static object ResultFor(Host host, object request) {
            Model model = new Model(host);
            object rows = DataField(request, "players");
            CounterRng random = new CounterRng((long)NumberAt(request, "seed"), STREAM_DEALS);
            Items<Player> players = new Items<Player>();
            long stop = DataLength(rows);
            for (long seat = 0; seat < stop; seat++) {
                object row = DataItem(rows, seat);
                players.Add(new Player(host, row, seat, (long)NumberAt(row, "seed"), 0.0));
            }
            Items<object> stats = new Items<object>();
            foreach (var item in players) {
                stats.Add(new Dictionary<string, object> {  });
            }
            long? outcome = default;
            string reason = default;
            if (host.Has("play_match")) {
                Items<object> seated = new Items<object>();
                foreach (var player in players) {
                    seated.Add(player);
                }
                outcome = host.PlayMatch(seated, random);
                reason = "";
            } else if (!host.Has("start")) {
                throw new RulesException(
                    "to play a match, the lab needs the rules' start or their play_match"
                );
            } else {
                object state = LabClientPlayOut(model, players, stats, random);
                outcome = LabClientWinner(model, state);
                reason = outcome == null ? "move limit" : "";
            }
            for (long index2 = 0; index2 < players.Count; index2++) {
                Player player = players[index2];
                object own = stats[index2];
                DataPut(own, "nodes", player.NodesSpent);
            }
            long? chosen = default;
            if (outcome == null || outcome.Value < 0) {
                chosen = -1;
            } else {
                chosen = outcome;
            }
            Items<long> found3 = new Items<long>();
            foreach (var player in players) {
                found3.Add(player.FramesWaited);
            }
            Items<long> found4 = new Items<long>();
            foreach (var player in players) {
                found4.Add(player.Checksum);
            }
            return new Dictionary<string, object> {
                ["type"] = "result",
                ["id"] = DataField(request, "id"),
                ["winner"] = chosen,
                ["reason"] = reason,
                ["frames"] = (long)SumOf(AsFloats(found3)),
                ["stats"] = stats,
                ["checksum"] = found4
            };
        }

        /// <summary>Returns the last state, having filled in each seat's statistics.</summary>
        internal static object LabClientPlayOut(
            Model model, Items<Player> players, Items<object> stats, CounterRng random
        ) {
            object state = model.Host.Start(random);
            long frame = 0;
            Items<long> made = Filled<long>(players.Count, 0);
            for (long index2 = 0; index2 < model.MoveLimit; index2++) {
                if (model.Outcome(state) != null) {
                    break;
                }
                Items<double> odds = model.Odds(state);
                if (odds.Count > 0) {
                    state = model.Play(state, model.Moves(state)[LabClientPick(odds, random)]);
                    continue;
                }
                long seat = model.Turn(state);
                Choice choice = players[seat].Decide(state, frame);
                state = model.Play(state, choice.Move);
                frame = frame + choice.Frames + 1;
                made[seat] += 1;
            }
            for (long index = 0; index < stats.Count; index++) {
                object own = stats[index];
                DataPut(own, "moves", made[index]);
                Table<string, double> table = model.Features(state, index);
                foreach (var name in model.Features(state, index).ListKeys()) {
                    double feature = table[name];
                    DataPut(own, name, AsEstimate(feature));
                }
                if (model.Points) {
                    DataPut(own, "points", model.Host.Points(state, index));
                }
            }
            return state;
        }

        internal static long? LabClientWinner(Model model, object state) {
            long? outcome = model.Outcome(state);
            if (outcome == null || !(model.Points && model.HasRivals)) {
                return outcome;
            }
            Items<double> points = new Items<double>();
            foreach (var seat in model.Teams) {
                points.Add(model.Host.Points(state, seat));
            }
            Items<long> leaders = new Items<long>();
            foreach (var seat in model.Teams) {
                if (points[seat] == Largest(points)) {
                    leaders.Add(seat);
                }
            }
            return leaders.Count == 1 ? leaders[0] : END_DRAW;
        }

        /// <summary>A game with a loop of its own is for two, unless it says otherwise.</summary>
        internal static long LabClientSeats(Model model) {
            bool isUnsaid = !model.Host.Has("moves") && NumberAt(
                model.Host.Details(), "seats"
            ) == 0;
            return isUnsaid ? 2 : model.Seats;
        }

        /// <summary>What its turns are like, as a short run of random play shows.</summary>
        internal static Survey LabClientSurvey(Model model) {
            CounterRng random = new CounterRng(0, STREAM_DEALS);
            long before = -1;
            object state = model.Host.Start(random);
            Items<Items<long>> turns = new Items<Items<long>>();
            bool hasSecrets = false;
            for (long index = 0; index < SURVEYED_MOVES; index++) {
                if (model.Outcome(state) != null) {
                    state = model.Host.Start(random);
                    before = -1;
                }
                Items<object> moves = model.Moves(state);
                Items<double> odds = model.Odds(state);
                if (odds.Count == 0) {
                    if (model.Turn(state) != before) {
                        turns.Add(new Items<long>());
                    }
                    turns[turns.Count - 1].Add(moves.Count);
                    before = model.Turn(state);
                    hasSecrets = hasSecrets || DealsDiffer(model, state, before);
                }
                state = model.Play(
                    state,
                    moves[LabClientPick(odds.Count > 0 ? odds : Filled<double>(moves.Count, 1.0), random)]
                );
            }
            if (model.HiddenInformation && !hasSecrets) {
                throw new RulesException(
                    "deal always gives the same state, so the opponent would see every secret"
                );
            }
            return SurveyOfTurns(turns, model.Chance);
        }

        internal static bool DealsDiffer(Model model, object state, long seat) {
            if (!model.HiddenInformation) {
                return false;
            }
            Dealer dealer = model.Dealer(model.View(state, seat), seat);
            Items<string> keys = new Items<string>();
            for (long seed = 0; seed < COMPARED_DEALS; seed++) {
                keys.Add(model.Host.Key(dealer.Apply(seed)));
            }
            Items<bool> found2 = new Items<bool>();
            foreach (var key in keys) {
                found2.Add(key != keys[0]);
            }
            return IndexOf<bool>(found2, true) >= 0;
        }

        internal static long LabClientPick(Items<double> odds, CounterRng random) {
            double left = random.Random() * SumOf(odds);
            for (long index = 0; index < odds.Count; index++) {
                double each = odds[index];
                left -= each;
                if (left < 0) {
                    return index;
                }
            }
            return IndexOf<double>(odds, Largest(odds));
        }

        // ------------------------------------------------------------------------------------
        // A learned evaluation, as an export holds it.

        internal static Learned LearnedFrom(object exported) {
            object predicts = DataField(exported, "predicts");
            bool isZeroSum = NumberAt(exported, "is_zero_sum") > 0;
            Reading reading = new Reading {
                Parts = DataField(exported, "parts"),
                Predicts = DataText(predicts),
                IsZeroSum = isZeroSum
            };
            return new Learned {
                Reading = reading,
                Total = new Total(exported),
                Unit = NumberAt(exported, "unit"),
                Scale = NumberAt(exported, "scale")
            };
        }

        internal static Items<long> WholeNumbers(object data) {
            Items<long> found = new Items<long>();
            long stop = DataLength(data);
            for (long index = 0; index < stop; index++) {
                found.Add((long)DataNumber(DataItem(data, index)));
            }
            return found;
        }

        // ------------------------------------------------------------------------------------
        // A game's rules as the searches see them, with their answers checked.

        /// <summary>It stands for the move in any position, and so can be kept in a plan.</summary>
        internal static string LabelOf(Model model, object move) {
            return model.MoveName(move);
        }

        internal static long? PlaceOf(Model model, string label, Items<object> moves) {
            for (long index = 0; index < moves.Count; index++) {
                object move = moves[index];
                if (model.MoveName(move) == label) {
                    return index;
                }
            }
            return null;
        }

        /// <summary>By the index of each move that the game's own bot names.</summary>
        internal static Table<long, double> ModelBotScores(
            Model model, object state, long seat, Items<object> moves
        ) {
            Table<long, double> scores = new Table<long, double>();
            if (!model.Host.Has("bot")) {
                for (long index = 0; index < moves.Count; index++) {
                    object move = moves[index];
                    double score = model.Host.Score(state, move);
                    if (double.IsNaN(score)) {
                        throw new RulesException(
                            "the score of " + model.MoveName(move) + " is not a number"
                        );
                    }
                    scores[index] = AsEstimate(score);
                }
                return scores;
            }
            string name = model.MoveName(BotMove(model, state, seat));
            long? place = PlaceOf(model, name, moves);
            if (place == null) {
                throw new RulesException("bot gave " + name + ", which is not among the moves");
            }
            scores[place.Value] = 1.0;
            return scores;
        }

        internal static object BotMove(Model model, object state, long seat) {
            if (model.Host.Has("bot")) {
                return model.Host.Bot(state, seat, model.Luck());
            }
            Items<object> moves = model.Moves(state);
            Table<long, double> scores = ModelBotScores(model, state, seat, moves);
            Items<long> items = scores.ListKeys();
            Items<double> found = new Items<double>();
            foreach (var each in items) {
                found.Add(scores[each]);
            }
            return moves[items[PlaceOfLargest(found)]];
        }

        // ------------------------------------------------------------------------------------
        // One opponent: its memory of a match, and the decision that it is working on.

        internal static double PlayerScore(object option, Table<string, double> style) {
            double score = DataKind(option) == "object" ? 0.0 : DataNumber(option);
            foreach (var name in DataKeys(option)) {
                if (!style.ContainsKey(name)) {
                    throw new RulesException(
                        "the term " + name + " has no weight; add it to the style, and export again"
                    );
                }
                score += style[name] * NumberAt(option, name);
            }
            if (double.IsNaN(score)) {
                throw new RulesException(
                    "an option is a number, or has a number for each of its terms"
                );
            }
            return AsEstimate(score);
        }

        // ------------------------------------------------------------------------------------
        // Reading a row of an export: all that it takes to play as one character at one level.

        /// <summary>Look a row up. `level` is from 1 to 10, "max", or one of the game's own words.</summary>
        internal static object FindRow(object exported, string character, object level) {
            bool isAnExport = DataText(DataField(exported, "kind")) == EXPORT_KIND;
            if (!isAnExport || NumberAt(exported, "format") > EXPORT_FORMAT) {
                throw new RulesException(
                    "this is not a file from playertwo export, in format " + DataText(EXPORT_FORMAT)
                );
            }
            object characters = DataField(exported, "characters");
            string word = DataText(level).ToLowerInvariant();
            object levels = DataField(
                DataField(characters, character.ToLowerInvariant()), "levels"
            );
            if (DataKind(levels) == "null") {
                throw new RulesException(
                    "unknown character "
                    + character
                    + " (valid: "
                    + string.Join(", ", DataKeys(characters))
                    + ")"
                );
            }
            string known = DataText(DataField(DataField(exported, "level_names"), word));
            string key = known != "" ? known : word;
            bool holds = DataKind(level) == "number";
            if (holds) {
                double known2 = DataNumber(level);
                holds = 0 < known2 && known2 < 2 * TENTHS;
            }
            if (holds) {
                long tenths = RoundHalfUp(DataNumber(level) * TENTHS, 0.5);
                key = DataText(tenths / TENTHS) + "." + DataText(tenths % TENTHS);
            }
            object row = DataField(
                levels, IndexOf<string>(DataKeys(levels), key) >= 0 ? key : key + ".0"
            );
            if (DataKind(row) == "null") {
                throw new RulesException(
                    "there is no level " + word + "; a level is 1 to 10, or max"
                );
            }
            if (NumberAt(row, "uses_learned") != 0) {
                DataPut(row, "learned", DataField(exported, "learned"));
            }
            return row;
        }

        internal static Setup RowsSetUp(Model model, object row) {
            string mind = DataText(DataField(row, "mind"));
            Model game = model;
            bool searches = !(mind == "bot" || mind == "random" || mind == "idle");
            Chooser lookout = null;
            Chooser secondOpinion = null;
            Chooser commonSense = null;
            if (NumberAt(row, "looks_out") != 0 && NumberAt(row, "long_turns") != 0) {
                lookout = new TurnLookout(game);
            } else if (NumberAt(row, "looks_out") != 0) {
                lookout = new Lookout(game);
            }
            if (NumberAt(row, "second_opinion") != 0) {
                secondOpinion = new SecondOpinion(game);
            }
            if (NumberAt(row, "common_sense") != 0) {
                commonSense = new CommonSense(game);
            }
            return new Setup {
                Model = model,
                NewChooser = RowsChooser(model, mind),
                NewLookout = lookout,
                NewSecondOpinion = secondOpinion,
                NewCommonSense = commonSense,
                Searches = searches,
                Plans = mind == "turn-plans",
                Judges = searches || mind == "bot",
                HasLongTurns = NumberAt(row, "long_turns") > 0,
                Deepest = double.PositiveInfinity,
                HasFixedWork = false
            };
        }

        internal static Items<Mood> MoodsOf(object row) {
            Items<Mood> moods = new Items<Mood>();
            long stop = DataLength(DataField(row, "moods"));
            for (long index = 0; index < stop; index++) {
                object mood = DataItem(DataField(row, "moods"), index);
                moods.Add(
                    new Mood {
                        Name = DataText(DataField(mood, "name")),
                        When = RowsFormula(DataField(mood, "when")),
                        Until = RowsFormula(DataField(mood, "until")),
                        Lasts = NumberAt(mood, "lasts"),
                        Once = NumberAt(mood, "once") > 0,
                        Stall = RowsFormula(DataField(mood, "stall"))
                    }
                );
            }
            return moods;
        }

        internal static Parameters ParametersOf(
            Setup setup, object row, Mood mood, long frame, long seed
        ) {
            object own = row;
            double fps = NumberAt(row, "fps");
            long stop = DataLength(DataField(row, "moods"));
            for (long index = 0; index < stop; index++) {
                object each = DataItem(DataField(row, "moods"), index);
                if (mood != null && DataText(DataField(each, "name")) == mood.Name) {
                    own = each;
                }
            }
            object given = DataField(own, "limits");
            double half = RoundingPoint(seed, frame / SpellFrames(fps));
            Limits limits = new Limits {
                Noise = NumberAt(given, "noise"),
                DelayFrames = RoundHalfUp(NumberAt(given, "delay_frames"), half),
                TapFrames = Math.Max(1, RoundHalfUp(NumberAt(given, "tap_frames"), half)),
                Nodes = (long)NumberAt(given, "nodes"),
                Oversight = NumberAt(given, "oversight"),
                ExtraDepth = NumberAt(given, "extra_depth")
            };
            Limits top = limits with {
                Noise = NumberAt(given, "top_noise"), Nodes = (long)NumberAt(given, "top_nodes")
            };
            return new Parameters {
                Setup = setup,
                Style = NumbersIn(DataField(own, "knobs")),
                Limits = limits,
                Fps = fps,
                NodesPerFrame = NumberAt(given, "nodes_per_frame"),
                OverlapFrames = limits.DelayFrames,
                MostNodes = 0,
                NoiseLaw = DataText(DataField(row, "noise_law")),
                WinOversight = NumberAt(given, "win_oversight"),
                Hesitation = NumberAt(given, "hesitation"),
                OpeningNoise = NumberAt(given, "opening_noise"),
                Top = top
            };
        }

        internal static Table<string, double> NumbersIn(object data) {
            Table<string, double> found = new Table<string, double>();
            foreach (var name in DataKeys(data)) {
                found[name] = NumberAt(data, name);
            }
            return found;
        }

        internal static Chooser RowsChooser(Model model, string mind) {
            Model game = model;
            if (mind == "random") {
                return new Random(game);
            }
            if (mind == "idle") {
                return new First(game);
            }
            if (mind == "bot") {
                return new ByBot(game);
            }
            if (model.HiddenInformation && mind != "turn-plans") {
                if (mind != "information-sets") {
                    throw new RulesException(
                        mind + " would see this game's secrets; export it again"
                    );
                }
                return new InformationSets(game);
            }
            if (mind == "alpha-beta") {
                return new AlphaBeta(game);
            }
            if (mind == "tree-search") {
                return new TreeSearch(game);
            }
            if (mind == "turn-plans") {
                return new TurnPlanner(game);
            }
            if (mind == "look-ahead" && !model.Chance) {
                return new Lookahead(game);
            }
            throw new RulesException(
                "this runtime cannot play these rules by " + mind + "; export the game again"
            );
        }

        internal static Formula RowsFormula(object tree) {
            if (DataKind(tree) == "null") {
                return null;
            }
            return new Formula { Term = RowsTerm(tree) };
        }

        internal static Term RowsTerm(object tree) {
            if (DataKind(tree) == "number") {
                return new Term {
                    Operation = "number",
                    Number = DataNumber(tree),
                    Signal = "",
                    Operands = new Items<Term>()
                };
            }
            if (DataKind(tree) == "text") {
                return new Term {
                    Operation = "signal",
                    Number = 0.0,
                    Signal = DataText(tree),
                    Operands = new Items<Term>()
                };
            }
            Items<Term> operands = new Items<Term>();
            long stop = DataLength(tree);
            for (long index = 1; index < stop; index++) {
                operands.Add(RowsTerm(DataItem(tree, index)));
            }
            return new Term {
                Operation = DataText(DataItem(tree, 0)),
                Number = 0.0,
                Signal = "",
                Operands = operands
            };
        }

        // ------------------------------------------------------------------------------------
        // The words in a move's name.

        /// <summary>Its runs of letters, and of digits.</summary>
        internal static Items<string> WordsOf(string name) {
            Items<long> codes = CodesOf(name);
            long start = 0;
            Items<string> words = new Items<string>();
            long stop = codes.Count + 1;
            for (long index = 1; index < stop; index++) {
                if (index == codes.Count || ClassOf(codes[index]) != ClassOf(codes[start])) {
                    if (ClassOf(codes[start]) != "") {
                        words.Add(TextOf(Sliced<long>(codes, start, index)));
                    }
                    start = index;
                }
            }
            return words;
        }

        /// <summary>What its first nine digits say; or -1, for a word of letters.</summary>
        internal static long NumberIn(string word) {
            long number = 0;
            Items<long> known = CodesOf(word);
            foreach (var code in Sliced<long>(known, 0, 9)) {
                if (!(ZERO <= code && code <= NINE)) {
                    return -1;
                }
                number = 10 * number + code - ZERO;
            }
            return number;
        }

        internal static string ClassOf(long code) {
            if (ZERO <= code && code <= NINE) {
                return "digit";
            }
            bool isLetter = (
                CAPITAL_A <= code && code <= CAPITAL_Z
            ) || (SMALL_A <= code && code <= SMALL_Z);
            return isLetter || code > LAST_ASCII ? "letter" : "";
        }

        // ------------------------------------------------------------------------------------
        // What Python has built in.

        internal static Items<T> Filled<T>(long count, T item) {
            Items<T> items = new Items<T>();
            for (long index = 0; index < count; index++) {
                items.Add(item);
            }
            return items;
        }

        internal static Items<long> NumbersBetween(long start, long stop) {
            Items<long> found = new Items<long>();
            for (long number = start; number < stop; number++) {
                found.Add(number);
            }
            return found;
        }

        internal static Items<T> Sliced<T>(Items<T> items, long start, long stop) {
            Items<T> found = new Items<T>();
            long stop2 = Math.Min(stop, items.Count);
            for (long index = start; index < stop2; index++) {
                found.Add(items[index]);
            }
            return found;
        }

        internal static Items<T> Copied<T>(Items<T> items) {
            return Sliced<T>(items, 0, items.Count);
        }

        internal static void Extend<T>(Items<T> items, Items<T> more) {
            foreach (var item in more) {
                items.Add(item);
            }
        }

        internal static Items<T> Concatenated<T>(Items<T> first, Items<T> second) {
            Items<T> both = Copied<T>(first);
            Extend<T>(both, second);
            return both;
        }

        internal static void WriteInto<T>(Items<T> items, long start, Items<T> values) {
            for (long index = 0; index < values.Count; index++) {
                T value = values[index];
                items[start + index] = value;
            }
        }

        /// <summary>Or -1.</summary>
        internal static long IndexOf<T>(Items<T> items, T wanted) {
            for (long index = 0; index < items.Count; index++) {
                T item = items[index];
                if (Equals(item, wanted)) {
                    return index;
                }
            }
            return -1;
        }

        internal static Items<T> LibraryDistinct<T>(Items<T> items) {
            Items<T> found = new Items<T>();
            for (long index = 0; index < items.Count; index++) {
                T item = items[index];
                if (IndexOf<T>(items, item) == index) {
                    found.Add(item);
                }
            }
            return found;
        }

        internal static Items<double> AsFloats(Items<long> numbers) {
            Items<double> found = new Items<double>();
            foreach (var number in numbers) {
                found.Add(number);
            }
            return found;
        }

        internal static Items<double> AsCounts(Items<bool> switches) {
            Items<double> found = new Items<double>();
            foreach (var switch_ in switches) {
                found.Add(switch_ ? 1.0 : 0.0);
            }
            return found;
        }

        internal static double SumOf(Items<double> numbers) {
            double whole = 0.0;
            foreach (var number in numbers) {
                whole += number;
            }
            return whole;
        }

        internal static double Smallest(Items<double> numbers) {
            double least = numbers[0];
            foreach (var number in numbers) {
                least = Math.Min(least, number);
            }
            return least;
        }

        /// <summary>The first, if several are equal.</summary>
        internal static long PlaceOfLargest(Items<double> numbers) {
            long place = 0;
            for (long index = 0; index < numbers.Count; index++) {
                double number = numbers[index];
                if (number > numbers[place]) {
                    place = index;
                }
            }
            return place;
        }

        internal static double Largest(Items<double> numbers) {
            return numbers[PlaceOfLargest(numbers)];
        }

        /// <summary>Below 0 if the first is less, as words are ordered; 0 if they are equal.</summary>
        internal static long CompareRows(Items<double> first, Items<double> second) {
            for (long index = 0; index < Math.Min(first.Count, second.Count); index++) {
                double one = first[index];
                double other = second[index];
                if (one != other) {
                    return one < other ? -1 : 1;
                }
            }
            return first.Count - second.Count;
        }

        internal static long PlaceOfLargestRow(Items<Items<double>> rows) {
            long place = 0;
            for (long index = 0; index < rows.Count; index++) {
                Items<double> row = rows[index];
                if (CompareRows(row, rows[place]) > 0) {
                    place = index;
                }
            }
            return place;
        }

        internal static void Truncate<T>(Items<T> items, long length) {
            while (items.Count > length) {
                items.Take(items.Count - 1);
            }
        }

        internal static Items<T> SortedBy<T>(
            Items<T> items, Items<double> keys, bool isDescending
        ) {
            Items<Items<double>> found = new Items<Items<double>>();
            foreach (var key in keys) {
                found.Add(new Items<double> { key });
            }
            return SortedByRows<T>(items, found, isDescending);
        }

        /// <summary>By binary insertion. Items with equal keys keep their order.</summary>
        internal static Items<T> SortedByRows<T>(
            Items<T> items, Items<Items<double>> keys, bool isDescending
        ) {
            Items<long> order = new Items<long>();
            long sign = isDescending ? -1 : 1;
            for (long index = 0; index < keys.Count; index++) {
                Items<double> key = keys[index];
                long low = 0;
                long high = index;
                while (low < high) {
                    long middle = (low + high) / 2;
                    if (sign * CompareRows(key, keys[order[middle]]) < 0) {
                        high = middle;
                    } else {
                        low = middle + 1;
                    }
                }
                order.Insert((int)low, index);
            }
            Items<T> found = new Items<T>();
            foreach (var index in order) {
                found.Add(items[index]);
            }
            return found;
        }

        /// <summary>A half goes to the even neighbour.</summary>
        internal static long Rounded(double number) {
            long below = (long)Math.Floor((double)number);
            bool isUp = number - below > 0.5 || (number - below == 0.5 && Math.Abs(below) % 2 == 1);
            return isUp ? below + 1 : below;
        }

        /// <summary>It has the divisor's sign.</summary>
        internal static double Modulo(double number, double divisor) {
            return number - divisor * (long)Math.Floor((double)(number / divisor));
        }

        internal static double FloorDivided(double number, double divisor) {
            return (long)Math.Floor((double)(number / divisor));
        }

        internal static double WithSignOf(double size, double signed) {
            return signed < 0 ? -Math.Abs(size) : Math.Abs(size);
        }

        internal static bool IsFinite(double number) {
            return Math.Abs(number) < double.PositiveInfinity;
        }

        internal static long HighestBit(long word) {
            long place = -1;
            while (word > 0) {
                word = word / 2;
                place = place + 1;
            }
            return place;
        }

    }

    /// <summary>Goes through one stream.</summary>
    internal sealed class CounterRng {
        internal long _seed;
        internal long _stream;
        internal long _used;

        internal CounterRng(long seed, long stream) {
            this._seed = seed;
            this._stream = stream;
            this._used = 0;
        }

        internal Items<double> Take(long count) {
            this._used += count;
            return CounterRngDraws(this._seed, this._stream, this._used - count, count);
        }

        internal double Random() {
            this._used += 1;
            return CounterRngDraws(this._seed, this._stream, this._used - 1, 1)[0];
        }
    }

    // ------------------------------------------------------------------------------------
    // A learned evaluation at work on one game's states.

    /// <summary>
    /// The feature `learned` is the learned value, less what the other features are worth
    /// at their default weights. So the default style judges by the learned value alone,
    /// and any other style differs from it just as it differed from the default.
    /// </summary>
    internal sealed class Judge {
        internal Model _model;
        internal Learned _learned;
        internal Reading _reading;
        internal Coder _codes;
        internal Total _total;
        internal UsualValue _usualValue;

        internal Judge(Model model, Learned learned) {
            this._model = model;
            this._learned = learned;
            this._reading = learned.Reading;
            this._codes = new Coder(model, learned.Reading);
            this._total = learned.Total;
            this._usualValue = new UsualValue(model);
        }

        /// <summary>What the tables alone say.</summary>
        internal double Predicted(object state, long seat, Table<string, double> features) {
            if (seat != 0 && this._reading.IsZeroSum) {
                return -this._learned.Unit * this._total.Apply(this._codes.Apply(state, 0, null));
            }
            return this._learned.Unit * this._total.Apply(this._codes.Apply(state, seat, features));
        }

        /// <summary>The learned value.</summary>
        internal double Whole(object state, long seat, Table<string, double> features) {
            string predicts = this._reading.Predicts;
            if (predicts == FEATURES) {
                Table<string, double> chosen = default;
                if (features == null) {
                    chosen = this._model.Features(state, seat);
                } else {
                    chosen = features;
                }
                features = chosen;
                return this._usualValue.Apply(features) + this.Predicted(state, seat, features);
            }
            double soFar = predicts == POINTS ? this._model.Lead(state, seat) : 0.0;
            return this._learned.Scale * (soFar + this.Predicted(state, seat, features));
        }

        internal double Feature(object state, long seat, Table<string, double> features) {
            if (this._reading.Predicts == FEATURES) {
                return this.Predicted(state, seat, features);
            }
            // Which may be infinite, to forbid a position.
            double usual = this._usualValue.Apply(features);
            return this.Whole(state, seat, features) - (IsFinite(usual) ? usual : 0.0);
        }
    }

    /// <summary>
    /// Where each pattern finds its weight: at its start, plus each slot's code times its
    /// stride.
    /// </summary>
    internal sealed record Indexing {
        internal Items<long> Starts;
        /// <summary>Pattern n has the slots and strides from `bounds[n]` up to `bounds[n + 1]`.</summary>
        internal Items<long> Bounds;
        internal Items<long> Slots;
        internal Items<long> Strides;
    }

    /// <summary>One way for the dice to fall. It can be repeated.</summary>
    internal sealed record Roll {
        internal long Seed;
        /// <summary>Which of so many samples it is. Between them, they cover each draw's range evenly.</summary>
        internal long Sample;
        internal long Samples;
        /// <summary>Whether its first draws fall in the middle of their ranges.</summary>
        internal bool IsTypical;
    }

    /// <summary>Draws the numbers of one Roll at a time, and notes what has been drawn.</summary>
    internal sealed class Luck {
        internal Roll Roll;
        internal long _state;
        internal long _draws;
        /// <summary>How many of the next draws fall in the middle of their ranges.</summary>
        internal long TypicalDraws;

        internal Luck() {
            this.Begin(new Roll { Seed = 0, Sample = 0, Samples = 1, IsTypical = false });
        }

        internal void Begin(Roll roll) {
            this.Roll = roll;
            this._state = roll.Seed;
            this._draws = 0;
            this.TypicalDraws = TYPICAL_DRAWS * (roll.IsTypical ? 1 : 0);
        }

        internal bool HasDrawn() {
            return this._draws > 0;
        }

        internal double Fraction() {
            this._draws = this._draws + 1;
            (long, long) parts = RandomBelow(this._state, WORDS);
            long word = parts.Item1;
            this._state = parts.Item2;
            long sample = this.Roll.Sample;
            long samples = this.Roll.Samples;
            if (this.TypicalDraws != 0) {
                this.TypicalDraws -= 1;
                return 0.5;
            }
            if (samples == 1) {
                return (double)word / WORDS;
            }
            // A Latin hypercube: each draw deals the strata of its range to the samples in a new
            // order.
            long stratum = (LuckOrder(samples, word % ORDERS)[sample] + word / ORDERS) % samples;
            return (stratum + (double)word / WORDS) / samples;
        }
    }

    /// <summary>What a move is worth to the seat that makes it.</summary>
    internal sealed record Score {
        /// <summary>
        /// The number to rank it by. For a win in n moves it is 10**15 - n, and for a loss the
        /// negative.
        /// </summary>
        internal double Value;
    }

    // ------------------------------------------------------------------------------------
    // Scorer: a game's own way of choosing a move, for an opponent that is not one of the
    // searches.

    /// <summary>One move, and why it is worth what it is.</summary>
    internal sealed record Candidate {
        internal object Move;
        /// <summary>From the searching seat. None if the move has not been scored yet.</summary>
        internal double? Value;
    }

    // ------------------------------------------------------------------------------------
    // Chooser: any way of ranking the moves of a position. The searches are the ones that
    // take time.

    /// <summary>Another chooser's ranking, to be checked in this order until so many moves are safe.</summary>
    internal sealed record Review {
        internal Ranking Ranking;
        internal Items<long> Order;
        internal long SafeMoves;
        /// <summary>Whether a turn may have several actions.</summary>
        internal bool HasLongTurns;
    }

    /// <summary>What a chooser is asked. Its ranking depends on nothing else.</summary>
    internal sealed record Request {
        internal object State;
        /// <summary>With a value for every one of its numbers.</summary>
        internal Table<string, double> Style;
        internal long Seat;
        /// <summary>
        /// The most nodes that a search may spend, though it always has one for each legal
        /// move.
        /// </summary>
        internal long Budget;
        internal long Seed;
        /// <summary>Unless this is set, a search may settle for showing that a move is not the best.</summary>
        internal bool Exact;
        /// <summary>
        /// Whether the moves are taken in a random order, so that their places in the list do
        /// not count.
        /// </summary>
        internal bool Shuffles;
        /// <summary>Whether an only move is made after a single node.</summary>
        internal bool SkipsForced;
        /// <summary>What is left of the plan for this turn.</summary>
        internal Items<string> Plan;
        /// <summary>For a search that checks another's choice.</summary>
        internal Review Review;
    }

    /// <summary>
    /// Call `start`, then `run` until it returns True. It can then be used for another
    /// decision.
    ///
    /// However the work is cut up, the ranking is the same.
    /// </summary>
    internal abstract class Chooser {
        /// <summary>Those spent on the present request.</summary>
        internal long Nodes;

        /// <summary>Drop any work in progress, and begin on this.</summary>
        internal abstract void Start(Request request);

        /// <summary>Spend at most `nodes` more nodes. Returns whether it has finished.</summary>
        internal abstract bool Run(long nodes);

        internal abstract Ranking Ranking();
    }

    // ------------------------------------------------------------------------------------
    // What every search shares: a budget in nodes, stopping and going on, and an answer at
    // any time.

    /// <summary>What the catalogue knows of a search of one model.</summary>
    internal abstract class NamedSearch : Chooser {
        internal Model _model;

        internal virtual void InitNamedSearch(Model model) {
            this._model = model;
        }
    }

    /// <summary>One that walks a stack of states. `ranking` has a legal answer at any point.</summary>
    internal abstract class Search : NamedSearch {
        internal Items<object> _moves;
        internal Stack _states;
        internal Request _request;
        internal long _budget;
        /// <summary>
        /// The root moves' indices: the best so far first, and so in the order that breaks
        /// ties.
        /// </summary>
        internal Items<long> _order;

        internal virtual void InitSearch(Model model) {
            this.InitNamedSearch(model);
            this._moves = new Items<object>();
            this.SetUp();
        }

        internal override void Start(Request request) {
            if (request.Budget < 1) {
                throw new RulesException(
                    "a budget must be at least 1 node, not " + DataText(request.Budget)
                );
            }
            this._request = request;
            this.Restart();
        }

        internal override bool Run(long nodes) {
            long limit = Math.Min(this.Nodes + nodes, this._budget);
            bool finished = this.Work(limit) || this.Nodes >= this._budget;
            return finished;
        }

        /// <summary>Call `_bind`, and make room.</summary>
        internal abstract void SetUp();

        internal abstract void Begin();

        /// <summary>Go on until `nodes` reaches `limit`. Returns True if there is nothing more to find.</summary>
        internal abstract bool Work(long limit);

        internal virtual void Bind(long plies) {
            this._states = this._model.Stack(plies);
        }

        internal virtual void Restart() {
            this._moves = this._states.Load(this._request.State, this._request.Style);
            this.Nodes = 0;
            // Every search first makes each move once, so that none is overlooked for its place.
            bool isForced = this._request.SkipsForced && this._moves.Count == 1;
            this._budget = isForced ? 1 : Math.Max(this._request.Budget, this._moves.Count);
            this._order = NumbersBetween(0, this._moves.Count);
            if (this._request.Shuffles) {
                this._order = Shuffled<long>(this._order, this._request.Seed);
            }
            this.Begin();
        }

        /// <summary>
        /// After a pass. A move keeps its place until another is strictly better, so of two
        /// that come to the same in the end, the one that gets there sooner is played.
        /// </summary>
        internal virtual void Reorder(Items<double> values) {
            Items<long> items = this._order;
            Items<double> found = new Items<double>();
            foreach (var each in items) {
                found.Add(values[each]);
            }
            WriteInto<long>(this._order, 0, SortedBy<long>(items, found, true));
        }

        internal virtual Ranking RankingOf(Items<double> values) {
            Ranking ranking = new Ranking {
                Moves = this._moves,
                Values = values,
                Nodes = this.Nodes,
                TieOrder = new Items<long>(),
                Fallback = null,
                HasAllReplies = false,
                Even = null,
                Plan = new Items<string>(),
                Passing = null,
                Slips = null,
                MarginOfError = 0.0,
                Correction = null
            };
            if (values.Count > 0 && values.Count == this._moves.Count) {
                ranking.TieOrder = Copied<long>(this._order);
                if (Largest(values) < 0 && IsDecisive(Largest(values))) {
                    ranking.Fallback = null;
                }
            }
            return ranking;
        }
    }

    // ------------------------------------------------------------------------------------
    // What the searches for games with secrets share. They are only ever given the seat's
    // view.

    /// <summary>A Monte Carlo search that deals a new state for each simulation.</summary>
    internal abstract class SamplingSearch : Search {
        internal bool _hasValues;
        internal Scores _scores;
        internal Walk _walk;
        internal MoveTree _tree;
        internal RootMoves _rootMoves;
        internal object _notes;
        internal SamplingOptions _options;

        internal virtual long Simulations() {
            return this._walk.Simulations[0];
        }

        /// <summary>The policy's own working memory, for a root with so many moves.</summary>
        internal abstract object NewNotes(long moves);

        /// <summary>Returns its node.</summary>
        internal abstract long AddRootMove(long code);

        internal override void SetUp() {
            this.Bind(1);
            Model traits = this._model;
            this._hasValues = this._model.Has("features");
            this._scores = NewScores(this._states, traits, this._hasValues);
            long longest = DEEPEST + traits.Seats + 2;
            this._walk = new Walk {
                Rng = Filled<long>(1, 0),
                Simulations = Filled<long>(1, 0),
                Glanced = Filled<long>(1, 0),
                Choice = Filled<long>(1, 0),
                Played = Filled<long>(1, 0),
                Depth = Filled<long>(1, 0),
                InTree = Filled<long>(1, 0),
                IsJudged = Filled<long>(1, 0),
                Squares = Filled<double>(1, 0.0),
                Path = Filled<long>(longest, 0),
                Movers = Filled<long>(longest, 0),
                Results = Filled<double>(traits.Seats, 0.0)
            };
            this._tree = MoveTreeNewTree(
                this._states, Math.Max(this._model.MaxPositions, 2), traits.Seats
            );
        }

        internal override void Begin() {
            Request request = this._request;
            Stack states = this._states;
            long count = this._moves.Count;
            long room = Math.Max(this._model.MaxPositions, 2 * count + 2);
            if (room != this._tree.Parent.Count) {
                this._tree = MoveTreeNewTree(states, room, this._model.Seats);
            }
            states.Conceal(request.State, request.Seat);
            ClearTree(this._tree);
            ClearScores(this._scores);
            Walk walk = this._walk;
            walk.Simulations[0] = 0;
            walk.Glanced[0] = 0;
            walk.Choice[0] = 0;
            walk.Played[0] = 0;
            walk.Depth[0] = 0;
            walk.InTree[0] = 0;
            walk.IsJudged[0] = 0;
            walk.Squares[0] = 0.0;
            walk.Rng[0] = request.Seed % 4294967296;
            this._rootMoves = this.NewRootMoves(count);
            Items<long> found = new Items<long>();
            foreach (var m in this._moves) {
                found.Add(this.AddRootMove(states.CodeOf(m)));
            }
            WriteInto<long>(this._rootMoves.Nodes, 0, found);
            this._notes = this.NewNotes(count);
            long usualHorizon = this._hasValues ? 60 : HORIZON_WITHOUT_FEATURES;
            long known = (long)request.Style["horizon"];
            this._options = new SamplingOptions {
                Seat = request.Seat,
                Seed = request.Seed % 4294967296,
                Horizon = known != 0 ? known : usualHorizon,
                Exploration = request.Style["exploration"],
                Instinct = request.Style["instinct"],
                Adapts = 0.0
            };
        }

        internal virtual void BeginSamplingSearch() {
            Request request = this._request;
            Stack states = this._states;
            long count = this._moves.Count;
            long room = Math.Max(this._model.MaxPositions, 2 * count + 2);
            if (room != this._tree.Parent.Count) {
                this._tree = MoveTreeNewTree(states, room, this._model.Seats);
            }
            states.Conceal(request.State, request.Seat);
            ClearTree(this._tree);
            ClearScores(this._scores);
            Walk walk = this._walk;
            walk.Simulations[0] = 0;
            walk.Glanced[0] = 0;
            walk.Choice[0] = 0;
            walk.Played[0] = 0;
            walk.Depth[0] = 0;
            walk.InTree[0] = 0;
            walk.IsJudged[0] = 0;
            walk.Squares[0] = 0.0;
            walk.Rng[0] = request.Seed % 4294967296;
            this._rootMoves = this.NewRootMoves(count);
            Items<long> found = new Items<long>();
            foreach (var m in this._moves) {
                found.Add(this.AddRootMove(states.CodeOf(m)));
            }
            WriteInto<long>(this._rootMoves.Nodes, 0, found);
            this._notes = this.NewNotes(count);
            long usualHorizon = this._hasValues ? 60 : HORIZON_WITHOUT_FEATURES;
            long known = (long)request.Style["horizon"];
            this._options = new SamplingOptions {
                Seat = request.Seat,
                Seed = request.Seed % 4294967296,
                Horizon = known != 0 ? known : usualHorizon,
                Exploration = request.Style["exploration"],
                Instinct = request.Style["instinct"],
                Adapts = 0.0
            };
        }

        internal virtual bool WorkSamplingSearch(long limit) {
            if (this._moves.Count > 0) {
                this.Advance(this._options, Math.Min(limit - this.Nodes, MOST_AT_ONCE));
            }
            return this._moves.Count == 0;
        }

        internal virtual void Advance(SamplingOptions options, long nodes) {
            this.Nodes += SamplingAdvance(
                this._states,
                this._states.Moves,
                this._tree,
                this._walk,
                this._rootMoves,
                this._notes,
                this._scores,
                options,
                nodes
            );
        }

        internal virtual RootMoves NewRootMoves(long count) {
            return new RootMoves {
                Nodes = Filled<long>(count, 0),
                Judgements = Filled<double>(count, 0.0),
                Judged = Filled<long>(count, 0),
                Wins = Filled<long>(count, 0),
                Weights = Filled<double>(count, 0.0)
            };
        }

        /// <summary>A lead in points, or else a chance of winning.</summary>
        internal virtual double AsShown(double result) {
            return this._scores.GainSpan[0] != 0 ? result : result + 0.5;
        }

        /// <summary>Each move's value is the sum of its terms.</summary>
        internal virtual Ranking RankingBy(Items<Table<string, double>> terms) {
            Items<double> values = new Items<double>();
            foreach (var each in terms) {
                Items<double> found2 = new Items<double>();
                foreach (var one in each.ListKeys()) {
                    found2.Add(each[one]);
                }
                values.Add(SumOf(found2));
            }
            return this.RankingOf(values);
        }
    }

    /// <summary>Where the present simulation is. The first fields have one item each.</summary>
    internal sealed record Walk {
        internal Items<long> Rng;
        internal Items<long> Simulations;
        /// <summary>The root moves that have been made once, to see what the features think of them.</summary>
        internal Items<long> Glanced;
        /// <summary>The index of its root move; the moves that it has made in all, and down the tree.</summary>
        internal Items<long> Choice;
        internal Items<long> Played;
        internal Items<long> Depth;
        /// <summary>
        /// Whether it is still in the tree, and whether the features have judged its root move
        /// yet.
        /// </summary>
        internal Items<long> InTree;
        internal Items<long> IsJudged;
        /// <summary>The sum of the squares of the searching seat's results.</summary>
        internal Items<double> Squares;
        /// <summary>
        /// For each move down the tree: the node that it was made from, and the seat that made
        /// it.
        /// </summary>
        internal Items<long> Path;
        internal Items<long> Movers;
        /// <summary>Each seat's result, in points or in wins, where 0 is an even game.</summary>
        internal Items<double> Results;
    }

    /// <summary>Each field has an item for each of the searching seat's moves.</summary>
    internal sealed record RootMoves {
        internal Items<long> Nodes;
        /// <summary>The value that the features gave the position after it, added up over so many deals.</summary>
        internal Items<double> Judgements;
        internal Items<long> Judged;
        /// <summary>The simulations in which it won at once.</summary>
        internal Items<long> Wins;
        /// <summary>In a mixed strategy, its chance in each simulation, added up.</summary>
        internal Items<double> Weights;
    }

    /// <summary>What stays the same through one search.</summary>
    internal sealed record SamplingOptions {
        internal long Seat;
        internal long Seed;
        internal long Horizon;
        internal double Exploration;
        internal double Instinct;
        /// <summary>The share of simulations in which rivals are taken to keep to their habits.</summary>
        internal double Adapts;
    }

    // ------------------------------------------------------------------------------------
    // A search that is written as a generator, which yields once for each move that it
    // makes.

    /// <summary>
    /// It is simply stopped when its budget runs out, so `ranking` must hold at every
    /// yield.
    /// </summary>
    internal abstract class Stepwise : NamedSearch {
        internal Request _request;
        internal Simulator _simulator;
        internal double _budget;
        internal IEnumerator<Step<object>> _steps;

        internal override void Start(Request request) {
            this._request = request;
            this._simulator = new Simulator(this._model, request);
            this.Nodes = 0;
            this._budget = request.Budget;
            this.Begin();
            this._steps = this.Search();
        }

        internal override bool Run(long nodes) {
            long limit = this.Nodes + nodes;
            while (this.Nodes < limit) {
                if (this.Nodes >= this._budget || Resume(this._steps)) {
                    return true;
                }
                this.Nodes += 1;
            }
            return false;
        }

        /// <summary>Set up whatever `ranking` reads.</summary>
        internal abstract void Begin();

        internal abstract IEnumerator<Step<object>> Search();
    }

    // ------------------------------------------------------------------------------------
    // The base of the searches that check another's choice.

    /// <summary>
    /// Its ranking is that of the request's `review`, with a `correction` if it has found
    /// one.
    /// </summary>
    internal abstract class Reviewer : Stepwise {
        internal Ranking _given;
        internal Items<long> _order;
        internal bool _hasLongTurns;
        internal Items<object> _moves;
        internal (long, string)? _correction;

        internal override Ranking Ranking() {
            return this._given with { Nodes = this.Nodes, Correction = this._correction };
        }

        internal override void Begin() {
            this._given = this._request.Review.Ranking;
            this._order = this._request.Review.Order;
            this._hasLongTurns = this._request.Review.HasLongTurns;
            this._moves = this._model.Moves(this._request.State);
            this._correction = null;
        }

        internal virtual void BeginReviewer() {
            this._given = this._request.Review.Ranking;
            this._order = this._request.Review.Order;
            this._hasLongTurns = this._request.Review.HasLongTurns;
            this._moves = this._model.Moves(this._request.State);
            this._correction = null;
        }

        internal override IEnumerator<Step<object>> Search() {
            for (var work = this.Review(); !Resume(work);) yield return default;
        }

        internal abstract IEnumerator<Step<object>> Review();
    }

    /// <summary>
    /// A root move's packed score and line of bookmarks. With no line, it is an upper
    /// bound.
    /// </summary>
    internal sealed record Scored {
        internal double Value;
        internal Items<Bookmark> Line;
    }

    /// <summary>Runs the passes, and keeps the root moves' scores between them.</summary>
    internal sealed class AlphaBeta : Search {
        internal long _forcingPlies;
        internal AlphabetaPlies _plies;
        /// <summary>The deepest finished pass, and its depth.</summary>
        internal Items<Scored> _kept;
        /// <summary>By the root move's index.</summary>
        internal Table<long, Scored> _found;
        internal Transpositions _table;
        /// <summary>The root's moves, for the stack's own copy of the state.</summary>
        internal Items<object> _tried;
        internal long _depth;
        internal bool _finished;
        internal bool _isSolved;
        internal double _goal;
        internal double _even;
        internal bool _isLopsided;
        /// <summary>
        /// With no budget every pass will finish, and every other one is enough to order the
        /// next.
        /// </summary>
        internal long _stride;
        internal long _nextDepth;
        internal AlphabetaPass _pass;
        internal bool _cutShort;
        /// <summary>The count of nodes at which the pass's first line has nearly reached the horizon.</summary>
        internal long _sampleAt;
        internal long _leader;
        internal long _ply;

        internal AlphaBeta(Model model) {
            this.Nodes = 0;
            this.InitSearch(model);
        }

        /// <summary>The deepest finished pass, with any wins and losses that the next one has proved.</summary>
        internal override Ranking Ranking() {
            Items<Scored> scored = Copied<Scored>(this._kept);
            foreach (var index in this._found.ListKeys()) {
                Scored each = this._found[index];
                if (
                    scored.Count > 0
                    && ScoredIsProved(each)
                    && !(ScoredIsProved(scored[index]) && each.Line.Count == 0)
                ) {
                    scored[index] = each;
                }
            }
            Items<double> values = new Items<double>();
            foreach (var each in scored) {
                values.Add(Unpack(each.Value).Value);
            }
            Ranking ranking = this.RankingOf(values);
            ranking.HasAllReplies = this._depth > 1 || this._isSolved;
            double? chosen = default;
            if (this._model.HasRivals) {
                chosen = this._even;
            } else {
                chosen = null;
            }
            ranking.Even = chosen;
            return ranking;
        }

        internal override void SetUp() {
            this._forcingPlies = this._model.Has("forcing_moves") ? FORCING_PLIES : 0;
            long width = 64 + this._forcingPlies + 1;
            this.Bind(width - 1);
            Stack states = this._states;
            this._plies = new AlphabetaPlies {
                Tries = Filled<long>(width, 0),
                Counts = Filled<long>(width, 0),
                Sides = Filled<long>(width, 0),
                Lows = Filled<double>(width, 0.0),
                Highs = Filled<double>(width, 0.0),
                Bests = Filled<double>(width, 0.0),
                BestMoves = Filled<object>(width, null),
                Killers = Filled<object>(width, null),
                Repeats = Filled<long>(width, 0),
                Paths = Filled<Bookmark>(width * width, null),
                Ends = Filled<long>(width, 0),
                ByChance = Filled<long>(width, 0),
                Means = NewMeans(states, width),
                Largest = Filled<double>(1, 0.0)
            };
        }

        internal override void Begin() {
            Request request = this._request;
            Model rules = this._model;
            AlphabetaPlies plies = this._plies;
            this._table = this._states.Table(
                Math.Min(Math.Max(rules.MaxPositions, 0), this._budget)
            );
            this._tried = Sliced<object>(this._states.Moves[0], 0, this._moves.Count);
            if (this._tried.Count > 0) {
                WriteInto<object>(
                    plies.Killers, 0, Filled<object>(plies.Killers.Count, this._tried[0])
                );
            }
            Items<long> known = Filled<long>(plies.Repeats.Count, 0);
            WriteInto<long>(plies.Repeats, 0, known);
            WriteInto<long>(plies.ByChance, 0, known);
            plies.Largest[0] = 1.0;
            this._kept = new Items<Scored>();
            this._depth = 0;
            this._finished = this._moves.Count == 0;
            this._isSolved = false;
            this._goal = Math.Min(request.Style["depth"], 64);
            this._even = 0.0;
            this._isLopsided = this._model.HasRivals;
            this.SampleEven(request.State);
            // With no budget every pass will finish, and every other one is enough to order the
            // next.
            this._stride = this._budget == UNLIMITED && !this._model.Chance ? 2 : 1;
            long first = (long)(this._goal - 1) % this._stride + 1;
            // Forcing moves could use up a budget before every move had been seen; depth 0 has
            // none.
            this.BeginPass(this._forcingPlies != 0 && this._budget != UNLIMITED ? 0 : first);
        }

        internal override bool Work(long limit) {
            Stack states = this._states;
            AlphabetaPlies plies = this._plies;
            while (!this._finished) {
                long until = this.Nodes < this._sampleAt ? Math.Min(limit, this._sampleAt) : limit;
                (long, long, bool) parts = AlphabetaAdvance(
                    states,
                    states.Moves,
                    this._table,
                    plies,
                    this._pass,
                    this._ply,
                    until - this.Nodes
                );
                this._ply = parts.Item1;
                long spent = parts.Item2;
                bool cutShort = parts.Item3;
                this.Nodes += spent;
                this._cutShort = cutShort || this._cutShort;
                if (spent != 0 && this.Nodes == this._sampleAt && this._ply != 0) {
                    this.SampleEven(states.StateAt(this._ply));
                }
                if (plies.Tries[0] != 0) {
                    this.EndMove();
                } else if (this.Nodes == limit) {
                    return false;
                }
            }
            return true;
        }

        /// <summary>
        /// Learn what an even game is worth. To a lopsided style that is not 0, and it drifts
        /// as the game goes on. So it is taken from near the horizon: the mean of both seats'
        /// values there.
        /// </summary>
        internal void SampleEven(object state) {
            Model model = this._model;
            Table<string, double> style = this._request.Style;
            if (this._isLopsided) {
                double first = model.Value(style, state, 0);
                double second = model.Value(style, state, 1);
                this._isLopsided = first == second || first != -second;
                // They are equal if an evaluator ignores the seat, and then this says nothing.
                if (first != second && IsFinite(first + second)) {
                    this._even = AsEstimate((first + second) / 2);
                }
            }
        }

        internal long LastPly(long depth) {
            return depth + this._forcingPlies;
        }

        internal void BeginPass(long depth) {
            Table<string, double> style = this._request.Style;
            this._nextDepth = depth;
            double? known = style.ContainsKey("win_worth") ? style["win_worth"] : (double?)null;
            this._pass = new AlphabetaPass {
                Depth = Math.Max(depth, 1),
                LastPly = depth != 0 ? this.LastPly(depth) : 1,
                Seat = this._request.Seat,
                Draw = AsEstimate(this._even + style["draw"]),
                WinWorth = known != null && known.Value != 0 ? known.Value : ALPHABETA_WIN_WORTH * this._plies.Largest[0]
            };
            this._cutShort = false;
            this._sampleAt = this._isLopsided ? this.Nodes + depth - 1 : 0;
            this._found = new Table<long, Scored>();
            this._leader = -1;
            if (this._moves.Count > 0) {
                this.BeginMove();
            }
        }

        internal void BeginMove() {
            AlphabetaPlies plies = this._plies;
            long index = this._order[this._found.Count];
            double floor = -double.PositiveInfinity;
            if (this._found.Count > 0 && !this._request.Exact) {
                floor = this._found[this._leader].Value;
            }
            this._states.Moves[0][0] = this._tried[index];
            this._ply = 0;
            plies.Tries[0] = 0;
            plies.Ends[0] = 0;
            plies.Counts[0] = 1;
            plies.Sides[0] = 1;
            plies.Lows[0] = floor;
            plies.Highs[0] = double.PositiveInfinity;
            plies.Bests[0] = -double.PositiveInfinity;
        }

        internal void EndMove() {
            AlphabetaPlies plies = this._plies;
            Table<long, Scored> found = this._found;
            long index = this._order[found.Count];
            Items<Bookmark> line = this._states.ToList(
                Sliced<Bookmark>(plies.Paths, 0, plies.Ends[0])
            );
            found[index] = new Scored { Value = plies.Bests[0], Line = line };
            // So it has beaten the floor, if there was one.
            if (line.Count > 0) {
                this._leader = index;
            }
            if (found.Count < this._moves.Count) {
                this.BeginMove();
            } else {
                this.EndPass();
            }
        }

        internal void EndPass() {
            bool exact = this._request.Exact;
            long depth = this._nextDepth;
            Items<Scored> kept = new Items<Scored>();
            for (long index = 0; index < this._moves.Count; index++) {
                kept.Add(this._found[index]);
            }
            this._kept = kept;
            this._depth = depth;
            Items<double> found2 = new Items<double>();
            foreach (var each in kept) {
                found2.Add(each.Value);
            }
            this.Reorder(found2);
            Items<long> wanted = exact ? this._order : Sliced<long>(this._order, 0, 1);
            Items<bool> found3 = new Items<bool>();
            foreach (var index in wanted) {
                found3.Add(IsWithin(kept[index].Value, this._pass.Depth));
            }
            bool isSettled = !(IndexOf<bool>(found3, false) >= 0);
            bool isKnown = false;
            this._isSolved = isSettled || isKnown || !this._cutShort;
            if (this._isSolved || depth >= this._goal) {
                this._finished = true;
            } else {
                this.BeginPass(depth + this._stride);
            }
        }
    }

    /// <summary>The search's own stack. Each field has an item for each ply.</summary>
    internal sealed record AlphabetaPlies {
        /// <summary>How many moves have been tried, and how many there are.</summary>
        internal Items<long> Tries;
        internal Items<long> Counts;
        /// <summary>1 if the searching seat is to move.</summary>
        internal Items<long> Sides;
        /// <summary>The window, and the best score and move so far.</summary>
        internal Items<double> Lows;
        internal Items<double> Highs;
        internal Items<double> Bests;
        internal Items<object> BestMoves;
        /// <summary>The move that last caused a cut-off, and 1 if it did so twice running.</summary>
        internal Items<object> Killers;
        internal Items<long> Repeats;
        /// <summary>The best line, as a row of bookmarks for each ply; and the ply at which it ends.</summary>
        internal Items<Bookmark> Paths;
        internal Items<long> Ends;
        /// <summary>
        /// For a game with chance: 1 where it moves, and the outcomes so far. And one item in
        /// all: the largest estimate, either way, that the search has seen.
        /// </summary>
        internal Items<long> ByChance;
        internal Means Means;
        internal Items<double> Largest;
    }

    /// <summary>What stays the same through one pass of iterative deepening.</summary>
    internal sealed record AlphabetaPass {
        internal long Depth;
        /// <summary>No line goes further, however forcing.</summary>
        internal long LastPly;
        internal long Seat;
        /// <summary>The worth of a draw, and of a win that depends on chance.</summary>
        internal double Draw;
        internal double WinWorth;
    }

    /// <summary>For each ply at which chance moves, over the outcomes so far.</summary>
    internal sealed record Means {
        /// <summary>The sum of each score times its odds, and the sum of the odds.</summary>
        internal Items<double> Totals;
        internal Items<double> Odds;
        internal Items<double> Lowest;
        internal Items<double> Highest;
    }

    /// <summary>What this policy keeps beside the shared tree.</summary>
    internal sealed record Notes {
        /// <summary>For each root move; see `instincts`.</summary>
        internal Items<double> Instincts;
    }

    /// <summary>The search for games of turns with hidden information.</summary>
    internal sealed class InformationSets : SamplingSearch {
        internal InformationSets(Model model) {
            this.Nodes = 0;
            this.InitSearch(model);
        }

        internal override Ranking Ranking() {
            MoveTree tree = this._tree;
            Walk walk = this._walk;
            RootMoves root = this._rootMoves;
            long seat = this._request.Seat;
            double spread = InformationSetsSpread(tree, walk, seat);
            Items<Table<string, double>> terms = new Items<Table<string, double>>();
            Notes notes = (Notes)this._notes;
            if (this._moves.Count > 0) {
                Instincts(root, notes.Instincts);
            }
            for (long index2 = 0; index2 < root.Nodes.Count; index2++) {
                long node = root.Nodes[index2];
                double instinct = notes.Instincts[index2];
                Table<string, double> found = new Table<string, double>();
                found["result"] = this.AsShown(Estimate(tree, walk, node, seat));
                if (this._hasValues) {
                    found["instinct"] = spread * this._options.Instinct * instinct;
                }
                found["doubt"] = -DOUBT * spread / Math.Sqrt(tree.Visits[node] + PRIOR_VISITS);
                terms.Add(found);
            }
            Ranking ranking = this.RankingBy(terms);
            ranking.MarginOfError = 2 * spread * Math.Sqrt(
                (double)terms.Count / Math.Max(walk.Simulations[0], 1)
            );
            for (long index = 0; index < root.Nodes.Count; index++) {
                long node = root.Nodes[index];
                if (root.Wins[index] == tree.Visits[node] && tree.Visits[node] >= SURE_WINS) {
                    // So that no noise can spoil it.
                    ranking.Fallback = index;
                }
            }
            return ranking;
        }

        internal override void Begin() {
            this.BeginSamplingSearch();
            if (this._moves.Count > 1) {
                this._budget = Math.Max(this._budget, this._moves.Count + SURE_WINS);
            }
            if (this._model.Learned != null) {
                this._options = this._options with { Horizon = 1 };
            }
        }

        internal override bool Work(long limit) {
            if (!(this._model.Learned != null && this._moves.Count > 0)) {
                return this.WorkSamplingSearch(limit);
            }
            while (this.Nodes < limit) {
                long before = this.Simulations();
                long mostEach = 1 + JUDGING_NODES;
                this.WorkSamplingSearch(this.Nodes + Math.Max((limit - this.Nodes) / mostEach, 1));
                this.Nodes += JUDGING_NODES * (this.Simulations() - before);
            }
            return false;
        }

        internal override object NewNotes(long moves) {
            return new Notes { Instincts = Filled<double>(moves, 0.0) };
        }

        internal override long AddRootMove(long code) {
            return ChildOf(this._tree, ROOT, code, true);
        }
    }

    /// <summary>A chooser that has its whole answer as soon as it starts.</summary>
    internal abstract class Instant : Chooser {
        internal Model _model;
        internal Ranking _ranking;

        internal virtual void InitInstant(Model model) {
            this._model = model;
        }

        internal override void Start(Request request) {
            this._ranking = RankingRankingOf(this.Candidates(request));
        }

        internal virtual void StartInstant(Request request) {
            this._ranking = RankingRankingOf(this.Candidates(request));
        }

        internal override bool Run(long nodes) {
            return true;
        }

        internal override Ranking Ranking() {
            return this._ranking;
        }

        internal abstract Items<Candidate> Candidates(Request request);
    }

    /// <summary>Takes the first legal move.</summary>
    internal sealed class First : Instant {
        internal First(Model model) {
            this.Nodes = 0;
            this.InitInstant(model);
        }

        internal override Items<Candidate> Candidates(Request request) {
            Items<Candidate> found = new Items<Candidate>();
            foreach (var move in this._model.Moves(request.State)) {
                found.Add(Alone(move, 0.0));
            }
            return found;
        }
    }

    /// <summary>Takes any legal move, each as likely as the next.</summary>
    internal sealed class Random : Instant {
        internal Random(Model model) {
            this.Nodes = 0;
            this.InitInstant(model);
        }

        internal override Items<Candidate> Candidates(Request request) {
            Items<object> moves = this._model.Moves(request.State);
            Items<double> numbers = CounterRngDraws(request.Seed, STREAM_CHOOSER, 0, moves.Count);
            Items<Candidate> found = new Items<Candidate>();
            for (long index = 0; index < moves.Count; index++) {
                object move = moves[index];
                double each = numbers[index];
                found.Add(Alone(move, each));
            }
            return found;
        }
    }

    /// <summary>Takes the own bot's scores. If it gives only a move, a slip is a similar one.</summary>
    internal sealed class ByBot : Instant {
        internal Items<object> _moves;
        internal Table<long, double> _scores;

        internal ByBot(Model model) {
            this.Nodes = 0;
            this.InitInstant(model);
        }

        internal override void Start(Request request) {
            this._moves = this._model.Moves(request.State);
            this._scores = ModelBotScores(this._model, request.State, request.Seat, this._moves);
            if (this._scores.Count == 1) {
                Table<long, double> found = new Table<long, double>();
                foreach (var index in this._scores.ListKeys()) {
                    found[index] = 1.0;
                }
                this._scores = found;
            }
            this.StartInstant(request);
            if (this._scores.Count == 1) {
                Items<long> parts = this._scores.ListKeys();
                long chosen = parts[0];
                Items<string> names = new Items<string>();
                foreach (var each in this._moves) {
                    names.Add(this._model.MoveName(each));
                }
                Items<double> alike = Likenesses(names, names[chosen]);
                Items<long> others = new Items<long>();
                for (long i = 0; i < names.Count; i++) {
                    string x = names[i];
                    if (i != chosen && !SoundsLikeAPass(x)) {
                        others.Add(i);
                    }
                }
                Items<long> found4 = new Items<long>();
                foreach (var index in others) {
                    if (alike[index] != 0) {
                        found4.Add(index);
                    }
                }
                others = found4.Count > 0 ? found4 : others;
                Items<Items<double>> found5 = new Items<Items<double>>();
                foreach (var each in alike) {
                    found5.Add(new Items<double> { each });
                }
                this._ranking.Slips = Nearest(others, found5, request.Seed);
            } else {
                Items<Candidate> found6 = new Items<Candidate>();
                foreach (var index in this._scores.ListKeys()) {
                    found6.Add(this.Candidate(index));
                }
                this._ranking = RankingRankingOf(found6);
            }
        }

        internal override Items<Candidate> Candidates(Request request) {
            Items<Candidate> found = new Items<Candidate>();
            for (long each = 0; each < this._moves.Count; each++) {
                found.Add(this.Candidate(each));
            }
            return found;
        }

        internal Candidate Candidate(long index) {
            return Alone(this._moves[index], this._scores.GetOr(index, 0.0));
        }
    }

    /// <summary>The search's own stack.</summary>
    internal sealed record LookaheadPlies {
        /// <summary>
        /// For each ply: the move being tried, how many there are, its reward and the best
        /// score so far.
        /// </summary>
        internal Items<long> Tries;
        internal Items<long> Counts;
        internal Items<double> Rewards;
        internal Items<double> Bests;
        /// <summary>For each ply, the best line so far: a row with the index of each of its moves.</summary>
        internal Items<long> Paths;
        /// <summary>For each move at the top ply: its score, and its line as such a row.</summary>
        internal Items<double> Values;
        internal Items<long> Lines;
    }

    /// <summary>More of it, for a game with chance.</summary>
    internal sealed record ChancePlies {
        /// <summary>
        /// For each ply: the ply at which its lines end; and if chance moves, the number of
        /// outcomes of this run of its moves, or else 0.
        /// </summary>
        internal Items<long> Horizons;
        internal Items<long> Outcomes;
        internal Means Means;
    }

    /// <summary>What stays the same through one search to a fixed depth.</summary>
    internal sealed record LookaheadPass {
        /// <summary>The ply whose moves are scored, and the ply at which lines without chance end.</summary>
        internal long Top;
        internal long Depth;
        internal double DepthWeight;
        internal long Seat;
        internal double WinWorth;
    }

    /// <summary>It deepens one move at a time, and keeps the deepest finished pass.</summary>
    internal sealed class Lookahead : Search {
        internal Stack _memory;
        internal LookaheadPlies _plies;
        internal ChancePlies _luck;
        internal Ranking _kept;
        internal long _goal;
        internal LookaheadPass _pass;
        internal long _ply;

        internal Lookahead(Model model) {
            this.Nodes = 0;
            this.InitSearch(model);
        }

        /// <summary>The deepest finished pass, or else as much of the first as is done.</summary>
        internal override Ranking Ranking() {
            LookaheadPlies plies = this._plies;
            Ranking ranking = this._kept != null ? this._kept : this.Rank(
                this._states.ToList(Sliced<double>(plies.Values, 0, plies.Tries[0]))
            );
            return ranking.Nodes == this.Nodes ? ranking : ranking with { Nodes = this.Nodes };
        }

        internal override void SetUp() {
            long depth = 64;
            this._memory = this.BindLoop(depth);
            this._plies = NewPlies(this._states, depth, 0);
            this._luck = NewChancePlies(this._states, 0);
        }

        /// <summary>Returns the loop's memory.</summary>
        internal Stack BindLoop(long plies) {
            this.Bind(plies);
            return this._states;
        }

        /// <summary>With no budget, the shallower passes serve only to break ties.</summary>
        internal bool NeedsEveryPass() {
            return true;
        }

        internal override void Begin() {
            this._goal = Math.Min((long)this._request.Style["depth"], this._plies.Tries.Count);
            this._kept = null;
            this.BeginPass(this.NeedsEveryPass() ? 1 : this._goal);
        }

        internal override bool Work(long limit) {
            while (true) {
                (long, long) parts = LookaheadAdvance(
                    this._memory,
                    this._states.Moves,
                    this._plies,
                    this._luck,
                    this._pass,
                    this._ply,
                    limit - this.Nodes
                );
                this._ply = parts.Item1;
                long spent = parts.Item2;
                this.Nodes += spent;
                if (this._plies.Tries[0] < this._moves.Count) {
                    return false;
                }
                Items<double> values = this._states.ToList(this._plies.Values);
                this.Reorder(values);
                this._kept = this.Rank(values);
                if (this._pass.Depth == this._goal) {
                    return true;
                }
                this.BeginPass(this._pass.Depth + 1);
            }
        }

        internal void BeginPass(long depth) {
            Request request = this._request;
            long count = this._moves.Count;
            this._pass = new LookaheadPass {
                Top = 0,
                Depth = depth,
                DepthWeight = request.Style["depth_weight"],
                Seat = request.Seat,
                WinWorth = 0.0
            };
            this._ply = 0;
            this._plies.Tries[0] = 0;
            this._plies.Counts[0] = count;
            // New ones, since the last pass's ranking keeps its lines.
            this._plies = this._plies with {
                Values = Filled<double>(count, 0.0), Lines = Filled<long>(count * depth, 0)
            };
        }

        internal Ranking Rank(Items<double> values) {
            return this.RankingOf(values);
        }
    }

    /// <summary>The replies to one root move. Each field has one item.</summary>
    internal sealed record Scan {
        /// <summary>
        /// How many have been tried, and how many there are; or _NOT_MADE, before the move is
        /// made.
        /// </summary>
        internal Items<long> Tried;
        internal Items<long> Listed;
        /// <summary>The packed score of the loss that has been found; otherwise 0.</summary>
        internal Items<double> Loss;
        /// <summary>The last reply that won.</summary>
        internal Items<object> Killer;
    }

    /// <summary>Its ranking is that of the request's `review`, with the losses that it has found.</summary>
    internal sealed class Lookout : Search {
        internal Scan _scan;
        internal Review _review;
        /// <summary>The root's moves, for the stack's own copy of the state.</summary>
        internal Items<object> _tried;
        /// <summary>The indices of the moves still to check, the next one last.</summary>
        internal Items<long> _waiting;
        internal long _safeMoves;
        /// <summary>By the root move's index: its packed score, and its line of bookmarks.</summary>
        internal Table<long, (double, Items<Bookmark>)> _losses;

        internal Lookout(Model model) {
            this.Nodes = 0;
            this.InitSearch(model);
        }

        internal override Ranking Ranking() {
            Ranking given = this._review.Ranking;
            if (this._losses.Count == 0) {
                return given with { Nodes = this.Nodes };
            }
            Items<double> values = Copied<double>(given.Values);
            foreach (var index in this._losses.ListKeys()) {
                (double, Items<Bookmark>) parts = this._losses[index];
                double loss = parts.Item1;
                Items<Bookmark> line = parts.Item2;
                values[index] = Unpack(loss).Value;
            }
            return given with { Values = values, Nodes = this.Nodes };
        }

        internal override void SetUp() {
            this.Bind(2);
            this._scan = new Scan {
                Tried = Filled<long>(1, 0),
                Listed = Filled<long>(1, 0),
                Loss = Filled<double>(1, 0.0),
                Killer = Filled<object>(1, null)
            };
        }

        internal override void Begin() {
            Review review = this._request.Review;
            this._review = review;
            this._tried = Sliced<object>(this._states.Moves[0], 0, this._moves.Count);
            Items<long> found = new Items<long>();
            foreach (var i in review.Order) {
                if (!LosesAtOnce(review.Ranking.Values[i])) {
                    found.Add(i);
                }
            }
            this._waiting = found;
            this._waiting.Reverse();
            this._safeMoves = 0;
            this._losses = new Table<long, (double, Items<Bookmark>)>();
            this._scan.Listed[0] = NOT_MADE;
            this._scan.Killer[0] = this._tried[0];
        }

        internal override bool Work(long limit) {
            Stack states = this._states;
            Scan scan = this._scan;
            while (this._waiting.Count > 0 && this._safeMoves < this._review.SafeMoves) {
                states.Moves[0][0] = this._tried[this._waiting[this._waiting.Count - 1]];
                this.Nodes += LookoutAdvance(
                    states, states.Moves, scan, this._request.Seat, limit - this.Nodes
                );
                if (scan.Listed[0] == NOT_MADE || scan.Tried[0] < scan.Listed[0]) {
                    return false;
                }
                long index = this._waiting.Take(this._waiting.Count - 1);
                if (scan.Loss[0] != 0) {
                    Items<Bookmark> reply = scan.Tried[0] != 0 ? states.Bookmarks(
                        1, new Items<long> { scan.Tried[0] - 1 }
                    ) : new Items<Bookmark>();
                    this._losses[index] = (
                        scan.Loss[0],
                        Concatenated<Bookmark>(states.Bookmarks(0, new Items<long> { 0 }), reply)
                    );
                } else {
                    this._safeMoves += 1;
                }
                scan.Listed[0] = NOT_MADE;
            }
            return true;
        }
    }

    /// <summary>The nodes' arrays, and a hash table from a parent and a move to its child.</summary>
    internal sealed record MoveTree {
        /// <summary>One item: the nodes in use.</summary>
        internal Items<long> Size;
        internal Items<long> Slots;
        /// <summary>The rest have an item for each node.</summary>
        internal Items<long> Slot;
        internal Items<long> Parent;
        internal Items<long> Code;
        /// <summary>The simulations that have made its move, and those in which that move was legal.</summary>
        internal Items<long> Visits;
        internal Items<long> Offers;
        /// <summary>A row for each node: each seat's results in those simulations, added up.</summary>
        internal Items<double> Totals;
        internal Items<double> Regret;
    }

    /// <summary>Each field has one item, but for the last two.</summary>
    internal sealed record Scores {
        /// <summary>Positions judged by their features, and their mean lead.</summary>
        internal Items<double> Judged;
        internal Items<double> Lead;
        /// <summary>The least and greatest gains so far.</summary>
        internal Items<double> Lowest;
        internal Items<double> Highest;
        /// <summary>
        /// What that whole range is worth as a share of a win, or 0 with no gains; and so one
        /// unit.
        /// </summary>
        internal Items<double> GainSpan;
        internal Items<double> PerGain;
        /// <summary>The simulation's result: each seat's share, and then each seat's gain.</summary>
        internal Items<double> Result;
        /// <summary>Each seat's value at the horizon.</summary>
        internal Items<double> Values;
    }

    /// <summary>
    /// A score for each legal move, in the rules' order. Lines and terms are found on
    /// demand.
    /// </summary>
    internal sealed record Ranking {
        internal Items<object> Moves;
        /// <summary>
        /// Each move's `Score.value`. It is shorter than `moves` only while a search has just
        /// begun.
        /// </summary>
        internal Items<double> Values;
        internal long Nodes;
        /// <summary>The indices in the order in which they win ties; empty for the rules' order.</summary>
        internal Items<long> TieOrder;
        /// <summary>
        /// The index of a move that is made whatever the values say: the one that the rules
        /// fall back on if every move loses, or the one that has been drawn by `odds`.
        /// </summary>
        internal long? Fallback;
        /// <summary>Whether the search has allowed for every reply to every move.</summary>
        internal bool HasAllReplies;
        /// <summary>The value of an even game, where the seat has rivals.</summary>
        internal double? Even;
        /// <summary>The labels of the moves that are planned for this turn.</summary>
        internal Items<string> Plan;
        /// <summary>
        /// The index of the planned move, if that gives up a turn in which the policy would
        /// have acted.
        /// </summary>
        internal long? Passing;
        /// <summary>
        /// Where the values are not fit to be blurred by noise: the indices of the moves that a
        /// careless player might make in place of the best.
        /// </summary>
        internal Items<long> Slips;
        /// <summary>By how much two values may differ through the luck of a search's samples.</summary>
        internal double MarginOfError;
        /// <summary>From a search that checks another's choice: the index of a better move, and why.</summary>
        internal (long, string)? Correction;
    }

    // ------------------------------------------------------------------------------------
    // Monte Carlo tree search, for any number of players, with or without chance, features
    // or points.
    //
    // Results that are certain are passed up the tree exactly. So it takes a win, does not
    // walk into a loss, and solves a game that is small enough. `treeLoop` has the
    // simulations.

    /// <summary>What is known of one root move.</summary>
    internal sealed record Found {
        internal Score Score;
    }

    /// <summary>UCT with a solver, which passes certain results up the tree.</summary>
    internal sealed class TreeSearch : Search {
        internal long _usualHorizon;
        internal double _even;
        internal Scores _scores;
        internal Progress _progress;
        internal Tree _tree;
        /// <summary>The index of each root child's move. A small budget reaches only the first few.</summary>
        internal Items<long> _children;
        internal TreeOptions _options;
        internal bool _isDone;

        internal TreeSearch(Model model) {
            this.Nodes = 0;
            this.InitSearch(model);
        }

        internal long Simulations() {
            return this._progress.Simulations[0];
        }

        /// <summary>A move's value is its mean result, less a doubt that shrinks as it is tried more.</summary>
        internal override Ranking Ranking() {
            Table<long, long> byIndex = new Table<long, long>();
            for (long index2 = 0; index2 < this._children.Count; index2++) {
                long child = index2 + 1;
                long index = this._children[index2];
                byIndex[index] = child;
            }
            Items<Found> found = new Items<Found>();
            for (long index = 0; index < this._moves.Count; index++) {
                found.Add(this.Found(byIndex[index]));
            }
            if (this._model.Points && this._model.HasRivals && found.Count > 0) {
                Items<long> items = NumbersBetween(0, found.Count);
                Items<double> found4 = new Items<double>();
                foreach (var index in items) {
                    found4.Add(found[index].Score.Value);
                }
                long best = items[PlaceOfLargest(found4)];
                found[best] = this.AsWinInOne(byIndex[best], found[best]);
            }
            Items<double> found5 = new Items<double>();
            foreach (var each in found) {
                found5.Add(each.Score.Value);
            }
            Ranking ranking = this.RankingOf(found5);
            double? chosen = default;
            if (this._model.HasRivals) {
                chosen = this._even;
            } else {
                chosen = null;
            }
            ranking.Even = chosen;
            ranking.MarginOfError = Math.Sqrt(
                (double)found.Count / Math.Max(this.Simulations(), 1)
            );
            return ranking;
        }

        internal override void SetUp() {
            this.Bind(2);
            Model traits = this._model;
            bool hasValues = this._model.Has("features");
            this._usualHorizon = hasValues ? HORIZON_WITH_FEATURES : HORIZON_WITHOUT;
            this._even = traits.Points ? 0.5 : (double)1 / traits.Seats;
            this._scores = NewScores(this._states, traits, hasValues);
            this._progress = new Progress {
                Node = Filled<long>(1, 0),
                Played = Filled<long>(1, 0),
                Looked = Filled<long>(1, 0),
                Rng = Filled<long>(1, 0),
                Size = Filled<long>(1, 0),
                Glanced = Filled<long>(1, 0),
                Simulations = Filled<long>(1, 0)
            };
            this._tree = this.NewTree(Math.Max(this._model.MaxPositions, 1));
        }

        internal Tree NewTree(long size) {
            return new Tree {
                Parent = Filled<long>(size, 0),
                First = Filled<long>(size, 0),
                Children = Filled<long>(size, 0),
                Mover = Filled<long>(size, 0),
                Move = Filled<Bookmark>(size, null),
                Visits = Filled<long>(size, 0),
                Share = Filled<double>(size, 0.0),
                Gain = Filled<double>(size, 0.0),
                Weight = Filled<double>(size, 0.0),
                Settled = Filled<long>(size, 0),
                Results = Filled<double>(size * this._scores.Result.Count, 0.0),
                Proof = Filled<long>(size, 0),
                Distance = Filled<long>(size, 0),
                Passed = Filled<long>(size, 0)
            };
        }

        internal override void Begin() {
            Request request = this._request;
            Progress progress = this._progress;
            long count = this._moves.Count;
            long size = Math.Max(this._model.MaxPositions, count + 1);
            if (size != this._tree.Parent.Count) {
                this._tree = this.NewTree(size);
            }
            Tree tree = this._tree;
            this._children = request.Shuffles ? this._order : Shuffled<long>(
                this._order, request.Seed
            );
            ClearNodes(tree, 0, 1 + count, 0);
            WriteInto<Bookmark>(tree.Move, 1, this._states.Bookmarks(0, this._children));
            tree.First[0] = 1;
            tree.Children[0] = count;
            tree.Mover[0] = request.Seat;
            foreach (
                var field in new Items<Items<long>> {
                    progress.Node,
                    progress.Played,
                    progress.Looked,
                    progress.Rng,
                    progress.Size,
                    progress.Glanced,
                    progress.Simulations
                }
            ) {
                WriteInto<long>(field, 0, Filled<long>(field.Count, 0));
            }
            progress.Rng[0] = request.Seed % 4294967296;
            progress.Size[0] = 1 + count;
            ClearScores(this._scores);
            long known = (long)request.Style["horizon"];
            this._options = new TreeOptions {
                Horizon = known != 0 ? known : this._usualHorizon,
                Exploration = request.Style["exploration"] * (
                    this._scores.GainSpan[0] != 0 ? this._scores.GainSpan[0] : 1.0
                ),
                TriesAll = request.Exact
            };
            this._isDone = this._moves.Count == 0;
        }

        internal override bool Work(long limit) {
            this._isDone = this._isDone || this.Advance(this._options, limit - this.Nodes);
            return this._isDone;
        }

        internal bool Advance(TreeOptions options, long nodes) {
            Stack states = this._states;
            (bool, long) parts = TreeAdvance(
                states, states.Moves, this._tree, this._progress, this._scores, options, nodes
            );
            bool isDone = parts.Item1;
            long spent = parts.Item2;
            this.Nodes += spent;
            return isDone;
        }

        internal Found Found(long child) {
            Tree tree = this._tree;
            long proof = tree.Proof[child];
            long moves = tree.Distance[child] + 1;
            if (!(proof == PLAYING || proof == END_DRAW)) {
                double packed = proof == this._request.Seat ? WonIn(moves) : LostIn(moves);
                return new Found { Score = Unpack(packed) };
            }
            long visits = tree.Visits[child];
            double result = visits != 0 ? this.Result(child) : (double)1 / Math.Max(this._model.Seats, 2);
            if (proof == END_DRAW) {
                return new Found { Score = new Score { Value = result } };
            }
            // Alone and with no luck, a move is worth at least the best score that it has led to.
            Model traits = this._model;
            bool isFloor = visits != 0 && traits.Points && !(traits.HasRivals || traits.Chance);
            double doubt = tree.Settled[child] != 0 || isFloor ? 0.0 : -0.5 / Math.Sqrt(Math.Max(visits, 1));
            return new Found { Score = new Score { Value = result + doubt } };
        }

        /// <summary>Its share and its gain together, from 0 to 1.</summary>
        internal double Result(long child) {
            Scores scores = this._scores;
            double share = this._tree.Share[child];
            if (scores.PerGain[0] == 0) {
                return share;
            }
            double middle = (scores.Lowest[0] + scores.Highest[0]) / 2;
            double result = share + scores.PerGain[0] * (this._tree.Gain[child] - middle);
            if (this._model.Points) {
                return result;
            }
            return (result + SOLO_GAIN_SPAN / 2) / (1 + SOLO_GAIN_SPAN);
        }

        /// <summary>If the best move ends a game for points with a lead, no noise may spoil that.</summary>
        internal Found AsWinInOne(long child, Found best) {
            Tree tree = this._tree;
            if (tree.Settled[child] != 0 && tree.Children[child] == 0 && tree.Gain[child] > 0) {
                return new Found { Score = Unpack(EndedWith(tree.Gain[child], 0.0)) };
            }
            return best;
        }
    }

    /// <summary>Each field has one item.</summary>
    internal sealed record Progress {
        /// <summary>Where the simulation is: a node, and then so many random moves on.</summary>
        internal Items<long> Node;
        internal Items<long> Played;
        /// <summary>
        /// 1 more than the index of a random move that is to be made next; or minus those drawn
        /// again.
        /// </summary>
        internal Items<long> Looked;
        internal Items<long> Rng;
        /// <summary>
        /// The nodes in the tree, and the root moves that have been made once to see if they
        /// end it.
        /// </summary>
        internal Items<long> Size;
        internal Items<long> Glanced;
        internal Items<long> Simulations;
    }

    /// <summary>What stays the same through one search.</summary>
    internal sealed record TreeOptions {
        internal long Horizon;
        internal double Exploration;
        /// <summary>Whether to go on after the root is won, until every move has been tried.</summary>
        internal bool TriesAll;
    }

    /// <summary>Each field has an item for each node. The root is node 0, and siblings are adjacent.</summary>
    internal sealed record Tree {
        internal Items<long> Parent;
        /// <summary>Its first child, and how many it has.</summary>
        internal Items<long> First;
        internal Items<long> Children;
        /// <summary>The seat to move.</summary>
        internal Items<long> Mover;
        /// <summary>The move that leads to it.</summary>
        internal Items<Bookmark> Move;
        internal Items<long> Visits;
        /// <summary>The mean share and gain of the seat that made that move.</summary>
        internal Items<double> Share;
        internal Items<double> Gain;
        /// <summary>How little is known of it, 1 / sqrt(visits); or if chance leads to it, its odds.</summary>
        internal Items<double> Weight;
        /// <summary>
        /// 1 if it is settled. Then `results` has a row for it, with each seat's share and then
        /// gain.
        /// </summary>
        internal Items<long> Settled;
        internal Items<double> Results;
        /// <summary>If it is certain, the outcome; and in how many moves.</summary>
        internal Items<long> Proof;
        internal Items<long> Distance;
        /// <summary>The settled child that the present simulation would have taken, or else 0.</summary>
        internal Items<long> Passed;
    }

    // ------------------------------------------------------------------------------------
    // Catching the two mistakes that no person makes, whatever search or noise has led to
    // them: ending a turn with a free gain unused, and pacing about in front of a gain.

    /// <summary>For rules that have features.</summary>
    internal sealed class CommonSense : Reviewer {
        internal double _valueNow;

        internal CommonSense(Model model) {
            this.Nodes = 0;
            this.InitNamedSearch(model);
        }

        internal override IEnumerator<Step<object>> Review() {
            object state = this._request.State;
            long seat = this._request.Seat;
            long chosen = this._order[0];
            if (IsDecisive(this._given.Values[chosen]) && this._given.Values[chosen] > 0) {
                yield break;
            }
            this._valueNow = this._simulator.Value(state, seat);
            Glance glance = default;
            for (
                var work = this._simulator.Glance(
                    state, this._moves[chosen], seat
                ); !Resume(work, out glance);
            ) yield return default;
            if (this._hasLongTurns && !(glance.KeepsTurn || glance.Result > 0)) {
                for (var work = this.UseAFreeGain(chosen); !Resume(work);) yield return default;
            }
            bool isPlanned = this._given.MarginOfError == double.PositiveInfinity && chosen == RankingOrder(this._given, null)[0];
            if (isPlanned && glance.KeepsTurn) {
                // The planner has weighed the whole turn.
                yield break;
            }
            if (
                !(
                    this._correction != null
                    || glance.Result != 0
                    || IsGain(glance.Value, this._valueNow)
                )
            ) {
                for (var work = this.HeadForAGain(chosen); !Resume(work);) yield return default;
            }
        }

        /// <summary>One that cannot do harm at once, leaves the chosen move legal, and is not punished.</summary>
        internal IEnumerator<Step<object>> UseAFreeGain(long chosen) {
            Simulator simulator = this._simulator;
            object state = this._request.State;
            long seat = this._request.Seat;
            Table<long, Glance> gains = new Table<long, Glance>();
            foreach (var index in Sliced<long>(this._order, 1, this._order.Count)) {
                Glance glance = default;
                for (
                    var work = simulator.Glance(
                        state, this._moves[index], seat
                    ); !Resume(work, out glance);
                ) yield return default;
                bool isSafe = !(IsGain(this._valueNow, glance.Least) || this.IsLost(index));
                if (glance.KeepsTurn && isSafe && IsGain(glance.Value, this._valueNow)) {
                    gains[index] = glance;
                }
            }
            string last = LabelOf(this._model, this._moves[chosen]);
            Trials trials = new Trials(simulator, 1);
            Items<long> items = gains.ListKeys();
            Items<double> found = new Items<double>();
            foreach (var index in items) {
                found.Add(-gains[index].Value);
            }
            Items<long> known = SortedBy<long>(items, found, false);
            foreach (var index in Sliced<long>(known, 0, MOST_GAINS_TRIED)) {
                Items<(double, object)> answer2 = default;
                for (
                    var work = simulator.Outcomes(
                        state, this._moves[index]
                    ); !Resume(work, out answer2);
                ) yield return default;
                object after = answer2[0].Item2;
                if (PlaceOf(this._model, last, simulator.Moves(after)) == null) {
                    continue;
                }
                Trial now = trials.Of(new Items<string> { last });
                Trial later = trials.Of(
                    new Items<string> { LabelOf(this._model, this._moves[index]), last }
                );
                for (var work = trials.Sample(now, 1); !Resume(work);) yield return default;
                for (var work = trials.Sample(later, 1); !Resume(work);) yield return default;
                if (trials.Lead(later, now) >= 0) {
                    this._correction = (index, "a free gain");
                    yield break;
                }
            }
        }

        /// <summary>
        /// Search breadth first for the nearest one, while the rivals can do nothing that
        /// counts.
        /// </summary>
        internal IEnumerator<Step<object>> HeadForAGain(long chosen) {
            Simulator simulator = this._simulator;
            object root = this._request.State;
            Items<double> values = this._given.Values;
            bool answer = default;
            for (
                var work = this.IsCalm(root, this._moves[chosen]); !Resume(work, out answer);
            ) yield return default;
            if (!answer) {
                yield break;
            }
            double least = values[chosen] - this._given.MarginOfError;
            Items<long> starts = new Items<long>();
            foreach (var i in this._order) {
                if (values[i] >= least && !this.IsLost(i)) {
                    starts.Add(i);
                }
            }
            Items<(object, object, long)> front = new Items<(object, object, long)>();
            foreach (var index in starts) {
                front.Add((root, this._moves[index], index));
            }
            Table<string, bool> seen = new Table<string, bool>();
            seen[this._model.Snapshot(root).Key] = true;
            while (front.Count > 0) {
                Items<(object, long)> places = new Items<(object, long)>();
                foreach (var item3 in front) {
                    object state = item3.Item1;
                    object move = item3.Item2;
                    long start = item3.Item3;
                    object after = default;
                    for (
                        var work = this.AfterReplies(state, move); !Resume(work, out after);
                    ) yield return default;
                    bool holds = this.HasGained(after);
                    if (holds) {
                        bool answer3 = default;
                        for (
                            var work = this.IsCalm(state, move); !Resume(work, out answer3);
                        ) yield return default;
                        holds = answer3;
                    }
                    if (holds) {
                        bool isNew = start != chosen;
                        if (isNew) {
                            bool answer4 = default;
                            for (
                                var work = this.CanPace(); !Resume(work, out answer4);
                            ) yield return default;
                            isNew = answer4;
                        }
                        bool holds3 = isNew;
                        if (holds3) {
                            bool answer5 = default;
                            for (
                                var work = this.IsCalm(root, this._moves[start]); !Resume(work, out answer5);
                            ) yield return default;
                            holds3 = answer5;
                        }
                        if (holds3) {
                            this._correction = (start, "heads for a gain");
                        }
                        yield break;
                    }
                    string key = this._model.Snapshot(after).Key;
                    if (!seen.ContainsKey(key) && this._model.Mover(after) == this._request.Seat) {
                        seen[key] = true;
                        places.Add((after, start));
                    }
                    if (places.Count > WIDEST_FRONT) {
                        yield break;
                    }
                }
                Items<(object, object, long)> found3 = new Items<(object, object, long)>();
                foreach (var item4 in places) {
                    object at = item4.Item1;
                    long start = item4.Item2;
                    foreach (var move in simulator.Moves(at)) {
                        found3.Add((at, move, start));
                    }
                }
                front = found3;
            }
        }

        internal bool HasGained(object state) {
            Simulator simulator = this._simulator;
            long seat = this._request.Seat;
            long result = simulator.Result(state, this._model.Outcome(state), seat);
            return result >= 0 && IsGain(simulator.Value(state, seat), this._valueNow);
        }

        internal bool IsLost(long index) {
            return IsDecisive(this._given.Values[index]) && this._given.Values[index] < 0;
        }

        /// <summary>Whether no reply to the move changes anything that counts.</summary>
        internal IEnumerator<Step<bool>> IsCalm(object state, object move) {
            Simulator simulator = this._simulator;
            Model model = this._model;
            long seat = this._request.Seat;
            Items<(double, object)> answer = default;
            for (
                var work = simulator.Outcomes(state, move); !Resume(work, out answer);
            ) yield return default;
            object after = answer[0].Item2;
            long? known = model.Mover(after);
            if (known == null || known == seat) {
                yield return Done<bool>(true);
                yield break;
            }
            double value = simulator.Value(after, seat);
            foreach (var reply in simulator.Moves(after)) {
                Glance glance = default;
                for (
                    var work = simulator.Glance(after, reply, seat); !Resume(work, out glance);
                ) yield return default;
                if (
                    glance.Result != 0 || IsGain(value, glance.Least) || IsGain(glance.Value, value)
                ) {
                    yield return Done<bool>(false);
                    yield break;
                }
            }
            yield return Done<bool>(true);
            yield break;
        }

        /// <summary>The state when the seat is next to move, if each rival makes its last listed move.</summary>
        internal IEnumerator<Step<object>> AfterReplies(object state, object move) {
            Simulator simulator = this._simulator;
            Model model = this._model;
            Dice dice = simulator.Dice(0);
            simulator.Path = new Items<object>();
            (object, object) parts = model.ForkWith(state, move);
            state = parts.Item1;
            move = parts.Item2;
            object answer = default;
            for (
                var work = simulator.Step(state, move, dice); !Resume(work, out answer);
            ) yield return default;
            state = answer;
            while (true) {
                long? known = model.Mover(state);
                if (known == null || known == this._request.Seat) {
                    break;
                }
                Items<object> items = simulator.Moves(state);
                object answer2 = default;
                for (
                    var work = simulator.Step(
                        state, items[items.Count - 1], dice
                    ); !Resume(work, out answer2);
                ) yield return default;
                state = answer2;
            }
            yield return Done<object>(state);
            yield break;
        }

        /// <summary>
        /// Whether different moves can come to the same, as there and back does to standing
        /// still.
        ///
        /// Otherwise every move uses something up, and to pass over a gain is an ordinary
        /// mistake.
        /// </summary>
        internal IEnumerator<Step<bool>> CanPace() {
            Simulator simulator = this._simulator;
            Model model = this._model;
            object root = this._request.State;
            Table<string, Items<string>> ways = new Table<string, Items<string>>();
            ways[model.Snapshot(root).Key] = new Items<string>();
            foreach (var first in this._moves) {
                object middle = default;
                for (
                    var work = this.AfterReplies(root, first); !Resume(work, out middle);
                ) yield return default;
                foreach (
                    var second in model.Outcome(middle) == null
                    ? simulator.Moves(middle) : new Items<object>()
                ) {
                    object end = default;
                    for (
                        var work = this.AfterReplies(middle, second); !Resume(work, out end);
                    ) yield return default;
                    string key = model.Snapshot(end).Key;
                    Items<string> way = new Items<string> {
                        LabelOf(model, first), LabelOf(model, second)
                    };
                    Items<string> known = ways.GetOr(key, way);
                    ways[key] = known;
                    Items<bool> found = new Items<bool>();
                    foreach (var x in way) {
                        found.Add(IndexOf<string>(known, x) >= 0);
                    }
                    bool holds = !(IndexOf<bool>(found, false) >= 0);
                    if (holds) {
                        Items<bool> found2 = new Items<bool>();
                        foreach (var x in known) {
                            found2.Add(IndexOf<string>(way, x) >= 0);
                        }
                        holds = !(IndexOf<bool>(found2, false) >= 0);
                    }
                    if (!holds) {
                        yield return Done<bool>(true);
                        yield break;
                    }
                }
            }
            yield return Done<bool>(false);
            yield break;
        }
    }

    /// <summary>A move to make before the turn's action number `place`.</summary>
    internal sealed record Change {
        internal long Place;
        internal string Label;
        /// <summary>What its past showing is kept under.</summary>
        internal string Key;
        /// <summary>What it is ordered by.</summary>
        internal Items<double> Promise;
    }

    /// <summary>A changed plan in a race.</summary>
    internal sealed record Runner {
        internal Trial Trial;
        internal string Key;
    }

    /// <summary>
    /// With a budget of 1, it only goes on with the request's plan, or else with the
    /// policy.
    /// </summary>
    internal sealed class TurnPlanner : Stepwise {
        internal Items<object> _moves;
        internal Items<string> _labels;
        /// <summary>The plan so far, and the index of the move that it begins with.</summary>
        internal long? _first;
        /// <summary>The plan so far, and the index of the move that it begins with.</summary>
        internal Items<string> _plan;
        /// <summary>The index of the policy's move, and the plan that stands for leaving the turn to it.</summary>
        internal long? _policyMove;
        internal Items<string> _noPlan;
        internal Items<Glance> _glances;
        internal Table<long, double> _botScores;
        internal Trials _trials;
        internal Trial _best;
        /// <summary>By a change's key: how much it gained when it was last tried.</summary>
        internal Table<string, double> _showings;
        internal double _valueNow;

        internal TurnPlanner(Model model) {
            this.Nodes = 0;
            this.InitNamedSearch(model);
        }

        internal override Ranking Ranking() {
            if (this._first == null) {
                return new Ranking {
                    Moves = this._moves,
                    Values = new Items<double>(),
                    Nodes = this.Nodes,
                    TieOrder = new Items<long>(),
                    Fallback = null,
                    HasAllReplies = false,
                    Even = null,
                    Plan = new Items<string>(),
                    Passing = null,
                    Slips = null,
                    MarginOfError = 0.0,
                    Correction = null
                };
            }
            Ranking ranking = RankingRankingOf(this.Candidates(this._first.Value));
            ranking.Nodes = this.Nodes;
            ranking.Plan = this._plan;
            ranking.MarginOfError = double.PositiveInfinity;
            Items<long> others = new Items<long>();
            for (long index = 0; index < this._moves.Count; index++) {
                if (index != this._first) {
                    others.Add(index);
                }
            }
            // As between several wins.
            ranking.TieOrder = Concatenated<long>(new Items<long> { this._first.Value }, others);
            long? chosen = default;
            if (this.IsPassing(this._first.Value)) {
                chosen = this._first;
            } else {
                chosen = null;
            }
            ranking.Passing = chosen;
            ranking.Slips = this._request.Exact ? this.Slips(
                this._first.Value, ranking.Values
            ) : new Items<long>();
            return ranking;
        }

        internal override void Begin() {
            this._moves = this._model.Moves(this._request.State);
            Items<string> found = new Items<string>();
            foreach (var move in this._moves) {
                found.Add(LabelOf(this._model, move));
            }
            this._labels = found;
            (long?, Items<string>) parts = FirstLegal(
                this._simulator, this._request.Plan, this._moves
            );
            this._first = parts.Item1;
            this._plan = parts.Item2;
            this._policyMove = null;
            this._noPlan = new Items<string>();
            this._glances = new Items<Glance>();
            this._botScores = new Table<long, double>();
            this._trials = null;
            this._best = null;
            this._showings = new Table<string, double>();
        }

        internal override IEnumerator<Step<object>> Search() {
            Request request = this._request;
            Simulator simulator = this._simulator;
            if (this._moves.Count < 2) {
                long? chosen = default;
                if (this._moves.Count > 0) {
                    chosen = 0;
                } else {
                    chosen = null;
                }
                this._first = chosen;
                yield break;
            }
            this._budget = double.PositiveInfinity;
            for (var work = this.LookAtEachMove(); !Resume(work);) yield return default;
            this._budget = Math.Max(request.Budget, this.Nodes);
            bool canJudge = simulator.HasValues || this._model.Has("bot");
            bool holds = canJudge;
            if (holds) {
                Items<bool> found = new Items<bool>();
                foreach (var glance in this._glances) {
                    found.Add(glance.Result > 0);
                }
                holds = !(IndexOf<bool>(found, true) >= 0);
            }
            if (holds) {
                for (var work = this.Improve(); !Resume(work);) yield return default;
            }
        }

        internal IEnumerator<Step<object>> LookAtEachMove() {
            Request request = this._request;
            Simulator simulator = this._simulator;
            Model model = this._model;
            object state = request.State;
            long seat = request.Seat;
            this._valueNow = simulator.Value(state, seat);
            if (this._first != null && request.Budget == 1 && !request.Exact) {
                yield break;
            }
            if (model.Has("bot")) {
                Dice dice = simulator.Dice(0);
                this._botScores = ModelBotScores(model, state, seat, this._moves);
                Items<long> items = this._botScores.ListKeys();
                Items<double> found = new Items<double>();
                foreach (var each in items) {
                    found.Add(this._botScores[each]);
                }
                this._policyMove = items[PlaceOfLargest(found)];
                dice.AfterACall();
                // A bot that tosses a coin is judged on the choice that it has made.
                this._noPlan = dice.HasRolled ? new Items<string> {
                    this._labels[this._policyMove.Value]
                } : new Items<string>();
                this.Follow(this._plan);
                if (request.Budget == 1 && !request.Exact) {
                    yield break;
                }
            }
            Items<Glance> glances = new Items<Glance>();
            for (long index = 0; index < this._moves.Count; index++) {
                object move = this._moves[index];
                string label = this._labels[index];
                Glance glance = default;
                for (
                    var work = simulator.Glance(state, move, seat); !Resume(work, out glance);
                ) yield return default;
                bool holds = glance.Result != 0;
                if (holds) {
                    bool answer2 = default;
                    for (
                        var work = this.HoldsInOtherDeals(label, glance.Result); !Resume(work, out answer2);
                    ) yield return default;
                    holds = !answer2;
                }
                if (holds) {
                    glance = glance with { Result = 0 };
                }
                glances.Add(glance);
            }
            this._glances = glances;
            Items<Items<double>> appeals = new Items<Items<double>>();
            foreach (var glance2 in glances) {
                appeals.Add(Appeal(glance2, this._valueNow));
            }
            Items<long> items2 = NumbersBetween(0, appeals.Count);
            Items<Items<double>> found3 = new Items<Items<double>>();
            foreach (var each in items2) {
                found3.Add(appeals[each]);
            }
            long greedy = items2[PlaceOfLargestRow(found3)];
            if (!model.Has("bot")) {
                this._policyMove = greedy;
                this._noPlan = new Items<string> { this._labels[greedy] };
                this.Follow(this._plan);
            }
            if (glances[greedy].Result > glances[this._first.Value].Result) {
                this.Follow(new Items<string> { this._labels[greedy] });
            }
        }

        /// <summary>With hidden cards, the position is one guess, and a win in that may be a gamble.</summary>
        internal IEnumerator<Step<bool>> HoldsInOtherDeals(string label, long result) {
            Simulator simulator = this._simulator;
            long seat = this._request.Seat;
            long stop = this._model.HiddenInformation ? DEALS_TO_BE_SURE : 0;
            for (long sample = 0; sample < stop; sample++) {
                object state = simulator.Root(sample);
                Items<object> moves = simulator.Moves(state);
                long? place = PlaceOf(this._model, label, moves);
                if (place == null) {
                    yield return Done<bool>(false);
                    yield break;
                }
                Glance glance = default;
                for (
                    var work = simulator.Glance(
                        state, moves[place.Value], seat
                    ); !Resume(work, out glance);
                ) yield return default;
                if (glance.Result != result) {
                    yield return Done<bool>(false);
                    yield break;
                }
            }
            yield return Done<bool>(true);
            yield break;
        }

        internal IEnumerator<Step<object>> Improve() {
            Items<string> plan = this._plan.Count > 0 ? this._plan : this._noPlan;
            Ending own = default;
            for (
                var work = FindPlayOut(
                    this._simulator, plan, TYPICAL, 0, true
                ); !Resume(work, out own);
            ) yield return default;
            // A greedy turn is slow to find again.
            if (!this._model.Has("bot")) {
                Items<string> found = new Items<string>();
                foreach (var action in Sliced<Action>(own.Turn, 0, own.Turn.Count - 1)) {
                    found.Add(action.Label);
                }
                plan = found.Count > 0 ? found : plan;
            }
            (long, long) answer2 = default;
            for (
                var work = this.FindHorizon(plan); !Resume(work, out answer2);
            ) yield return default;
            long rounds = answer2.Item1;
            long cost = answer2.Item2;
            Trials trials = new Trials(this._simulator, rounds);
            this._trials = trials;
            Trial best = trials.Of(plan);
            Items<Action> turn = own.Turn;
            long failures = 0;
            for (var work = trials.Sample(best, 1); !Resume(work);) yield return default;
            this.Keep(best);
            // The dice may have outdated it.
            if (this._request.Plan.Count > 0 && this._model.Has("bot")) {
                Trial afresh = trials.Of(this._noPlan);
                foreach (var trial in new Items<Trial> { best, afresh }) {
                    for (
                        var work = trials.Sample(trial, 1 + BLOCK); !Resume(work);
                    ) yield return default;
                }
                if (trials.Lead(afresh, best) > 0) {
                    best = afresh;
                    Items<Action> answer3 = default;
                    for (
                        var work = this.Adopt(afresh); !Resume(work, out answer3);
                    ) yield return default;
                    turn = answer3;
                }
            }
            while (failures < MOST_FAILED_ROUNDS) {
                double share = turn.Count > 1 ? ROUND_SHARE : 1.0;
                double playOuts = Math.Max(share * (this._budget - this.Nodes) / cost, 2 * STAGES);
                Table<string, Runner> field = this.Field(turn, playOuts);
                if (field.Count == 0) {
                    yield break;
                }
                Trial winner = default;
                for (
                    var work = this.Race(field, best, playOuts); !Resume(work, out winner);
                ) yield return default;
                Items<Trial> entrants = new Items<Trial>();
                Items<Runner> found3 = new Items<Runner>();
                foreach (var each in field.ListKeys()) {
                    found3.Add(field[each]);
                }
                foreach (var runner in found3) {
                    entrants.Add(runner.Trial);
                }
                if (trials.IsBetter(winner, best, entrants, this._request.Style["caution"])) {
                    best = winner;
                    Items<Action> answer5 = default;
                    for (
                        var work = this.Adopt(winner); !Resume(work, out answer5);
                    ) yield return default;
                    turn = answer5;
                    failures = 0;
                } else {
                    failures += this._simulator.IsRandom ? 1 : 0;
                }
            }
        }

        internal IEnumerator<Step<Items<Action>>> Adopt(Trial trial) {
            this.Keep(trial);
            Ending answer = default;
            for (
                var work = FindPlayOut(
                    this._simulator, trial.Plan, TYPICAL, 0, true
                ); !Resume(work, out answer);
            ) yield return default;
            yield return Done<Items<Action>>(answer.Turn);
            yield break;
        }

        /// <summary>The rounds that a play-out is to last, and about how many nodes that takes.</summary>
        internal IEnumerator<Step<(long, long)>> FindHorizon(Items<string> plan) {
            Simulator simulator = this._simulator;
            double least = this._request.Style["horizon"];
            long rounds = simulator.HasValues ? 1 : TO_THE_END;
            while (true) {
                long before = this.Nodes;
                Ending ending = default;
                for (
                    var work = FindPlayOut(
                        simulator, plan, 0, rounds, false
                    ); !Resume(work, out ending);
                ) yield return default;
                long cost = Math.Max(this.Nodes - before, 1);
                if (rounds == TO_THE_END || ending.Moves >= this._model.MoveLimit) {
                    yield return Done<(long, long)>((rounds, cost));
                    yield break;
                }
                bool isEnough = default;
                if (least != 0 || simulator.IsRandom) {
                    isEnough = ending.IsOver || ending.Moves >= (
                        least != 0 ? least : USUAL_HORIZON
                    );
                } else {
                    isEnough = 2 * cost * PLAY_OUTS_A_MOVE * this._moves.Count > this._budget;
                    if (ending.IsOver && !isEnough) {
                        yield return Done<(long, long)>((TO_THE_END, cost));
                        yield break;
                    }
                }
                if (isEnough) {
                    yield return Done<(long, long)>((rounds, cost));
                    yield break;
                }
                rounds *= 2;
            }
        }

        /// <summary>The most promising changes that there is time to try.</summary>
        internal Table<string, Runner> Field(Items<Action> turn, double playOuts) {
            bool isRandom = this._simulator.IsRandom;
            Table<string, Runner> field = new Table<string, Runner>();
            double room = Math.Max(2, playOuts * (isRandom ? FIRST_STAGE_SHARE : 1.0));
            foreach (var change in this.Changes(turn)) {
                Items<string> made = new Items<string>();
                foreach (var action in Sliced<Action>(turn, 0, change.Place)) {
                    made.Add(action.Label);
                }
                Items<string> rest = turn.Count > 1 ? turn[change.Place].Plan : new Items<string>();
                Items<string> plan = Concatenated<string>(
                    Concatenated<string>(made, new Items<string> { change.Label }),
                    Without(rest, change.Label)
                );
                if (isRandom || !this._trials.Tried.ContainsKey(string.Join("|", plan))) {
                    field[string.Join("|", plan)] = new Runner {
                        Trial = this._trials.Of(plan), Key = change.Key
                    };
                }
                if (field.Count >= room) {
                    break;
                }
            }
            return field;
        }

        /// <summary>
        /// Best first. The order of a turn's actions seldom matters, so a move is first tried
        /// only where it first becomes legal; but the turn's last move, which may end it,
        /// everywhere.
        /// </summary>
        internal Items<Change> Changes(Items<Action> turn) {
            Table<string, Glance> glances = new Table<string, Glance>();
            for (long index = 0; index < this._glances.Count; index++) {
                Glance glance2 = this._glances[index];
                glances[this._labels[index]] = glance2;
            }
            Table<string, double> scores = new Table<string, double>();
            foreach (var index in this._botScores.ListKeys()) {
                double score2 = this._botScores[index];
                scores[this._labels[index]] = score2;
            }
            bool isGreedy = !this._model.Has("bot");
            Table<string, bool> seen = new Table<string, bool>();
            Items<Change> changes = new Items<Change>();
            for (long place = 0; place < turn.Count; place++) {
                Action action = turn[place];
                Items<double> luck = CounterRngDraws(
                    this._request.Seed + place, STREAM_ORDER, 0, action.Options.Count
                );
                for (long index4 = 0; index4 < action.Options.Count; index4++) {
                    string label = action.Options[index4];
                    double tieBreak = luck[index4];
                    Glance glance = glances.ContainsKey(label) ? glances[label] : (Glance)null;
                    bool isLast = label == turn[turn.Count - 1].Label;
                    if (
                        label == action.Label || (place == 0 && glance != null && glance.Result < 0)
                    ) {
                        continue;
                    }
                    bool isNew = isLast || !seen.ContainsKey(label);
                    string key = string.Join(
                        "|", new Items<string> { label, DataText(place * (isLast ? 1 : 0)) }
                    );
                    double gain = glance != null && isGreedy ? glance.Value - this._valueNow : 0.0;
                    double score = scores.GetOr(label, -double.PositiveInfinity);
                    double showing = this._showings.GetOr(key, LEAST_GAP);
                    changes.Add(
                        new Change {
                            Place = place,
                            Label = label,
                            Key = key,
                            Promise = new Items<double> {
                                isNew ? 1 : 0, showing, isLast ? 1 : 0, score, gain, tieBreak
                            }
                        }
                    );
                }
                foreach (var key3 in action.Options) {
                    seen[key3] = true;
                }
            }
            Items<Items<double>> found3 = new Items<Items<double>>();
            foreach (var change in changes) {
                found3.Add(change.Promise);
            }
            return SortedByRows<Change>(changes, found3, true);
        }

        internal IEnumerator<Step<Trial>> Race(
            Table<string, Runner> field, Trial best, double playOuts
        ) {
            Trials trials = this._trials;
            Items<Trial> runners = new Items<Trial>();
            Items<Runner> found2 = new Items<Runner>();
            foreach (var each in field.ListKeys()) {
                found2.Add(field[each]);
            }
            foreach (var each in found2) {
                runners.Add(each.Trial);
            }
            long samples = 0;
            double most = trials.ByResults ? double.PositiveInfinity : PLANNER_MOST_SAMPLES;
            for (long stage = 0; stage < STAGES; stage++) {
                // Those that an earlier round has sampled go on from there.
                if (stage != 0) {
                    Items<long> found3 = new Items<long>();
                    foreach (var trial in runners) {
                        found3.Add(trial.Values.Count);
                    }
                    samples = Math.Max(samples, (long)Smallest(AsFloats(found3)));
                }
                samples = (long)Math.Min(
                    samples + Math.Max(1, playOuts / STAGES / (runners.Count + 1)), most
                );
                for (var work = trials.Sample(best, samples); !Resume(work);) yield return default;
                foreach (var trial in runners) {
                    for (
                        var work = trials.Sample(trial, samples); !Resume(work);
                    ) yield return default;
                    this._showings[field[string.Join("|", trial.Plan)].Key] = trials.Lead(trial, best);
                    if (
                        !this._simulator.IsRandom
                        && trials.Lead(trial, this._best != null ? this._best : best) > 1e-09
                    ) {
                        // In case the budget ends here.
                        this.Keep(trial);
                    }
                }
                Items<double> found4 = new Items<double>();
                foreach (var trial in runners) {
                    found4.Add(trials.Lead(trial, best));
                }
                WriteInto<Trial>(runners, 0, SortedBy<Trial>(runners, found4, true));
                long count = (long)Math.Ceiling((double)(runners.Count * SURVIVORS));
                Items<Trial> known = PlannerDistinct(runners, best);
                Items<Trial> known2 = Sliced<Trial>(known, 0, count);
                runners = known2.Count > 0 ? known2 : Sliced<Trial>(runners, 0, 1);
            }
            yield return Done<Trial>(runners[0]);
            yield break;
        }

        internal void Keep(Trial trial) {
            this._best = trial;
            this.Follow(trial.Plan);
        }

        internal void Follow(Items<string> plan) {
            (long?, Items<string>) parts = FirstLegal(this._simulator, plan, this._moves);
            long? place = parts.Item1;
            this._plan = parts.Item2;
            long? chosen = default;
            if (place == null) {
                chosen = this._policyMove;
            } else {
                chosen = place;
            }
            this._first = chosen;
        }

        /// <summary>A move is worth the best plan that begins with it, measured against the chosen one.</summary>
        internal Items<Candidate> Candidates(long first) {
            Table<long, Candidate> found = this.TriedCandidates();
            if (!found.ContainsKey(first)) {
                double value = this._glances.Count > 0 ? this._glances[first].Value : 0.0;
                found[first] = new Candidate { Move = this._moves[first], Value = value };
            }
            Items<double> found2 = new Items<double>();
            Items<Candidate> found3 = new Items<Candidate>();
            foreach (var each in found.ListKeys()) {
                found3.Add(found[each]);
            }
            foreach (var each in found3) {
                found2.Add(each.Value != null && each.Value.Value != 0 ? each.Value.Value : 0.0);
            }
            double lowest = Smallest(found2);
            double untried = lowest - Math.Max(1.0, Math.Abs(lowest) * LEAST_GAP);
            Items<Candidate> candidates = new Items<Candidate>();
            for (long index = 0; index < this._moves.Count; index++) {
                object move = this._moves[index];
                long result = this._glances.Count > 0 ? this._glances[index].Result : 0;
                if (result != 0) {
                    candidates.Add(
                        new Candidate { Move = move, Value = result > 0 ? WonIn(1) : LostIn(1) }
                    );
                } else {
                    Candidate notTried = new Candidate { Move = move, Value = untried };
                    candidates.Add(found.GetOr(index, notTried));
                }
            }
            return candidates;
        }

        internal Table<long, Candidate> TriedCandidates() {
            Trials trials = this._trials;
            Trial best = this._best;
            if (!(trials != null && best != null)) {
                return new Table<long, Candidate>();
            }
            double top = trials.Mean(best);
            Table<string, long> places = new Table<string, long>();
            for (long index3 = 0; index3 < this._labels.Count; index3++) {
                string label = this._labels[index3];
                places[label] = index3;
            }
            Table<long, (double, Trial)> leaders = new Table<long, (double, Trial)>();
            Items<Trial> found3 = new Items<Trial>();
            foreach (var each in trials.Tried.ListKeys()) {
                found3.Add(trials.Tried[each]);
            }
            long? index = default;
            double value = default;
            foreach (var trial in found3) {
                if (trial.Plan.Count > 0) {
                    index = places.ContainsKey(trial.Plan[0]) ? places[trial.Plan[0]] : (long?)null;
                } else {
                    index = this._policyMove;
                }
                if (trial.First != null && index != null) {
                    double gap = Math.Max(
                        -trials.Lead(trial, best), LEAST_GAP * Math.Max(1.0, Math.Abs(top))
                    );
                    value = trial == best ? top : top - gap;
                    if (!leaders.ContainsKey(index.Value) || value > leaders[index.Value].Item1) {
                        leaders[index.Value] = (value, trial);
                    }
                }
            }
            Table<long, Candidate> found = new Table<long, Candidate>();
            foreach (var key in leaders.ListKeys()) {
                index = key;
                (double, Trial) parts = leaders[key];
                value = parts.Item1;
                Trial trial = parts.Item2;
                found[index.Value] = new Candidate {
                    Move = this._moves[index.Value], Value = value
                };
            }
            return found;
        }

        internal bool IsPassing(long first) {
            if (this._glances.Count == 0 || this._policyMove == null) {
                return false;
            }
            Glance chosen = this._glances[first];
            Glance usual = this._glances[this._policyMove.Value];
            return usual.KeepsTurn && !chosen.KeepsTurn && chosen.Value == this._valueNow;
        }

        internal Items<long> Slips(long first, Items<double> values) {
            if (this._glances.Count == 0) {
                return new Items<long>();
            }
            Glance right = this._glances[first];
            Items<string> names = new Items<string>();
            foreach (var each in this._moves) {
                names.Add(this._model.MoveName(each));
            }
            Items<double> alike = Likenesses(names, names[first]);
            Items<long> others = new Items<long>();
            for (long index = 0; index < this._glances.Count; index++) {
                Glance glance = this._glances[index];
                if (index != first && IsExcusable(glance, right, this._valueNow)) {
                    others.Add(index);
                }
            }
            // Then most other moves only put the right one off.
            if (right.KeepsTurn) {
                Items<long> found3 = new Items<long>();
                foreach (var index in others) {
                    if (alike[index] != 0) {
                        found3.Add(index);
                    }
                }
                others = found3.Count > 0 ? found3 : others;
            }
            Items<double> scores = new Items<double>();
            for (long index = 0; index < names.Count; index++) {
                scores.Add(this._botScores.GetOr(index, -double.PositiveInfinity));
            }
            Items<double> worth = right.KeepsTurn ? Filled<double>(names.Count, 0.0) : values;
            Items<Items<double>> closeness = new Items<Items<double>>();
            for (long index = 0; index < names.Count; index++) {
                closeness.Add(new Items<double> { scores[index], worth[index], alike[index] });
            }
            return Nearest(others, closeness, this._request.Seed);
        }
    }

    /// <summary>One move of the planned turn.</summary>
    internal sealed record Action {
        internal string Label;
        /// <summary>
        /// What was left of the plan before it, and the moves that were legal; if those were
        /// asked for.
        /// </summary>
        internal Items<string> Plan;
        internal Items<string> Options;
    }

    /// <summary>Where a play-out stopped, for the searching seat.</summary>
    internal sealed record Ending {
        internal object State;
        internal bool IsOver;
        /// <summary>1 for a win, -1 for a loss, and otherwise 0.</summary>
        internal long Result;
        internal long Moves;
        internal Items<Action> Turn;
    }

    // ------------------------------------------------------------------------------------
    // Checking a search's move against the game's own bot, by play-outs to the end.
    //
    // A search sees tactics that the bot does not, but its features may know less. So its
    // move stands unless another is shown to do better. In those play-outs the bot plays
    // for both sides, and so may throw away a good position: one that is lost does not
    // show that the search's move was bad.

    /// <summary>For games with no luck and no secrets.</summary>
    internal sealed class SecondOpinion : Reviewer {
        internal SecondOpinion(Model model) {
            this.Nodes = 0;
            this.InitNamedSearch(model);
        }

        internal override IEnumerator<Step<object>> Review() {
            Simulator simulator = this._simulator;
            Items<double> values = this._given.Values;
            Request request = this._request;
            if (IsDecisive(values[this._order[0]])) {
                yield break;
            }
            simulator.Dice(0);
            Table<long, double> scores = ModelBotScores(
                this._model, request.State, request.Seat, this._moves
            );
            long own = this._order[0];
            Items<long> items = scores.ListKeys();
            Items<double> found = new Items<double>();
            foreach (var each in items) {
                found.Add(scores[each]);
            }
            long bots = items[PlaceOfLargest(found)];
            Trials trials = new Trials(simulator, TO_THE_END);
            Trial best = this.TrialOf(trials, own);
            for (var work = trials.Sample(best, 1); !Resume(work);) yield return default;
            Items<long> others = new Items<long>();
            foreach (
                var i in LibraryDistinct<long>(
                    Concatenated<long>(new Items<long> { bots }, this._order)
                )
            ) {
                if (i != own) {
                    others.Add(i);
                }
            }
            Items<long> found3 = new Items<long>();
            foreach (var index in others) {
                if (!IsDecisive(values[index])) {
                    found3.Add(index);
                }
            }
            others = found3;
            // One play-out says how each would end, against the bot.
            if (!simulator.IsRandom) {
                foreach (var index in others) {
                    if (best.Results[0] > 0) {
                        break;
                    }
                    for (
                        var work = trials.Sample(this.TrialOf(trials, index), 1); !Resume(work);
                    ) yield return default;
                    if (trials.Lead(this.TrialOf(trials, index), best) > CLEAR_GAIN) {
                        best = this.TrialOf(trials, index);
                        this._correction = (index, "did better in a play-out");
                    }
                }
                bool holds = this._correction != null;
                if (holds) {
                    bool answer = default;
                    for (
                        var work = this.CanReach(best.First.Result, own); !Resume(work, out answer);
                    ) yield return default;
                    holds = answer;
                }
                if (holds) {
                    this._correction = null;
                }
            } else if (IndexOf<long>(others, bots) >= 0) {
                for (long count = 2; count < SECOND_OPINION_MOST_SAMPLES; count++) {
                    for (
                        var work = trials.Sample(best, count); !Resume(work);
                    ) yield return default;
                    Trial other = this.TrialOf(trials, bots);
                    for (
                        var work = trials.Sample(other, count); !Resume(work);
                    ) yield return default;
                    bool isClear = trials.Lead(other, best) > CLEAR_GAIN;
                    bool isBetter = isClear && trials.IsBetter(
                        other, best, new Items<Trial> { other }, 1.0
                    );
                    (long, string)? chosen = default;
                    if (isBetter) {
                        chosen = (bots, "did better in play-outs");
                    } else {
                        chosen = null;
                    }
                    this._correction = chosen;
                }
            }
        }

        /// <summary>Whether, after this move, any choice at the seat's next one leads to such a result.</summary>
        internal IEnumerator<Step<bool>> CanReach(long result, long index) {
            Simulator simulator = this._simulator;
            Model model = this._model;
            long seat = this._request.Seat;
            object middle = default;
            for (
                var work = this.PlayOn(
                    this._request.State, this._moves[index], seat
                ); !Resume(work, out middle);
            ) yield return default;
            foreach (
                var move in model.Outcome(middle) == null
                ? simulator.Moves(middle) : new Items<object>()
            ) {
                object end = default;
                for (
                    var work = this.PlayOn(middle, move, null); !Resume(work, out end);
                ) yield return default;
                if (simulator.Result(end, model.Outcome(end), seat) >= result) {
                    yield return Done<bool>(true);
                    yield break;
                }
            }
            yield return Done<bool>(false);
            yield break;
        }

        /// <summary>The move, and then the bot's, until that seat is to move or the game is over.</summary>
        internal IEnumerator<Step<object>> PlayOn(object state, object move, long? until) {
            Simulator simulator = this._simulator;
            Model model = this._model;
            Dice dice = simulator.Dice(0);
            simulator.Path = new Items<object>();
            (object, object) parts = model.ForkWith(state, move);
            state = parts.Item1;
            move = parts.Item2;
            for (long index = 0; index < model.MoveLimit; index++) {
                object answer = default;
                for (
                    var work = simulator.Step(state, move, dice); !Resume(work, out answer);
                ) yield return default;
                state = answer;
                long? mover = model.Mover(state);
                if (mover == null || mover == until) {
                    break;
                }
                move = BotMove(model, state, mover.Value);
                dice.AfterACall();
            }
            yield return Done<object>(state);
            yield break;
        }

        internal Trial TrialOf(Trials trials, long index) {
            return trials.Of(new Items<string> { LabelOf(this._model, this._moves[index]) });
        }
    }

    // ------------------------------------------------------------------------------------
    // Making moves on copies of a position, with dice that repeat.
    //
    // Every method that makes moves is a generator, which yields once for each.

    /// <summary>What one move leads to at once, over the ways in which its dice can fall.</summary>
    internal sealed record Glance {
        /// <summary>The mean value afterwards to its maker, and the least.</summary>
        internal double Value;
        internal double Least;
        /// <summary>1 for a certain win, -1 for a certain loss, and otherwise 0.</summary>
        internal long Result;
        /// <summary>Whether its maker is sure to move again.</summary>
        internal bool KeepsTurn;
    }

    /// <summary>
    /// One sample's luck. The nth roll of a turn is the same whichever moves have led to
    /// it, so two plans are compared on the same luck (common random numbers).
    /// </summary>
    internal sealed class Dice {
        internal long _seed;
        internal long _sample;
        internal Luck _luck;
        internal long _turn;
        internal long _rolls;
        internal bool HasRolled;

        internal Dice(long seed, long sample, Luck luck) {
            this._seed = seed;
            this._sample = sample;
            this._luck = luck;
            this._turn = 0;
            this._rolls = 0;
            this.HasRolled = false;
            this.Resume();
        }

        internal void NextTurn() {
            this._turn = this._turn + 1;
            this._rolls = 0;
            this.Resume();
        }

        /// <summary>The game's own code has run, and may have drawn numbers.</summary>
        internal void AfterACall() {
            if (this._luck.HasDrawn()) {
                this._rolls = this._rolls + 1;
                this.HasRolled = true;
                this.Resume();
            }
        }

        internal long Pick(Items<double> odds) {
            double whole = SumOf(odds);
            double point = this._luck.Fraction();
            this.AfterACall();
            if (this._sample == TYPICAL && 2 * Largest(odds) > whole) {
                return IndexOf<double>(odds, Largest(odds));
            }
            double left = point * whole;
            for (long index = 0; index < odds.Count; index++) {
                double each = odds[index];
                left -= each;
                if (left < 0) {
                    return index;
                }
            }
            return IndexOf<double>(odds, Largest(odds));
        }

        /// <summary>Make these the dice that the game's own code draws from.</summary>
        internal void Resume() {
            long block = (this._sample + BLOCK) / BLOCK;
            long place = (this._sample + BLOCK) % BLOCK;
            long stream = (block * 1009 + this._turn) * 1013 + this._rolls;
            long seed = RandomBelow(this._seed + stream * 65537, SIMULATOR_SEEDS).Item1;
            bool isTypical = this._sample == TYPICAL;
            this._luck.Begin(
                isTypical
                ? new Roll { Seed = seed, Sample = 0, Samples = 1, IsTypical = true } : new Roll {
                    Seed = seed, Sample = place, Samples = BLOCK, IsTypical = false
                }
            );
        }
    }

    /// <summary>For one request. Values are by its style.</summary>
    internal sealed class Simulator {
        internal Model Model;
        internal Request Request;
        internal bool HasValues;
        /// <summary>Whether dice, cards or a bot's own random choices have been met.</summary>
        internal bool IsRandom;
        internal bool _hasOdds;
        internal Items<long> _teams;
        /// <summary>The moves since the root, to say where the game's code has crashed.</summary>
        internal Items<object> Path;
        internal Dealer _dealer;

        internal Simulator(Model model, Request request) {
            this.Model = model;
            this.Request = request;
            this.HasValues = model.Has("features");
            this.IsRandom = model.HiddenInformation;
            this._hasOdds = model.Chance;
            this._teams = model.Teams;
            this.Path = new Items<object>();
            this._dealer = null;
        }

        internal Dice Dice(long sample) {
            return new Dice(this.Request.Seed % SIMULATOR_SEEDS, sample, this.Model.Luck());
        }

        /// <summary>A state of its own, to `step` on. With hidden cards, each sample has another deal.</summary>
        internal object Root(long sample) {
            Model model = this.Model;
            Request request = this.Request;
            this.Path = new Items<object>();
            if (!model.HiddenInformation) {
                return model.Fork(request.State);
            }
            if (this._dealer == null) {
                this._dealer = model.Dealer(model.View(request.State, request.Seat), request.Seat);
            }
            return model.Fork(this._dealer.Apply(request.Seed % SIMULATOR_SEEDS + sample + 1));
        }

        internal Items<object> Moves(object state) {
            Items<object> moves = this.Model.Moves(state);
            if (moves.Count == 0) {
                throw new RulesException("there are no moves, but the game has no outcome");
            }
            return moves;
        }

        internal double Value(object state, long seat) {
            if (!this.HasValues) {
                return 0.0;
            }
            return AsEstimate(this.Model.Value(this.Request.Style, state, seat));
        }

        /// <summary>1 if the seat has won, -1 if it has lost, and otherwise 0.</summary>
        internal long Result(object state, long? outcome, long seat) {
            Model traits = this.Model;
            if (outcome != null && traits.Points && traits.HasRivals) {
                double lead = this.Model.Lead(state, seat);
                return (lead > 0 ? 1 : 0) - (lead < 0 ? 1 : 0);
            }
            if (outcome == null || outcome == END_DRAW) {
                return 0;
            }
            return outcome.Value >= 0 && this._teams[outcome.Value] == this._teams[seat] ? 1 : -1;
        }

        /// <summary>The state after a move and any chance that follows. `state` may be changed.</summary>
        internal IEnumerator<Step<object>> Step(object state, object move, Dice dice) {
            this.Path.Add(move);
            state = this.Model.Step(state, move);
            dice.AfterACall();
            yield return default;
            long stop = this._hasOdds ? MOST_CHANCE_MOVES : 0;
            for (long index = 0; index < stop; index++) {
                Items<double> odds = this.Odds(state);
                if (odds.Count == 0) {
                    break;
                }
                move = this.Moves(state)[dice.Pick(odds)];
                this.Path.Add(move);
                state = this.Model.Step(state, move);
                dice.AfterACall();
                yield return default;
            }
            this.IsRandom = dice.HasRolled || this.IsRandom;
            yield return Done<object>(state);
            yield break;
        }

        internal Items<double> Odds(object state) {
            Items<double> odds = this.Model.Odds(state);
            return odds.Count > 0 && this.Model.Outcome(state) == null ? odds : new Items<double>();
        }

        /// <summary>New states that a move may lead to, with their shares: all, or else a few samples.</summary>
        internal IEnumerator<Step<Items<(double, object)>>> Outcomes(object state, object move) {
            Model model = this.Model;
            Items<object> path = this.Path;
            Dice dice = this.Dice(0);
            long length = path.Count;
            path.Add(move);
            object after = model.Play(state, move);
            dice.AfterACall();
            yield return default;
            Items<(double, object)> found = new Items<(double, object)> { (1.0, after) };
            bool holds = !dice.HasRolled;
            Items<double> odds = default;
            if (holds) {
                odds = this.Odds(after);
                holds = odds.Count > 0;
            }
            if (holds) {
                this.IsRandom = true;
                found = new Items<(double, object)>();
                Items<object> items = this.Moves(after);
                for (long index = 0; index < items.Count; index++) {
                    object event_ = items[index];
                    double share = odds[index];
                    if (share != 0 && odds.Count <= BLOCK) {
                        Truncate<object>(path, length + 1);
                        path.Add(event_);
                        found.Add((share / SumOf(odds), model.Play(after, event_)));
                        dice.AfterACall();
                        yield return default;
                    }
                }
            }
            bool holds2 = dice.HasRolled || found.Count == 0;
            if (!holds2) {
                Items<bool> found2 = new Items<bool>();
                foreach (var item in found) {
                    object each = item.Item2;
                    found2.Add(this.Odds(each).Count > 0);
                }
                holds2 = IndexOf<bool>(found2, true) >= 0;
            }
            if (holds2) {
                found = new Items<(double, object)>();
                for (long sample = 0; sample < BLOCK; sample++) {
                    Truncate<object>(path, length);
                    dice = this.Dice(sample);
                    (object, object) parts = model.ForkWith(state, move);
                    object own = parts.Item1;
                    object ownMove = parts.Item2;
                    object answer = default;
                    for (
                        var work = this.Step(own, ownMove, dice); !Resume(work, out answer);
                    ) yield return default;
                    found.Add(((double)1 / BLOCK, answer));
                }
            }
            Truncate<object>(path, length);
            yield return Done<Items<(double, object)>>(found);
            yield break;
        }

        internal IEnumerator<Step<Glance>> Glance(object state, object move, long seat) {
            double mean = 0.0;
            Items<double> values = new Items<double>();
            Items<long> results = new Items<long>();
            bool keepsTurn = this.Model.HasRivals;
            Items<(double, object)> answer = default;
            for (
                var work = this.Outcomes(state, move); !Resume(work, out answer);
            ) yield return default;
            foreach (var item in answer) {
                double share = item.Item1;
                object after = item.Item2;
                long? outcome = this.Model.Outcome(after);
                values.Add(this.Value(after, seat));
                mean += share * values[values.Count - 1];
                results.Add(this.Result(after, outcome, seat));
                keepsTurn = keepsTurn && outcome == null && this.Model.Turn(after) == seat;
            }
            long result = (long)Smallest(AsFloats(results)) == (long)Largest(AsFloats(results)) ? results[0] : 0;
            yield return Done<Glance>(
                new Glance {
                    Value = mean, Least = Smallest(values), Result = result, KeepsTurn = keepsTurn
                }
            );
            yield break;
        }
    }

    /// <summary>The defaults are for a game of which nothing is known.</summary>
    internal sealed record Survey {
        /// <summary>Whether a seat may make several moves in a row, while it has rivals.</summary>
        internal bool HasLongTurns;
        internal bool IsWide;
        internal bool HasDice;
    }

    // ------------------------------------------------------------------------------------
    // The lookout for turns of several actions: a threat is whatever the rival's next can
    // do.

    /// <summary>
    /// As `Lookout`. Of a turn with too many lines for its budget, it tries only the first
    /// action.
    ///
    /// However many actions it takes, such a loss ranks as one in two moves.
    /// </summary>
    internal sealed class TurnLookout : Reviewer {
        /// <summary>By the root move's index: a line that loses.</summary>
        internal Table<long, Items<object>> _losses;
        /// <summary>For each action of the rival's turn, the move that last led to a win.</summary>
        internal Table<long, string> _killers;
        /// <summary>However small the budget, there is room for the first action of a few replies.</summary>
        internal double _mostLines;

        internal TurnLookout(Model model) {
            this.Nodes = 0;
            this.InitNamedSearch(model);
        }

        internal override Ranking Ranking() {
            Ranking given = this._given with { Nodes = this.Nodes };
            Items<double> values = Copied<double>(given.Values);
            foreach (var index in this._losses.ListKeys()) {
                Items<object> line = this._losses[index];
                values[index] = LostIn(Math.Min(line.Count, 2));
            }
            return given with { Values = values };
        }

        internal override void Begin() {
            this._losses = new Table<long, Items<object>>();
            this._killers = new Table<long, string>();
            this.BeginReviewer();
            // However small the budget, there is room for the first action of a few replies.
            this._mostLines = this._budget / 2;
            this._budget = this._budget + 8 * this._moves.Count;
        }

        internal override IEnumerator<Step<object>> Review() {
            long safeMoves = 0;
            foreach (var index in this._order) {
                if (safeMoves == this._request.Review.SafeMoves) {
                    yield break;
                }
                if (!LosesAtOnce(this._given.Values[index])) {
                    Items<object> line = default;
                    for (
                        var work = this.LossAfter(
                            this._request.State, this._moves[index], null, 0
                        ); !Resume(work, out line);
                    ) yield return default;
                    if (line.Count > 0) {
                        this._losses[index] = line;
                    }
                    safeMoves += line.Count == 0 ? 1 : 0;
                }
            }
        }

        /// <summary>
        /// A line from `move` on that loses whatever the seat does; empty if there is none.
        ///
        /// `rival` is the one whose turn it is, with `room` more actions to be tried.
        /// </summary>
        internal IEnumerator<Step<Items<object>>> LossAfter(
            object state, object move, long? rival, long room
        ) {
            Simulator simulator = this._simulator;
            Model model = this._model;
            long seat = this._request.Seat;
            Dice dice = simulator.Dice(0);
            long length = simulator.Path.Count;
            simulator.Path.Add(move);
            object after = model.Play(state, move);
            dice.AfterACall();
            yield return default;
            long? outcome = model.Outcome(after);
            Items<object> rest = new Items<object>();
            bool isLost = !dice.HasRolled && simulator.Result(after, outcome, seat) < 0;
            if (outcome == null && !(dice.HasRolled || simulator.Odds(after).Count > 0)) {
                Items<object> answer = default;
                for (
                    var work = this.LossFrom(after, rival, room); !Resume(work, out answer);
                ) yield return default;
                rest = answer;
            }
            Truncate<object>(simulator.Path, length);
            yield return Done<Items<object>>(
                isLost
                || rest.Count > 0 ? Concatenated<object>(
                    new Items<object> { move }, rest
                ) : new Items<object>()
            );
            yield break;
        }

        internal IEnumerator<Step<Items<object>>> LossFrom(object state, long? rival, long room) {
            Model model = this._model;
            long seat = this._request.Seat;
            long mover = model.Turn(state);
            Items<object> moves = this._simulator.Moves(state);
            Items<object> line = new Items<object>();
            if (rival == null && mover == seat) {
                bool isWithinReach = this._simulator.Path.Count < LONGEST_TURN;
                if (isWithinReach) {
                    bool answer = default;
                    for (
                        var work = this.IsSmall(state); !Resume(work, out answer);
                    ) yield return default;
                    isWithinReach = answer;
                }
                foreach (var move in isWithinReach ? moves : new Items<object>()) {
                    Items<object> answer2 = default;
                    for (
                        var work = this.LossAfter(state, move, null, 0); !Resume(work, out answer2);
                    ) yield return default;
                    line = answer2;
                    if (line.Count == 0) {
                        break;
                    }
                }
                yield return Done<Items<object>>(line);
                yield break;
            }
            if (rival == null && model.Teams[mover] != model.Teams[seat]) {
                rival = mover;
                bool answer3 = default;
                for (
                    var work = this.IsSmall(state); !Resume(work, out answer3);
                ) yield return default;
                room = answer3 ? LONGEST_TURN : 1;
            }
            if (mover != rival || room == 0) {
                yield return Done<Items<object>>(new Items<object>());
                yield break;
            }
            long? killer = PlaceOf(
                model, this._killers.ContainsKey(room) ? this._killers[room] : (string)null, moves
            );
            if (killer != null) {
                moves.Insert((int)0, moves.Take(killer.Value));
            }
            foreach (var move in moves) {
                Items<object> answer4 = default;
                for (
                    var work = this.LossAfter(
                        state, move, rival, room - 1
                    ); !Resume(work, out answer4);
                ) yield return default;
                line = answer4;
                if (line.Count > 0) {
                    this._killers[room] = LabelOf(model, move);
                    break;
                }
            }
            yield return Done<Items<object>>(line);
            yield break;
        }

        /// <summary>Whether the rest of the turn has few enough lines, to judge by one (Knuth, 1975).</summary>
        internal IEnumerator<Step<bool>> IsSmall(object state) {
            Simulator simulator = this._simulator;
            Model model = this._model;
            long mover = model.Turn(state);
            long lines = 1;
            long length = simulator.Path.Count;
            state = model.Fork(state);
            Dice dice = simulator.Dice(0);
            for (long index = 0; index < LONGEST_TURN; index++) {
                if (lines > this._mostLines || model.Mover(state) != mover) {
                    break;
                }
                Items<object> moves = simulator.Moves(state);
                lines *= moves.Count;
                object answer = default;
                for (
                    var work = simulator.Step(
                        state, moves[moves.Count / 2], dice
                    ); !Resume(work, out answer);
                ) yield return default;
                state = answer;
            }
            Truncate<object>(simulator.Path, length);
            yield return Done<bool>(lines <= this._mostLines);
            yield break;
        }
    }

    // ------------------------------------------------------------------------------------
    // Comparing plans by play-outs on the same dice.

    /// <summary>A plan, and how it has done on each sample so far.</summary>
    internal sealed class Trial {
        internal Items<string> Plan;
        internal Items<double> Values;
        internal Items<double> Results;
        /// <summary>Its first play-out, less the state; and the terms of its value.</summary>
        internal Ending First;

        internal Trial(Items<string> plan) {
            this.Plan = plan;
            this.Values = new Items<double>();
            this.Results = new Items<double>();
            this.First = null;
        }
    }

    /// <summary>All the plans of one search. Their play-outs last for the same number of rounds.</summary>
    internal sealed class Trials {
        internal Table<string, Trial> Tried;
        internal Simulator _simulator;
        internal long _rounds;
        internal bool ByResults;
        internal double _valueNow;
        internal double _winWorth;

        internal Trials(Simulator simulator, long rounds) {
            this._simulator = simulator;
            this._rounds = rounds;
            this.ByResults = rounds == TO_THE_END;
            this.Tried = new Table<string, Trial>();
            Request request = simulator.Request;
            this._valueNow = simulator.Value(request.State, request.Seat);
            this._winWorth = 1.0;
        }

        internal Trial Of(Items<string> plan) {
            if (!this.Tried.ContainsKey(string.Join("|", plan))) {
                this.Tried[string.Join("|", plan)] = new Trial(plan);
            }
            return this.Tried[string.Join("|", plan)];
        }

        /// <summary>Play it until it has `count` samples. With no luck in the game, one says all.</summary>
        internal IEnumerator<Step<object>> Sample(Trial trial, long count) {
            Simulator simulator = this._simulator;
            long seat = this._simulator.Request.Seat;
            while (trial.Values.Count < (simulator.IsRandom ? count : 1)) {
                // A short play-out on the likeliest dice has no noise, and so screens plans well.
                long number = trial.Values.Count + (this.ByResults ? 0 : TYPICAL);
                Ending ending = default;
                for (
                    var work = FindPlayOut(
                        simulator, trial.Plan, number, this._rounds, false
                    ); !Resume(work, out ending);
                ) yield return default;
                double value = 0.0;
                double result = ending.Result * (1 - HASTE * ending.Moves);
                if (this.ByResults && ending.IsOver && simulator.Model.Points) {
                    value = simulator.Model.Lead(ending.State, seat);
                    result = 0.0;
                } else if (!this.ByResults) {
                    value = simulator.Value(ending.State, seat);
                    this._winWorth = Math.Max(
                        this._winWorth, TRIALS_WIN_WORTH * Math.Abs(value - this._valueNow)
                    );
                }
                if (trial.First == null) {
                    trial.First = ending with { State = null };
                }
                trial.Values.Add(value);
                trial.Results.Add(result);
            }
        }

        internal double Mean(Trial trial) {
            return SumOf(this.Scores(trial)) / trial.Values.Count;
        }

        /// <summary>Its mean gain over the other, on the samples that both have had.</summary>
        internal double Lead(Trial trial, Trial other) {
            Items<double> gains = this.Gains(trial, other);
            return SumOf(gains) / gains.Count;
        }

        /// <summary>Whether the evidence supports it. It has been picked as the best of the `field`.</summary>
        internal bool IsBetter(Trial trial, Trial other, Items<Trial> field, double caution) {
            Items<double> gains = this.Gains(trial, other);
            double lead = this.Lead(trial, other);
            if (lead <= 1e-09 || !this._simulator.IsRandom) {
                return lead > 1e-09;
            }
            bool isDealt = this._simulator.Model.HiddenInformation;
            if (gains.Count < (isDealt && !this.ByResults ? FEWEST_DEALS : 2)) {
                return false;
            }
            Items<double> found = new Items<double>();
            foreach (var gain in gains) {
                found.Add(Math.Pow(gain - lead, 2));
            }
            double squares = SumOf(found);
            double needed = LEAST_EVIDENCE;
            if (this.ByResults || isDealt) {
                // Results are coarse and deals differ widely, so a few can agree by luck; and the best
                // of many equal plans leads by about this many standard errors.
                Items<double> everyones = new Items<double>();
                foreach (var each in field) {
                    foreach (var gain in this.Gains(each, other)) {
                        everyones.Add(gain);
                    }
                }
                Items<double> found3 = new Items<double>();
                foreach (var gain in everyones) {
                    found3.Add(Math.Pow(gain, 2));
                }
                squares += SumOf(found3) / everyones.Count;
                needed = Math.Sqrt(2 * Math.Log(field.Count + 1));
            }
            return lead > caution * needed * Math.Sqrt(squares / (gains.Count - 1) / gains.Count);
        }

        internal Items<double> Scores(Trial trial) {
            double worth = this._winWorth;
            Items<double> found = new Items<double>();
            for (long index = 0; index < trial.Values.Count; index++) {
                double x = trial.Values[index];
                double result = trial.Results[index];
                found.Add(x + result * worth);
            }
            return found;
        }

        internal Items<double> Gains(Trial trial, Trial other) {
            Items<double> own = this.Scores(trial);
            Items<double> theirs = this.Scores(other);
            Items<double> found = new Items<double>();
            for (long index = 0; index < Math.Min(own.Count, theirs.Count); index++) {
                double first = own[index];
                double second = theirs[index];
                found.Add(first - second);
            }
            return found;
        }
    }

    // ------------------------------------------------------------------------------------
    // A character: a style, a pace, and moods that override them.

    /// <summary>
    /// A change of style, pace or theatre. It is tested each time the character starts to
    /// decide.
    /// </summary>
    internal sealed record Mood {
        internal string Name;
        /// <summary>It starts when this holds; None means always.</summary>
        internal Formula When;
        /// <summary>
        /// It then stays until this holds, or for `lasts` seconds. With neither, it follows
        /// `when`.
        /// </summary>
        internal Formula Until;
        internal double Lasts;
        /// <summary>It starts at most once in a match.</summary>
        internal bool Once;
        /// <summary>
        /// Extra frames to sit on the chosen move, tapping a random direction every `fidget`
        /// frames.
        /// </summary>
        internal Formula Stall;
    }

    /// <summary>A ranking as the opponent sees it, after noise and oversights.</summary>
    internal sealed record Verdict {
        internal Ranking Ranking;
        /// <summary>The ranking's values as the opponent sees them; None if there is no noise.</summary>
        internal Items<double> Noisy;
        /// <summary>The moves' indices, in the order that it prefers them.</summary>
        internal Items<long> Order;
        internal double UsualSpread;
        /// <summary>The indices of moves that it does not think of, however good they are.</summary>
        internal Items<long> Overlooked;
        /// <summary>Why the first in `order` has been put there, if a check has done that.</summary>
        internal string Reason;
    }

    // ------------------------------------------------------------------------------------
    // A decision, with all that is needed to explain it.

    /// <summary>The move that was chosen, and how every other was judged.</summary>
    internal sealed record Decision {
        internal Ranking Ranking;
        /// <summary>Indices into the ranking's moves, in the order that the opponent prefers them.</summary>
        internal Items<long> Order;
        /// <summary>The move being made: the first in `order` that the hands can still manage.</summary>
        internal object Move;
        internal string Mood;
        /// <summary>
        /// All that were searched, with those of a deeper look, or of filling in the other
        /// values.
        /// </summary>
        internal long Nodes;
        /// <summary>Why the first in `order` comes before moves that are worth more, such as "a slip".</summary>
        internal string Reason;
    }

    /// <summary>What holds an opponent back. None of it touches the style.</summary>
    internal sealed record Limits {
        internal double Noise;
        internal long DelayFrames;
        internal long TapFrames;
        /// <summary>The search's budget; 0 for none.</summary>
        internal long Nodes;
        /// <summary>The chance of overlooking a rival's win in one.</summary>
        internal double Oversight;
        /// <summary>The chance of searching a move deeper than the style's `depth`.</summary>
        internal double ExtraDepth;
    }

    /// <summary>A number, a signal, or an operation on other terms.</summary>
    internal sealed record Term {
        internal string Operation;
        internal double Number;
        internal string Signal;
        internal Items<Term> Operands;
    }

    /// <summary>A parsed formula, which can be evaluated on a mood's signals.</summary>
    internal sealed record Formula {
        internal Term Term;
    }

    /// <summary>It never changes, so a decision that is dropped leaves no trace.</summary>
    internal sealed record Memory {
        internal MoodMemory Moods;
        /// <summary>How many have been made.</summary>
        internal long Decisions;
        /// <summary>Those of the largest search that was finished.</summary>
        internal long Nodes;
        /// <summary>The running average of the candidates' spread; 0 if it is not known.</summary>
        internal double UsualSpread;
        /// <summary>Whether the match began at the game's first position, or one move after it.</summary>
        internal bool BeganAtStart;
        /// <summary>While it is clearly ahead: its largest lead, and the decisions since that last grew.</summary>
        internal double BestLead;
        internal long Stalled;
        /// <summary>
        /// From 0 to 1: how far its level gives way, so that it finishes a game that it has
        /// won.
        /// </summary>
        internal double Resolve;
        internal Turn Turn;
        /// <summary>
        /// For each of its latest turns in a row that it has passed: the moves that the rival
        /// then had.
        /// </summary>
        internal Items<string> Passes;
    }

    /// <summary>Whether one mood is active, and until when.</summary>
    internal sealed record Spell {
        internal bool Active;
        internal bool HasStarted;
        internal double Ends;
    }

    /// <summary>It is kept by name, so it survives an edit to the character in mid-match.</summary>
    internal sealed record MoodMemory {
        /// <summary>As the game gave them at the last decision.</summary>
        internal Table<string, double> Signals;
        internal Table<string, Spell> Spells;
        /// <summary>The last decision's mood, and how many decisions in a row have had it.</summary>
        internal string Latest;
        internal long Streak;
    }

    /// <summary>The style and limits for one decision.</summary>
    internal sealed record Parameters {
        internal Setup Setup;
        internal Table<string, double> Style;
        internal Limits Limits;
        internal double Fps;
        internal double NodesPerFrame;
        /// <summary>The frames of thinking that pass during the delay. Any more are added to it.</summary>
        internal long OverlapFrames;
        /// <summary>What the game's measured speed leaves time for; 0 for no limit.</summary>
        internal long MostNodes;
        internal string NoiseLaw;
        /// <summary>The chance of overlooking a win in one.</summary>
        internal double WinOversight;
        /// <summary>As the dial's, at a numbered level; otherwise 0.</summary>
        internal double Hesitation;
        internal double OpeningNoise;
        /// <summary>The limits with no handicap.</summary>
        internal Limits Top;
    }

    // ------------------------------------------------------------------------------------
    // Cutting a search into slices of a frame. This is the only place where an opponent
    // reads a clock.
    //
    // The clock decides how much of the work is done in this frame, never what the work
    // is.

    /// <summary>Gives a search as many nodes as fit in what is left of the frame's slice.</summary>
    internal sealed class Slicer {
        internal double? _share;
        internal double _deadline;
        /// <summary>So that the first chunk is a single node.</summary>
        internal double _secondsPerNode;

        /// <summary>With None, a search is run to its end at once.</summary>
        internal Slicer(double? seconds) {
            double? chosen = default;
            if (seconds == null) {
                chosen = null;
            } else {
                chosen = seconds.Value * SEARCH_SHARE;
            }
            this._share = chosen;
            this._deadline = 0.0;
            // So that the first chunk is a single node.
            this._secondsPerNode = 1.0;
        }

        internal void BeginFrame() {
            if (this._share != null) {
                this._deadline = SecondsNow() + this._share.Value;
            }
        }

        /// <summary>
        /// Search for what is left of this frame's slice, and at least one node. True when
        /// done.
        /// </summary>
        internal bool Run(Chooser search) {
            if (this._share == null) {
                return search.Run(4611686018427387904);
            }
            return this.RunInChunks(search, this._share.Value);
        }

        internal bool RunInChunks(Chooser search, double share) {
            double now = SecondsNow();
            while (true) {
                double began = now;
                long before = search.Nodes;
                bool done = search.Run(
                    Math.Max(1, (long)((this._deadline - now) * CHUNK_SHARE / this._secondsPerNode))
                );
                now = SecondsNow();
                if (done) {
                    return true;
                }
                // Believe a slow chunk at once, and a quick one by degrees.
                double measured = (now - began) / Math.Max(1, search.Nodes - before);
                double believed = Math.Min(this._secondsPerNode, share);
                this._secondsPerNode = Math.Max(Math.Max(measured, believed / 4), 1e-09);
                if (this._deadline - now < Math.Max(share * ENOUGH, measured - share * GRACE)) {
                    return false;
                }
            }
        }
    }

    /// <summary>It changes nothing outside itself, so dropping it leaves no trace.</summary>
    internal sealed record Thought {
        internal long Frame;
        internal bool MayHesitate;
        internal Request Request;
        internal Parameters Parameters;
        /// <summary>
        /// As it was before this decision; and once that is made, as it will be if it is
        /// carried out.
        /// </summary>
        internal Memory Memory;
        internal Mood Mood;
        internal MoodMemory Moods;
        internal long StallFrames;
        /// <summary>Those of the searches that are done, and their nodes in all.</summary>
        internal Items<Ranking> Rankings;
        internal long Nodes;
        internal bool IsFinished;
        /// <summary>
        /// Once it is finished: None if there is no legal move; and the frame for the move,
        /// which follows from nodes and pace, never from the clock.
        /// </summary>
        internal Decision Decision;
        internal long Due;
    }

    /// <summary>The turn so far. The default is one that has not begun.</summary>
    internal sealed record Turn {
        internal long Actions;
        internal long Nodes;
        /// <summary>Whether it has come to a real choice, and so has paid the level's wait.</summary>
        internal bool HasWaited;
        internal Items<string> Plan;
        /// <summary>
        /// The digests of the position before its last action, and of those that may follow in
        /// the turn.
        /// </summary>
        internal string Before;
        internal Table<string, bool> Expected;
        /// <summary>
        /// Whether that action involved dice or hidden cards; and whether it keeps the turn
        /// regardless.
        /// </summary>
        internal bool Rolled;
        internal bool MaySurprise;
        internal bool IsSureToGoOn;
    }

    /// <summary>Gives what features are worth at their default weights.</summary>
    internal sealed class UsualValue {
        internal Table<string, double> _defaults;

        internal UsualValue(Model model) {
            object style = DataField(model.Host.Details(), "style");
            this._defaults = new Table<string, double>();
            long stop = DataLength(style);
            for (long index = 0; index < stop; index++) {
                object weight = DataItem(style, index);
                this._defaults[DataText(DataField(weight, "name"))] = NumberAt(weight, "default");
            }
        }

        internal double Apply(Table<string, double> features) {
            foreach (var name in features.ListKeys()) {
                if (!this._defaults.ContainsKey(name)) {
                    throw new RulesException(
                        "a learned evaluation needs " + name + " in the rules' own style"
                    );
                }
            }
            Items<double> found = new Items<double>();
            foreach (var name in features.ListKeys()) {
                double each = features[name];
                found.Add(this._defaults[name] * each);
            }
            return SumOf(found);
        }
    }

    /// <summary>Gives a state's codes for a seat. A part that the position lacks has codes of 0.</summary>
    internal sealed class Coder {
        internal Model _model;
        internal object _parts;
        internal long _seat;

        internal Coder(Model model, Reading reading) {
            this._model = model;
            this._parts = reading.Parts;
            this._seat = 0;
        }

        internal Items<long> Apply(object state, long seat, Table<string, double> features) {
            Model model = this._model;
            long lacking = 0;
            long count = DataLength(this._parts);
            long mover = model.Odds(state).Count > 0 ? model.Seats : (
                model.Turn(state) + model.Seats - seat
            ) % model.Seats;
            object sight = new Dictionary<string, object> {
                ["mover"] = mover,
                ["seat"] = seat,
                ["observation"] = model.Host.Observation(model.View(state, seat), seat),
                ["features"] = model.Host.Features(state, seat)
            };
            this._seat = seat;
            Items<long> codes = new Items<long>();
            for (long index = 0; index < count; index++) {
                object part = DataItem(this._parts, index);
                bool isABoard = DataText(DataField(part, "kind")) == "board";
                object holder = default;
                if (isABoard) {
                    holder = DataItem(DataField(part, "layers"), 0);
                } else {
                    holder = part;
                }
                object found = this.Follow(sight, DataField(holder, "path"));
                if (DataKind(found) == "null" && DataText(DataField(part, "kind")) != "category") {
                    Extend<long>(codes, Filled<long>((long)NumberAt(part, "slots"), 0));
                    lacking += isABoard ? count : 1;
                } else {
                    Extend<long>(
                        codes, isABoard ? this.Board(part, sight) : this.Part(part, found)
                    );
                }
            }
            if (2 * lacking > count) {
                throw new RulesException(
                    "the learned evaluation cannot read this state; give the rules an observation with the same fields as in Python"
                );
            }
            return codes;
        }

        internal Items<long> Part(object part, object found) {
            string kind = DataText(DataField(part, "kind"));
            Items<string> labels = Texts(DataField(part, "labels"));
            if (kind == "category") {
                return new Items<long> { CodesCodeOf(CodesLabel(found), labels) };
            }
            if (kind == "quantity") {
                double size = NumberAt(part, "is_length") != 0 ? CodesCount(found) : DataNumber(found);
                return new Items<long> { 1 + EdgesReached(size, DataField(part, "edges")) };
            }
            Items<long> counts = Filled<long>(labels.Count, 0);
            long stop = CodesCount(found);
            for (long index = 0; index < stop; index++) {
                long place = IndexOf<string>(
                    labels, this.Summary(CodesItem(found, index), DataField(part, "what"))
                );
                if (place >= 0) {
                    counts[place] = Math.Min(counts[place] + 1, (long)NumberAt(part, "most"));
                }
            }
            return counts;
        }

        internal Items<long> Board(object board, object sight) {
            object layers = DataField(board, "layers");
            Items<string> labels = Texts(DataField(board, "labels"));
            long size = (long)NumberAt(board, "size");
            object first = DataItem(layers, 0);
            Items<long> codes = default;
            if (labels.Count > 0) {
                Items<Items<string>> read = new Items<Items<string>>();
                long stop = DataLength(layers);
                for (long x = 0; x < stop; x++) {
                    read.Add(this.Layer(DataItem(layers, x), sight, size));
                }
                Items<string> cells = new Items<string>();
                for (long cell = 0; cell < size; cell++) {
                    Items<string> found4 = new Items<string>();
                    foreach (var layer in read) {
                        found4.Add(layer[cell]);
                    }
                    cells.Add(string.Join(",", found4));
                }
                codes = new Items<long>();
                foreach (var cell in cells) {
                    codes.Add(CodesCodeOf(read.Count > 1 ? "(" + cell + ")" : cell, labels));
                }
            } else {
                object found = this.Follow(sight, DataField(first, "path"));
                object edges = DataField(board, "edges");
                Items<long> found6 = new Items<long>();
                for (long x = 0; x < size; x++) {
                    found6.Add(EdgesReached(DataNumber(CodesCell(first, found, x, size)), edges));
                }
                codes = found6;
            }
            long stop2 = DataLength(DataField(board, "tallies"));
            for (long index = 0; index < stop2; index++) {
                object tally = DataItem(DataField(board, "tallies"), index);
                double wanted = DataNumber(DataItem(tally, 0));
                Items<long> alike = new Items<long>();
                foreach (var code in Sliced<long>(codes, 0, size)) {
                    if (code == wanted) {
                        alike.Add(code);
                    }
                }
                codes.Add(EdgesReached(alike.Count, DataItem(tally, 1)));
            }
            return codes;
        }

        /// <summary>Each cell's label.</summary>
        internal Items<string> Layer(object layer, object sight, long size) {
            object found = this.Follow(sight, DataField(layer, "path"));
            object what = DataField(layer, "what");
            if (DataText(DataField(layer, "kind")) != "pieces") {
                Items<string> found2 = new Items<string>();
                for (long cell2 = 0; cell2 < size; cell2++) {
                    found2.Add(this.Summary(CodesCell(layer, found, cell2, size), what));
                }
                return found2;
            }
            if (DataKind(found) != "list" && DataKeys(found).Count > 0) {
                throw new RulesException("the learned evaluation reads pieces only from a list");
            }
            Items<string> labels = Filled<string>(size, "None");
            long stop = DataLength(found);
            for (long index = 0; index < stop; index++) {
                long cell = this.Place(layer, DataItem(found, index));
                object piece = DataItem(found, index);
                string label = DataLength(what) != 0 ? this.Summary(piece, what) : "()";
                if (cell >= 0 && (labels[cell] == "None" || ComesBefore(label, labels[cell]))) {
                    labels[cell] = label;
                }
            }
            return labels;
        }

        /// <summary>Its cell; or -1, if it is off the board.</summary>
        internal long Place(object layer, object piece) {
            long cell = 0;
            object where = DataField(layer, "where");
            long stop = DataLength(where);
            for (long axis = 0; axis < stop; axis++) {
                object found = this.Follow(piece, DataItem(where, axis));
                double extent = DataNumber(DataItem(DataField(layer, "extent"), axis));
                double place = DataNumber(found) - DataNumber(
                    DataItem(DataField(layer, "origin"), axis)
                );
                if (DataKind(found) == "null" || !(0 <= place && place < extent)) {
                    return -1;
                }
                cell = cell * (long)extent + (long)place;
            }
            return cell;
        }

        /// <summary>Its label, by what is at the end of each of these paths.</summary>
        internal string Summary(object thing, object what) {
            if (DataKind(thing) == "null" || DataLength(what) == 0) {
                return CodesLabel(thing);
            }
            Items<string> labels = new Items<string>();
            long stop = DataLength(what);
            for (long x = 0; x < stop; x++) {
                labels.Add(CodesLabel(this.Follow(thing, DataItem(what, x))));
            }
            return "(" + string.Join(",", labels) + ")";
        }

        internal object Follow(object start, object path) {
            object found = start;
            long stop = DataLength(path);
            for (long index = 0; index < stop; index++) {
                object kind = DataItem(DataItem(path, index), 0);
                object key = DataItem(DataItem(path, index), 1);
                if (DataKind(key) == "text") {
                    found = DataField(found, DataText(key));
                } else if (DataText(kind) == "seat") {
                    found = CodesItem(
                        found, (this._seat + (long)DataNumber(key)) % this._model.Seats
                    );
                } else {
                    long place = (long)DataNumber(key);
                    found = CodesItem(found, place < 0 ? place + CodesCount(found) : place);
                }
            }
            return found;
        }
    }

    /// <summary>How a position becomes codes, and what is predicted from them.</summary>
    internal sealed record Reading {
        internal object Parts;
        internal string Predicts;
        internal bool IsZeroSum;
    }

    /// <summary>Gives the sum of the weights that a position's codes pick.</summary>
    internal sealed class Total {
        internal Indexing _indexing;
        internal object _weights;

        internal Total(object exported) {
            Items<Items<long>> rows = new Items<Items<long>>();
            foreach (var x in new Items<string> { "starts", "bounds", "slots", "strides" }) {
                rows.Add(WholeNumbers(DataField(exported, x)));
            }
            this._indexing = new Indexing {
                Starts = rows[0], Bounds = rows[1], Slots = rows[2], Strides = rows[3]
            };
            this._weights = DataField(exported, "weights");
        }

        internal double Apply(Items<long> codes) {
            double whole = 0.0;
            long stop = this._indexing.Bounds.Count - 1;
            for (long pattern = 0; pattern < stop; pattern++) {
                whole += DataNumber(
                    DataItem(this._weights, EntryOf(this._indexing, pattern, codes))
                );
            }
            return whole;
        }
    }

    /// <summary>All that `playertwo learn` has found.</summary>
    internal sealed record Learned {
        internal Reading Reading;
        internal Total Total;
        internal double Unit;
        internal double Scale;
    }

    /// <summary>What tells one position from another.</summary>
    internal sealed record Snapshot {
        internal string Key;
    }

    /// <summary>Gives whole states that fit one seat's view.</summary>
    internal sealed class Dealer {
        internal Host _host;
        internal object _view;
        internal long _seat;

        internal Dealer(Host host, object view, long seat) {
            this._host = host;
            this._view = view;
            this._seat = seat;
        }

        internal object Apply(long seed) {
            return this._host.Deal(this._view, this._seat, new CounterRng(seed, STREAM_DEALS));
        }
    }

    /// <summary>No state is ever changed, so none has to be copied.</summary>
    internal sealed class Model {
        internal Host Host;
        internal long Seats;
        internal long MoveLimit;
        internal long MaxPositions;
        internal Table<string, bool> _methods;
        internal bool Chance;
        internal bool Points;
        internal bool HiddenInformation;
        internal bool HasRivals;
        internal Items<long> Teams;
        internal Luck _luck;
        internal bool _hasTurns;
        internal Learned Learned;
        internal Judge _judge;
        /// <summary>The style that was last judged by, as two lists.</summary>
        internal Table<string, double> _style;
        internal Items<string> _names;
        internal Items<double> _weights;

        internal Model(Host host) {
            object details = host.Details();
            this.Host = host;
            long known = (long)NumberAt(details, "seats");
            this.Seats = known != 0 ? known : host.Has("turn") ? 2 : 1;
            long known2 = (long)NumberAt(details, "move_limit");
            this.MoveLimit = known2 != 0 ? known2 : USUAL_MOVE_LIMIT;
            this.MaxPositions = (long)NumberAt(details, "max_positions");
            Table<string, bool> found = new Table<string, bool>();
            foreach (
                var name in new Items<string> {
                    "play", "features", "odds", "view", "bot", "points", "reward"
                }
            ) {
                found[name] = host.Has(name);
            }
            this._methods = found;
            this._methods["bot"] = host.Has("bot") || host.Has("score");
            this.Chance = host.Has("odds");
            this.Points = host.Has("points");
            this.HiddenInformation = host.Has("view");
            this.HasRivals = this.Seats > 1;
            this.Teams = NumbersBetween(0, this.Seats);
            this._luck = new Luck();
            this._hasTurns = host.Has("turn");
            this.Learned = null;
            this._judge = null;
            this._style = new Table<string, double>();
            this._names = new Items<string>();
            this._weights = new Items<double>();
            if (this.HiddenInformation != host.Has("deal")) {
                throw new RulesException("a game with secrets needs both view and deal");
            }
        }

        internal bool Has(string method) {
            return this._methods.GetOr(method, false);
        }

        internal Luck Luck() {
            return this._luck;
        }

        internal Stack Stack(long plies) {
            return new Stack(this, plies);
        }

        /// <summary>`plain` is another model of the same game.</summary>
        internal void JudgeBy(Learned learned, Model plain) {
            this.Learned = learned;
            this._judge = null;
            if (learned != null) {
                this._judge = new Judge(plain, learned);
            }
        }

        internal Items<object> Moves(object state) {
            return this.Host.Moves(state);
        }

        internal long Turn(object state) {
            long seat = this._hasTurns ? this.Host.Turn(state) : 0;
            if (seat < 0 || seat >= this.Seats) {
                throw new RulesException(
                    "turn gave "
                    + DataText(seat)
                    + ", but the seats are 0 to "
                    + DataText(this.Seats - 1)
                );
            }
            return seat;
        }

        internal long? Outcome(object state) {
            long? result = this.Host.Outcome(state);
            if (result != null && (result.Value < END_LOSS || result.Value >= this.Seats)) {
                throw new RulesException(
                    "outcome gave "
                    + DataText(result.Value)
                    + "; give nothing, the winner's seat or DRAW"
                );
            }
            return result;
        }

        /// <summary>Those of each move if chance moves next, and otherwise none.</summary>
        internal Items<double> Odds(object state) {
            if (!this.Chance) {
                return new Items<double>();
            }
            Items<double> odds = this.Host.Odds(state);
            if (
                odds.Count > 0
                && !(
                    Smallest(odds) >= 0 && SumOf(odds) > 0 && odds.Count == this.Moves(state).Count
                )
            ) {
                throw new RulesException(
                    "odds must give a number from 0 up for each move, and not all 0"
                );
            }
            return odds;
        }

        /// <summary>The seat that has to decide; none if the game is over or chance moves next.</summary>
        internal long? Mover(object state) {
            if (this.Outcome(state) != null || this.Odds(state).Count > 0) {
                return null;
            }
            return this.Turn(state);
        }

        internal object Play(object state, object move) {
            object after = this.Host.Play(state, move);
            if (after == null) {
                throw new RulesException("play gave nothing; it must give the new state");
            }
            return after;
        }

        internal object Step(object state, object move) {
            return this.Play(state, move);
        }

        internal object Fork(object state) {
            return state;
        }

        internal (object, object) ForkWith(object state, object move) {
            return (state, move);
        }

        internal object View(object state, long seat) {
            object chosen = default;
            if (this.HiddenInformation) {
                chosen = this.Host.View(state, seat);
            } else {
                chosen = state;
            }
            return chosen;
        }

        internal Dealer Dealer(object view, long seat) {
            return new Dealer(this.Host, view, seat);
        }

        internal Table<string, double> Features(object state, long seat) {
            Table<string, double> found = new Table<string, double>();
            if (this.Has("features")) {
                object given = this.Host.Features(state, seat);
                foreach (var name in DataKeys(given)) {
                    found[name] = NumberAt(given, name);
                }
            }
            return found;
        }

        /// <summary>The features, each times its weight; and what has been learned.</summary>
        internal double Value(Table<string, double> style, object state, long seat) {
            if (style != this._style) {
                this._style = style;
                this._names = style.ListKeys();
                Items<double> found = new Items<double>();
                foreach (var name in this._names) {
                    found.Add(style[name]);
                }
                this._weights = found;
            }
            double result = 0.0;
            if (this._methods["features"]) {
                object features = this.Host.Features(state, seat);
                for (long index = 0; index < this._names.Count; index++) {
                    string name = this._names[index];
                    double weight = this._weights[index];
                    if (weight != 0) {
                        result += weight * NumberAt(features, name);
                    }
                }
            }
            if (this._judge != null) {
                result += style["learned"] * this._judge.Feature(
                    state, seat, this.Features(state, seat)
                );
            }
            return result;
        }

        internal double Reward(
            object state, object move, object after, Table<string, double> style
        ) {
            object weights = new Dictionary<string, object> {  };
            foreach (var name in style.ListKeys()) {
                double weight = style[name];
                DataPut(weights, name, weight);
            }
            object terms = this.Host.Reward(state, move, after, weights);
            Items<double> found = new Items<double>();
            foreach (var name in DataKeys(terms)) {
                found.Add(NumberAt(terms, name));
            }
            return SumOf(found);
        }

        /// <summary>In a game for points: its own, less the mean of its rivals'.</summary>
        internal double Lead(object state, long seat) {
            double lead = 0.0;
            for (long each = 0; each < this.Seats; each++) {
                lead += this.LeadWeight(seat, each) * this.Host.Points(state, each);
            }
            return lead;
        }

        internal double LeadWeight(long seat, long other) {
            return seat == other ? 1.0 : (double)(-1) / (this.Seats - 1);
        }

        internal string MoveName(object move) {
            return this.Host.MoveName(move);
        }

        internal Snapshot Snapshot(object state) {
            return new Snapshot { Key = this.Host.Key(state) };
        }

        /// <summary>Of the legal moves and the features.</summary>
        internal string Digest(object state, long seat) {
            Items<string> features = new Items<string>();
            Items<double> found2 = new Items<double>();
            foreach (var each in this.Features(state, seat).ListKeys()) {
                found2.Add(this.Features(state, seat)[each]);
            }
            foreach (var value in found2) {
                features.Add(DataText(value));
            }
            Items<string> found3 = new Items<string>();
            foreach (var each in this.Moves(state)) {
                found3.Add(this.MoveName(each));
            }
            return string.Join(" ", Concatenated<string>(found3, features));
        }

        internal Table<string, double> Adjust(object state, Table<string, double> style) {
            return style;
        }
    }

    /// <summary>A decision, as a game sees it.</summary>
    internal sealed record Choice {
        internal object Move;
        /// <summary>
        /// The move's place among all the `moves`, and what each is worth. A win in n is 1e15 -
        /// n.
        /// </summary>
        internal long Index;
        internal Items<object> Moves;
        internal Items<double> Values;
        /// <summary>How long it waits before it moves.</summary>
        internal long Frames;
        /// <summary>Empty if it is in none.</summary>
        internal string Mood;
        internal long Nodes;
    }

    /// <summary>
    /// Runs the searches of one decision. `decide` asks for the same ones, in the same
    /// order, each time that it is called, until all are done.
    /// </summary>
    internal sealed class Searches {
        internal Thought Thought;
        internal Model _model;
        internal Slicer _slicer;
        internal Chooser _working;
        internal long _askedFor;

        internal Searches(Model model, Thought thought, Slicer slicer) {
            this.Thought = thought;
            this._model = model;
            this._slicer = slicer;
            this._working = null;
            this._askedFor = 0;
        }

        internal Ranking Apply(Chooser chooser, Request request) {
            this._askedFor += 1;
            if (this._askedFor > this.Thought.Rankings.Count) {
                this._model.Luck().Begin(
                    new Roll { Seed = request.Seed, Sample = 0, Samples = 1, IsTypical = false }
                );
                chooser.Start(request);
                this._working = chooser;
                if (!this.GoOn()) {
                    return null;
                }
            }
            return this.Thought.Rankings[this._askedFor - 1];
        }

        /// <summary>For the rest of this frame's slice. True once the decision is made.</summary>
        internal bool Think() {
            Thought thought = this.Thought;
            if (!thought.IsFinished && this.GoOn()) {
                this._askedFor = 0;
                Verdict verdict = FindDecide(
                    thought.Parameters, thought.Memory, thought.Request, this
                );
                if (verdict != null) {
                    ThoughtFinish(thought, verdict);
                }
            }
            return thought.IsFinished;
        }

        internal bool GoOn() {
            if (this._working != null) {
                if (!this._slicer.Run(this._working)) {
                    return false;
                }
                Ranking ranking = this._working.Ranking();
                this.Thought.Rankings.Add(ranking);
                this.Thought.Nodes += ranking.Nodes;
                this._working = null;
            }
            return true;
        }
    }

    /// <summary>With a `seat` of -1, it moves for whoever is to move.</summary>
    internal sealed class Player {
        internal Model _model;
        internal long _seat;
        internal Slicer _slicer;
        internal Slicer _atOnce;
        internal Setup _setup;
        internal string _setupFor;
        internal string _character;
        internal ByScores _byScores;
        internal bool _wasOver;
        internal Searches _pending;
        internal Choice Latest;
        internal long _seed;
        internal long _frame;
        internal long _restarts;
        internal string _position;
        internal Memory _memory;
        /// <summary>
        /// For the lab: the nodes and the frames of the match's decisions, and a hash of its
        /// moves.
        /// </summary>
        internal long NodesSpent;
        /// <summary>
        /// For the lab: the nodes and the frames of the match's decisions, and a hash of its
        /// moves.
        /// </summary>
        internal long FramesWaited;
        /// <summary>
        /// For the lab: the nodes and the frames of the match's decisions, and a hash of its
        /// moves.
        /// </summary>
        internal long Checksum;
        internal object _row;
        internal Items<Mood> _moods;

        internal Player(Host host, object row, long seat, long seed, double sliceMs) {
            this._model = new Model(host);
            this._seat = seat;
            if (seat < -1 || (seat >= this._model.Seats && host.Has("moves"))) {
                throw new RulesException("there is no seat " + DataText(seat) + "; the first is 0");
            }
            this._slicer = new Slicer(sliceMs / 1000);
            this._atOnce = new Slicer(null);
            this._setup = null;
            this._setupFor = "";
            this._character = "";
            this._byScores = new ByScores();
            this._wasOver = false;
            this._pending = null;
            this.Latest = null;
            this._seed = 0;
            this._frame = 0;
            this._restarts = 0;
            this._position = "";
            this._memory = new Memory {
                Moods = new MoodMemory {
                    Signals = new Table<string,
                    double>(),
                    Spells = new Table<string,
                    Spell>(),
                    Latest = "",
                    Streak = 0
                },
                Decisions = 0,
                Nodes = 0,
                UsualSpread = 0.0,
                BeganAtStart = false,
                BestLead = 0.0,
                Stalled = 0,
                Resolve = 0.0,
                Turn = new Turn {
                    Actions = 0,
                    Nodes = 0,
                    HasWaited = false,
                    Plan = new Items<string>(),
                    Before = "",
                    Expected = new Table<string,
                    bool>(),
                    Rolled = false,
                    MaySurprise = false,
                    IsSureToGoOn = false
                },
                Passes = new Items<string>()
            };
            this.NodesSpent = 0;
            this.FramesWaited = 0;
            this.Checksum = 0;
            this.Become(row);
            this.NewMatch(seed);
        }

        /// <summary>Play as this row, from the next decision on.</summary>
        internal void Become(object row) {
            if (DataKind(DataField(row, "limits")) == "null") {
                throw new RulesException(
                    "this is not a row of an export for a runtime; look one up by name and level"
                );
            }
            string character = DataText(DataField(row, "character"));
            // A mood is not passed on.
            if (character != this._character) {
                this._memory = this._memory with {
                    Moods = new MoodMemory {
                        Signals = new Table<string,
                        double>(),
                        Spells = new Table<string,
                        Spell>(),
                        Latest = "",
                        Streak = 0
                    }
                };
                this._pending = null;
                this.Latest = null;
            }
            this._row = row;
            this._moods = MoodsOf(row);
            this._character = character;
            Items<string> names = new Items<string> {
                "mind", "looks_out", "second_opinion", "common_sense", "uses_learned"
            };
            Items<string> found = new Items<string>();
            foreach (var name in names) {
                found.Add(DataText(DataField(row, name)));
            }
            string wanted = string.Join(" ", found);
            if (wanted != this._setupFor && this._model.Host.Has("moves")) {
                this._model.JudgeBy(null, this._model);
                if (NumberAt(row, "uses_learned") != 0) {
                    this._model.JudgeBy(
                        LearnedFrom(DataField(row, "learned")), new Model(this._model.Host)
                    );
                }
                this._setup = RowsSetUp(this._model, row);
                this._setupFor = wanted;
                this._pending = null;
            }
        }

        /// <summary>Forget the match so far. With a `seed` of -1, the next follows from the last.</summary>
        internal void NewMatch(long seed) {
            this._seed = seed >= 0 ? seed : ChildSeed(this._seed, 0);
            this._frame = -1;
            this._memory = new Memory {
                Moods = new MoodMemory {
                    Signals = new Table<string,
                    double>(),
                    Spells = new Table<string,
                    Spell>(),
                    Latest = "",
                    Streak = 0
                },
                Decisions = 0,
                Nodes = 0,
                UsualSpread = 0.0,
                BeganAtStart = false,
                BestLead = 0.0,
                Stalled = 0,
                Resolve = 0.0,
                Turn = new Turn {
                    Actions = 0,
                    Nodes = 0,
                    HasWaited = false,
                    Plan = new Items<string>(),
                    Before = "",
                    Expected = new Table<string,
                    bool>(),
                    Rolled = false,
                    MaySurprise = false,
                    IsSureToGoOn = false
                },
                Passes = new Items<string>()
            };
            this._restarts = 0;
            this.NodesSpent = 0;
            this.FramesWaited = 0;
            this.Checksum = 0;
            this._pending = null;
            this.Latest = null;
        }

        /// <summary>Think for one slice. Returns its choice, on the frame on which that is due.</summary>
        internal Choice Update(object state) {
            this._slicer.BeginFrame();
            bool isOver = this._model.Outcome(state) != null;
            if (this._wasOver && !isOver) {
                this.NewMatch(-1);
            }
            this._wasOver = isOver;
            this._frame = this._frame + 1;
            long? mover = this._model.Mover(state);
            if (mover == null || !(this._seat == -1 || this._seat == mover)) {
                this._pending = null;
                this._restarts = 0;
                return null;
            }
            // So that after an error it starts afresh.
            Searches pending = this._pending;
            this._pending = null;
            if (pending == null || this.Identity(state, mover.Value) != this._position) {
                this._restarts += pending != null ? 1 : 0;
                this._position = this.Identity(state, mover.Value);
                pending = new Searches(
                    this._model, this.Begin(state, mover.Value, this._frame), this._slicer
                );
            }
            Thought thought = pending.Thought;
            if (pending.Think() && this._frame >= thought.Due + thought.StallFrames) {
                return this.Commit(thought, this._model.Moves(state));
            }
            this._pending = pending;
            return null;
        }

        /// <summary>Make the match's next decision at once.</summary>
        internal Choice Decide(object state, long frame) {
            long? mover = this._model.Mover(state);
            if (mover == null) {
                throw new RulesException(
                    "there is nothing to decide: the game is over, or chance moves next"
                );
            }
            if (!(this._seat == -1 || this._seat == mover)) {
                throw new RulesException("it is another seat's turn");
            }
            Thought thought = this.Begin(state, mover.Value, frame);
            new Searches(this._model, thought, this._atOnce).Think();
            return this.Commit(thought, this._model.Moves(state));
        }

        /// <summary>
        /// Pick one of some options. Each is a score, or has named terms for the style to
        /// weigh.
        /// </summary>
        internal Choice Choose(object options, object signals, long frame) {
            if (DataLength(options) == 0) {
                throw new RulesException("there are no options to choose from");
            }
            string mind = DataText(DataField(this._row, "mind"));
            bool judges = !(mind == "random" || mind == "idle");
            Setup setup = new Setup {
                Model = this._model,
                NewChooser = this._byScores,
                NewLookout = null,
                NewSecondOpinion = null,
                NewCommonSense = null,
                Searches = false,
                Plans = false,
                Judges = judges,
                HasLongTurns = false,
                Deepest = double.PositiveInfinity,
                HasFixedWork = false
            };
            Thought thought = this.Thought(
                setup, null, Math.Max(this._seat, 0), NumbersIn(signals), frame
            );
            Table<string, double> style = thought.Request.Style;
            long count = DataLength(options);
            Items<double> found = new Items<double>();
            for (long x = 0; x < count; x++) {
                found.Add(PlayerScore(DataItem(options, x), style));
            }
            this._byScores.Scores = found;
            if (!judges) {
                Items<double> luck = CounterRngDraws(
                    thought.Request.Seed, STREAM_CHOOSER, 0, count
                );
                this._byScores.Scores = mind == "random" ? luck : Filled<double>(count, 0.0);
            }
            new Searches(this._model, thought, this._atOnce).Think();
            return this.Commit(thought, this._byScores.Ranking().Moves);
        }

        internal Thought Begin(object state, long seat, long frame) {
            Model model = this._model;
            Setup setup = this._setup;
            object position = state;
            this._pending = null;
            // From here on, nothing can tell what the view leaves out.
            if (model.HiddenInformation) {
                position = model.Dealer(model.View(state, seat), seat).Apply(0);
            }
            if (model.Moves(position).Count == 0) {
                throw new RulesException("there are no moves, but the game has no outcome");
            }
            Thought thought = this.Thought(
                setup, position, seat, model.Features(position, seat), frame
            );
            if (this._memory.Decisions < VETTED_DECISIONS) {
                this.Vet(state, thought.Request);
            }
            if (
                this._memory.Decisions == 0
                && setup.NewLookout != null
                && thought.Parameters.OpeningNoise != 0
            ) {
                thought.Memory = thought.Memory with { BeganAtStart = this.IsOpening(position) };
            }
            return thought;
        }

        internal Thought Thought(
            Setup setup, object state, long seat, Table<string, double> signals, long frame
        ) {
            Memory memory = this._memory;
            Table<string, double> values = new Table<string, double>(signals);
            values["seconds"] = frame / NumberAt(this._row, "fps");
            values["decisions"] = memory.Decisions;
            values["level"] = NumberAt(this._row, "level");
            (Mood, MoodMemory, long) parts = MoodFor(this._moods, signals, values, memory.Moods);
            Mood mood = parts.Item1;
            MoodMemory moods = parts.Item2;
            long stall = parts.Item3;
            Parameters parameters = ParametersOf(setup, this._row, mood, frame, this._seed);
            (Request, Memory) parts2 = NextRequest(parameters, memory, state, seat, this._seed);
            Request request = parts2.Item1;
            memory = parts2.Item2;
            return new Thought {
                Frame = frame,
                MayHesitate = true,
                Request = request,
                Parameters = parameters,
                Memory = memory,
                Mood = mood,
                Moods = moods,
                StallFrames = stall,
                Rankings = new Items<Ranking>(),
                Nodes = 0,
                IsFinished = false,
                Decision = null,
                Due = 0
            };
        }

        /// <summary>`moves` are those of the game's own state, and not of a deal or an earlier copy.</summary>
        internal Choice Commit(Thought thought, Items<object> moves) {
            Decision decision = thought.Decision;
            long index = decision.Order[0];
            long frames = thought.Due + thought.StallFrames - thought.Frame;
            this._memory = thought.Memory;
            this._restarts = 0;
            this.NodesSpent += decision.Nodes;
            this.FramesWaited += frames;
            this.Checksum = (this.Checksum * 31 + index + 1) % CHECKSUMS;
            Items<double> values = decision.Ranking.Values;
            Choice choice = new Choice {
                Move = moves[index],
                Index = index,
                Moves = moves,
                Values = values,
                Frames = frames,
                Mood = decision.Mood,
                Nodes = decision.Nodes
            };
            this.Latest = choice;
            return choice;
        }

        internal string Identity(object state, long seat) {
            if (this._restarts < RESTARTS) {
                return this._model.Host.Key(state);
            }
            if (this._restarts < 2 * RESTARTS) {
                return this._model.Digest(state, seat);
            }
            Items<string> found = new Items<string>();
            foreach (var each in this._model.Moves(state)) {
                found.Add(this._model.MoveName(each));
            }
            return string.Join(" ", found);
        }

        /// <summary>Whether it is one in which the first two seats make their first moves.</summary>
        internal bool IsOpening(object state) {
            Model model = this._model;
            if (!model.Host.Has("start")) {
                return false;
            }
            object start = model.Host.Start(new CounterRng(0, STREAM_DEALS));
            long? first = model.Mover(start);
            if (first == null) {
                return false;
            }
            Table<string, bool> keys = KeysUntilTurn(
                model, start, (first.Value + 1) % model.Seats, OPENING_STATES
            );
            return keys.ContainsKey(model.Host.Key(state));
        }

        /// <summary>Look for the mistakes that would only make the opponent seem stupid.</summary>
        internal void Vet(object state, Request request) {
            Model model = this._model;
            object position = request.State;
            long seat = request.Seat;
            foreach (var name in model.Features(position, seat).ListKeys()) {
                if (!request.Style.ContainsKey(name)) {
                    throw new RulesException(
                        "the feature "
                        + name
                        + " has no weight; add it to the style, and export again"
                    );
                }
            }
            Items<object> moves = model.Moves(position);
            if (model.HiddenInformation) {
                Items<string> own = new Items<string>();
                foreach (var each in model.Moves(state)) {
                    own.Add(model.MoveName(each));
                }
                Items<string> dealt = new Items<string>();
                foreach (var each in moves) {
                    dealt.Add(model.MoveName(each));
                }
                if (string.Join(" ", own) != string.Join(" ", dealt)) {
                    throw new RulesException(
                        "a seat's moves differ after view and deal, so one of them is wrong"
                    );
                }
                object dealtAgain = model.Dealer(model.View(position, seat), seat).Apply(0);
                if (model.Host.Key(dealtAgain) != model.Host.Key(position)) {
                    throw new RulesException(
                        "deal changes what a seat can see, or has randomness of its own"
                    );
                }
            }
            if (!model.Has("play")) {
                return;
            }
            string key = model.Host.Key(position);
            object move = moves[this._memory.Decisions % moves.Count];
            object after = model.Play(position, move);
            if (model.Host.Key(position) != key) {
                throw new RulesException(
                    "play changes the state that it is given; it must change a copy"
                );
            }
            object again = model.Play(position, move);
            if (
                model.Outcome(after) == null
                && model.Digest(after, seat) != model.Digest(again, seat)
            ) {
                throw new RulesException(
                    "play gives different states for one move; make each roll a move, with odds"
                );
            }
        }
    }

    /// <summary>How a character chooses.</summary>
    internal sealed record Setup {
        internal Model Model;
        internal Chooser NewChooser;
        /// <summary>
        /// These check its choice: for a rival's win, against the own bot, and for a gain
        /// passed up.
        /// </summary>
        internal Chooser NewLookout;
        internal Chooser NewSecondOpinion;
        internal Chooser NewCommonSense;
        internal bool Searches;
        internal bool Plans;
        /// <summary>Whether its values are judgements, which a level's noise can blur.</summary>
        internal bool Judges;
        internal bool HasLongTurns;
        internal double Deepest;
        internal bool HasFixedWork;
    }

    /// <summary>Ranks options by scores that the game has worked out.</summary>
    internal sealed class ByScores : Chooser {
        internal Items<double> Scores;

        internal ByScores() {
            this.Nodes = 0;
            this.Scores = new Items<double>();
        }

        /// <summary>They are set beforehand.</summary>
        internal override void Start(Request request) {
        }

        internal override bool Run(long nodes) {
            return true;
        }

        internal override Ranking Ranking() {
            Items<object> options = new Items<object>();
            for (long index = 0; index < this.Scores.Count; index++) {
                options.Add(index);
            }
            return new Ranking {
                Moves = options,
                Values = this.Scores,
                Nodes = 0,
                TieOrder = new Items<long>(),
                Fallback = null,
                HasAllReplies = false,
                Even = null,
                Plan = new Items<string>(),
                Passing = null,
                Slips = null,
                MarginOfError = 0.0,
                Correction = null
            };
        }
    }

    // ------------------------------------------------------------------------------------
    // The stack of states that a search walks: a state, and its moves, for each ply.

    /// <summary>A move, with the state in which it was listed.</summary>
    internal sealed record Bookmark {
        internal object State;
        internal object Move;
    }

    /// <summary>What a search has found of one position.</summary>
    internal sealed record Entry {
        internal long Stamp;
        internal double Lower;
        internal double Upper;
        internal object Move;
    }

    /// <summary>At most `room` positions, by their keys.</summary>
    internal sealed record Transpositions {
        internal Table<string, Entry> Entries;
        internal long Room;
    }

    /// <summary>Most of its methods work on the state at one ply.</summary>
    internal sealed class Stack {
        internal Items<Items<object>> Moves;
        internal Table<string, double> _style;
        internal Items<object> _states;
        internal Dealer _dealer;
        internal Model _model;
        internal long Seats;
        internal bool HasRivals;
        internal bool HasChance;
        internal bool ForPoints;
        internal bool HasValues;
        internal bool HasGains;
        internal bool KeepsBest;
        internal Items<Items<double>> LeadWeights;
        internal Items<Items<double>> _odds;
        internal Items<Entry> _recalled;
        internal Table<string, long> _codes;

        internal Stack(Model model, long plies) {
            this._model = model;
            this.Seats = model.Seats;
            this.HasRivals = model.HasRivals;
            this.HasChance = model.Chance;
            this.ForPoints = model.Points;
            this.HasValues = model.Has("features");
            this.HasGains = model.Points || (this.HasValues && !model.HasRivals);
            this.KeepsBest = model.Points && !(model.HasRivals || model.Chance);
            Items<Items<double>> found = new Items<Items<double>>();
            foreach (var a in model.Teams) {
                Items<double> found2 = new Items<double>();
                foreach (var b in model.Teams) {
                    found2.Add(model.LeadWeight(a, b));
                }
                found.Add(found2);
            }
            this.LeadWeights = found;
            this._states = Filled<object>(plies + 1, null);
            Items<Items<object>> found3 = new Items<Items<object>>();
            long stop = plies + 1;
            for (long index = 0; index < stop; index++) {
                found3.Add(new Items<object>());
            }
            this.Moves = found3;
            Items<Items<double>> found4 = new Items<Items<double>>();
            long stop2 = plies + 1;
            for (long index2 = 0; index2 < stop2; index2++) {
                found4.Add(new Items<double>());
            }
            this._odds = found4;
            this._recalled = Filled<Entry>(plies + 1, null);
            this._style = new Table<string, double>();
            this._dealer = null;
            this._codes = new Table<string, long>();
        }

        internal Items<T> ToList<T>(Items<T> items) {
            return items;
        }

        /// <summary>Put a state at ply 0. Returns its moves.</summary>
        internal Items<object> Load(object state, Table<string, double> style) {
            this._style = style;
            this._states[0] = state;
            this.Legal(0);
            return Copied<object>(this.Moves[0]);
        }

        internal object StateAt(long ply) {
            return this._states[ply];
        }

        /// <summary>List the moves, and return how many.</summary>
        internal long Legal(long ply) {
            this.Moves[ply] = this._model.Moves(this._states[ply]);
            return this.Moves[ply].Count;
        }

        internal long FollowUps(long ply, bool isLast) {
            return this.Legal(ply);
        }

        internal long Forcing(long ply) {
            return 0;
        }

        /// <summary>As `legal`, less any whose odds are 0. There are none if a player is to move.</summary>
        internal long ChanceMoves(long ply) {
            Items<double> odds = this._model.Odds(this._states[ply]);
            if (odds.Count == 0) {
                return 0;
            }
            Items<object> listed = this._model.Moves(this._states[ply]);
            Items<object> found = new Items<object>();
            for (long index = 0; index < listed.Count; index++) {
                object move = listed[index];
                double each = odds[index];
                if (each != 0) {
                    found.Add(move);
                }
            }
            this.Moves[ply] = found;
            Items<double> found2 = new Items<double>();
            foreach (var each in odds) {
                if (each != 0) {
                    found2.Add(each);
                }
            }
            this._odds[ply] = found2;
            return this._odds[ply].Count;
        }

        internal double Odds(long ply, long index) {
            return this._odds[ply][index];
        }

        /// <summary>Bring a move from another state to the front, if it is there.</summary>
        internal void Promote(long ply, long count, object move) {
            Items<object> listed = this.Moves[ply];
            for (long index = 0; index < count; index++) {
                object found = listed[index];
                if (this._model.Host.Alike(found, move)) {
                    for (long before = 0; before < index; before++) {
                        listed[index - before] = listed[index - before - 1];
                    }
                    listed[0] = found;
                    return;
                }
            }
        }

        internal bool Alike(long ply, object move, object other) {
            return this._model.Host.Alike(move, other);
        }

        /// <summary>Make the state at the next ply, and return its outcome.</summary>
        internal long Descend(long ply, object move) {
            this.Fork(ply);
            return this.Advance(ply + 1, move);
        }

        internal void Fork(long ply) {
            this._states[ply + 1] = this._states[ply];
        }

        /// <summary>As `descend`, at the same ply.</summary>
        internal long Advance(long ply, object move) {
            object state = this._model.Play(this._states[ply], move);
            this._states[ply] = state;
            long? result = this._model.Outcome(state);
            long? chosen = default;
            if (result == null) {
                chosen = PLAYING;
            } else {
                chosen = result;
            }
            return chosen.Value;
        }

        internal Bookmark Bookmark(long ply, object move) {
            return new Bookmark { State = this._states[ply], Move = move };
        }

        internal Items<Bookmark> Bookmarks(long ply, Items<long> indices) {
            Items<Bookmark> found = new Items<Bookmark>();
            foreach (var index in indices) {
                found.Add(this.Bookmark(ply, this.Moves[ply][index]));
            }
            return found;
        }

        internal object Revisit(long ply, Bookmark bookmark) {
            this._states[ply] = bookmark.State;
            return bookmark.Move;
        }

        internal long Turn(long ply) {
            return this._model.Turn(this._states[ply]);
        }

        internal double Value(long ply, long seat) {
            return AsEstimate(this._model.Value(this._style, this._states[ply], seat));
        }

        internal double Points(long ply, long seat) {
            return this._model.Lead(this._states[ply], seat);
        }

        internal double Reward(long ply, object move) {
            if (!this._model.Has("reward")) {
                return 0.0;
            }
            return this._model.Reward(this._states[ply], move, this._states[ply + 1], this._style);
        }

        internal Transpositions Table(long room) {
            return new Transpositions { Entries = new Table<string, Entry>(), Room = room };
        }

        /// <summary>Find the state's entry, or add one if there is room.</summary>
        internal (long, double, double, object) Recall(long ply, Transpositions table) {
            string key = this._model.Host.Key(this._states[ply]);
            Entry entry = table.Entries.ContainsKey(key) ? table.Entries[key] : (Entry)null;
            if (entry == null) {
                entry = new Entry {
                    Stamp = UNSEEN,
                    Lower = -double.PositiveInfinity,
                    Upper = double.PositiveInfinity,
                    Move = null
                };
                if (table.Entries.Count < table.Room) {
                    table.Entries[key] = entry;
                }
            }
            this._recalled[ply] = entry;
            return (entry.Stamp, entry.Lower, entry.Upper, entry.Move);
        }

        /// <summary>Fill the entry that was last recalled at this ply.</summary>
        internal void Remember(
            long ply, Transpositions table, long stamp, double lower, double upper, object move
        ) {
            Entry entry = this._recalled[ply];
            entry.Stamp = stamp;
            entry.Lower = lower;
            entry.Upper = upper;
            entry.Move = move;
        }

        /// <summary>Keep the seat's view of a state, to `deal` from.</summary>
        internal void Conceal(object state, long seat) {
            this._dealer = this._model.Dealer(this._model.View(state, seat), seat);
            this._codes.Clear();
        }

        internal void Deal(long ply, long seed) {
            this._states[ply] = this._dealer.Apply(seed);
        }

        /// <summary>A number for the move, which is the same in every deal.</summary>
        internal long Code(long ply, object move) {
            string name = this._model.MoveName(move);
            if (!this._codes.ContainsKey(name)) {
                long count = this._codes.Count;
                this._codes[name] = count;
            }
            return this._codes[name];
        }

        internal long CodeOf(object move) {
            return this.Code(0, move);
        }
    }

}
