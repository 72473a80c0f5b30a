// Keeping the text in the browser. All tabs show one text. Any text that would otherwise be overwritten unseen, or
// wholesale, is set aside as an earlier text, and only the author deletes those.

import { difference } from "./history.js";

const TEXT = "cardc playground";
const EARLIER = "cardc playground, earlier "; // then the time: a key each, so that tabs cannot overwrite one another
const UNSAVED = "cardc playground, unsaved"; // in the tab's own storage, which outlasts a reload
const LEAST_LOSS = 10;

let sample;
let text;
let base = null; // what was stored when this tab last read or wrote it
let waiting = []; // earlier texts that are not stored yet
let editedHere = false;
let saved = true;

/** Storage may be full or forbidden, and then even naming it throws. */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function earlierTexts() {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(EARLIER))) ?? [];
  const all = [...waiting, ...keys.map((key) => ({ key, text: localStorage.getItem(key) }))];
  return all.map((each) => ({ ...each, time: parseInt(each.key.slice(EARLIER.length)) })).sort((a, b) => b.time - a.time);
}

export function setAside(earlier) {
  if (!earlier?.trim() || earlier === sample || earlierTexts().some((each) => each.text === earlier)) return;
  waiting.push({ key: `${EARLIER}${Date.now()} ${Math.random()}`, text: earlier });
}

export function deleteEarlier({ key }) {
  waiting = waiting.filter((each) => each.key !== key);
  attempt(() => localStorage.removeItem(key));
  save();
}

function write() {
  const stored = localStorage.getItem(TEXT);
  if (stored !== base && stored !== text) setAside(stored); // another tab's, which this one has not shown
  localStorage.setItem(TEXT, text); // first, as that may make the room for the rest
  try {
    for (; waiting.length; waiting.shift()) localStorage.setItem(waiting[0].key, waiting[0].text);
  } catch (error) {
    if (stored === null) base = text;
    else localStorage.setItem(TEXT, stored);
    throw error;
  }
  base = text;
  return true;
}

function save() {
  saved = attempt(write) ?? false;
  attempt(() => sessionStorage.removeItem(UNSAVED));
  if (!saved) attempt(() => sessionStorage.setItem(UNSAVED, JSON.stringify({ text, base, waiting })));
}

export const isSaved = () => saved;

export function keep(next) {
  if (next === text && saved && !waiting.length) return;
  const lost = difference(text, next).removed.length;
  if (lost >= LEAST_LOSS && lost > text.length / 2) setAside(text);
  editedHere ||= next !== text;
  text = next;
  save();
}

/** The text to open with. `onChange` is given the text to show whenever another tab may have changed something. */
export function startStorage(first, onChange) {
  sample = first;
  base = attempt(() => localStorage.getItem(TEXT)) ?? null;
  text = base ?? sample;
  const unsaved = attempt(() => JSON.parse(sessionStorage.getItem(UNSAVED)));
  if (unsaved) {
    ({ text, base, waiting } = unsaved);
    save();
  }
  const follow = () => {
    const stored = attempt(() => localStorage.getItem(TEXT)) ?? null;
    if (!saved || (stored === null && base !== null)) {
      save();
    } else if (stored !== base) {
      if (editedHere && difference(text, stored).removed) setAside(text);
      [text, base, editedHere] = [stored, stored, false];
      if (waiting.length) save();
    }
    onChange(text);
  };
  // A tab that was asleep, or in the browser's history, has missed the events.
  for (const kind of ["focus", "pageshow"]) addEventListener(kind, follow);
  // Two tabs that each retried a failed save on the other's event would never stop.
  addEventListener("storage", () => saved && follow());
  addEventListener("beforeunload", (event) => saved || event.preventDefault());
  return text;
}
