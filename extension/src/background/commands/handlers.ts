// What each command does with its permit. Nothing in this folder decides what is allowed, or could act without one.

import type { Handlers } from "../gate/permit";
import { act } from "./act";
import { cookies } from "./cookies";
import { openFile, screen } from "./documents";
import { evaluate } from "./evaluate";
import { bookmarks, history } from "./history";
import { listRequests, readConsole, readRequest } from "./logs";
import { emulateMedia, handleDialog, navigate, openTab, resize } from "./navigate";
import { observe } from "./observe";
import { callPageTool } from "./page-tools";
import { readMarkup, report } from "./reports";
import { readRows, turnPage } from "./rows";
import { screenshot } from "./screenshot";
import { clipboard, logins, storage } from "./storage";
import { askUser, borrowTab, closeTabs, listTabs, selectTab } from "./tabs";
import { captureSecret, listSecrets } from "./vault";

export const handlers: Handlers = {
  listTabs,
  openTab,
  selectTab,
  closeTabs,
  borrowTab,
  askUser,
  navigate,
  resize,
  observe,
  screenshot,
  act,
  handleDialog,
  evaluate,
  callPageTool,
  emulateMedia,
  readMarkup,
  report,
  readRows,
  turnPage,
  openFile,
  screen,
  readConsole,
  listRequests,
  readRequest,
  cookies,
  storage,
  clipboard,
  logins,
  history,
  bookmarks,
  listSecrets,
  captureSecret,
  releaseSecrets: (permit, args) => permit.releaseSecrets(args),
  beginRun: (permit, args) => permit.beginRun(args),
  renewRunKey: (permit) => permit.renewRunKey(),
  listDownloads: async (permit) => ({ downloads: await permit.downloads() }),
};
