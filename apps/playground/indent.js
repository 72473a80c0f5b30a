// Indenting as the author types. Only an indent that was guessed here is ever changed, and one that is typed
// replaces the guess: a correct file comes out the same whether or not its indents are typed.
// A state is the editor's `{ text, start, end }`, and a block's kind is the first word of its header.

export const HEADER = new RegExp(`^(${document.body.dataset.blocks})\\s`);
const STEP = "  ";
const WITHOUT_BODY = /^(?:subtype|ability word)\s/;
const TURN = /^\s+turn\s/;
const ON_THE_STACK = /^\s*expect the stack to hold/;

let guess = null; // `{ at, indent }`: where the line being typed starts, and the indent that it was given
let finals = []; // where the `expect` lines start that were taken for the scenario's last

const indentOf = (line) => line.match(/^[^\S\n]*/)[0];
const isContent = (line) => /^\s*[^\s#]/.test(line);
const lineStart = (text, offset) => (offset ? text.lastIndexOf("\n", offset - 1) + 1 : 0);
const lineEnd = (text, offset) => `${text}\n`.indexOf("\n", offset);
const spliced = (text, from, to, added) => text.slice(0, from) + added + text.slice(to);

/** The lines of a block that come before the line at `offset`, header first, and those that come after it. */
function blockAround(text, offset) {
  const above = text.slice(0, offset).split("\n").slice(0, -1).filter(isContent);
  const below = text.slice(offset).split("\n").slice(1).filter(isContent);
  const next = below.findIndex((line) => !indentOf(line));
  return [above.slice(Math.max(above.findLastIndex((line) => !indentOf(line)), 0)), next < 0 ? below : below.slice(0, next)];
}

/** The state after Enter. */
export function breakLine({ text, start, end }) {
  const from = lineStart(text, start);
  const [head, tail] = [text.slice(from, start), text.slice(end, lineEnd(text, end))];
  if (!head.trim()) {
    // The line moves down whole, with its indent. A blank one is left empty, and ends the block.
    const kept = tail.trim() ? head : "";
    const caret = from + 1 + kept.length;
    guess = tail ? null : { at: caret, indent: "" };
    return { text: spliced(text, from, end, `\n${kept}`), start: caret, end: caret };
  }
  const [above, [next = ""]] = blockAround(text, from);
  const opens = (HEADER.test(head) && !WITHOUT_BODY.test(head)) || (TURN.test(head) && above[0]?.startsWith("scenario"));
  const own = indentOf(head);
  const indent = !opens ? own : indentOf(next).length > own.length ? indentOf(next) : own + STEP;
  const rest = head.trimStart().startsWith("#") && tail.trim() ? "# " : "";
  const caret = start + 1 + indent.length + rest.length;
  guess = tail.trim() ? null : { at: start + 1, indent };
  return { text: spliced(text, start, end + indentOf(tail).length, `\n${indent}${rest}`), start: caret, end: caret };
}

export function forgetGuesses() {
  [guess, finals] = [null, []];
}

/** `after`, with the guessed indent put right now that more of its line is known. */
export function reindent(before, after) {
  const from = guess && guess.at + guess.indent.length;
  if (!guess || before.start < from || after.end < from || lineStart(before.text, before.end) !== guess.at) {
    forgetGuesses();
    return after;
  }
  const { at } = guess;
  const typed = after.text.slice(from, after.end);
  const [above, below] = blockAround(after.text, at);
  const turn = above[0]?.startsWith("scenario") && above.findLast((line) => TURN.test(line));
  const level = turn && indentOf(turn);
  const under = turn && indentOf(above.slice(above.lastIndexOf(turn)).find((line) => indentOf(line).length > level.length) ?? level + STEP);
  let { indent } = guess;
  let sunk = [];
  if (/^[\s#]/.test(typed) || HEADER.test(typed)) {
    indent = "";
  } else if (turn && /^(?:turn|[A-D]) /.test(typed)) {
    indent = typed.startsWith("turn") ? level : under;
    sunk = finals.filter((start) => start < at); // The game goes on, so they were meant for that step.
    finals = [];
  } else if (turn && typed.startsWith("expect ")) {
    const last = above.at(-1);
    const continues = last.startsWith(`${under}expect `) && !ON_THE_STACK.test(last);
    const isFinal = !continues && !ON_THE_STACK.test(typed) && below.every((line) => /^\s+expect\s/.test(line));
    indent = isFinal ? level : under;
    finals = [...finals.filter((start) => start < at), ...(isFinal ? [at] : [])];
  }
  let text = spliced(after.text, at, from, indent);
  for (const start of sunk.toReversed()) text = spliced(text, start, start + level.length, under);
  const grown = text.length - after.text.length;
  const settled = /^\s|\n/.test(typed);
  guess = { at: from + grown - indent.length, indent };
  if (settled || HEADER.test(typed)) forgetGuesses();
  return { text, start: after.start + grown, end: after.end + grown };
}
