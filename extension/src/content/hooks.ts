// The content script's side of the hooks in the page's world. What they tell is as untrusted as the page.

import { ASK_EVENT, type Ask, post, receive, TELL_EVENT, type Tell } from "../shared/hook-messages";

type Told<Kind extends Tell["kind"]> = Tell & { kind: Kind };

const listeners = new Set<(message: Tell) => void>();
const dispatch = receive<Tell>((message) => {
  for (const listener of listeners) listener(message);
});

export function onTell<Kind extends Tell["kind"]>(kind: Kind, handle: (message: Told<Kind>) => void): () => void {
  const listener = (message: Tell): void => {
    if (message.kind === kind) handle(message as Told<Kind>);
  };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function ask(message: Ask): void {
  // Again each time, because document.open() drops every listener.
  window.addEventListener(TELL_EVENT, dispatch);
  post(ASK_EVENT, message);
}

export function askFor<Kind extends Tell["kind"]>(message: Ask, kind: Kind): Told<Kind> | undefined {
  let answer: Told<Kind> | undefined;
  const stop = onTell(kind, (told) => {
    answer = told;
  });
  ask(message);
  stop();
  return answer;
}
