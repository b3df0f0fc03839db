// Makes a C# pathfinder a Hullwalk subject. Lengths are in cells; X runs right and Y down.
//
//   class Mine : Subject {
//     Mine(int width, int height) : base(width, height) {}
//     public override Answer FindPath(Query query) =>
//         Answer.Reached(MySearch(query.Start.Cell, query.Goal.Cell).Select(cell => cell.Centre));
//     static void Main() => Serve((width, height) => new Mine(width, height), "mine", "moves=8 edits");
//   }

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Hullwalk {

public struct Cell {
  public readonly int X, Y;
  public Cell(int x, int y) { X = x; Y = y; }
  public Point Centre => new Point(X + 0.5, Y + 0.5);
}

public struct Point {
  public readonly double X, Y;
  public Point(double x, double y) { X = x; Y = y; }
  public Cell Cell => new Cell((int)Math.Floor(X), (int)Math.Floor(Y));
}

public sealed class Query {
  public Point Start, Goal;
  public double Radius;
  /// <summary>By kind of terrain. 0 shuts the unit out.</summary>
  public readonly int[] Costs = new int[256];
  /// <summary>Every option as it was written, such as "range" and "1.5".</summary>
  public Dictionary<string, string> Options;
}

public sealed class Answer {
  internal readonly string Line;
  Answer(string status, params Point[] points) {
    Line = status + string.Concat(points.Select(p => FormattableString.Invariant($" {p.X:R} {p.Y:R}")));
  }

  /// <summary>The start is no place for the unit.</summary>
  public static readonly Answer Blocked = new Answer("blocked");
  /// <summary>There is no path.</summary>
  public static readonly Answer None = new Answer("none");
  /// <summary>A path from the start to the goal.</summary>
  public static Answer Reached(IEnumerable<Point> points) => new Answer("reached", points.ToArray());
  /// <summary>A path that stops short, for the traits nearest and partial.</summary>
  public static Answer Nearest(IEnumerable<Point> points) => new Answer("nearest", points.ToArray());
}

/// <summary>One world. Each scene gets a new instance, which is kept up to date with every edit.</summary>
public abstract class Subject {
  public readonly int Width, Height;
  /// <summary>By X and then by Y.</summary>
  public readonly bool[,] Blocked;
  public readonly byte[,] Kinds;
  /// <summary>Each as its least and its greatest corner.</summary>
  public readonly List<Point[]> Rects = new List<Point[]>();
  public readonly List<Point[]> Polygons = new List<Point[]>();
  readonly List<string> brokenChecks = new List<string>();

  protected Subject(int width, int height) {
    Width = width;
    Height = height;
    Blocked = new bool[width, height];
    Kinds = new byte[width, height];
  }

  public abstract Answer FindPath(Query query);

  /// <summary>Override this to hear of each edit once it is made, such as "block" and its cells.</summary>
  public virtual void Edited(string keyword, List<Cell> cells) {}

  public bool IsOpen(Cell cell) =>
      cell.X >= 0 && cell.Y >= 0 && cell.X < Width && cell.Y < Height && !Blocked[cell.X, cell.Y];

  /// <summary>0 if the query's unit may not enter the cell.</summary>
  public int Cost(Query query, Cell cell) => IsOpen(cell) ? query.Costs[Kinds[cell.X, cell.Y]] : 0;

  /// <summary>Reports, with the next answer, that an invariant of your own does not hold.</summary>
  public void Broken(string check, string text = "") =>
      brokenChecks.Add($"broken {check.Replace(' ', '-')} {text.Replace('\n', ' ')}");

  /// <summary>Speaks the protocol until the input ends. What your code prints goes to standard error.</summary>
  public static void Serve(Func<int, int, Subject> create, string name, string traits = "") {
    var answers = new StreamWriter(Console.OpenStandardOutput()) { NewLine = "\n", AutoFlush = true };
    Console.SetOut(Console.Error);
    answers.WriteLine($"subject {name} {traits}");
    Subject subject = null;
    for (string line; (line = Console.ReadLine()) != null;) {
      string keyword = line.Split(' ')[0];
      string[] words = line.Split(' ').Skip(1).ToArray();
      if (keyword == "world") {
        subject = create(int.Parse(words[0]), int.Parse(words[1]));
      } else if (keyword == "path") {
        string answer = subject.FindPath(QueryOf(words)).Line;
        answers.WriteLine(string.Join("\n", subject.brokenChecks.Append(answer)));
        subject.brokenChecks.Clear();
      } else if (keyword != "scene") {
        subject.Edit(keyword, words);
      }
    }
  }

  static double NumberOf(string word) => double.Parse(word, CultureInfo.InvariantCulture);

  static Point[] PointsOf(string[] words, int count) =>
      Enumerable.Range(0, count).Select(i => new Point(NumberOf(words[2 * i]), NumberOf(words[2 * i + 1]))).ToArray();

  static Query QueryOf(string[] words) {
    Point[] ends = PointsOf(words, 2);
    var options = words.Skip(4).Select(word => word.Split('=')).ToDictionary(pair => pair[0], pair => pair[1]);
    var query = new Query { Start = ends[0], Goal = ends[1], Options = options };
    if (options.ContainsKey("radius")) query.Radius = NumberOf(options["radius"]);
    query.Costs[0] = query.Costs[2] = 1;
    if (!options.ContainsKey("costs")) return query;
    foreach (string[] pair in options["costs"].Split(',').Select(part => part.Split(':')))
      query.Costs[int.Parse(pair[0])] = int.Parse(pair[1]);
    return query;
  }

  void Edit(string keyword, string[] words) {
    Point[] points = PointsOf(words, words.Length / 2);
    var cells = new List<Cell>();
    List<Point[]> shapes = keyword.EndsWith("rect") ? Rects : Polygons;
    if (keyword == "block" || keyword == "clear" || keyword == "terrain") {
      for (int y = (int)points[0].Y; y < points[1].Y; ++y) {
        for (int x = (int)points[0].X; x < points[1].X; ++x) {
          if (keyword == "terrain") Kinds[x, y] = byte.Parse(words[4]);
          else Blocked[x, y] = keyword == "block";
          cells.Add(new Cell(x, y));
        }
      }
    } else if (keyword == "rect" || keyword == "poly") {
      shapes.Add(points);
    } else if (keyword == "unrect" || keyword == "unpoly") {
      shapes.RemoveAt(shapes.FindIndex(shape => shape.SequenceEqual(points)));
    } else {
      throw new InvalidDataException($"this module does not know the statement {keyword}");
    }
    Edited(keyword, cells);
  }
}

}
