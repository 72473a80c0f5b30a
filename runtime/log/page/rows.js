// Lists of the log's lines. However long one is, only a stretch of it is in the page, which moves as it is scrolled.

const STRETCH = 400;
const MARGIN = 60;

class Rows {
  /** `list` holds the rows and `pane` scrolls. `mark` gives a row's classes that depend on the state of the page. */
  constructor(list, pane, mark) {
    Object.assign(this, { list, pane, mark, indexes: [], first: 0 });
    pane.addEventListener("scroll", () => this.followScroll());
  }

  /** `indexes` are those of the frames to list, in rising order. */
  set(indexes) {
    if (indexes === this.indexes) return;
    Object.assign(this, { indexes, first: 0 });
    this.list.replaceChildren();
  }

  /** Marks the current line, or the last before it, and with `reveal` brings that into view. */
  show(reveal) {
    const at = Math.max(countWhile(this.indexes.length, (at) => this.indexes[at] <= position) - 1, 0);
    const hadFocus = this.list.contains(document.activeElement);
    if (reveal && !this.isWellInside(at)) this.centreOn(at);
    this.stop = at;
    this.markAll();
    const row = this.list.children[at - this.first];
    if (!reveal || !row) return;
    const [box, pane] = [row.getBoundingClientRect(), this.pane.getBoundingClientRect()];
    if (box.top < pane.top || box.bottom > pane.bottom) this.pane.scrollTop += box.top - pane.top - pane.height / 3;
    if (hadFocus) row.focus({ preventScroll: true });
  }

  markAll() {
    const rows = [...this.list.children];
    const stop = rows[this.stop - this.first] ?? rows[0];
    for (const row of rows) {
      const index = Number(row.dataset.index);
      for (const [name, isSo] of Object.entries(this.mark(index))) row.classList.toggle(name, isSo);
      // Tab stops at one row, and the arrow keys reach the others.
      if ((row === stop) !== (row.tabIndex === 0)) row.tabIndex = row === stop ? 0 : -1;
      if ((index === position) !== Boolean(row.ariaCurrent)) row.ariaCurrent = index === position ? "step" : null;
    }
  }

  isWellInside(at) {
    const end = this.first + this.list.children.length;
    return at >= this.first + (this.first && MARGIN) && at < end - (end < this.indexes.length ? MARGIN : 0);
  }

  /** Rows that stay in the stretch are kept, with their focus and their place on the screen. */
  centreOn(at) {
    const first = Math.max(Math.min(at - STRETCH / 2, this.indexes.length - STRETCH), 0);
    const wanted = this.indexes.slice(first, first + STRETCH);
    const anchor = this.list.children[at - this.first];
    const top = anchor?.getBoundingClientRect().top;
    const kept = [...this.list.children].filter((row, offset) => {
      const stays = this.first + offset >= first && this.first + offset < first + wanted.length;
      if (!stays) row.remove();
      return stays;
    });
    const before = kept.length ? Math.max(this.first - first, 0) : 0;
    this.list.prepend(...wanted.slice(0, before).map(drawRow));
    this.list.append(...wanted.slice(before + kept.length).map(drawRow));
    this.first = first;
    if (anchor) this.pane.scrollTop += anchor.getBoundingClientRect().top - top;
  }

  followScroll() {
    const rows = this.list.children;
    const pane = this.pane.getBoundingClientRect();
    const rowAt = (y) => this.first + countWhile(rows.length - 1, (offset) => rows[offset].getBoundingClientRect().bottom < y);
    if (!rows.length || [pane.top, pane.bottom].every((y) => this.isWellInside(rowAt(y)))) return;
    this.centreOn(rowAt(pane.top + pane.height / 2));
    this.markAll();
  }
}

function drawRow(index) {
  const frame = frames[index];
  const inside = "resolving" in frame && frame.kind !== "resolves";
  const row = element("li", `row ${frame.kind} ${classes({ event: frame.event, joined: frame.joined, inside })}`);
  Object.assign(row.dataset, { index, line: frame.line });
  row.tabIndex = -1;
  return fill(row, words(frame, -1));
}
