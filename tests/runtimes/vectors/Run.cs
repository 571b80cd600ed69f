// Plays the matches of vectors.json, and prints each one's decisions as a line of JSON.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Playertwo;
using Fields = System.Collections.Generic.Dictionary<string, object>;

sealed class TableRules : Rules<int, int> {
    readonly List<Fields> positions;
    readonly List<object> names;

    public TableRules(Fields game, Fields vectors) {
        positions = Run.Items(game["positions"]).Cast<Fields>().ToList();
        names = Run.Items(game["move_names"]);
        (Seats, MaxPositions) = (Run.Whole(game["seats"]), Run.Whole(vectors["max_positions"]));
        foreach (Fields weight in Run.Items(vectors["style"])) Style[(string)weight["name"]] = (double)weight["default"];
        var methods = Run.Items(game["methods"]);
        if (methods.Contains("features")) Features = FeaturesOf;
        if (methods.Contains("odds")) Odds = state => Run.Items(positions[state]["odds"]).Cast<double>();
        if (methods.Contains("reward")) Reward = (state, move, after, style) => Worth(state, move);
        if (methods.Contains("points")) Points = (state, seat) => FeaturesOf(state, seat)["ground"];
        if (methods.Contains("view")) View = (state, seat) => state - state % 2;
        if (methods.Contains("view")) Deal = (view, seat, random) => view + (int)(2 * random());
        if (methods.Contains("score")) Score = Worth;
        if (methods.Contains("bot")) Bot = (state, seat, random) => Moves(state).OrderByDescending(move => Worth(state, move)).First();
        Observation = (state, seat) => positions[state]["observation"];
    }

    public override int Start(Func<double> random) => 0;
    public override int Turn(int state) => Run.Whole(positions[state]["turn"]);
    public override IEnumerable<int> Moves(int state) => Enumerable.Range(0, Run.Items(positions[state]["next"]).Count);
    public override int Play(int state, int move) => Run.Whole(Run.Items(positions[state]["next"])[move]);
    public override int? Outcome(int state) => positions[state]["outcome"] is double outcome ? (int)outcome : (int?)null;
    public override string Key(int state) => state.ToString();
    public override string MoveName(int move) => (string)names[move];

    double Worth(int state, int move) => (double)positions[Play(state, move)]["reward"];

    Numbers FeaturesOf(int state, int seat) {
        var features = new Numbers();
        foreach (var each in (Fields)Run.Items(positions[state]["features"])[seat]) features[each.Key] = (double)each.Value;
        return features;
    }
}

static class Run {
    public static List<object> Items(object list) => (List<object>)list;
    public static int Whole(object number) => (int)(double)number;

    static void Main(string[] arguments) {
        var vectors = (Fields)Json.Parse(File.ReadAllText("vectors.json"));
        double sliceMs = (double)Json.Parse(arguments[0]);
        foreach (Fields match in Items(vectors["matches"])) {
            var rules = new TableRules((Fields)((Fields)vectors["games"])[(string)match["game"]], vectors);
            var opponents = Items(match["players"]).Cast<Fields>().Select((row, seat) => {
                row["learned"] = vectors["learned"];
                return new Opponent<int, int>(rules, new Row(row), seat, (long)(double)row["seed"], sliceMs);
            }).ToList();
            var decisions = new List<object>();
            for (int state = 0, frame = 0; rules.Outcome(state) == null; frame++) {
                var made = opponents.Select(each => each.Update(state)).ToList()[rules.Turn(state)];
                int outcomes = rules.Odds?.Invoke(state).Count() ?? 0;
                if (outcomes > 0) {
                    state = rules.Play(state, state % outcomes);
                } else if (made != null) {
                    decisions.Add(new Fields {
                        ["state"] = state, ["frame"] = frame, ["move"] = made.Move, ["mood"] = made.Mood,
                        ["nodes"] = made.Nodes, ["values"] = made.Values,
                    });
                    state = rules.Play(state, made.Move);
                }
            }
            Console.WriteLine(Json.Write(decisions));
        }
    }
}
