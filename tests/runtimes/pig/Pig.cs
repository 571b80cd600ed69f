// Pig, whose state has private fields. It prints what test_in_use.py looks at.
using System;
using System.Collections.Generic;
using System.IO;
using Playertwo;

sealed class Table {
    int[] scores = { 10, 20 };
    public int Pot = 30, Turn, Clock;
    public bool IsRolling;

    public int Score(int seat) => scores[seat];

    public Table Copy() => new Table { scores = (int[])scores.Clone(), Pot = Pot, Turn = Turn };

    public Table After(string move) {
        IsRolling = move == "roll";
        if (move == "hold") scores[Turn] += Pot;
        if (move == "hold" || move == "1") (Pot, Turn) = (0, 1 - Turn);
        else if (!IsRolling) Pot += int.Parse(move);
        return this;
    }
}

sealed class Pig : Rules<Table, string> {
    public bool Copies = true;

    public Pig() {
        Style["lead"] = 1;
        Odds = s => s.IsRolling ? new double[] { 1, 1, 1, 1, 1, 1 } : null;
        Bot = (s, seat, random) => s.Pot < 10 ? "roll" : "hold";
        Features = (s, seat) => new Numbers { ["lead"] = s.Score(seat) - s.Score(1 - seat) + (s.Turn == seat ? s.Pot : -s.Pot) };
    }

    public override Table Start(Func<double> random) => new Table();
    public override int Turn(Table s) => s.Turn;
    public override IEnumerable<string> Moves(Table s) => (s.IsRolling ? "1 2 3 4 5 6" : s.Pot > 0 ? "roll hold" : "roll").Split(' ');
    public override Table Play(Table s, string move) => (Copies ? s.Copy() : s).After(move);
    public override int? Outcome(Table s) => s.Score(0) >= 50 ? 0 : s.Score(1) >= 50 ? 1 : null;
    public override string Key(Table s) => $"{s.Score(0)} {s.Score(1)} {s.Pot} {s.Turn} {s.IsRolling} {s.Clock}";
}

static class Program {
    static readonly object Exported = Json.Parse(File.ReadAllText("opponents.json"));

    static Row At(string level) => Row.Of(Exported, "ace", level);

    static void Attempt(string name, Func<object> work) {
        try {
            Console.WriteLine($"{name}={work()}");
        } catch (RulesException error) {
            Console.WriteLine($"{name}=error: {error.Message}");
        }
    }

    static string FirstMove(bool isRolling) {
        var cpu = new Opponent<Table, string>(new Pig(), At("10"), sliceMs: 0.5);
        for (int frame = 0; frame < 5000; frame++) {
            if (cpu.Update(new Table { Clock = frame, IsRolling = isRolling }) is { } decision) return decision.Move;
        }
        return "none";
    }

    static void Main() {
        Attempt("at a roll", () => FirstMove(true));
        Attempt("with a clock", () => FirstMove(false));
        Attempt("private", () => new Opponent<Table, string>(new Pig(), At("10")).Decide(new Table()).Move);
        Attempt("changed", () => new Opponent<Table, string>(new Pig { Copies = false }, At("10")).Decide(new Table()).Move);
        Attempt("no such level", () => At("11"));
        var options = new[] { new Numbers { ["lead"] = 1 }, new Numbers { ["lead"] = 3 }, new Numbers { ["lead"] = 2 } };
        foreach (string level in new[] { "1", "max" }) {
            var cpu = new Opponent(At(level));
            int best = 0;
            for (int round = 0; round < 200; round++) best += cpu.Choose(options).Index == 1 ? 1 : 0;
            Console.WriteLine($"best at {level}={best}");
        }
    }
}
