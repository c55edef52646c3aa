// The page's elements and messages. Text only ever goes in as text.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export const screen = element("screen");

/** What the PC is doing. The style sheet shows the cover over the picture unless it is running. */
export type State = "loading" | "running" | "off" | "failed";

export function showState(state: State, words = ""): void {
  document.body.setAttribute("data-state", state);
  element("cover-words").textContent = words;
}

/** With no fraction, the bar only shows that something is going on. */
export function showProgress(fraction?: number): void {
  const bar = element<HTMLProgressElement>("progress");
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

/** Shows a message over the picture until it is dismissed. With no words, it hides the last. */
export function tell(words = ""): void {
  element("message-words").textContent = words;
  element("message").hidden = !words;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
