// What happens in an agent's tab that the background should hear of.

import type { Dialog } from "../protocol.gen";
import { redactText } from "../secrets/redact";
import { DIALOG_URL, type FrameEvent } from "../shared/frame-calls";
import { COPY_EVENT } from "../shared/prompts";
import { randomId, shorten, withoutUnseen } from "../shared/text";
import { holdChooser } from "./act/files";
import { blockingPage, isDriving } from "./act/settle";
import { copyBlob } from "./blobs";
import { isTextInput } from "./dom";
import { copyForPage } from "./emulate/clipboard";
import { followFocus } from "./emulate/focus";
import { ask, onTell } from "./hooks";
import { takeNewSecrets } from "./identity";
import { controlsOf } from "./native";
import { traits } from "./platform";
import { notePrompts } from "./read/passing";
import { noteEntry } from "./read/revisions";
import { noteListeners } from "./read/role";
import { revealWatcher, secretKindOfField } from "./sight/secret-fields";
import { Sight } from "./sight/sight";

const LONGEST_MESSAGE = 2000;
const LEVELS = ["error", "warning", "info", "debug"] as const;

/** The page waits, as it would for a dialog, until the background answers the request. */
function blockOnDialog(send: (event: FrameEvent) => void, dialog: Dialog): void {
  const ticket = randomId(16);
  send({ event: "dialog", dialog, ticket });
  const request = new XMLHttpRequest();
  request.open("GET", DIALOG_URL + ticket, false);
  blockingPage(() => request.send());
  // No answer means that no agent holds the tab, and the browser's own dialog opens.
  if (request.responseText) ask({ kind: "answer", ...JSON.parse(request.responseText) });
}

/** Listens until the signal says that the tab is no longer an agent's. */
export function listen(send: (event: FrameEvent) => void, signal: AbortSignal): void {
  const options = { capture: true, signal };
  for (const type of ["keydown", "pointerdown"]) {
    window.addEventListener(type, (event) => event.isTrusted && !isDriving() && send({ event: "userInput" }), options);
  }
  // The hooks put a detached input into the document for the length of its click.
  window.addEventListener(
    "click",
    (event) => {
      const [target] = event.composedPath();
      if (!isDriving() || !(target instanceof HTMLInputElement) || target.type !== "file") return;
      event.preventDefault();
      holdChooser(target);
      send({ event: "fileChooser" });
    },
    options,
  );
  window.addEventListener("input", noteEntry, options);
  // A password that the user types must be known before the page sends it, or shows it on its next page.
  for (const type of ["change", "submit"]) {
    window.addEventListener(
      type,
      (event) => {
        const [target] = event.composedPath();
        const fields = target instanceof HTMLFormElement ? [...controlsOf(target)] : [target];
        let sight: Sight | undefined;
        for (const field of fields.filter(isTextInput)) {
          // Making one lays the page out, which a checkbox or a dropdown need not wait for.
          sight ??= new Sight();
          secretKindOfField(sight.of(field));
        }
        const values = takeNewSecrets();
        if (values) send({ event: "secrets", values });
      },
      options,
    );
  }
  const stops = [
    // The two scripts start in either order.
    onTell("installed", () => ask({ kind: "connect" })),
    onTell("popupBlocked", () => send({ event: "popupBlocked" })),
    onTell("download", ({ url }) => send({ event: "download", url: String(url).slice(0, LONGEST_MESSAGE) })),
    onTell("pdf", ({ url, size }) => copyBlob(String(url), size, send)),
    onTell("queues", () => send({ event: "queues" })),
    onTell("message", ({ id, url, text, isBinary }) =>
      send({ event: "message", id: Number(id), url: String(url), text: String(text), isBinary: Boolean(isBinary) }),
    ),
    onTell("delivered", ({ id, isLost }) => send({ event: "delivered", id: Number(id), isLost: Boolean(isLost) })),
    onTell("console", ({ level, text }) => {
      const known = LEVELS.find((each) => each === level) ?? "info";
      send({ event: "console", level: known, text: shorten(redactText(withoutUnseen(String(text))), LONGEST_MESSAGE) });
    }),
    onTell("dialog", ({ dialog }) => {
      if (dialog.kind === "beforeunload") send({ event: "dialog", dialog: { kind: dialog.kind, message: "" } });
      else if (traits.emulatesDialogs) {
        const kind = dialog.kind === "confirm" || dialog.kind === "prompt" ? dialog.kind : "alert";
        blockOnDialog(send, { kind, message: String(dialog.message).slice(0, 20_000) });
      }
    }),
  ];
  noteListeners();
  notePrompts(signal);
  followFocus(signal);
  if (traits.emulatesDialogs)
    window.addEventListener(COPY_EVENT, (event) => isDriving() && copyForPage(event), options);
  revealWatcher.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  ask({ kind: "connect" });
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
    revealWatcher.disconnect();
    ask({ kind: "release" });
  });
}
