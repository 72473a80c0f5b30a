// Asking the server about a text.

const MOST_SECONDS = 30; // well past the server's own limit, so that only a lost request meets it

/** No answer came, so the same question may get one later. */
export class Unreachable extends Error {}

export async function ask(question, text, line) {
  const body = new Blob([JSON.stringify({ text: text.toWellFormed(), line })]);
  const limit = Number(document.body.dataset.limit);
  if (body.size > limit) throw new Error(`the text is larger than the limit of ${limit / 1024} KiB`);
  let response, reply;
  try {
    response = await fetch(`/${question}`, { method: "POST", body, signal: AbortSignal.timeout(MOST_SECONDS * 1000) });
    reply = await (response.ok ? response.json() : response.text());
  } catch {
    throw new Unreachable("cardc serve is not answering; start it again");
  }
  if (!response.ok) throw new Error(reply);
  return reply;
}
