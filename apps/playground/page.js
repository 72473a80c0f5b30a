"use strict";

// The author's text only ever becomes a text node, never markup. Offsets count characters, not UTF-16 units.

const $ = (id) => document.getElementById(id);
const editor = $("text");
const STORED = "cardc playground";

let answer = { diagnostics: [], cards: [], scenarios: [], card: null };
let answered = null; // the text that `answer` is about
let asking = false;
let askAgain = false;

function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children.filter(Boolean));
  return node;
}

function button(label, classes, onclick) {
  return Object.assign(element("button", classes, label), { onclick });
}

const length = (text) => [...text].length;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** `text` as spans, cut wherever a mark `[start, end, class]` starts or ends. It stands at `offset` in `line`. */
function pieces(text, marks, line = "", offset = 0) {
  const characters = [...text];
  const last = offset + characters.length;
  const inside = marks.flatMap(([start, end]) => [start, end]).filter((cut) => offset < cut && cut < last);
  const cuts = [...new Set([offset, last, ...inside])].sort((a, b) => a - b);
  const styled = marks.filter((mark) => mark[2]);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const classes = styled.filter((mark) => mark[0] <= start && end <= mark[1]).map((mark) => mark[2]);
    const node = element("span", classes.join(" "), characters.slice(start - offset, end - offset).join(""));
    Object.assign(node.dataset, { line, start, end });
    return node;
  });
}

const placeOf = ({ dataset }) => ({ line: Number(dataset.line), start: Number(dataset.start), end: Number(dataset.end) });
const within = (inner, outer) => inner.line === outer.line && outer.start <= inner.start && inner.end <= outer.end;

/** The diagnostics and phrases on a line. */
function marksOn(line) {
  const found = [...answer.diagnostics, ...(answer.card?.links ?? [])].filter((place) => place.line === line);
  return found.map(({ start, end, severity }) => [start, end, severity]);
}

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

function drawEditor() {
  const rows = $("mirror").children;
  const lines = editor.value.split("\n");
  const known = answered?.split("\n") ?? [];
  while (rows.length > lines.length) rows[rows.length - 1].remove();
  lines.forEach((text, index) => {
    const row = rows[index] ?? $("mirror").appendChild(element("div", ""));
    const marks = known[index] === text ? marksOn(index + 1) : [];
    const drawn = JSON.stringify([text, marks]);
    if (row.drawn === drawn) return;
    row.drawn = drawn;
    // A diagnostic may point just past the end of its line.
    const padded = marks.some(([, end]) => end > length(text)) ? `${text} ` : text;
    row.replaceChildren(...pieces(padded, [...colours(text), ...marks], index + 1));
  });
}

function caret() {
  const before = editor.value.slice(0, editor.selectionStart).split("\n");
  const start = length(before.at(-1));
  return { line: before.length, start, end: start };
}

function goTo({ line, start = 0, end = start }) {
  const lines = editor.value.split("\n");
  const offset = (column) => [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column).join("")].join("\n").length;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(offset(start), offset(end));
  $("mirror").children[line - 1]?.scrollIntoView({ block: "nearest" });
  followCaret();
}

function drawFace(face) {
  const symbols = [...face.cost.matchAll(/\{([^{}]*)\}/g)].map((found) => found[1]);
  const inks = [...new Set(symbols.join("").match(/[WUBRG]/g))];
  const pips = symbols.map((symbol) => element("span", `pip ${/^[WUBRG]$/.test(symbol) ? symbol : ""}`, symbol));
  const lines = face.lines.map(({ text, line, start }) => element("p", "", ...pieces(text, marksOn(line), line, start)));
  return element(
    "article",
    `face ${inks.length > 1 ? "gold" : inks.join("")}`,
    element("div", "bar", element("h3", "", face.name), element("div", "cost", ...pips)),
    element("div", "art"),
    element("div", "bar", face.type),
    element("div", "rules", ...lines),
    face.corner && element("div", "corner", face.corner),
  );
}

function drawNode({ field, kind, values, at, children }) {
  const label = element(
    "span",
    "",
    field && element("span", "comment", `${field}: `),
    element("span", "call", kind),
    values.length && element("span", "string", ` ${values.join(" ")}`),
  );
  Object.assign(label.dataset, at);
  return element("li", "", label, children.length && element("ul", "", ...children.map(drawNode)));
}

function drawReading({ text, lines }) {
  const notes = lines.map((line) => {
    const note = element("p", "", line.trimStart());
    note.style.setProperty("--depth", line.search(/\S/) / 2);
    return note;
  });
  return element("div", "", element("blockquote", "", text), ...notes);
}

function drawCard(card) {
  const nothing = (tag) => element(tag, "hollow", card ? "This card does not compile yet." : "Type a card to begin.");
  const stretches = card?.links.flatMap((link) => link.code) ?? [];
  $("faces").replaceChildren(...(card?.faces.map(drawFace) ?? []));
  $("explanation").replaceChildren(...(card?.python ? card.explanation.map(drawReading) : [nothing("div")]));
  $("python").replaceChildren(...(card?.python ? pieces(card.python, [...card.colours, ...stretches]) : [nothing("div")]));
  $("tree").replaceChildren(...(card?.tree.length ? card.tree.map(drawNode) : []));
}

function drawDiagnostic(found) {
  return element(
    "li",
    "",
    button(`${found.code} ${found.line}:${found.start + 1}`, "", () => goTo(found)),
    found.message,
    ...found.related.map((other) => element("p", "", button(`${other.line}:${other.start + 1}`, "", () => goTo(other)), other.remark)),
    found.hint && element("p", "", `Hint: ${found.hint}`),
  );
}

function setStatus(text, bad) {
  $("status").textContent = text;
  $("status").classList.toggle("bad", bad);
}

function draw() {
  const { cards, card, diagnostics, scenarios } = answer;
  const problems = diagnostics.length ? ` · ${counted(diagnostics.length, "problem")}` : "";
  setStatus(`${cards.filter((each) => each.ok).length} of ${counted(cards.length, "card")} compiled${problems}`, Boolean(problems));
  $("diagnostics").replaceChildren(...diagnostics.map(drawDiagnostic));
  $("scenarios").replaceChildren(
    ...scenarios.map((each) => element("li", "", button("Run", "", (event) => run(each, event.target)), each.title)),
  );
  $("cards").replaceChildren(
    ...cards.map((each) => {
      const chip = button(each.name, each.ok ? "" : "bad", () => goTo(each));
      if (each.line === card.line) chip.ariaCurrent = "true";
      return chip;
    }),
  );
  drawEditor();
  drawCard(card);
  lightPhraseAt(caret());
}

/** Lights a phrase wherever it is shown, and the code that it became. */
function light(phrase, scroll) {
  const code = phrase?.code ?? [];
  for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
  if (!phrase) return;
  for (const node of document.querySelectorAll(`[data-line="${phrase.line}"]`)) {
    node.classList.toggle("lit", within(placeOf(node), phrase));
  }
  for (const node of $("python").children) {
    const { start, end } = placeOf(node);
    node.classList.toggle("lit", code.some(([from, to]) => from <= start && end <= to));
  }
  if (scroll) {
    const panel = $("python");
    const top = panel.querySelector(".lit")?.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    if (top < 0 || top > panel.clientHeight - 40) panel.scrollTop += top - panel.clientHeight / 3;
  }
}

/** Of the links that `size` gives a number for, the one with the least. Of equals, the innermost. */
function narrowest(size) {
  const sized = (answer.card?.links ?? []).filter((link) => size(link) !== undefined);
  return sized.reduce((best, link) => (best && size(best) < size(link) ? best : link), null);
}

function lightPhraseAt(place) {
  light(narrowest((link) => (within(place, link) ? link.end - link.start : undefined)), true);
}

function lightCodeAt({ start, end }) {
  const around = (link) => link.code.find(([from, to]) => from <= start && end <= to);
  light(narrowest((link) => around(link)?.reduce((from, to) => to - from)), false);
}

async function ask(question, line, text) {
  const body = new Blob([JSON.stringify({ text: text.toWellFormed(), line })]);
  const limit = Number(document.body.dataset.limit);
  if (body.size > limit) throw new Error(`the text is larger than the limit of ${limit / 1024} KiB`);
  const response = await fetch(`/${question}`, { method: "POST", body }).catch(() => {
    throw new Error("cardc serve has stopped; your text is kept in this browser");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** One question at a time: what is typed meanwhile goes into the next. */
async function refresh() {
  askAgain = asking;
  if (asking) return;
  asking = true;
  const text = editor.value;
  try {
    answer = await ask("analyse", caret().line, text);
    answered = text;
    draw();
  } catch (error) {
    setStatus(`Not checked: ${error.message}`, true);
  }
  asking = false;
  if (askAgain) refresh();
}

function followCaret() {
  const place = caret();
  const card = answer.cards.findLast((each) => each.line <= place.line) ?? answer.cards[0];
  if (card?.line !== answer.card?.line) refresh();
  else lightPhraseAt(place);
}

async function run(scenario, pressed) {
  pressed.disabled = true;
  const result = await ask("play", scenario.line, answered).catch((error) => ({ verdict: "not run", reason: error.message }));
  pressed.disabled = false;
  Object.assign($("verdict"), { textContent: result.verdict, className: result.verdict === "pass" ? "pass" : "" });
  $("reason").textContent = result.reason || "Every expectation holds.";
  $("viewer").replaceChildren();
  if (result.page) {
    const frame = Object.assign(element("iframe", ""), { title: "Log viewer", sandbox: "allow-scripts", srcdoc: result.page });
    frame.onload = () => frame.focus();
    $("viewer").append(frame);
  }
  $("replay").showModal();
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.value]));
  Object.assign(element("a", ""), { href, download: "cards.rules" }).click();
  URL.revokeObjectURL(href);
}

function start() {
  editor.addEventListener("input", () => {
    drawEditor();
    refresh();
    localStorage.setItem(STORED, editor.value);
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // A block's lines are indented. `execCommand` is the one way to type that keeps the undo history.
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
    const indent = line.trim() && line[0] !== "#" ? line.match(/^\s*/)[0] || "  " : "";
    if (!line.trim() && editor.selectionStart === editor.selectionEnd) editor.selectionStart -= line.length;
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  });
  for (const kind of ["keyup", "click"]) editor.addEventListener(kind, followCaret);
  for (const [id, lightAt] of [["faces", lightPhraseAt], ["tree", (place) => light(place)], ["python", lightCodeAt]]) {
    $(id).addEventListener("mouseover", ({ target }) => {
      const node = target.closest("[data-start]");
      if (node) lightAt(placeOf(node));
    });
  }
  const tabs = document.querySelectorAll("[role=tab]");
  for (const tab of tabs) {
    tab.onclick = () => {
      for (const other of tabs) {
        other.ariaSelected = other === tab;
        $(other.getAttribute("aria-controls")).hidden = other !== tab;
      }
    };
  }
  $("close").onclick = () => $("replay").close();
  $("save").onclick = download;
  editor.value = localStorage.getItem(STORED) || editor.value;
  editor.setSelectionRange(0, 0);
  drawEditor();
  refresh();
}

start();
