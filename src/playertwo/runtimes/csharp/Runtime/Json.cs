// JSON for playertwo's exports and its lab. MIT licence.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Playertwo {
    /// <summary>Data is null, a bool, a double, a string, a List or a Dictionary of these.</summary>
    public sealed class Json {
        readonly string text;
        int at;

        Json(string text) => this.text = text.TrimStart('\uFEFF');

        /// <summary>Throws a FormatException if the text is not JSON.</summary>
        public static object Parse(string text) => new Json(text).Value();

        public static string Write(object data) => data switch {
            null => "null",
            bool truth => truth ? "true" : "false",
            string words => "\"" + Regex.Replace(words, "[^ -~]|[\"\\\\]", x => $"\\u{(int)x.Value[0]:x4}") + "\"",
            IDictionary table => "{" + string.Join(",", table.Keys.Cast<object>().Select(x => Write(x) + ":" + Write(table[x]))) + "}",
            IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Write)) + "]",
            _ => Convert.ToDouble(data).ToString("G17", CultureInfo.InvariantCulture),
        };

        object Value() {
            if (Take('[')) {
                var items = new List<object>();
                while (Continues(']', items.Count)) items.Add(Value());
                return items;
            }
            if (Take('{')) {
                var table = new Dictionary<string, object>();
                while (Continues('}', table.Count)) {
                    if (!(Value() is string name && Take(':'))) throw Damaged();
                    table[name] = Value();
                }
                return table;
            }
            return Take('"') ? RestOfString() : Word();
        }

        string RestOfString() {
            int start = at;
            while (at < text.Length && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
            if (at >= text.Length) throw Damaged();
            return Regex.Unescape(text.Substring(start, at++ - start));
        }

        object Word() {
            int start = at;
            while (at < text.Length && (char.IsLetterOrDigit(text[at]) || "+-.".Contains(text[at]))) at++;
            string word = text.Substring(start, at - start);
            if (word == "null") return null;
            if (word == "true" || word == "false") return word == "true";
            bool isNumber = double.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out double number);
            return isNumber ? number : throw Damaged();
        }

        /// <summary>Whether another item follows, after so many.</summary>
        bool Continues(char closing, int count) => !Take(closing) && (count == 0 || Take(',') ? true : throw Damaged());

        bool Take(char mark) {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
            if (at == text.Length || text[at] != mark) return false;
            at++;
            return true;
        }

        FormatException Damaged() => new FormatException($"the JSON is damaged or cut short, at character {at}");
    }
}
