// Draws the game as it is at `position`: the stack, combat, the players and the public zones.

const SHOWN_ZONES = ["battlefield", "graveyard", "exile", "command"];
const KINDS = { spell: "Spell", trigger: "Triggered ability", ability: "Activated ability" };

const keyOf = (thing) => (thing.id === undefined ? `player ${thing.name}` : `#${thing.id}`);
const labelOf = (thing) => (thing.id === undefined ? thing.name : `${thing.name} #${thing.id}`);
const seatOf = (player) => `seat${players.indexOf(player)}`;
const counterList = (counters = []) => counters.map(([kind, count]) => `${count} × ${kind}`);
const lifeOf = (seat) => (seat.life ? `${seat.life} life` : facts.has("gap") && "life unknown");

/** What another object or a player is called now, or nothing if it has gone. */
function presentLabel(thing) {
  if (thing.id === undefined) return facts.get("seats")[players.indexOf(thing.name)].gone ? "" : thing.name;
  const object = facts.get(`object ${thing.id}`);
  return object ? labelOf(object) : "";
}

/** A creature stays in combat when what it attacks or blocks has gone (CR 506.4c, 509.1g). */
const against = (verb, things) => [verb, things.map(presentLabel).filter(Boolean).join(" & ")].join(" ").trim();

function drawCard(card, frame) {
  const resolving = card.id === frame.resolving;
  const node = element(
    "li",
    `card ${seatOf(card.controller)} ${classes({ resolving })}`,
    element(
      "div",
      "meta",
      element("span", "who", card.controller),
      element("span", "", `${KINDS[card.kind]} #${card.id}`, card.original && `, copy of ${card.original}`),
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

function drawObject(object, mentioned) {
  const host = object.attached_to && presentLabel(object.attached_to);
  const notes = [
    ["size", object.size],
    ["", object.face_down && "face down"],
    ["", object.phased_out && "phased out"],
    ["", object.tapped && "tapped"],
    ...counterList(object.counters).map((counters) => ["", counters]),
    ["", object.owner && `owned by ${object.owner.name}`],
    ["", host && `attached to ${host}`],
    ["fights", object.attacking && against("attacking", [object.attacking])],
    ["fights", object.blocking && against("blocking", object.blocking)],
  ];
  const { tapped, attacking, blocking, phased_out: phased, face_down: veiled } = object;
  const node = element(
    "button",
    classes({ chip: true, tapped, attacking, blocking, phased, veiled, mentioned: mentioned.has(object.id) }),
    labelOf(object),
    ...notes.filter(([, text]) => text).map(([kind, text]) => element("small", kind, ` · ${text}`)),
  );
  Object.assign(node.dataset, { id: object.id, key: keyOf(object) });
  return node;
}

/** Whatever is phased out, or in doubt, stands apart under a heading that says so. */
function drawZones(objects, frame) {
  const mentioned = new Set(idsOf(frame));
  const groups = new Map(SHOWN_ZONES.map((zone) => [zone, new Map([["", []]])]));
  for (const object of objects) {
    const [zone, remark] = [groups.get(object.zone), doubtAbout(object) || (object.phased_out ? "phased out" : "")];
    if (!zone.has(remark)) zone.set(remark, []);
    zone.get(remark).push(object);
  }
  return [...groups].flatMap(([zone, remarks]) =>
    [...remarks].filter(([, some]) => some.length).map(([remark, some]) =>
      element(
        "div",
        classes({ zone: true, [zone]: true, doubtful: doubtAbout(some[0]) }),
        element("div", "meta", remark ? `${zone}: ${remark}` : zone),
        fill(element("div", "chips"), some.map((object) => drawObject(object, mentioned))),
      ),
    ),
  );
}

function drawPlayer(seat, objects, frame) {
  const holder = frame.holder === seat.name;
  const isActive = seat.name === facts.get("turn")?.player && !seat.gone; // CR 800.4j
  const status = [isActive && "active", seat.passed && "passed", seat.gone && "left the game"];
  const heading = element(
    "header",
    "",
    element("h3", "who", seat.name),
    holder && element("span", "badge", "has priority"),
    element("span", "meta", [...status.filter(Boolean), ...counterList(seat.counters)].join(" · ")),
    lifeOf(seat) && element("span", classes({ life: true, unknown: !seat.life }), lifeOf(seat)),
  );
  const zones = drawZones(objects.filter((object) => object.controller === seat.name), frame);
  const node = element("section", `player ${seatOf(seat.name)} ${classes({ holder, gone: seat.gone })}`, heading, ...zones);
  node.dataset.key = keyOf(seat);
  return node;
}

/** A large board pushes players off the screen, so each is also summed up above it. */
function drawSeat(seat, frame) {
  const summary = seat.gone ? ["left the game"] : [lifeOf(seat), seat.passed && "passed"];
  const badge = frame.holder === seat.name && element("span", "badge", "has priority");
  return element("span", `meta ${seatOf(seat.name)}`, element("span", "who", seat.name), summary.filter(Boolean).join(" · "), badge);
}

function drawCombat(objects) {
  const certain = objects.filter((object) => !object.doubt);
  const fights = new Map(certain.filter((object) => object.attacking).map((attacker) => [attacker.id, [attacker]]));
  for (const blocker of certain) for (const { id } of blocker.blocking ?? []) fights.get(id)?.push(blocker);
  const sized = (object) => [labelOf(object), object.size && `(${object.size})`].filter(Boolean).join(" ");
  const rows = [...fights.values()].map(([attacker, ...blockers]) =>
    element(
      "li",
      `fight ${seatOf(attacker.controller)}`,
      element("p", "", sized(attacker), " ", element("span", "aim", against("attacking", [attacker.attacking]))),
      blockers.length && element("p", "meta", `blocked by ${blockers.map(sized).join(" & ")}`),
    ),
  );
  fill($("combat"), rows).parentNode.hidden = !rows.length;
}

function drawArrows(cards) {
  $("curves").replaceChildren();
  if (!cards.some((card) => card.targets.length)) return;
  const drawn = new Map([...$("board").querySelectorAll("[data-key]")].map((node) => [node.dataset.key, node]));
  const aims = cards.flatMap((card) => card.targets.map((target) => [keyOf(card), keyOf(target)])).filter(([, to]) => drawn.has(to));
  for (const [, to] of aims) drawn.get(to).classList.add("targeted");
  const board = $("board").getBoundingClientRect();
  const curves = aims.map(([from, to]) => {
    const [start, end] = [drawn.get(from).querySelector(".aim").getBoundingClientRect(), drawn.get(to).getBoundingClientRect()];
    // What is in the stack's own column is reached from the right, and anything else from the left.
    const beneath = end.left < start.right;
    const [x1, y1] = [start.right + 13 - board.left, start.top + start.height / 2 - board.top];
    const [x2, y2] = [(beneath ? end.right + 3 : end.left - 3) - board.left, end.top + Math.min(end.height / 2, 24) - board.top];
    const curve = document.createElementNS($("arrows").namespaceURI, "path");
    const turn = beneath ? Math.max(x1, x2) + 24 : null;
    curve.setAttribute("d", `M${x1} ${y1}C${turn ?? x1 + 40} ${y1} ${turn ?? x2 - 40} ${y2} ${x2} ${y2}`);
    Object.assign(curve.dataset, { from, to });
    return curve;
  });
  fill($("curves"), curves);
}

const stackTopFirst = () => factsOf("stack").sort((a, b) => b.height - a.height);

function drawTable() {
  const frame = frames[position];
  const cards = stackTopFirst();
  const objects = factsOf("object").sort((a, b) => a.id - b.id);
  const seats = players.map((name, seat) => ({ name, ...facts.get("seats")?.[seat], passed: facts.get("passed")?.includes(name) }));
  const turn = facts.get("turn");
  const when = turn ? `Turn ${turn.number}: ${turn.player}` : facts.has("gap") && "Turn unknown";
  $("when").textContent = [when, facts.get("step"), `line ${frame.line}`].filter(Boolean).join(" · ");
  fill($("now"), words(frame)).classList.toggle("problem", frame.kind === "problem");
  $("gap").hidden = !facts.has("gap");
  fill($("stack"), cards.map((card) => drawCard(card, frame)));
  if (facts.get("partial")) $("stack").append(element("li", "hollow", "Unknown after a gap"));
  else if (!cards.length) $("stack").append(element("li", "hollow", "Empty"));
  fill($("players"), seats.map((seat) => drawPlayer(seat, objects, frame)));
  fill($("seats"), seats.map((seat) => drawSeat(seat, frame)));
  drawCombat(objects);
  drawArrows(cards);
}
