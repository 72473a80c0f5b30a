"use strict";

// The log's lines, as frames, and the game at any one of them.

const $ = (id) => document.getElementById(id);
const { version, problem, players = [], frames = [], names = {}, staleNames = {} } = JSON.parse($("game").textContent);
if (problem) frames.push({ line: problem.line, kind: "problem", parts: [problem.found] });

/** What is so once the frame at `position` has happened, by key: "turn", "seats", "object 12", "stack 13" and so on. */
const facts = new Map();
let position = -1;

/** Applies changes, and returns those that undo them. */
function apply(changes) {
  const undo = {};
  for (const key in changes) {
    undo[key] = facts.get(key) ?? null;
    if (changes[key] === null) facts.delete(key);
    else facts.set(key, changes[key]);
  }
  return undo;
}

function windTo(index) {
  while (position < index) {
    const frame = frames[++position];
    if (frame.changes) frame.undo = apply(frame.changes);
  }
  while (position > index) apply(frames[position--].undo);
}

const factsOf = (kind) => [...facts].filter(([key]) => key.startsWith(`${kind} `)).map(([, fact]) => fact);
const idsOf = (frame) => frame.parts.filter((part) => typeof part === "number");
const plainText = (frame) => frame.parts.map((part) => (typeof part === "number" ? `#${part}` : part)).join("");
const indexesWhere = (wanted) => frames.flatMap((frame, index) => (wanted(frame) ? index : []));

/** How many of the first `length` whole numbers pass a test that, once failed, stays failed. */
function countWhile(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A snapshot or a blank line has no frame, and so belongs to the one before it. */
const indexOfLine = (line) => countWhile(frames.length, (index) => frames[index].line <= line) - 1;

// An object that changes zones gets a new id (CR 400.7); its history runs through all of them.
const firstIds = new Map();
const firstId = (id) => firstIds.get(id) ?? id;
const histories = new Map();
for (const { moved } of frames) if (moved) firstIds.set(moved[1], firstId(moved[0]));
frames.forEach((frame, index) => {
  for (const id of idsOf(frame).map(firstId)) {
    if (!histories.has(id)) histories.set(id, []);
    if (histories.get(id).at(-1) !== index) histories.get(id).push(index);
  }
});

/** Why an object may not be as it is drawn, if it may not. */
function doubtAbout(object) {
  const isStale = staleNames[object.id]?.some(([from, to]) => from < position && position < to);
  return object.doubt ?? (isStale ? "may have another name by now" : "");
}
