// Reads the recording that recording.cpp writes, which stands ahead of the scripts in the page.
// A unit's place is its index in `recording.units`, since a number may be used again.
/* global recording */
/* exported latest, unitAt, placeOf, routeAt, fieldAt, forEachArrow, marks, states */

const states = {
  1: { look: "arrived" }, 2: { look: "moving" }, 3: { look: "waiting" }, 5: { look: "slipping" },
  6: { look: "gave up", reason: "unreachable" }, 7: { look: "gave up", reason: "hemmed in" }, 8: { look: "gave up", reason: "no room" },
};

function digitsAt(text, start, count) {
  let value = 0;
  for (let i = start; i < start + count; ++i) {
    const digit = text[i] === "~" ? "\\" : text[i] === "}" ? "<" : text[i];
    value = value * 64 + digit.charCodeAt(0) - 40;
  }
  return value;
}

const pointAt = (text, start) => ({ x: digitsAt(text, start, 3) / recording.scale, y: digitsAt(text, start + 3, 3) / recording.scale });

/** The index of the last entry whose first field, a tick, has come. */
function latest(entries, tick) {
  let low = -1;
  for (let high = entries.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= tick) low = middle;
    else high = middle;
  }
  return low;
}

/** Returns a function that finds a unit's latest entry. `column` holds the place of an entry's unit. */
function historyOf(entries, column) {
  const byPlace = recording.units.map(() => []);
  for (const entry of entries) byPlace[entry[column]].push(entry);
  return (place, tick) => byPlace[place][latest(byPlace[place], tick)];
}

const journeyAt = historyOf(recording.journeys, 1);
const flowChangeAt = historyOf(recording.flow.changes, 1);
const bodyAt = historyOf(recording.bodies, 1);
const spellAt = historyOf(recording.spells, 2);
const routeAt = (place, tick) => recording.routes[journeyAt(place, tick)?.[2]] ?? [];
const fieldAt = (place, tick) => recording.flow.fields[flowChangeAt(place, tick)?.[2]];

/** Each time that a unit waited long, slipped or gave up, by tick and then by place. */
const marks = recording.spells
  .map(([first, last, place, state]) => ({ first, last, place, look: states[state].look }))
  .sort((a, b) => a.first - b.first || a.place - b.place);

function exists(place, tick) {
  const [, added, removed = Infinity] = recording.units[place];
  return added <= tick && tick < removed;
}

const placeOf = (number, tick) => recording.units.findIndex((unit, place) => unit[0] === number && exists(place, tick));

function sample(frame, place) {
  const state = frame && 7 * place < frame[1].length ? digitsAt(frame[1], 7 * place + 6, 1) : 0;
  return state === 0 ? null : { ...pointAt(frame[1], 7 * place), state };
}

/** Between frames a unit glides, and its spells know its state better than the last frame does. */
function unitAt(place, tick) {
  if (place < 0 || !exists(place, tick)) return null;
  const index = latest(recording.frames, tick);
  const [frame, next] = [recording.frames[index], recording.frames[index + 1]];
  const later = sample(next, place);
  const unit = sample(frame, place) ?? later;
  if (!unit) return null;
  [, , unit.radius, unit.team] = bodyAt(place, tick);
  const [since, last, , state] = spellAt(place, tick) ?? [];
  if (Math.floor(tick) <= last) Object.assign(unit, { state, since });
  else if (last >= frame[0]) unit.state = later?.state === 1 ? 1 : 2;
  if (!later) return unit;
  const share = (tick - frame[0]) / (next[0] - frame[0]);
  return { ...unit, x: unit.x + (later.x - unit.x) * share, y: unit.y + (later.y - unit.y) * share };
}

/** Unpacks a field of flow_recorder.cpp. An arrow with no direction is left out. */
function forEachArrow([spacing, text], visit) {
  const directions = 56;
  for (let at = 0; at < text.length; ) {
    const { x, y } = pointAt(text, at);
    const length = digitsAt(text, at + 6, 1);
    at += 7;
    for (let i = 0; i < length; ++i) {
      const direction = digitsAt(text, at++, 1);
      if (direction < directions) visit(x + i * spacing, y, (2 * Math.PI * direction) / directions);
    }
  }
}
