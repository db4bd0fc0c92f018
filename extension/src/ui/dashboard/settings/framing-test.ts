import { FRAME_LOADED } from "../../../shared/ui";
import { call } from "../../background";
import { form } from "../../kit/controls";
import { h, hint, setText, stack } from "../../kit/dom";
import { on } from "../../kit/events";

/** A refused frame fires "load" too, so only the page's message, or its absence, tells the two apart. */
const AFTER_LOAD_MS = 500;
const TIMEOUT_MS = 4000;

/** Frames a local page that forbids it: first under the ban, then with the ban lifted for this tab. */
export function framingTest(): HTMLElement {
  const trials = h("div", { class: "columns", hidden: true });

  async function attempt(lifted: boolean): Promise<boolean> {
    const url = await call("prepareFramingTest", lifted);
    const title = lifted ? "With framing mode" : "Without framing mode";
    const frame = h("iframe", { title, src: url, sandbox: "allow-scripts", tabindex: -1 });
    const verdict = h("figcaption", { id: lifted ? "framing-lifted" : "framing-banned" }, `${title}: testing…`);
    trials.append(h("figure", { class: "trial" }, frame, verdict));
    trials.hidden = false;
    const loaded = await loads(frame);
    setText(verdict, `${title}: ${loaded ? "loaded" : "refused"}`);
    return loaded;
  }

  async function test(): Promise<string> {
    trials.replaceChildren();
    const restore = () => call("prepareFramingTest", false);
    const running = new AbortController();
    on(window, "pagehide", restore, { signal: running.signal });
    try {
      if (await attempt(false)) {
        throw new Error("The self-test failed: the frame loaded without framing mode.");
      }
      if (!(await attempt(true))) {
        throw new Error("The self-test failed: the frame did not load with framing mode.");
      }
    } finally {
      await restore();
      running.abort();
    }
    return "The self-test passed: the frame was refused, then loaded. The ban is back in place.";
  }

  const about = hint("It frames a local test page here, and changes nothing in other tabs.");
  const start = form({ id: "framing-test", fields: [], submit: "Run self-test", beside: about, onSubmit: test });
  return stack(start, trials);
}

async function loads(frame: HTMLIFrameElement): Promise<boolean> {
  const verdict = Promise.withResolvers<boolean>();
  const listening = new AbortController();
  const onMessage = (event: MessageEvent) => {
    if (event.source === frame.contentWindow && event.data === FRAME_LOADED) {
      verdict.resolve(true);
    }
  };
  on(window, "message", onMessage, { signal: listening.signal });
  on(frame, "load", () => setTimeout(verdict.resolve, AFTER_LOAD_MS, false));
  setTimeout(verdict.resolve, TIMEOUT_MS, false);
  return verdict.promise.finally(() => listening.abort());
}
