// Runs in the page's own world, in agent tabs only, before the page's first script. It sees what a content
// script cannot: timers, requests, listeners and the console. It has no privileges and reaches no extension API.

import { ASK_EVENT, type Ask, post, receive, TELL_EVENT } from "../shared/hook-messages";
import { connectConsole, watchConsole } from "./console";
import { answerDialog, emulateHiddenTab } from "./emulation";
import { answerLeave, objectsToLeaving, setDriving, watchLeaving } from "./leaving";
import { reportListeners, watchListeners } from "./listeners";
import { watchPickers } from "./pickers";
import { beginAction, progress, watchWork } from "./work";
import { installation } from "./wrap";

function handle(ask: Ask): void {
  switch (ask.kind) {
    case "connect":
      installation.active = true;
      return connectConsole();
    case "release":
      installation.active = false;
      return setDriving(false);
    case "begin":
      beginAction();
      return setDriving(true);
    case "end":
      return setDriving(false);
    case "progress":
      return post(TELL_EVENT, { kind: "progress", ...progress() });
    case "listeners":
      return reportListeners();
    case "mayLeave":
      return objectsToLeaving() ? post(TELL_EVENT, { kind: "objects" }) : undefined;
    case "leave":
    case "stay":
      return answerLeave(ask.kind === "leave");
    case "answer":
      return answerDialog(ask);
  }
}

const INSTALLED = Symbol.for("drawbridge");

if (!(INSTALLED in window)) {
  Object.defineProperty(window, INSTALLED, { value: true });
  window.addEventListener(ASK_EVENT, receive(handle));
  watchLeaving();
  watchConsole();
  if (!HAS_DEBUGGER) emulateHiddenTab();
  watchWork();
  watchListeners();
  watchPickers();
}
