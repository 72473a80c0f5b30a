// The controls for whole texts: the sample, the earlier ones, and the warning that nothing is being stored.

import { $, button, counted, download, element } from "./dom.js";
import { editor, goTo, replaceText } from "./editor.js";
import { HEADER } from "./indent.js";
import { deleteEarlier, earlierTexts, isSaved, setAside } from "./storage.js";

function open(text) {
  if (text !== editor.value) setAside(editor.value);
  replaceText(text);
  $("shelf").close();
  goTo({ line: 1 });
}

function drawEarlier(earlier) {
  const lines = earlier.text.trim().split("\n");
  const names = lines.filter((line) => HEADER.test(line)).map((line) => line.replace(HEADER, "").split("{")[0].trim());
  const remove = () => {
    if (!confirm("Delete this text for good?")) return;
    deleteEarlier(earlier);
    drawTexts();
    $("shelf").querySelector("button").focus();
  };
  return element(
    "li",
    "",
    element(
      "div",
      "",
      element("strong", "", (names.join(", ") || lines[0]).slice(0, 200)),
      element("small", "", `${new Date(earlier.time).toLocaleString()} · ${counted(lines.length, "line")}`),
    ),
    button("Open", "", () => open(earlier.text)),
    button("Download", "", () => download(earlier.text)),
    button("Delete", "", remove),
  );
}

export function drawTexts() {
  const all = earlierTexts();
  $("unsaved").hidden = isSaved();
  $("earlier").hidden = !all.length;
  $("earlier").textContent = `Earlier texts (${all.length})`;
  const drawn = $("shelf").open ? all : [];
  const keys = drawn.map(({ key }) => key).join();
  if ($("shelved").keys !== keys) Object.assign($("shelved"), { keys }).replaceChildren(...drawn.map(drawEarlier));
}

export function startTexts() {
  $("sample").onclick = () => open(editor.defaultValue);
  $("save").onclick = () => download(editor.value);
  $("earlier").onclick = () => {
    $("shelf").showModal();
    drawTexts();
  };
  drawTexts();
}
