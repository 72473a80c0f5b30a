"use strict";

// Text from the log only ever becomes a text node, never markup.

const $ = (id) => document.getElementById(id);
const { players, frames, problem } = JSON.parse($("game").textContent);
const SHOWN_ZONES = ["battlefield", "graveyard", "exile", "command"];

let position = 0;
let pinned = null;

function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children.filter(Boolean));
  return node;
}

const keyOf = (thing) => (thing.id === undefined ? `player ${thing.name}` : `#${thing.id}`);
const labelOf = (thing) => (thing.id === undefined ? thing.name : `${thing.name} #${thing.id}`);
const seatOf = (player) => `seat${players.indexOf(player)}`;
const isStackEvent = (frame) => "card" in frame || "drop" in frame;
const plainText = (frame) => frame.parts.map((part) => (typeof part === "number" ? `#${part}` : part)).join("");

// An object that changes zones gets a new id (CR 400.7); its history runs through all of them.
const firstIds = new Map();
const firstId = (id) => firstIds.get(id) ?? id;
const names = new Map();
for (const frame of frames) {
  if (frame.new) firstIds.set(Number(frame.new), firstId(frame.object.id));
  if (frame.object) names.set(Number(frame.new ?? frame.object.id), frame.object.name);
  for (const card of frame.stack ?? (frame.card ? [frame.card] : [])) {
    const source = card.source ? ` of ${card.source.name}` : "";
    names.set(card.id, card.kind === "spell" ? card.source.name : card.kind + source);
  }
}

/** The game once the frame at `index` has happened. */
function stateAt(index) {
  const seats = new Map(players.map((name) => [name, { name, counters: new Map() }]));
  const state = { seats, stack: new Map(), objects: new Map(), turn: "", step: "" };
  for (const frame of frames.slice(0, index + 1)) advance(state, frame);
  return state;
}

function advance(state, frame) {
  const { seats, stack } = state;
  if (frame.card) stack.set(frame.card.id, frame.card);
  stack.delete(frame.drop);
  happen(state, frame);
  if (frame.kind === "pass") seats.get(frame.player).passed = true;
  else if (isStackEvent(frame) || ["action", "step", "turn", "gap"].includes(frame.kind)) {
    for (const seat of seats.values()) seat.passed = false;
  }
  if (frame.stack) state.stack = new Map(frame.stack.map((card) => [card.id, card]).reverse());
}

function happen(state, frame) {
  const object = state.objects.get(frame.object?.id);
  const seat = state.seats.get(frame.player);
  switch (frame.kind) {
    case "turn":
      Object.assign(state, { turn: plainText(frame), step: "", active: frame.player });
      break;
    case "step":
      state.step = plainText(frame);
      break;
    case "gap":
      state.stack.clear();
      break;
    case "start":
    case "create":
    case "move": {
      const id = Number(frame.new ?? frame.object.id);
      state.objects.delete(frame.object.id);
      state.objects.set(id, { id, name: frame.object.name, player: frame.player, zone: frame.zone, counters: new Map() });
      break;
    }
    case "life":
      seat.life = frame.total;
      break;
    case "leaves":
      seat.gone = true;
      break;
    case "tap":
      if (object) object.tapped = frame.verb === "taps";
      break;
    case "control":
      if (object) object.player = frame.player;
      break;
    case "counters": {
      const [holder] = frame.targets;
      const found = holder.id === undefined ? state.seats.get(holder.name) : state.objects.get(holder.id);
      found?.counters.set(frame.counter, frame.total);
      break;
    }
  }
}

function idLink(id) {
  const link = element("button", "id", `#${id}`);
  link.dataset.id = id;
  link.tabIndex = -1;
  return link;
}

const words = (frame) => frame.parts.map((part) => (typeof part === "number" ? idLink(part) : part));
const counterList = (counters) => [...counters].filter(([, n]) => n !== "0").map(([kind, n]) => ` · ${n} × ${kind}`).join("");

function row(frame, index) {
  const inside = "resolving" in frame && frame.kind !== "resolves";
  const classes = `row ${frame.kind} ${isStackEvent(frame) ? "event" : ""} ${inside ? "inside" : ""}`;
  const node = element("li", classes, ...words(frame));
  Object.assign(node.dataset, { index, line: frame.line });
  return node;
}

function drawCard(card, frame) {
  const resolving = card.id === frame.resolving;
  const kind = { spell: "Spell", trigger: "Triggered ability", ability: "Activated ability" }[card.kind];
  const node = element(
    "li",
    `card ${seatOf(card.controller)} ${resolving ? "resolving" : ""}`,
    element(
      "div",
      "meta",
      element("span", "who", card.controller),
      element("span", "", `${kind} #${card.id}`, card.original && `, copy of ${card.original}`),
      resolving && element("span", "badge", "resolving"),
    ),
    card.source && element("h3", "", card.source.name, " ", card.kind !== "spell" && idLink(card.source.id)),
    card.text && element("p", "text", card.text),
    card.choices.length && element("div", "chips", ...card.choices.map((choice) => element("span", "chip", choice))),
    card.targets.length && element("p", "aim", `Targets ${card.targets.map(labelOf).join(" & ")}`),
  );
  Object.assign(node.dataset, { id: card.id, key: keyOf(card) });
  return node;
}

function drawObject(object, frame) {
  const classes = `chip ${object.tapped ? "tapped" : ""} ${frame.ids.includes(object.id) ? "mentioned" : ""}`;
  const node = element("button", classes, labelOf(object), counterList(object.counters), object.tapped && " · tapped");
  Object.assign(node.dataset, { id: object.id, key: keyOf(object) });
  return node;
}

function drawPlayer(seat, state, frame) {
  const holder = frame.holder === seat.name;
  // A player's objects leave with them only if the game goes on (CR 800.4a).
  const cleared = seat.gone && [...state.seats.values()].filter((other) => !other.gone).length > 1;
  const theirs = [...state.objects.values()].filter((object) => object.player === seat.name && !cleared);
  const zones = SHOWN_ZONES.map((zone) => {
    const chips = theirs.filter((object) => object.zone === zone).map((object) => drawObject(object, frame));
    return chips.length && element("div", "zone", element("div", "meta", zone), element("div", "chips", ...chips));
  });
  const status = [seat.name === state.active && "active", seat.passed && "passed", seat.gone && "left the game"];
  const heading = element(
    "header",
    "",
    element("h3", "who", seat.name),
    holder && element("span", "badge", "has priority"),
    element("span", "meta", status.filter(Boolean).join(" · "), counterList(seat.counters)),
    seat.life && element("span", "life", `${seat.life} life`),
  );
  const classes = `player ${seatOf(seat.name)} ${holder ? "holder" : ""} ${seat.gone ? "gone" : ""}`;
  const node = element("section", classes, heading, ...zones);
  node.dataset.key = keyOf(seat);
  return node;
}

/** A large board pushes players off the screen, so each is also summed up above it. */
function drawSeat(seat, frame) {
  const facts = seat.gone ? ["left the game"] : [seat.life && `${seat.life} life`, seat.passed && "passed"];
  const badge = frame.holder === seat.name && element("span", "badge", "has priority");
  return element("span", `meta ${seatOf(seat.name)}`, element("span", "who", seat.name), facts.filter(Boolean).join(" · "), badge);
}

function drawArrows(cards) {
  const board = $("board").getBoundingClientRect();
  const drawn = new Map([...$("board").querySelectorAll("[data-key]")].map((node) => [node.dataset.key, node]));
  $("curves").replaceChildren();
  for (const card of cards) {
    const from = drawn.get(keyOf(card)).querySelector(".aim")?.getBoundingClientRect();
    for (const target of card.targets) {
      const node = drawn.get(keyOf(target));
      if (!node) continue;
      node.classList.add("targeted");
      const to = node.getBoundingClientRect();
      const onStack = node.classList.contains("card");
      const [x1, y1] = [from.right + 13 - board.left, from.top + from.height / 2 - board.top];
      const [x2, y2] = [(onStack ? to.right + 3 : to.left - 3) - board.left, to.top + Math.min(to.height / 2, 24) - board.top];
      const curve = document.createElementNS($("arrows").namespaceURI, "path");
      curve.setAttribute("d", `M${x1} ${y1}C${x1 + 40} ${y1} ${x2 + (onStack ? 40 : -40)} ${y2} ${x2} ${y2}`);
      Object.assign(curve.dataset, { from: keyOf(card), to: keyOf(target) });
      $("curves").append(curve);
    }
  }
}

function drawHistory(id) {
  $("history").replaceChildren();
  $("subject").textContent =
    id === undefined ? "Click an object to follow it." : `${names.get(id) ?? ""} #${id}${pinned === null ? "" : " (pinned)"}`;
  frames.forEach((frame, index) => {
    if (!frame.ids.some((other) => firstId(other) === firstId(id))) return;
    const node = row(frame, index);
    node.classList.toggle("later", index > position);
    if (index === position) node.ariaCurrent = "step";
    $("history").append(node);
  });
}

function draw() {
  const frame = frames[position];
  const state = stateAt(position);
  const cards = [...state.stack.values()].reverse();
  const unknown = frame.partial && !frame.stack;
  $("when").textContent = [state.turn, state.step, `line ${frame.line}`].filter(Boolean).join(" · ");
  $("now").replaceChildren(...words(frame));
  $("slider").value = position;
  $("stack").replaceChildren(...cards.map((card) => drawCard(card, frame)));
  if (unknown || !cards.length) $("stack").append(element("li", "hollow", unknown ? "Unknown after a gap" : "Empty"));
  $("players").replaceChildren(...[...state.seats.values()].map((seat) => drawPlayer(seat, state, frame)));
  $("seats").replaceChildren(...[...state.seats.values()].map((seat) => drawSeat(seat, frame)));
  drawArrows(cards);
  drawHistory(pinned ?? frame.ids[0] ?? cards[0]?.id);

  $("timeline").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = $("timeline").children[position];
  current.ariaCurrent = "step";
  $("log").scrollTop += current.getBoundingClientRect().top - $("log").getBoundingClientRect().top - $("log").clientHeight / 2;
}

function goTo(index) {
  position = Math.max(0, Math.min(frames.length - 1, index));
  draw();
}

function seek(direction, wanted) {
  let index = position + direction;
  while (frames[index] && !wanted(frames[index])) index += direction;
  goTo(index);
}

function pin(id) {
  pinned = id;
  draw();
}

/** Pins each object that the line mentions in turn. */
function pinNext() {
  const ids = [...new Set(frames[position].ids)];
  pin(ids[ids.indexOf(pinned) + 1] ?? null);
}

const isTurn = (frame) => frame.kind === "turn";
const KEYS = {
  ArrowLeft: () => goTo(position - 1),
  ArrowRight: () => goTo(position + 1),
  ArrowUp: () => seek(-1, isStackEvent),
  ArrowDown: () => seek(1, isStackEvent),
  PageUp: () => seek(-1, isTurn),
  PageDown: () => seek(1, isTurn),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  h: pinNext,
  H: pinNext,
  Escape: () => pin(null),
};

function start() {
  frames.forEach((frame, index) => $("timeline").append(row(frame, index)));
  $("slider").max = frames.length - 1;
  $("slider").oninput = (event) => goTo(Number(event.target.value));
  $("back").onclick = KEYS.ArrowLeft;
  $("forward").onclick = KEYS.ArrowRight;
  addEventListener("resize", draw);
  addEventListener("keydown", (event) => {
    if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  addEventListener("click", (event) => {
    const { id, index } = event.target.closest("[data-id], [data-index]")?.dataset ?? {};
    if (id) pin(Number(id));
    else if (index) goTo(Number(index));
  });
  draw();
}

if (problem) {
  const expected = problem.expected && `\nExpected: ${problem.expected}`;
  $("problem").textContent =
    `The game is drawn only up to line ${problem.line}: ${problem.message}.${expected}\nFound: ${problem.found}`;
  $("problem").hidden = false;
}
if (frames.length) start();
