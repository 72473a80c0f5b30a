// Moving through the game: keys, clicks, search, and the page's address.

const NO_LINES = [];
const turns = indexesWhere((frame) => frame.kind === "turn");
const stackEvents = indexesWhere((frame) => frame.event);
const turnNumber = (index) => frames[index].changes.turn.number;
// A page in a frame, as in the playground, has no address of its own.
const hasAddress = location.protocol !== "about:";

let pinned = null;
let matches = NO_LINES;
let matchSet = new Set();
let searchable = null;
let addressTimer = 0;

const timeline = new Rows($("timeline"), $("log"), (index) => ({ match: matchSet.has(index) }));
const objectHistory = new Rows($("history"), $("history").parentNode, (index) => ({ later: index > position }));
timeline.set(frames.map((_, index) => index));

function drawHistory() {
  const id = pinned ?? idsOf(frames[position])[0] ?? stackTopFirst()[0]?.id;
  const name = facts.get(`object ${id}`)?.name ?? names[id] ?? "";
  $("subject").textContent = id === undefined ? "Click an object to follow it." : `${name} #${id}${pinned === null ? "" : " (pinned)"}`;
  $("subject").dataset.subject = id;
  document.body.classList.toggle("pinning", pinned !== null);
  objectHistory.set(histories.get(firstId(id)) ?? NO_LINES);
  objectHistory.show(true);
}

function drawControls() {
  const at = countWhile(matches.length, (at) => matches[at] < position);
  const count = matches.length.toLocaleString("en");
  const found = matches[at] === position ? `${(at + 1).toLocaleString("en")} of ${count}` : `${count} found`;
  $("found").textContent = $("search").value ? found : "";
  $("slider").value = position;
  $("turn").value = facts.get("turn")?.number ?? "";
  $("link").href = `#line=${frames[position].line}`;
}

function goTo(index) {
  const isFirstDrawing = position < 0;
  windTo(Math.max(0, Math.min(frames.length - 1, index)));
  drawTable();
  drawControls();
  drawHistory();
  timeline.show(true);
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  if (hasAddress && !isFirstDrawing) addressTimer = setTimeout(() => history.replaceState(null, "", $("link").hash), 200);
}

/** The nearest of some frames in a direction, if there is one. */
function nearest(indexes, direction) {
  const passed = countWhile(indexes.length, (at) => indexes[at] < position + (direction > 0));
  return indexes[direction > 0 ? passed : passed - 1];
}

const seek = (indexes, direction) => goTo(nearest(indexes, direction) ?? direction * Infinity);

function nextMatch(direction) {
  if (matches.length) goTo(nearest(matches, direction) ?? matches.at(direction > 0 ? 0 : -1));
}

function search() {
  const folded = (text) => text.normalize("NFD").replace(/\p{M}|[“”"]/gu, "").toLowerCase();
  const wanted = folded($("search").value);
  searchable ??= frames.map((frame) => folded(plainText(frame)));
  matches = wanted ? searchable.flatMap((text, index) => (text.includes(wanted) ? index : [])) : NO_LINES;
  matchSet = new Set(matches);
  drawControls();
  timeline.show(false);
}

function goToTurn() {
  if ($("turn").value === "" || !turns.length) return;
  goTo(turns[countWhile(turns.length - 1, (at) => turnNumber(turns[at]) < $("turn").valueAsNumber)]);
}

function goToAddress() {
  goTo(indexOfLine(Number(/^#line=(\d+)$/.exec(location.hash)?.[1] ?? 0)));
}

function pin(id) {
  pinned = id;
  drawHistory();
}

/** Pins each object that the line mentions in turn. */
function pinNext() {
  const ids = [...new Set(idsOf(frames[position]))];
  pin(ids[ids.indexOf(pinned) + 1] ?? null);
}

function activate(node) {
  const { id, index } = node.closest("[data-id], [data-index]")?.dataset ?? {};
  if (id) pin(Number(id));
  else if (index) {
    if ($("history").contains(node)) pinned = Number($("subject").dataset.subject); // or the list would change
    goTo(Number(index));
  }
}

const KEYS = {
  ArrowLeft: () => goTo(position - 1),
  ArrowRight: () => goTo(position + 1),
  ArrowUp: () => seek(stackEvents, -1),
  ArrowDown: () => seek(stackEvents, 1),
  PageUp: () => seek(turns, -1),
  PageDown: () => seek(turns, 1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  h: pinNext,
  H: pinNext,
  "/": () => $("search").select(),
  Escape: () => pin(null),
};

function onKey(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (target === $("search") || target === $("turn")) {
    if (key === "Escape") target.blur();
    else if (key !== "Enter") return;
    else if (target === $("turn")) goToTurn();
    else nextMatch(event.shiftKey ? -1 : 1);
  } else if ((key === "Enter" || key === " ") && target.matches(".row")) activate(target);
  else if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else return;
  event.preventDefault();
}

function showProblem() {
  const expected = problem.expected && `\nExpected: ${problem.expected}`;
  const link = element("button", "", `line ${problem.line}`);
  link.onclick = KEYS.End;
  $("problem").append("The game is drawn only up to ", link, `: ${problem.message}.${expected}\nFound: ${problem.found}`);
  $("problem").hidden = false;
}

if (problem) showProblem();
$("old").hidden = version !== 1;
$("link").hidden = !hasAddress;
$("slider").max = frames.length - 1;
$("slider").oninput = (event) => goTo(Number(event.target.value));
$("back").onclick = KEYS.ArrowLeft;
$("forward").onclick = KEYS.ArrowRight;
$("unpin").onclick = KEYS.Escape;
$("search").oninput = search;
$("previous-match").onclick = () => nextMatch(-1);
$("next-match").onclick = () => nextMatch(1);
$("turn").onchange = goToTurn;
addEventListener("resize", drawTable);
addEventListener("hashchange", goToAddress);
addEventListener("keydown", onKey);
addEventListener("click", (event) => activate(event.target));
goToAddress();
