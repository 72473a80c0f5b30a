// The text area, and the coloured copy of its text that lies under it. Every change to the text goes through here.

import { $, element, length, pieces, placeOf, reveal } from "./dom.js";
import { canTravel, difference, record, travel } from "./history.js";
import { breakLine, forgetGuesses, reindent } from "./indent.js";

export const editor = $("text");
const RUNS = { insertText: "type", insertCompositionText: "compose", deleteContentBackward: "delete", deleteContentForward: "delete" };
const MARGIN = 24;

let last; // the state that the next edit starts from
let onEdit;
let marked = { lines: [], marksOn: () => [] };

const state = () => ({ text: editor.value, start: editor.selectionStart, end: editor.selectionEnd });

function colours(text) {
  const marks = [];
  const mark = (pattern, name) => {
    for (const { index, 0: found } of text.matchAll(pattern)) {
      const start = length(text.slice(0, index));
      marks.push([start, start + length(found), name]);
    }
  };
  if (/^\s*#/.test(text)) return [[0, length(text), "comment"]];
  mark(/^(?:ability word|[a-z]+)|(?<=^\s+)(?:expect|turn \d+)\b/g, "keyword");
  mark(/(?<=^(?:ability word|(?!ability )[a-z]+) )[^{<:]+/g, "name");
  mark(/\{[^{}\s]*\}|<\w+>/g, "constant");
  return marks;
}

function draw() {
  const rows = $("mirror").children;
  const lines = editor.value.split("\n");
  while (rows.length > lines.length) rows[rows.length - 1].remove();
  lines.forEach((text, index) => {
    const row = rows[index] ?? $("mirror").appendChild(element("div", ""));
    const marks = marked.lines[index] === text ? marked.marksOn(index + 1) : [];
    const drawn = JSON.stringify([text, marks]);
    if (row.drawn === drawn) return;
    row.drawn = drawn;
    // A diagnostic may point just past the end of its line.
    const padded = marks.some(([, end]) => end > length(text)) ? `${text} ` : text;
    row.replaceChildren(...pieces(padded, [...colours(text), ...marks], index + 1));
  });
  $("undo").disabled = !canTravel(true);
  $("redo").disabled = !canTravel(false);
}

/** Marks the lines of the present text. A line loses its marks when it changes. */
export function markLines(marksOn) {
  marked = { lines: editor.value.split("\n"), marksOn };
  draw();
}

export function caret() {
  const offset = editor.selectionDirection === "backward" ? editor.selectionStart : editor.selectionEnd;
  const before = editor.value.slice(0, offset).split("\n");
  const start = length(before.at(-1));
  return { line: before.length, start, end: start };
}

/** Where the character before the caret is drawn, as a line may wrap. */
function caretRectangle() {
  const { line, start } = caret();
  const row = $("mirror").children[line - 1];
  const piece = [...row.children].find((each) => start <= placeOf(each).end);
  if (!piece?.firstChild) return row.getBoundingClientRect();
  const range = new Range();
  range.setStart(piece.firstChild, [...piece.textContent].slice(0, start - placeOf(piece).start).join("").length);
  return range.getBoundingClientRect();
}

function revealCaret(margin = MARGIN) {
  editor.scrollTop = 0; // The browser scrolls it to a new last line before the copy has grown.
  reveal($("scroller"), caretRectangle(), margin);
}

export function goTo({ line, start = 0, end = start }) {
  const lines = editor.value.split("\n");
  const offset = (column) => [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column).join("")].join("\n").length;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(offset(start), offset(end));
  revealCaret($("scroller").clientHeight / 3);
  $("write").scrollIntoView({ block: "nearest" });
  editor.dispatchEvent(new Event("select"));
}

/** The piece of text under the pointer, which the text area covers. */
export function placeUnder({ clientX, clientY }) {
  const piece = document.elementsFromPoint(clientX, clientY).find((node) => node.matches("#mirror span"));
  return piece && placeOf(piece);
}

function show(next) {
  if (next.text !== editor.value) {
    const { start, removed, added } = difference(editor.value, next.text);
    editor.setRangeText(added, start, start + removed.length);
    editor.setSelectionRange(next.start, next.end);
  }
  last = state();
  draw();
  if (document.activeElement === editor) revealCaret();
  onEdit();
}

function edit(next, run) {
  if (next.text !== last.text) record(last, next, run);
  show(next);
}

/** As one step that can be undone. The caret stays with the text around it. */
export function replaceText(given) {
  const text = given.replace(/\r\n?/g, "\n"); // as the text area would
  last = state();
  const { start, removed, added } = difference(last.text, text);
  const moved = (offset) => (offset <= start ? offset : Math.max(start, offset + added.length - removed.length));
  forgetGuesses();
  edit({ text, start: moved(last.start), end: moved(last.end) });
}

function step(back) {
  const next = travel(editor.value, back);
  if (!next) return;
  forgetGuesses();
  editor.focus({ preventScroll: true });
  show(next);
}

export function startEditor(text, listener) {
  onEdit = listener;
  Object.assign(editor, { value: text, readOnly: false });
  editor.setSelectionRange(0, 0);
  last = state();
  draw();
  editor.addEventListener("beforeinput", (event) => {
    last = { ...state(), text: last.text };
    if (event.inputType.startsWith("history")) step(event.inputType === "historyUndo");
    else if (["insertLineBreak", "insertParagraph"].includes(event.inputType)) edit(breakLine(last));
    else return;
    event.preventDefault();
  });
  editor.addEventListener("input", ({ inputType, isComposing }) => {
    // Changing the text under an input method would break off its word.
    edit(isComposing ? state() : reindent(last, state()), RUNS[inputType]);
  });
  editor.addEventListener("keydown", (event) => {
    const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    if (event.altKey || !((key === "Z" && (event.ctrlKey || event.metaKey)) || (key === "Y" && event.ctrlKey))) return;
    event.preventDefault();
    step(key === "Z" && !event.shiftKey);
  });
  $("undo").onclick = () => step(true);
  $("redo").onclick = () => step(false);
  // A pane that opens below takes room from the editor, and must not take the caret's line with it.
  let height = 0;
  new ResizeObserver(() => {
    const frame = $("scroller").getBoundingClientRect();
    const depth = caretRectangle().top - frame.top;
    if (0 <= depth && depth < height) revealCaret();
    height = frame.height;
  }).observe($("scroller"));
}
