// All that a command's handler gets, and the only file of the gate that it may import. It exports types alone,
// so a handler cannot make any of these rights for itself.

import type { Commands, Download, Outcome, Released } from "../../protocol.gen";
import type { AgentFile } from "../tabs/files";
import type { WhichTab } from "../tabs/lifecycle";
import type { Reader } from "./reader";
import type { CookieJar, UserRecords } from "./stored-data";
import type { Visit } from "./visit";

export type { CookieFacts } from "../data/cookies";
export type { Remembered } from "../data/records";
export type { Typist } from "../tabs/typist";
export type { Actor, Spot } from "./actor";
export type { Reader, Withheld } from "./reader";
export type { CookieJar, SiteData, UserRecords } from "./stored-data";
export type { LoggedRequest, Stage, Visit } from "./visit";
export type { AgentFile, WhichTab };

export interface TabListing {
  number: number;
  lent: boolean;
  current: boolean;
  windowId: number;
  /** For a tab that the agent may read. */
  page?: { url: string; title: string };
  /** What stands for any other. */
  placeholder: string;
}

export interface Permit {
  /** Runs a command whose result is the tab's state. A dialog that it causes is that result. */
  visit(
    run: (visit: Visit) => Promise<Outcome>,
    options?: { tab?: WhichTab; answersDialog?: boolean },
  ): Promise<Outcome>;
  /** Runs a command that reads and has a result of its own. */
  read<T>(run: (visit: Visit) => Promise<T>): Promise<T>;
  /** Asks for a site ahead of a navigation, so that no tab is opened for one that is refused. */
  checkAddress(url: URL, tab: WhichTab): Promise<void>;

  tabs(): Promise<TabListing[]>;
  downloads(): Promise<Download[]>;
  file(name: string): Promise<AgentFile>;
  selectTab(): void;
  closeTabs(all: boolean): Promise<void>;
  /** The tab that the user lends becomes the command's. */
  borrowTab(reason: string): Promise<void>;
  handOverTab(reason: string): Promise<void>;
  askToAct(reader: Reader, reason: string): Promise<void>;

  cookies(url: URL, store: string | undefined): Promise<CookieJar>;
  records(): Promise<UserRecords>;
  releaseSecrets(args: Commands["releaseSecrets"]["args"]): Promise<Released>;
  beginRun(args: Commands["beginRun"]["args"]): Promise<Released>;
  renewRunKey(): Promise<Released>;
}

export type Handlers = {
  [Name in Exclude<keyof Commands, LinkCommand>]: (
    permit: Permit,
    args: Commands[Name]["args"],
  ) => Promise<Commands[Name]["result"]>;
};

/** The door serves these itself. They touch no page, and work while paused. */
export type LinkCommand =
  | "cancel"
  | "leave"
  | "pause"
  | "endPairing"
  | "answer"
  | "status"
  | "complain"
  | "respond"
  | "addCheckpoint"
  | "listCheckpoints";
