// The game in a terminal: dotnet run [CHARACTER] [LEVEL]. With --lab, the lab plays it instead.
using System;
using System.IO;
using System.Linq;
using System.Threading;
using Playertwo;

static class Program {
    const int You = 0, Cpu = 1;

    static int Main(string[] arguments) {
        var rules = new FourInARow();
        if (arguments.Contains("--lab")) {
            Lab.Serve(rules);
            return 0;
        }
        try {
            Play(rules, arguments.ElementAtOrDefault(0) ?? "bully", arguments.ElementAtOrDefault(1) ?? "4");
            return 0;
        } catch (Exception error) when (error is RulesException or FormatException or IOException) {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static void Play(FourInARow rules, string character, string level) {
        object exported = Json.Parse(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "opponents.json")));
        var random = new Random();
        var cpu = new Opponent<Position, int>(rules, Row.Of(exported, character, level), Cpu, random.Next());
        Position position = rules.Start(random.NextDouble);
        while (rules.Outcome(position) == null) {
            // In Unity, call Update from FixedUpdate, and set the rules' Fps to match.
            if (cpu.Update(position) is Decision<int> decision) {
                string mood = decision.Mood == "" ? "" : $", who is {decision.Mood},";
                Console.WriteLine($"{character}{mood} plays column {decision.Move + 1}.");
                position = rules.Play(position, decision.Move);
            } else if (rules.Turn(position) == You) {
                Show(position);
                Console.Write("You are X. Your column: ");
                if (!(Console.ReadLine() is string typed)) return;
                bool isLegal = int.TryParse(typed, out int column) && rules.Moves(position).Contains(column - 1);
                if (isLegal) position = rules.Play(position, column - 1);
            } else {
                Thread.Sleep(14);
            }
        }
        Show(position);
        Console.WriteLine(rules.Outcome(position) switch { You => "You win!", Cpu => $"{character} wins.", _ => "A draw." });
    }

    static void Show(Position position) {
        Console.WriteLine();
        for (int row = FourInARow.Rows - 1; row >= 0; row--) {
            Console.WriteLine(string.Join(" ", position.Board.Skip(row * FourInARow.Columns).Take(FourInARow.Columns)));
        }
        Console.WriteLine(string.Join(" ", Enumerable.Range(1, FourInARow.Columns)));
    }
}
