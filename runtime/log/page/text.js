// Text from the log only ever becomes a text node, never markup.

function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children.filter(Boolean));
  return node;
}

/** For lists too long to pass as arguments. */
function fill(node, children) {
  node.replaceChildren();
  for (const child of children) node.append(child);
  return node;
}

const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

function idLink(id, tabIndex = 0) {
  const link = Object.assign(element("button", "id", `#${id}`), { tabIndex });
  link.dataset.id = id;
  return link;
}

const words = (frame, tabIndex) => frame.parts.map((part) => (typeof part === "number" ? idLink(part, tabIndex) : part));
