// Running a scenario. The list is read from the editor's own text, so that it needs no answer from the server, and a
// verdict is shown only while that is still the text that was played.

import { ask } from "./ask.js";
import { $, button, element } from "./dom.js";
import { editor, goTo } from "./editor.js";

let listed = null;
let running = null; // the row whose verdict is awaited, as `{ row }`: an older run of the same row is another object

function note(row, text) {
  row.querySelector("small")?.remove();
  if (text) row.append(element("small", "", text));
}

function settle(text) {
  if (running) note(running.row, text);
  running = null;
}

function drawReason({ reason, line }) {
  const quoted = line && editor.value.split("\n")[line - 1];
  const link = button(`line ${line} of your text`, "link", () => {
    $("replay").close();
    goTo({ line, start: quoted.search(/\S/), end: quoted.length });
  });
  const parts = quoted ? ["At ", link, `: ${reason.replace(`line ${line}: `, "")}`] : [reason || "Every expectation holds."];
  $("reason").replaceChildren(...parts);
  $("quoted").textContent = quoted ? quoted.trim() : "";
}

async function run(row, title, line) {
  settle("");
  const mine = (running = { row });
  note(row, "Playing…");
  const result = await ask("play", editor.value, line).catch((error) => ({ verdict: "not run", reason: error.message }));
  if (running !== mine) return;
  settle("");
  Object.assign($("verdict"), { textContent: result.verdict, className: result.verdict === "pass" ? "pass" : "" });
  $("played").textContent = title;
  drawReason(result);
  $("viewer").replaceChildren();
  $("legend").hidden = !result.page;
  if (result.page) {
    const frame = Object.assign(element("iframe", ""), { title: "Log viewer", sandbox: "allow-scripts", srcdoc: result.page });
    frame.onload = () => frame.focus();
    $("viewer").append(frame);
  }
  row.firstChild.focus(); // A dialog gives the focus back to what had it.
  $("replay").showModal();
  $("close").focus();
}

/** To be called whenever the text changes. */
export function listScenarios() {
  const stopped = running?.row.title;
  settle("");
  $("replay").close();
  const scenarios = editor.value.split("\n").flatMap((text, index) => {
    const title = text.match(/^\ufeff?scenario\s+(\S.*)/)?.[1];
    return title ? [[title, index + 1]] : [];
  });
  if (listed !== JSON.stringify(scenarios)) {
    listed = JSON.stringify(scenarios);
    const rows = scenarios.map(([title, line]) => {
      const row = element("li", "", button("Run", "run", () => run(row, title, line)), element("span", "", title));
      return Object.assign(row, { title });
    });
    $("scenarios").replaceChildren(...rows);
  }
  const row = [...$("scenarios").children].find(({ title }) => title === stopped);
  if (row) note(row, "The text changed. Run it again.");
}

export function startRuns() {
  $("replay").addEventListener("close", () => {
    if ($("replay").open) return; // The event comes late, and another run has opened it since.
    for (const id of ["verdict", "reason", "quoted", "viewer"]) $(id).replaceChildren();
  });
  addEventListener("message", ({ source, data }) => {
    if (data === "escape" && source === $("viewer").firstChild?.contentWindow) $("replay").close();
  });
  listScenarios();
}
