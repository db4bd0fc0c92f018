// Generated from internal/protocol by "go generate". Do not edit.

export const VERSION = 1;
export const MAX_MESSAGE_BYTES = 100663296;
export const MAX_FILE_BYTES = 41943040;
export const PAIRING_BY_CODE = "pairing code";
export const SECRET_START = "\ufdd0";
export const SECRET_END = "\ufdd1";

export type Code = Failure["code"];

export interface Install {
  port: number;
  browser: string;
  secret: string;
  throwaway?: boolean;
  launched?: boolean;
  policy?: string;
}

export interface Greeting {
  version: number;
  browser?: string;
  nonce?: string;
  proof?: string;
  problem?: string;
  unpaired?: boolean;
}

export interface Agent {
  key: string;
  name: string;
  folder?: string;
  task?: string;
  canElicit?: boolean;
  readOnly?: boolean;
  draft?: boolean;
}

export interface Request {
  id: number;
  agent: Agent;
  command: string;
  tab?: number;
  args: unknown;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Part {
  text?: string;
  role?: string;
  node?: number;
  value?: string;
  caption?: string;
  icon?: string;
  states?: Array<string>;
  options?: Array<string>;
  url?: string;
  revision?: number;
  box?: Box;
}

export interface Block {
  kind?: "heading" | "item" | "row" | "quote";
  level?: number;
  document?: string;
  inView?: boolean;
  main?: boolean;
  parts: Array<Part>;
}

export interface PageTool {
  name: string;
  description: string;
  schema?: string;
}

export interface Page {
  tab: number;
  document: string;
  url: string;
  title: string;
  blocks: Array<Block>;
  invisible?: number;
  truncated?: boolean;
  tools?: Array<PageTool>;
  file?: string;
  handoff?: "sign-in" | "second factor" | "CAPTCHA" | "challenge";
}

export interface Failure {
  code: "ambiguous" | "audit_failed" | "bad_arguments" | "bad_policy" | "bad_recipe" | "bad_reply" | "bad_request" | "bad_value" | "browser_refused" | "busy" | "cancelled" | "choose_browser" | "covered" | "damaged" | "denied" | "dialog_open" | "disabled" | "draft" | "encrypted" | "expired" | "failed" | "file_refused" | "forbidden" | "group_off" | "handed_over" | "held" | "history_failed" | "launch_failed" | "link_lost" | "load_failed" | "model_key" | "moving" | "navigated" | "no_daemon" | "no_dialog" | "no_history" | "no_option" | "no_page" | "no_recipe" | "no_run" | "no_tab" | "not_connected" | "not_found" | "not_visible" | "outcome_unknown" | "page_changed" | "paused" | "port_taken" | "private_text" | "provider_failed" | "read_only" | "recipe_exists" | "run_refused" | "script_error" | "secret_refused" | "site_blocked" | "site_not_allowed" | "site_read_only" | "stale_cursor" | "stale_ref" | "switch_off" | "tab_closed" | "tab_unresponsive" | "timeout" | "too_large" | "tool_error" | "unauthorized" | "unknown_command" | "unknown_route" | "unknown_tool" | "unreachable" | "unreadable" | "unsupported" | "value_mismatch" | "vault_locked" | "vault_refused" | "version_mismatch" | "would_overwrite" | "wrong_browser" | "wrong_target";
  message: string;
  shown?: Page;
}

export interface Hold {
  reason: string;
  channel?: "browser" | "client" | "token";
  token?: string;
}

export interface Query {
  name: string;
  args: unknown;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: Failure;
  hold?: Hold;
  site?: string;
  tab?: number;
  query?: Query;
}

export interface Target {
  document?: string;
  node?: number;
  selector?: string;
  role?: string;
  name?: string;
  text?: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface File {
  name: string;
  mimeType?: string;
  data: string;
}

export interface Step {
  do: "click" | "hover" | "scroll" | "type" | "fill" | "edit" | "keys" | "select" | "press" | "drag" | "drop" | "upload";
  target?: Target;
  at?: Point;
  to?: Target;
  toPoint?: Point;
  via?: Array<Point>;
  text?: string;
  slowly?: boolean;
  overwrite?: boolean;
  old?: string;
  edge?: "start" | "end";
  values?: Array<string>;
  key?: string;
  modifiers?: Array<"Alt" | "Control" | "ControlOrMeta" | "Meta" | "Shift">;
  button?: "left" | "right" | "middle";
  double?: boolean;
  direction?: "up" | "down" | "left" | "right" | "top" | "bottom";
  pixels?: number;
  files?: Array<File>;
  data?: Record<string, string>;
}

export interface ActArgs {
  steps: Array<Step>;
}

export interface Dialog {
  kind: "alert" | "confirm" | "prompt" | "beforeunload";
  message: string;
}

export interface Outcome {
  page?: Page;
  busy?: string;
  dialog?: Dialog;
  notes?: Array<string>;
  value?: string;
}

export interface EvaluateArgs {
  function: string;
  target?: Target;
}

export interface HandleDialogArgs {
  accept: boolean;
  text?: string;
}

export interface CancelArgs {
  request: number;
}

export interface AnswerArgs {
  token: string;
  approved: boolean;
}

export interface AgentStatus {
  name: string;
  folder?: string;
  sites: Array<string>;
}

export interface BrowserStatus {
  release: string;
  paused: boolean;
  waiting: number;
  ask: string;
  switches: Array<string>;
  problems: Array<string>;
  agents: Array<AgentStatus>;
}

export interface ComplainArgs {
  message: string;
}

export interface Checkpoint {
  seq: number;
  hash: string;
  time?: number;
}

export interface Checkpoints {
  checkpoints: Array<Checkpoint>;
}

export interface OpenFileArgs {
  file: string;
}

export interface OpenedFile {
  id: string;
  name: string;
  url: string;
  bytes: number;
  data?: string;
  path?: string;
  ended?: number;
}

export interface ScreenArgs {
  file: string;
  layout: "lines" | "table" | "json";
  tables: Array<Array<Array<string>>>;
}

export interface Screened {
  tables: Array<Array<Array<string>>>;
  secrets: number;
}

export interface PageToolArgs {
  name: string;
  args: string;
}

export interface CookieArgs {
  action: "list" | "get" | "set" | "remove";
  url?: string;
  name?: string;
  value?: string;
  domain?: string;
  path?: string;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: "strict" | "lax" | "none";
  expires?: number;
  partition?: string;
  store?: string;
}

export interface Listing {
  note?: string;
  lines?: Array<string>;
  revealed?: string;
}

export interface StorageArgs {
  action: "list" | "get" | "set" | "remove";
  area: "local" | "session";
  name?: string;
  value?: string;
}

export interface ClipboardArgs {
  action: "read" | "write";
  text?: string;
}

export interface LoginArgs {
  action: "save" | "list" | "restore" | "delete";
  name?: string;
}

export interface HistoryArgs {
  text?: string;
  url?: string;
  days?: number;
  limit?: number;
}

export interface RespondArgs {
  query: number;
  result?: unknown;
  error?: string;
}

export interface ObserveArgs {
  target?: Target;
  urls?: boolean;
  boxes?: boolean;
  depth?: number;
  awaitChangeMs?: number;
}

export interface ScreenshotArgs {
  target?: Target;
  fullPage?: boolean;
  format: "png" | "jpeg" | "webp";
  sheet?: number;
  devicePixels?: boolean;
  marks?: boolean;
}

export interface Image {
  data: string;
  scale: number;
  notes?: Array<string>;
  sheets?: number;
  marks?: Page;
}

export interface Download {
  path: string;
  url: string;
  bytes: number;
  state: string;
}

export interface Downloads {
  downloads: Array<Download>;
}

export interface MarkupArgs {
  target?: Target;
}

export interface Markup {
  page: Page;
  html: string;
}

export interface ReportArgs {
  kind: "query" | "forms" | "info" | "inspect" | "performance";
  target?: Target;
  selector?: string;
  properties?: Array<string>;
}

export interface ConsoleArgs {
  all?: boolean;
}

export interface ConsoleMessage {
  level: "error" | "warning" | "info" | "debug";
  text: string;
}

export interface Console {
  messages: Array<ConsoleMessage>;
}

export interface RequestSummary {
  index: number;
  method: string;
  url: string;
  type: string;
  status?: number;
  error?: string;
  durationMs?: number;
}

export interface Requests {
  requests: Array<RequestSummary>;
}

export interface RequestArgs {
  index: number;
  bytes?: boolean;
}

export interface RequestDetails {
  summary: RequestSummary;
  requestHeaders: string;
  requestBody: string;
  responseHeaders: string;
  responseBody: string;
  responseFile?: File;
}

export interface Likeness {
  shape: string;
  place: string;
  ordinal: number;
}

export interface RowsArgs {
  id: string;
  document?: string;
  target?: Target;
  like?: Likeness;
  next?: Target;
  nextLike?: string;
  isStatic?: boolean;
  awaitChangeMs?: number;
}

export interface Column {
  key: string;
  name: string;
}

export interface Row {
  cells: Array<string>;
  links: Array<string>;
}

export interface Pager {
  control?: Target;
  isDisabled?: boolean;
  like?: string;
  around?: string;
}

export interface Rows {
  tab: number;
  document?: string;
  like?: Likeness;
  columns: Array<Column>;
  rows: Array<Row>;
  continues?: boolean;
  hasMore?: boolean;
  pager?: Pager;
  wasScrolled?: boolean;
  hasGap?: boolean;
  unseenCells?: number;
  total?: number;
  footer?: string;
  others?: Array<Block>;
  isBusy?: boolean;
  status?: number;
  notes?: Array<string>;
}

export interface TurnArgs {
  target: Target;
}

export interface Tab {
  number: number;
  url: string;
  title: string;
  current?: boolean;
  window: number;
  lent?: boolean;
}

export interface Tabs {
  tabs: Array<Tab>;
}

export interface OpenTabArgs {
  inWindow?: boolean;
  url?: string;
}

export interface CloseTabsArgs {
  all?: boolean;
}

export interface AskArgs {
  reason: string;
  act?: boolean;
}

export interface NavigateArgs {
  url?: string;
  move?: "back" | "forward" | "reload";
}

export interface ResizeArgs {
  width: number;
  height: number;
}

export interface MediaArgs {
  media?: "screen" | "print";
  features: Record<string, string>;
}

export interface CaptureArgs {
  target: Target;
  label: string;
  revokeUrl?: string;
}

export interface ReleaseArgs {
  labels: Array<string>;
  command: string;
}

export interface Released {
  revealed: Array<string>;
}

export interface RunGrant {
  goal: string;
  origins: Array<string>;
  inputs?: Record<string, string>;
  endpoint?: string;
  model?: string;
  keyLabel?: string;
  resumed?: boolean;
}

export interface AuditEntry {
  seq: number;
  time: number;
  kind: "read" | "write" | "access" | "refusal" | "hold" | "approval" | "policy" | "change" | "carry";
  agent: string;
  browser?: string;
  tool?: string;
  target?: string;
  tab?: number;
  site?: string;
  detail?: string;
  channel?: string;
  durationMs?: number;
  outcome: string;
}

export interface AuditQuery {
  agent?: string;
  site?: string;
  tool?: string;
  outcome?: string;
  text?: string;
  since?: number;
  until?: number;
  before?: number;
  limit?: number;
}

export interface AuditEntries {
  entries: Array<AuditEntry>;
}

export interface AuditExport {
  query: AuditQuery;
  format: "csv" | "jsonl";
  after: number;
}

export interface AuditPart {
  text: string;
  entries: number;
  next?: number;
}

export interface RunStep {
  summary: string;
  outcome: string;
  durationMs: number;
  replayed?: boolean;
}

export interface Run {
  id: string;
  goal: string;
  url: string;
  origins: Array<string>;
  recipe?: string;
  browser?: string;
  status: "running" | "waiting" | "paused" | "done" | "failed" | "cancelled";
  message?: string;
  steps: Array<RunStep>;
  started: number;
  durationMs: number;
  modelCalls: number;
  tokens: number;
}

export interface RecipeInfo {
  name: string;
  goal: string;
  url?: string;
  inputs?: Record<string, string>;
  triedLive?: boolean;
  needsModel?: boolean;
}

export interface Runs {
  runs: Array<Run>;
  recipes: Array<RecipeInfo>;
}

export interface RunRequest {
  goal?: string;
  url?: string;
  origins?: Array<string>;
  recipe?: string;
  inputs?: Record<string, string>;
  provider?: "openai" | "anthropic" | "cloudflare" | "ollama" | "llama.cpp";
  modelUrl?: string;
  model?: string;
  keyLabel?: string;
}

export interface RunControl {
  id: string;
  action: "cancel" | "resume" | "save";
  name?: string;
}

export interface Commands {
  act: { args: ActArgs; result: Outcome };
  evaluate: { args: EvaluateArgs; result: Outcome };
  handleDialog: { args: HandleDialogArgs; result: Outcome };
  cancel: { args: CancelArgs; result: Record<string, never> };
  leave: { args: Record<string, never>; result: Record<string, never> };
  pause: { args: Record<string, never>; result: Record<string, never> };
  endPairing: { args: Record<string, never>; result: Record<string, never> };
  answer: { args: AnswerArgs; result: Record<string, never> };
  status: { args: Record<string, never>; result: BrowserStatus };
  complain: { args: ComplainArgs; result: Record<string, never> };
  addCheckpoint: { args: Checkpoint; result: Record<string, never> };
  listCheckpoints: { args: Record<string, never>; result: Checkpoints };
  openFile: { args: OpenFileArgs; result: OpenedFile };
  screen: { args: ScreenArgs; result: Screened };
  callPageTool: { args: PageToolArgs; result: Outcome };
  cookies: { args: CookieArgs; result: Listing };
  storage: { args: StorageArgs; result: Listing };
  clipboard: { args: ClipboardArgs; result: Listing };
  logins: { args: LoginArgs; result: Listing };
  history: { args: HistoryArgs; result: Listing };
  bookmarks: { args: HistoryArgs; result: Listing };
  respond: { args: RespondArgs; result: Record<string, never> };
  observe: { args: ObserveArgs; result: Outcome };
  screenshot: { args: ScreenshotArgs; result: Image };
  listDownloads: { args: Record<string, never>; result: Downloads };
  readMarkup: { args: MarkupArgs; result: Markup };
  report: { args: ReportArgs; result: Outcome };
  readConsole: { args: ConsoleArgs; result: Console };
  listRequests: { args: Record<string, never>; result: Requests };
  readRequest: { args: RequestArgs; result: RequestDetails };
  readRows: { args: RowsArgs; result: Rows };
  turnPage: { args: TurnArgs; result: Outcome };
  listTabs: { args: Record<string, never>; result: Tabs };
  openTab: { args: OpenTabArgs; result: Outcome };
  selectTab: { args: Record<string, never>; result: Outcome };
  closeTabs: { args: CloseTabsArgs; result: Tabs };
  borrowTab: { args: AskArgs; result: Outcome };
  askUser: { args: AskArgs; result: Outcome };
  navigate: { args: NavigateArgs; result: Outcome };
  resize: { args: ResizeArgs; result: Outcome };
  emulateMedia: { args: MediaArgs; result: Outcome };
  listSecrets: { args: Record<string, never>; result: Listing };
  captureSecret: { args: CaptureArgs; result: Listing };
  releaseSecrets: { args: ReleaseArgs; result: Released };
  beginRun: { args: RunGrant; result: Released };
  renewRunKey: { args: Record<string, never>; result: Released };
}

export interface Queries {
  record: { args: AuditEntry; result: Record<string, never> };
  searchAudit: { args: AuditQuery; result: AuditEntries };
  exportAudit: { args: AuditExport; result: AuditPart };
  listRuns: { args: Record<string, never>; result: Runs };
  startRun: { args: RunRequest; result: Run };
  controlRun: { args: RunControl; result: Run };
  unpair: { args: Record<string, never>; result: Record<string, never> };
}

/** A "string" may hold text from a page. A "verbatim" one never does, or was let go by the user. */
export type Shape =
  | "string" | "verbatim" | "boolean" | "integer" | "number" | "unknown"
  | { oneOf: string[] }
  | { list: Shape }
  | { map: Shape }
  | { fields: Record<string, Shape>; required: string[] };

export const REQUEST_SHAPE: Shape = { fields: { id: "integer", agent: { fields: { key: "string", name: "string", folder: "string", task: "string", canElicit: "boolean", readOnly: "boolean", draft: "boolean" }, required: ["key", "name"] }, command: "string", tab: "integer", args: "unknown" }, required: ["id", "agent", "command", "args"] };

export const REPLY_SHAPE: Shape = { fields: { id: "integer", result: "unknown", error: { fields: { code: { oneOf: ["ambiguous", "audit_failed", "bad_arguments", "bad_policy", "bad_recipe", "bad_reply", "bad_request", "bad_value", "browser_refused", "busy", "cancelled", "choose_browser", "covered", "damaged", "denied", "dialog_open", "disabled", "draft", "encrypted", "expired", "failed", "file_refused", "forbidden", "group_off", "handed_over", "held", "history_failed", "launch_failed", "link_lost", "load_failed", "model_key", "moving", "navigated", "no_daemon", "no_dialog", "no_history", "no_option", "no_page", "no_recipe", "no_run", "no_tab", "not_connected", "not_found", "not_visible", "outcome_unknown", "page_changed", "paused", "port_taken", "private_text", "provider_failed", "read_only", "recipe_exists", "run_refused", "script_error", "secret_refused", "site_blocked", "site_not_allowed", "site_read_only", "stale_cursor", "stale_ref", "switch_off", "tab_closed", "tab_unresponsive", "timeout", "too_large", "tool_error", "unauthorized", "unknown_command", "unknown_route", "unknown_tool", "unreachable", "unreadable", "unsupported", "value_mismatch", "vault_locked", "vault_refused", "version_mismatch", "would_overwrite", "wrong_browser", "wrong_target"] }, message: "string", shown: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] } }, required: ["code", "message"] }, hold: { fields: { reason: "string", channel: { oneOf: ["browser", "client", "token"] }, token: "string" }, required: ["reason"] }, site: "string", tab: "integer", query: { fields: { name: "string", args: "unknown" }, required: ["name", "args"] } }, required: ["id"] };

export const ARGS_SHAPES: Record<keyof Commands, Shape> = {
  act: { fields: { steps: { list: { fields: { do: { oneOf: ["click", "hover", "scroll", "type", "fill", "edit", "keys", "select", "press", "drag", "drop", "upload"] }, target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, at: { fields: { x: "number", y: "number" }, required: ["x", "y"] }, to: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, toPoint: { fields: { x: "number", y: "number" }, required: ["x", "y"] }, via: { list: { fields: { x: "number", y: "number" }, required: ["x", "y"] } }, text: "string", slowly: "boolean", overwrite: "boolean", old: "string", edge: { oneOf: ["start", "end"] }, values: { list: "string" }, key: "string", modifiers: { list: { oneOf: ["Alt", "Control", "ControlOrMeta", "Meta", "Shift"] } }, button: { oneOf: ["left", "right", "middle"] }, double: "boolean", direction: { oneOf: ["up", "down", "left", "right", "top", "bottom"] }, pixels: "integer", files: { list: { fields: { name: "string", mimeType: "string", data: "verbatim" }, required: ["name", "data"] } }, data: { map: "string" } }, required: ["do"] } } }, required: ["steps"] },
  evaluate: { fields: { function: "string", target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] } }, required: ["function"] },
  handleDialog: { fields: { accept: "boolean", text: "string" }, required: ["accept"] },
  cancel: { fields: { request: "integer" }, required: ["request"] },
  leave: { fields: {  }, required: [] },
  pause: { fields: {  }, required: [] },
  endPairing: { fields: {  }, required: [] },
  answer: { fields: { token: "string", approved: "boolean" }, required: ["token", "approved"] },
  status: { fields: {  }, required: [] },
  complain: { fields: { message: "string" }, required: ["message"] },
  addCheckpoint: { fields: { seq: "integer", hash: "string", time: "integer" }, required: ["seq", "hash"] },
  listCheckpoints: { fields: {  }, required: [] },
  openFile: { fields: { file: "string" }, required: ["file"] },
  screen: { fields: { file: "string", layout: { oneOf: ["lines", "table", "json"] }, tables: { list: { list: { list: "string" } } } }, required: ["file", "layout", "tables"] },
  callPageTool: { fields: { name: "string", args: "string" }, required: ["name", "args"] },
  cookies: { fields: { action: { oneOf: ["list", "get", "set", "remove"] }, url: "string", name: "string", value: "string", domain: "string", path: "string", httpOnly: "boolean", secure: "boolean", sameSite: { oneOf: ["strict", "lax", "none"] }, expires: "number", partition: "string", store: "string" }, required: ["action"] },
  storage: { fields: { action: { oneOf: ["list", "get", "set", "remove"] }, area: { oneOf: ["local", "session"] }, name: "string", value: "string" }, required: ["action", "area"] },
  clipboard: { fields: { action: { oneOf: ["read", "write"] }, text: "string" }, required: ["action"] },
  logins: { fields: { action: { oneOf: ["save", "list", "restore", "delete"] }, name: "string" }, required: ["action"] },
  history: { fields: { text: "string", url: "string", days: "integer", limit: "integer" }, required: [] },
  bookmarks: { fields: { text: "string", url: "string", days: "integer", limit: "integer" }, required: [] },
  respond: { fields: { query: "integer", result: "unknown", error: "string" }, required: ["query"] },
  observe: { fields: { target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, urls: "boolean", boxes: "boolean", depth: "integer", awaitChangeMs: "integer" }, required: [] },
  screenshot: { fields: { target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, fullPage: "boolean", format: { oneOf: ["png", "jpeg", "webp"] }, sheet: "integer", devicePixels: "boolean", marks: "boolean" }, required: ["format"] },
  listDownloads: { fields: {  }, required: [] },
  readMarkup: { fields: { target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] } }, required: [] },
  report: { fields: { kind: { oneOf: ["query", "forms", "info", "inspect", "performance"] }, target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, selector: "string", properties: { list: "string" } }, required: ["kind"] },
  readConsole: { fields: { all: "boolean" }, required: [] },
  listRequests: { fields: {  }, required: [] },
  readRequest: { fields: { index: "integer", bytes: "boolean" }, required: ["index"] },
  readRows: { fields: { id: "string", document: "string", target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, like: { fields: { shape: "verbatim", place: "verbatim", ordinal: "integer" }, required: ["shape", "place", "ordinal"] }, next: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, nextLike: "string", isStatic: "boolean", awaitChangeMs: "integer" }, required: ["id"] },
  turnPage: { fields: { target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] } }, required: ["target"] },
  listTabs: { fields: {  }, required: [] },
  openTab: { fields: { inWindow: "boolean", url: "string" }, required: [] },
  selectTab: { fields: {  }, required: [] },
  closeTabs: { fields: { all: "boolean" }, required: [] },
  borrowTab: { fields: { reason: "string", act: "boolean" }, required: ["reason"] },
  askUser: { fields: { reason: "string", act: "boolean" }, required: ["reason"] },
  navigate: { fields: { url: "string", move: { oneOf: ["back", "forward", "reload"] } }, required: [] },
  resize: { fields: { width: "integer", height: "integer" }, required: ["width", "height"] },
  emulateMedia: { fields: { media: { oneOf: ["screen", "print"] }, features: { map: "string" } }, required: ["features"] },
  listSecrets: { fields: {  }, required: [] },
  captureSecret: { fields: { target: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, label: "string", revokeUrl: "string" }, required: ["target", "label"] },
  releaseSecrets: { fields: { labels: { list: "string" }, command: "string" }, required: ["labels", "command"] },
  beginRun: { fields: { goal: "string", origins: { list: "string" }, inputs: { map: "string" }, endpoint: "string", model: "string", keyLabel: "string", resumed: "boolean" }, required: ["goal", "origins"] },
  renewRunKey: { fields: {  }, required: [] },
};

export const RESULT_SHAPES: Record<keyof Commands, Shape> = {
  act: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  evaluate: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  handleDialog: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  cancel: { fields: {  }, required: [] },
  leave: { fields: {  }, required: [] },
  pause: { fields: {  }, required: [] },
  endPairing: { fields: {  }, required: [] },
  answer: { fields: {  }, required: [] },
  status: { fields: { release: "string", paused: "boolean", waiting: "integer", ask: "string", switches: { list: "string" }, problems: { list: "string" }, agents: { list: { fields: { name: "string", folder: "string", sites: { list: "string" } }, required: ["name", "sites"] } } }, required: ["release", "paused", "waiting", "ask", "switches", "problems", "agents"] },
  complain: { fields: {  }, required: [] },
  addCheckpoint: { fields: {  }, required: [] },
  listCheckpoints: { fields: { checkpoints: { list: { fields: { seq: "integer", hash: "string", time: "integer" }, required: ["seq", "hash"] } } }, required: ["checkpoints"] },
  openFile: { fields: { id: "verbatim", name: "string", url: "string", bytes: "integer", data: "verbatim", path: "verbatim", ended: "integer" }, required: ["id", "name", "url", "bytes"] },
  screen: { fields: { tables: { list: { list: { list: "string" } } }, secrets: "integer" }, required: ["tables", "secrets"] },
  callPageTool: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  cookies: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  storage: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  clipboard: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  logins: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  history: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  bookmarks: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  respond: { fields: {  }, required: [] },
  observe: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  screenshot: { fields: { data: "verbatim", scale: "number", notes: { list: "string" }, sheets: "integer", marks: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] } }, required: ["data", "scale"] },
  listDownloads: { fields: { downloads: { list: { fields: { path: "string", url: "string", bytes: "integer", state: "string" }, required: ["path", "url", "bytes", "state"] } } }, required: ["downloads"] },
  readMarkup: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, html: "string" }, required: ["page", "html"] },
  report: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  readConsole: { fields: { messages: { list: { fields: { level: { oneOf: ["error", "warning", "info", "debug"] }, text: "string" }, required: ["level", "text"] } } }, required: ["messages"] },
  listRequests: { fields: { requests: { list: { fields: { index: "integer", method: "string", url: "string", type: "string", status: "integer", error: "string", durationMs: "integer" }, required: ["index", "method", "url", "type"] } } }, required: ["requests"] },
  readRequest: { fields: { summary: { fields: { index: "integer", method: "string", url: "string", type: "string", status: "integer", error: "string", durationMs: "integer" }, required: ["index", "method", "url", "type"] }, requestHeaders: "string", requestBody: "string", responseHeaders: "string", responseBody: "string", responseFile: { fields: { name: "string", mimeType: "string", data: "verbatim" }, required: ["name", "data"] } }, required: ["summary", "requestHeaders", "requestBody", "responseHeaders", "responseBody"] },
  readRows: { fields: { tab: "integer", document: "verbatim", like: { fields: { shape: "verbatim", place: "verbatim", ordinal: "integer" }, required: ["shape", "place", "ordinal"] }, columns: { list: { fields: { key: "string", name: "string" }, required: ["key", "name"] } }, rows: { list: { fields: { cells: { list: "string" }, links: { list: "string" } }, required: ["cells", "links"] } }, continues: "boolean", hasMore: "boolean", pager: { fields: { control: { fields: { document: "string", node: "integer", selector: "string", role: "string", name: "string", text: "string" }, required: [] }, isDisabled: "boolean", like: "verbatim", around: "string" }, required: [] }, wasScrolled: "boolean", hasGap: "boolean", unseenCells: "integer", total: "integer", footer: "string", others: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, isBusy: "boolean", status: "integer", notes: { list: "string" } }, required: ["tab", "columns", "rows"] },
  turnPage: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  listTabs: { fields: { tabs: { list: { fields: { number: "integer", url: "string", title: "string", current: "boolean", window: "integer", lent: "boolean" }, required: ["number", "url", "title", "window"] } } }, required: ["tabs"] },
  openTab: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  selectTab: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  closeTabs: { fields: { tabs: { list: { fields: { number: "integer", url: "string", title: "string", current: "boolean", window: "integer", lent: "boolean" }, required: ["number", "url", "title", "window"] } } }, required: ["tabs"] },
  borrowTab: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  askUser: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  navigate: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  resize: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  emulateMedia: { fields: { page: { fields: { tab: "integer", document: "verbatim", url: "string", title: "string", blocks: { list: { fields: { kind: { oneOf: ["heading", "item", "row", "quote"] }, level: "integer", document: "verbatim", inView: "boolean", main: "boolean", parts: { list: { fields: { text: "string", role: "verbatim", node: "integer", value: "string", caption: "string", icon: "string", states: { list: "verbatim" }, options: { list: "string" }, url: "string", revision: "integer", box: { fields: { x: "number", y: "number", width: "number", height: "number" }, required: ["x", "y", "width", "height"] } }, required: [] } } }, required: ["parts"] } }, invisible: "integer", truncated: "boolean", tools: { list: { fields: { name: "string", description: "string", schema: "string" }, required: ["name", "description"] } }, file: "verbatim", handoff: { oneOf: ["sign-in", "second factor", "CAPTCHA", "challenge"] } }, required: ["tab", "document", "url", "title", "blocks"] }, busy: "string", dialog: { fields: { kind: { oneOf: ["alert", "confirm", "prompt", "beforeunload"] }, message: "string" }, required: ["kind", "message"] }, notes: { list: "string" }, value: "string" }, required: [] },
  listSecrets: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  captureSecret: { fields: { note: "string", lines: { list: "string" }, revealed: "verbatim" }, required: [] },
  releaseSecrets: { fields: { revealed: { list: "verbatim" } }, required: ["revealed"] },
  beginRun: { fields: { revealed: { list: "verbatim" } }, required: ["revealed"] },
  renewRunKey: { fields: { revealed: { list: "verbatim" } }, required: ["revealed"] },
};
