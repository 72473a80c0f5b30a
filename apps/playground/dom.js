// Building the page's nodes. The author's text only ever becomes a text node, never markup.
// A place is a `line` from 1 with a `start` and an `end`, which count characters, not UTF-16 units.

export const $ = (id) => document.getElementById(id);
export const length = (text) => [...text].length;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children.filter(Boolean));
  return node;
}

export function button(label, classes, onclick) {
  return Object.assign(element("button", classes, label), { onclick });
}

/** `text` as spans, cut wherever a mark `[start, end, class]` starts or ends. It stands at `offset` in `line`. */
export function pieces(text, marks, line = "", offset = 0) {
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

export const placeOf = ({ dataset }) => ({ line: Number(dataset.line), start: Number(dataset.start), end: Number(dataset.end) });
export const within = (inner, outer) => inner.line === outer.line && outer.start <= inner.start && inner.end <= outer.end;

/** Scrolls `pane` alone, and no further than it takes to show the rectangle. */
export function reveal(pane, { top, bottom }, margin = 0) {
  const frame = pane.getBoundingClientRect();
  const [above, below] = [top - margin - frame.top, bottom + margin - frame.bottom];
  pane.scrollTop += above < 0 ? above : Math.min(above, Math.max(below, 0));
}

export function download(text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element("a", ""), { href, download: "cards.rules" }).click();
  URL.revokeObjectURL(href);
}
