// Runs in the page's own world, in agent tabs only, before the page's first script. It sees what a content
// script cannot: timers, requests, listeners and the console. It has no privileges and reaches no extension API.

import { ASK_EVENT, type Ask, post, receive, TELL_EVENT } from "../shared/hook-messages";
import { watchBlobs } from "./blobs";
import { connectConsole, watchConsole } from "./console";
import { serveEditors } from "./editors";
import { answerDialog, emulateHiddenTab } from "./emulation";
import { watchHeldRequests } from "./held-requests";
import { answerLeave, objectsToLeaving, setDriving, watchLeaving } from "./leaving";
import { reportListeners, watchListeners } from "./listeners";
import { callTool, listTools } from "./page-tools";
import { watchPickers } from "./pickers";
import { answerMessage, connectSockets, guardMessages, watchSockets } from "./sockets";
import { announceVisibility } from "./visibility";
import { beginAction, progress, watchWork } from "./work";
import { installation } from "./wrap";

function handle(ask: Ask): void {
  switch (ask.kind) {
    case "connect":
      installation.active = true;
      connectConsole();
      connectSockets(true);
      if (!HAS_DEBUGGER) announceVisibility();
      break;
    case "release":
      installation.active = false;
      connectSockets(false);
      setDriving(false);
      if (!HAS_DEBUGGER) announceVisibility();
      break;
    case "free":
      guardMessages(false);
      break;
    case "verdict":
      answerMessage(ask.id, ask.mayGo);
      break;
    case "begin":
      if (ask.guards) guardMessages(true);
      beginAction();
      setDriving(true);
      break;
    case "end":
      setDriving(false);
      break;
    case "progress":
      post(TELL_EVENT, { kind: "progress", ...progress() });
      break;
    case "listeners":
      reportListeners();
      break;
    case "listTools":
      listTools(ask.id);
      break;
    case "callTool":
      callTool(ask.id, ask.name, ask.args);
      break;
    case "mayLeave":
      if (objectsToLeaving()) post(TELL_EVENT, { kind: "objects" });
      break;
    case "leave":
    case "stay":
      answerLeave(ask.kind === "leave");
      break;
    case "answer":
      answerDialog(ask);
  }
}

const INSTALLED = Symbol.for("drawbridge");

if (!(INSTALLED in window)) {
  Object.defineProperty(window, INSTALLED, { value: true });
  window.addEventListener(ASK_EVENT, receive(handle));
  watchLeaving();
  watchConsole();
  if (!HAS_DEBUGGER) emulateHiddenTab();
  if (HAS_DEBUGGER) watchHeldRequests();
  watchWork();
  watchSockets();
  watchListeners();
  watchPickers();
  watchBlobs();
  serveEditors();
  post(TELL_EVENT, { kind: "installed" });
}
