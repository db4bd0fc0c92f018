// What the background and the extension's own pages say to each other, over a port named UI_PORT.

import type {
  AuditEntries,
  AuditExport,
  AuditPart,
  AuditQuery,
  Run,
  RunControl,
  RunRequest,
  Runs,
} from "../protocol.gen";

export const UI_PORT = "ui";

export interface Policy {
  version: 1;
  allow: string[];
  read: string[];
  block: string[];
  private: string[];
  public: string[];
  ask: "always" | "risky" | "never";
  approveIn: "browser" | "client" | "token";
  paceMs: number;
  evaluate: boolean;
  data: boolean;
  history: boolean;
  files: boolean;
  historyDays: number;
}

/** From the widest to the narrowest. */
export const SITE_LEVELS = ["allow", "read", "block"] as const;
export type SiteLevel = (typeof SITE_LEVELS)[number];

export const PRIVACIES = ["private", "public"] as const;
export type Privacy = (typeof PRIVACIES)[number];

/** Those of the browser's tab groups. */
export const COLOURS = ["blue", "green", "purple", "orange", "cyan", "pink", "yellow", "red"] as const;

/** What tells an agent from others of the same client. */
export interface AgentMark {
  name: string;
  colour: (typeof COLOURS)[number];
  /** The folder that it was started in. */
  folder?: string;
}

export interface Choice {
  id: string;
  label: string;
  /** What a choice that lasts will cover. */
  covers?: string;
  /** A "refuse" choice may carry the user's word to the agent. */
  tone: "primary" | "plain" | "refuse";
}

/** Something that waits for the user. The extension wrote all of it, except `agentWords` and `task`. */
export interface Question {
  id: string;
  kind: "site" | "action" | "change" | "carry" | "borrow" | "handoff" | "vault" | "run";
  agent: AgentMark;
  task?: string;
  site: string;
  title: string;
  /** Labelled facts: the real control, the values to be sent, a command, a script. Any may be long. */
  facts: Array<{ label: string; value: string }>;
  /** For "carry": the words of the facts that the agent had read on a private site. */
  marked?: string[];
  warning?: string;
  agentWords?: string;
  /** A data: URL of the control in its surroundings. It may arrive after the question. */
  picture?: string;
  /** For "borrow": the user's tabs, of which the answer names one. */
  tabs?: TabSummary[];
  /** For "handoff": the tab that is the user's meanwhile. */
  tabId?: number;
  /** Choices other than "refuse" need an unlocked vault. */
  needsVault?: boolean;
  choices: Choice[];
  expires: number;
}

export interface Answer {
  question: string;
  choice: string;
  word?: string;
  tab?: TabSummary;
}

export interface TabSummary {
  id: number;
  title: string;
  url: string;
  lent?: boolean;
}

export interface AgentSummary {
  id: string;
  mark: AgentMark;
  task?: string;
  /** Its tabs only wait to be cleaned up. */
  hasLeft: boolean;
  tabs: TabSummary[];
  /** What the user granted to this agent alone. */
  grants: GrantSummary[];
  /** The private sites and data that it has read. */
  hasRead: string[];
  /** What its pages sent lately, newest first. */
  changes: Activity[];
}

export interface Activity {
  time: number;
  agent: string;
  what: string;
  site: string;
  /** "ok", or an error's code. */
  outcome: string;
}

export interface GrantSummary {
  id: string;
  site: string;
  what: string;
  /** Missing when it holds for every agent. */
  agent?: string;
  /** Such as "until the agent leaves". */
  end: string;
  revocable: boolean;
}

export interface VaultEntry {
  label: string;
  origin: string;
  created: number;
  /** The provider's page on which the secret can be revoked. */
  revokeUrl?: string;
}

export interface VaultSummary {
  state: "none" | "locked" | "unlocked";
  entries: VaultEntry[];
  /** False while some entry is in no backup. */
  backedUp: boolean;
}

/** What becomes of a new secret whose label is taken. "number" keeps both, and gives the new one a number. */
export type WhenTaken = "refuse" | "number" | "replace";

/** A vault whose passphrase was forgotten. It is known by the time at which it was set aside. */
export interface VaultAside {
  time: number;
  labels: string[];
}

export interface OAuthProvider {
  label: string;
  authorizeUrl: string;
  tokenUrl: string;
  clientId: string;
  clientSecret?: string;
  scope?: string;
  /** The only origin that the token may be used with. */
  origin: string;
}

export interface UiState {
  link: {
    state: "unpaired" | "searching" | "connected";
    browser: string;
    port: number;
    problem?: string;
    /** The extension's folder has a pairing that the user ended. */
    canPairAgain: boolean;
  };
  paused: boolean;
  throwaway: boolean;
  policy: Policy;
  /** The sites that count as private unless a list says otherwise, of those that are listed or were read. */
  seemPrivate: string[];
  /** When framing mode turns itself off. Missing while it is off. */
  framingUntil?: number;
  /** Whether the browser lets the extension open file:// addresses. */
  fileAccess: boolean;
  /** Whether the browser's history and bookmarks permissions are granted. */
  historyAccess: boolean;
  agents: AgentSummary[];
  /** Newest first. */
  activity: Activity[];
  grants: GrantSummary[];
  questions: Question[];
  vault: VaultSummary;
  /** The redirect address to register with an OAuth provider. */
  oauthRedirect: string;
}

/** Each call rejects with a message that is fit to show. */
export interface UiCalls {
  setPaused(paused: boolean): void;
  answer(answer: Answer): void;
  /** Brings the approval window to the front. */
  showQuestions(): void;
  /** Changes some keys. A list may be text as people paste it. */
  changePolicy(changes: Partial<Record<keyof Policy, unknown>>): void;
  /** Takes text as people paste it. Returns what is worth saying of the result. */
  addSites(typed: string, level: SiteLevel): string;
  /** Without a level, the site is no longer listed. */
  setSiteLevel(entry: string, level: SiteLevel | null): void;
  /** Without one, the browser judges again. */
  setPrivacy(entry: string, privacy: Privacy | null): void;
  clearReading(agentId: string): void;
  importPolicy(fileText: string): void;
  revoke(grantId: string): void;
  showTab(tabId: number): void;
  lendTab(shown: TabSummary, agentId: string): void;
  takeBackTab(tabId: number): void;
  setFraming(on: boolean): void;
  /**
   * Lifts or restores the framing ban for the calling page alone, and returns the address of a local page that
   * refuses to be framed. Once loaded, that page posts the message FRAME_LOADED to its parent.
   */
  prepareFramingTest(lifted: boolean): string;
  /** Takes the one-time code that `drawbridge pair` prints. */
  pair(code: string): void;
  /** Takes up the pairing of the extension's own folder again. */
  pairAgain(): void;
  unpair(): void;
  searchAudit(query: AuditQuery): AuditEntries;
  exportAudit(request: AuditExport): AuditPart;
  createVault(passphrase: string): void;
  unlockVault(passphrase: string): void;
  lockVault(): void;
  changePassphrase(current: string, next: string): void;
  /** Returns the label that it was stored under. */
  addSecret(entry: Omit<VaultEntry, "created">, value: string, whenTaken: WhenTaken): string;
  revealSecret(label: string): string;
  renameSecret(label: string, newLabel: string): void;
  deleteSecret(label: string): void;
  /** Returns the text of an encrypted backup file. */
  backUpVault(): string;
  backupSaved(fileText: string): void;
  /** Returns a sentence on what was restored. Where there is no vault yet, the backup's passphrase makes one. */
  restoreVault(fileText: string, passphrase: string): string;
  setVaultAside(): void;
  listVaultsAside(): VaultAside[];
  /** Restores it like a backup. */
  bringVaultBack(time: number, passphrase: string): string;
  deleteVaultAside(time: number): void;
  /** Opens the provider's page in a tab, and returns the token's label once it is in the vault. */
  connectProvider(provider: OAuthProvider, whenTaken: WhenTaken): string;
  listRuns(): Runs;
  startRun(request: RunRequest): Run;
  controlRun(control: RunControl): Run;
}

export const FRAME_LOADED = "drawbridge-frame-loaded";

export interface UiRequest {
  id: number;
  call: keyof UiCalls;
  args: unknown[];
}

/** The state comes at once on connecting, and again on every change. */
export type UiMessage = { state: UiState } | { id: number; result?: unknown; error?: string };
