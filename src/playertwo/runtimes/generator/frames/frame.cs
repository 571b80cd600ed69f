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

        // GENERATED: constants
        // GENERATED: functions
    }

    // GENERATED: classes
}
