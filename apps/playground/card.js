// Drawing one card: its faces, how it was read, its Python and its syntax tree.

import { $, element, pieces } from "./dom.js";

function drawFace(face, marksOn) {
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

/** `absence` is what to say if there is no card. */
export function drawCard(card, marksOn, absence) {
  const nothing = (tag) => [element(tag, "hollow", card ? "This card does not compile yet." : absence)];
  const stretches = card?.links.flatMap((link) => link.code) ?? [];
  $("faces").replaceChildren(...(card?.faces.map((face) => drawFace(face, marksOn)) ?? []));
  $("explanation").replaceChildren(...(card?.python ? card.explanation.map(drawReading) : nothing("div")));
  $("python").replaceChildren(...(card?.python ? pieces(card.python, [...card.colours, ...stretches]) : nothing("div")));
  $("tree").replaceChildren(...(card?.python || card?.tree.length ? card.tree.map(drawNode) : nothing("li")));
}
