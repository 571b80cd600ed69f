// Plays itself frame by frame. Prints its nodes, and the seconds of each update.
// It is appended to the template's Rules.cs.
static class Program {
    static void Main() {
        Row row = Row.Of(Json.Parse(System.IO.File.ReadAllText("opponents.json")), "ace", 10);
        var rules = new FourInARow();
        var times = new List<double>();
        long nodes = 0;
        for (int seed = 0; times.Count < 2000; seed++) {
            var cpu = new Opponent<Position, int>(rules, row, seed: seed);
            for (Position state = rules.Start(null); rules.Outcome(state) == null;) {
                var watch = System.Diagnostics.Stopwatch.StartNew();
                Decision<int> decision = cpu.Update(state);
                times.Add(watch.Elapsed.TotalSeconds);
                if (decision != null) (state, nodes) = (rules.Play(state, decision.Move), nodes + decision.Nodes);
            }
        }
        Console.WriteLine(FormattableString.Invariant($"[{nodes},") + string.Join(",", times.Select(x => FormattableString.Invariant($"{x}"))) + "]");
    }
}
