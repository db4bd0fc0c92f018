import type { Commands } from "../../protocol.gen";
import type { Call } from "../gate/call";
import type { LinkCommand } from "../gate/gate";
import { describeDownload } from "../tabs/downloads";
import { tabsOf } from "../tabs/registry";
import { act } from "./act";
import { handleDialog } from "./dialogs";
import { evaluate } from "./evaluate";
import { navigate, resize } from "./navigate";
import { observe } from "./observe";
import { screenshot } from "./screenshot";
import { askUser, borrowTab, closeTabs, listTabs, openTab, selectTab } from "./tabs";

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
  async listDownloads({ agent }) {
    const all = await Promise.all(tabsOf(agent).flatMap((tab) => tab.downloads.map(describeDownload)));
    return { downloads: all.filter((download) => download !== undefined) };
  },
};
