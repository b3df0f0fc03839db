// Makes a JavaScript pathfinder a Hullwalk subject. Lengths are in cells; x runs right and y down.
// A point or a cell is [x, y].
//
//   class Mine extends Subject {
//     findPath(query) { return reached(centres(mySearch(query.startCell, query.goalCell))); }
//   }
//   serve(Mine, "mine", "moves=8 edits");

"use strict";

const { Console } = require("console");
const readline = require("readline");

/** The answer if the start is no place for the unit. */
const BLOCKED = "blocked";
/** The answer if there is no path. */
const NONE = "none";
/** The answer with a path from the start to the goal. */
const reached = (points) => ["reached", ...points.flat()].join(" ");
/** The answer with a path that stops short, for the traits `nearest` and `partial`. */
const nearest = (points) => ["nearest", ...points.flat()].join(" ");
const centres = (cells) => cells.map(([x, y]) => [x + 0.5, y + 0.5]);

const brokenChecks = [];

/** One world. Each scene gets a new instance, which is kept up to date with every edit. */
class Subject {
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** By row and then by column: 1 for a blocked cell, and the kind of its terrain. */
    this.blocked = Array.from({ length: height }, () => new Uint8Array(width));
    this.kinds = Array.from({ length: height }, () => new Uint8Array(width));
    /** Each as [x0, y0, x1, y1]. */
    this.rects = [];
    /** Each as its corners. */
    this.polygons = [];
  }

  /**
   * Override this, with an async function if you like. A query has start, goal, startCell, goalCell,
   * radius, costs (a Map by kind) and options (as written). Return reached(), nearest(), BLOCKED or NONE.
   */
  findPath() {
    throw new Error("a subject needs findPath");
  }

  /** Override this to hear of each edit once it is made: its keyword, such as "block", and its cells. */
  edited() {}

  isOpen([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && !this.blocked[y][x];
  }

  /** 0 if the query's unit may not enter the cell. */
  cost(query, [x, y]) {
    return this.isOpen([x, y]) ? query.costs.get(this.kinds[y][x]) || 0 : 0;
  }

  /** Reports, with the next answer, that an invariant of your own does not hold. */
  broken(check, text = "") {
    brokenChecks.push(`broken ${check.replace(/\s/g, "-")} ${String(text).replace(/\s/g, " ")}`);
  }
}

function edit(subject, keyword, numbers) {
  const cells = [];
  if (["block", "clear", "terrain"].includes(keyword)) {
    const [x0, y0, x1, y1, kind] = numbers;
    for (let y = y0; y < y1; ++y) {
      if (keyword === "terrain") subject.kinds[y].fill(kind, x0, x1);
      else subject.blocked[y].fill(keyword === "block" ? 1 : 0, x0, x1);
      for (let x = x0; x < x1; ++x) cells.push([x, y]);
    }
  } else if (keyword === "rect") {
    subject.rects.push(numbers);
  } else if (keyword === "poly") {
    subject.polygons.push(numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]])));
  } else if (keyword === "unrect" || keyword === "unpoly") {
    const shapes = keyword === "unrect" ? subject.rects : subject.polygons;
    shapes.splice(shapes.findIndex((shape) => String(shape) === String(numbers)), 1);
  } else {
    throw new Error(`this module does not know the statement ${keyword}`);
  }
  subject.edited(keyword, cells);
}

function queryOf(words) {
  const [start, goal] = [0, 2].map((i) => words.slice(i, i + 2).map(Number));
  const options = Object.fromEntries(words.slice(4).map((word) => word.split("=")));
  const changes = options.costs ? options.costs.split(",").map((pair) => pair.split(":").map(Number)) : [];
  return {
    start,
    goal,
    startCell: start.map(Math.floor),
    goalCell: goal.map(Math.floor),
    radius: Number(options.radius || 0),
    costs: new Map([[0, 1], [2, 1], ...changes]),
    options,
  };
}

/** Speaks the protocol until the input ends. What your code logs goes to standard error. */
async function serve(SubjectClass, name, traits = "") {
  global.console = new Console(process.stderr);
  const say = (lines) => process.stdout.write(lines.join("\n") + "\n");
  say([`subject ${name} ${traits}`]);
  let subject;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [keyword, ...words] = line.split(" ");
    if (keyword === "world") {
      subject = new SubjectClass(...words.map(Number));
    } else if (keyword === "path") {
      const answer = await subject.findPath(queryOf(words));
      say([...brokenChecks.splice(0), String(answer)]);
    } else if (keyword !== "scene") {
      edit(subject, keyword, words.map(Number));
    }
  }
}

module.exports = { BLOCKED, NONE, Subject, centres, nearest, reached, serve };
