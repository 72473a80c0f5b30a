// Checking the text as it is typed. An answer is drawn only if it is about the text that is in the editor when it comes.

import { Unreachable, ask } from "./ask.js";
import { drawCard } from "./card.js";
import { listCards, startSearch } from "./cardlist.js";
import { $, button, counted, element, placeOf, reveal } from "./dom.js";
import { caret, editor, goTo, markLines, placeUnder, replaceText, startEditor } from "./editor.js";
import { light, lightCodeAt, lightPhraseAt } from "./lighting.js";
import { listScenarios, startRuns } from "./run.js";
import { keep, startStorage } from "./storage.js";
import { drawTexts, startTexts } from "./texts.js";

const NOTHING = { diagnostics: [], cards: [], card: null };
const FADE_MS = 400; // how long the last answer stays, greyed out, so that the page does not blink at each key
const RETRY_MS = 2000;
const DWELL_MS = 350;

let answer = NOTHING;
let answered = null; // the text that `answer` is about
let attention = { line: 1, start: 0, end: 0 }; // the place whose card is to be shown: the caret's, or the pointer's
let asking = false;
let fading, retrying, dwelling;

const links = () => (answered === editor.value && answer.card?.links) || [];
const cardAt = ({ line }) => (answer.cards.findLast((each) => each.line <= line) ?? answer.cards[0])?.line;

/** The diagnostics and phrases on a line. */
function marksOn(line) {
  const found = [...answer.diagnostics, ...(answer.card?.links ?? [])].filter((place) => place.line === line);
  return found.map(({ start, end, severity }) => [start, end, severity]);
}

function drawDiagnostic(found) {
  const link = (place) => button(`line ${place.line}`, "link", () => goTo(place));
  return element(
    "li",
    `is-${found.severity}`,
    link(found),
    found.message,
    element("small", "", found.code),
    ...found.related.map((other) => element("p", "", link(other), other.remark)),
    found.hint && element("p", "", `Hint: ${found.hint}`),
  );
}

function setStatus(text, kind) {
  Object.assign($("status"), { textContent: text, className: kind });
}

function draw(absence) {
  $("diagnostics").replaceChildren(...answer.diagnostics.map(drawDiagnostic));
  listCards(answer.cards, answer.card?.line);
  markLines(marksOn);
  drawCard(answer.card, marksOn, absence);
}

function withdraw(absence) {
  clearTimeout(fading);
  [answer, answered] = [NOTHING, null];
  draw(absence);
}

function accept(next, text) {
  clearTimeout(fading);
  [answer, answered] = [next, text];
  const { cards, diagnostics } = answer;
  const problems = diagnostics.length ? ` · ${counted(diagnostics.length, "problem")}` : "";
  setStatus(`${cards.filter((each) => each.ok).length} of ${counted(cards.length, "card")} compiled${problems}`, problems ? "bad" : "good");
  document.body.classList.remove("stale");
  draw("Type a card to begin.");
  attend(attention);
}

/** One question at a time, so that answers cannot cross: what is typed meanwhile goes into the next. */
async function check() {
  if (asking) return;
  clearTimeout(retrying);
  asking = true;
  const [text, { line }] = [editor.value, attention];
  const result = await ask("analyse", text, line).catch((error) => error);
  asking = false;
  if (text !== editor.value) return check();
  if (!(result instanceof Error)) return accept(result, text);
  setStatus(`Not checked: ${result.message}`, "bad");
  withdraw("The text has not been checked.");
  if (result instanceof Unreachable) retrying = setTimeout(check, RETRY_MS);
}

/** Shows the card, the phrase and the diagnostic that are at a place. */
function attend(place) {
  clearTimeout(dwelling);
  attention = place;
  if (answered !== editor.value) return;
  if (cardAt(place) !== answer.card?.line) check();
  lightPhraseAt(place, links());
  const distance = (found) => Math.abs(found.line - place.line);
  const nearest = answer.diagnostics.reduce((best, found, index, all) => (distance(found) < distance(all[best]) ? index : best), 0);
  const row = $("diagnostics").children[nearest];
  if (row) reveal($("diagnostics"), row.getBoundingClientRect());
}

function edited() {
  keep(editor.value);
  drawTexts();
  listScenarios();
  answered = null;
  attend(caret());
  light(null);
  setStatus("Checking…", "");
  document.body.classList.add("stale");
  clearTimeout(fading);
  fading = setTimeout(withdraw, FADE_MS, "Checking…");
  check();
}

function startPointing() {
  for (const kind of ["keyup", "click", "select"]) editor.addEventListener(kind, () => attend(caret()));
  editor.addEventListener("mousemove", (event) => {
    clearTimeout(dwelling);
    const place = !event.buttons && placeUnder(event);
    if (!place) return;
    // The pointer may only be passing over another card.
    if (cardAt(place) === answer.card?.line) lightPhraseAt(place, links());
    else dwelling = setTimeout(attend, DWELL_MS, place);
  });
  editor.addEventListener("mouseleave", () => clearTimeout(dwelling));
  for (const [id, lightAt] of [["faces", lightPhraseAt], ["tree", (place) => light(place)], ["python", lightCodeAt]]) {
    $(id).addEventListener("mouseover", ({ target }) => {
      const node = target.closest("[data-start]");
      if (node && answered === editor.value) lightAt(placeOf(node), links());
    });
  }
}

function startControls() {
  const tabs = document.querySelectorAll("[role=tab]");
  for (const tab of tabs) {
    tab.onclick = () => {
      for (const other of tabs) {
        other.ariaSelected = other === tab;
        $(other.getAttribute("aria-controls")).hidden = other !== tab;
      }
    };
  }
  for (const close of document.querySelectorAll("dialog .close")) close.onclick = () => close.closest("dialog").close();
  // A check that the server gave up on is not repeated unasked, as it may take as long again.
  editor.addEventListener("click", () => answered === null && check());
  $("help").onclick = () => $("guide").showModal();
}

function followOtherTabs(text) {
  if (text !== editor.value) replaceText(text);
  drawTexts();
}

startEditor(startStorage(editor.defaultValue, followOtherTabs), edited);
startTexts();
startRuns();
startSearch();
startPointing();
startControls();
check();
