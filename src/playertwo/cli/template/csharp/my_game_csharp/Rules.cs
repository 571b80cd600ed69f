// A small working game. Replace these rules with your own, and run `playertwo check my_game.py`.
using System;
using System.Collections.Generic;
using System.Linq;
using Playertwo;

/// <summary>Cells are numbered along the bottom row first. No method may change a position.</summary>
public sealed class Position {
    public char[] Board;
    public int Turn;
    public int? Winner;
}

/// <summary>A move is a column, from 0.</summary>
public sealed class FourInARow : Rules<Position, int> {
    public const int Columns = 7, Rows = 6;
    public const string Marks = "XO";
    static readonly int[] CentreFirst = { 3, 2, 4, 1, 5, 0, 6 };

    /// <summary>Every four cells in a row.</summary>
    static readonly int[][] Lines = (
        from cell in Enumerable.Range(0, Columns * Rows)
        from way in new[] { (right: 1, up: 0), (right: 0, up: 1), (right: 1, up: 1), (right: -1, up: 1) }
        let last = cell % Columns + 3 * way.right
        where last >= 0 && last < Columns && cell / Columns + 3 * way.up < Rows
        select Enumerable.Range(0, 4).Select(step => cell + step * (way.right + Columns * way.up)).ToArray()
    ).ToArray();
    static readonly int[][][] LinesThrough =
        Enumerable.Range(0, Columns * Rows).Select(cell => Lines.Where(line => line.Contains(cell)).ToArray()).ToArray();

    public FourInARow() {
        About = "Drop discs into columns, and get four in a row.";
        // Features give characters their styles, as a weight for each.
        Features = OpenLines;
        Style["attack"] = 1;
        Style["danger"] = -1;
    }

    public override Position Start(Func<double> random) => new Position { Board = new string('.', Columns * Rows).ToCharArray() };

    public override int Turn(Position position) => position.Turn;

    public override IEnumerable<int> Moves(Position position) =>
        CentreFirst.Where(column => position.Board[Columns * (Rows - 1) + column] == '.');

    public override Position Play(Position position, int column) {
        char[] board = (char[])position.Board.Clone();
        int cell = column;
        while (board[cell] != '.') cell += Columns;
        char mark = board[cell] = Marks[position.Turn];
        var after = new Position { Board = board, Turn = 1 - position.Turn };
        foreach (int[] line in LinesThrough[cell]) {
            if (board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark && board[line[3]] == mark) {
                after.Winner = position.Turn;
            }
        }
        return after;
    }

    /// <summary>Null while the game goes on; then the winner's seat, or a draw.</summary>
    public override int? Outcome(Position position) =>
        position.Winner ?? (Array.IndexOf(position.Board, '.') >= 0 ? (int?)null : End.Draw);

    public override string Key(Position position) => new string(position.Board);

    /// <summary>Its discs in lines that are still open; and the same for its rival.</summary>
    static Numbers OpenLines(Position position, int seat) {
        int attack = 0, danger = 0;
        foreach (int[] line in Lines) {
            int mine = 0, theirs = 0;
            foreach (int cell in line) {
                if (position.Board[cell] == Marks[seat]) mine += 1;
                else if (position.Board[cell] != '.') theirs += 1;
            }
            if (theirs == 0) attack += mine * mine;
            if (mine == 0) danger += theirs * theirs;
        }
        return new Numbers { ["attack"] = attack, ["danger"] = danger };
    }
}
