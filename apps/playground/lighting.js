// Lighting a phrase wherever it is shown, and the code that it became. `links` pair the two.

import { $, placeOf, within } from "./dom.js";

export function light(phrase, scroll) {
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
function narrowest(links, size) {
  const sized = links.filter((link) => size(link) !== undefined);
  return sized.reduce((best, link) => (best && size(best) < size(link) ? best : link), null);
}

export function lightPhraseAt(place, links) {
  light(narrowest(links, (link) => (within(place, link) ? link.end - link.start : undefined)), true);
}

export function lightCodeAt({ start, end }, links) {
  const around = (link) => link.code.find(([from, to]) => from <= start && end <= to);
  light(narrowest(links, (link) => around(link)?.reduce((from, to) => to - from)), false);
}
