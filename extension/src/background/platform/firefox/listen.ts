import type { WebRequest } from "webextension-polyfill";

const EVERYWHERE = ["<all_urls>"];

/** Adds a webRequest listener, and returns what removes it. */
export function listen<Listener>(
  event: {
    addListener(listener: Listener, filter: WebRequest.RequestFilter, extra?: never[]): void;
    removeListener(listener: Listener): void;
  },
  filter: Partial<WebRequest.RequestFilter>,
  extra: string[] | undefined,
  listener: Listener,
): () => void {
  // Firefox takes one function only once, whatever its filter.
  const own = ((details: unknown) => (listener as (details: unknown) => unknown)(details)) as Listener;
  if (extra) event.addListener(own, { urls: EVERYWHERE, ...filter }, extra as never[]);
  else event.addListener(own, { urls: EVERYWHERE, ...filter });
  return () => event.removeListener(own);
}

export function stopAll(stops: Array<() => void>): () => void {
  return () => {
    for (const stop of stops) stop();
  };
}
