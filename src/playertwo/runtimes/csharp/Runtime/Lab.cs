// Lets playertwo's lab play a game, over standard input and output. MIT licence.

using System;
using System.Collections.Generic;
using Playertwo.Generated;

namespace Playertwo {
    public static class Lab {
        /// <summary>Answer the lab until it has finished. The console then writes to standard error.</summary>
        public static void Serve(Game game) {
            var toTheLab = Console.Out;
            Console.SetOut(Console.Error);
            toTheLab.WriteLine(Json.Write(Lib.Hello(game.ToHost())));
            for (string line; (line = Console.ReadLine()) != null;) {
                object request = Json.Parse(line), answer;
                if (!"match".Equals(Lib.DataField(request, "type"))) continue;
                try {
                    answer = Lib.ResultFor(game.ToHost(), request);
                } catch (Exception error) {
                    answer = new Dictionary<string, object> { ["type"] = "error", ["message"] = error.ToString() };
                }
                toTheLab.WriteLine(Json.Write(answer));
            }
        }
    }
}
