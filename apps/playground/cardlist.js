// The list of cards, and its search.

import { $, button, element, reveal } from "./dom.js";
import { editor, goTo } from "./editor.js";

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
let listed = [];
let current;

/** The cards whose block has every word that is searched for, with those whose name has them first. */
function found() {
  const words = folded($("search").value).match(/\S+/g);
  if (!words) return listed;
  const lines = editor.value.split("\n");
  const has = (text) => words.every((word) => folded(text).includes(word));
  const block = ({ line }) => {
    let end = line;
    while (end < lines.length && !/^[^\s#]/.test(lines[end])) end++;
    return lines.slice(line - 1, end).join("\n").replace(/^card/, "");
  };
  return [...listed.filter((card) => has(card.name)), ...listed.filter((card) => !has(card.name) && has(block(card)))];
}

function draw() {
  const chips = found().map((card) => {
    const chip = button(card.name, card.ok ? "" : "bad", () => goTo(card));
    if (card.line === current) chip.ariaCurrent = "true";
    return chip;
  });
  $("cards").replaceChildren(...(chips.length || !listed.length ? chips : [element("small", "", "No card has those words.")]));
  const chip = $("cards").querySelector("[aria-current]");
  if (chip && !$("search").value) reveal($("cards"), chip.getBoundingClientRect());
}

export function listCards(cards, line) {
  [listed, current] = [cards, line];
  draw();
}

export function startSearch() {
  $("search").oninput = draw;
  $("search").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would be typed into the editor, which takes the focus
    $("cards").querySelector("button")?.click();
  };
}
