import type { Commands } from "../../protocol.gen";
import type { Call } from "../gate/call";
import type { LinkCommand } from "../gate/gate";
import { beginRun } from "../gate/runs";
import { describeDownload } from "../tabs/downloads";
import { tabsOf } from "../tabs/registry";
import { act } from "./act";
import { cookies } from "./cookies";
import { handleDialog } from "./dialogs";
import { evaluate } from "./evaluate";
import { bookmarks, history } from "./history";
import { logins } from "./logins";
import { listRequests, readConsole, readRequest } from "./logs";
import { emulateMedia, navigate, resize } from "./navigate";
import { observe } from "./observe";
import { readMarkup, report } from "./reports";
import { screenshot } from "./screenshot";
import { clipboard, storage } from "./storage";
import { askUser, borrowTab, closeTabs, listTabs, openTab, selectTab } from "./tabs";
import { captureSecret, listSecrets, releaseSecrets } from "./vault";

type Handlers = {
  [Name in Exclude<keyof Commands, LinkCommand>]: (
    call: Call,
    args: Commands[Name]["args"],
  ) => Promise<Commands[Name]["result"]>;
};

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
  emulateMedia,
  readMarkup,
  report,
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
  releaseSecrets,
  beginRun,
  async listDownloads({ agent }) {
    const all = await Promise.all(tabsOf(agent).flatMap((tab) => tab.downloads.map(describeDownload)));
    return { downloads: all.filter((download) => download !== undefined) };
  },
};
