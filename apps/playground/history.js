// Undo and redo. The browser's own ends a step at each character, as the page is redrawn after every one.

const PAUSE_MS = 1500;
const done = [];
const undone = [];
let open = null; // the run of typing or deleting that the last step may still be extended by

/** The one stretch in which two texts differ. */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (tail < shorter - start && before[before.length - tail - 1] === after[after.length - tail - 1]) tail++;
  return { start, removed: before.slice(start, before.length - tail), added: after.slice(start, after.length - tail) };
}

/** A state is `{ text, start, end }`. Edits of one `run` make one step while the caret stays with them. */
export function record(before, after, run) {
  const paused = open && Date.now() - open.time > PAUSE_MS && /\s/.test(before.text[before.start - 1] ?? " ");
  const joins = run && open?.run === run && before.end === open.caret && (before.start === before.end || run === "compose") && !paused;
  if (joins) done.pop();
  const first = joins ? open.first : before;
  // A slice keeps the whole text alive, and a clone does not.
  done.push(structuredClone({ ...difference(first.text, after.text), from: [first.start, first.end], to: [after.start, after.end] }));
  undone.length = 0;
  open = { run, first, caret: after.end, time: Date.now() };
}

/** The state one step back from `text`, or forward, if there is one. */
export function travel(text, back) {
  const step = (back ? done : undone).pop();
  if (!step) return null;
  (back ? undone : done).push(step);
  open = null;
  const [out, put, [start, end]] = back ? [step.added, step.removed, step.from] : [step.removed, step.added, step.to];
  return { text: text.slice(0, step.start) + put + text.slice(step.start + out.length), start, end };
}

export const canTravel = (back) => (back ? done : undone).length > 0;
