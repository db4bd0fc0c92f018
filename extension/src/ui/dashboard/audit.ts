import type { AuditEntry, AuditExport, AuditPart, AuditQuery } from "../../protocol.gen";
import { call } from "../background";
import { button, field, filled, form, input, option } from "../kit/controls";
import { dotted, emptyRow, foreign, h, row } from "../kit/dom";
import { Feedback } from "../kit/feedback";
import { clockTime, count, day, duration } from "../kit/format";
import { datedName, saveFile } from "../kit/save";
import { list, onChange } from "../kit/view";
import { outcomeBadge } from "./outcome";
import { type Section, section } from "./section";

const PAGE_SIZE = 50;
const HOUR_MS = 3_600_000;
const PERIOD_HOURS = { "Any time": 0, "Last hour": 1, "Last day": 24, "Last week": 168, "Last 30 days": 720 };

export function auditSection(): Section {
  const filters = filterForm((query) => results.search(query));
  const results = timeline(filters.read);
  const view = section(
    "What agents did and what you decided. The log holds no typed text and no secrets.",
    h("search", { class: "card" }, filters.element),
    results.element,
  );
  let open = false;
  const reloadIfLinkChanged = onChange<string>(() => open && results.reload());
  return {
    element: view.element,
    update: (state) => reloadIfLinkChanged(state.link.state),
    setOpen(now) {
      open = now;
      if (open) {
        void results.reload();
      }
    },
  };
}

function filterForm(search: (query: AuditQuery) => Promise<void>): { element: HTMLElement; read(): AuditQuery } {
  const text = input("audit-text", { type: "search" });
  const agent = input("audit-agent");
  const site = input("audit-site");
  const tool = input("audit-tool");
  const outcome = input("audit-outcome");
  const periods = Object.entries(PERIOD_HOURS).map(([label, hours]) => option(String(hours), label));
  const period = h("select", { id: "audit-period" }, ...periods);
  const narrow = [field("Agent", agent), field("Site", site), field("Tool", tool), field("Outcome", outcome)];

  const element = form({
    id: "audit-filters",
    fields: [field("Search for", text), h("div", { class: "columns narrow" }, ...narrow, field("Time", period))],
    submit: "Search",
    tone: "primary",
    keep: true,
    beside: button("Clear filters", () => {
      element.reset();
      void search({});
    }),
    onSubmit: () => search(read()),
  });

  function read(): AuditQuery {
    const hours = Number(period.value);
    return {
      text: filled(text),
      agent: filled(agent),
      site: filled(site),
      tool: filled(tool),
      outcome: filled(outcome),
      since: hours ? Date.now() - hours * HOUR_MS : undefined,
    };
  }
  return { element, read };
}

interface Timeline {
  element: HTMLElement;
  search(query: AuditQuery): Promise<void>;
  reload(): Promise<void>;
}

function timeline(typedQuery: () => AuditQuery): Timeline {
  const feedback = new Feedback("audit-feedback");
  const rows = list<AuditEntry>(h("ol", { id: "audit-entries", class: "rows" }), {
    row: entryRow,
    empty: emptyRow("No entries match."),
  });
  let query: AuditQuery = {};
  let entries: AuditEntry[] = [];
  /** Where each page up to the present one starts. The first needs no mark. */
  let marks: number[] = [];
  let latestLoad = 0;

  const newer = button("Newer", () => load(marks.slice(0, -1)), { class: "small", disabled: true });
  const older = button("Older", () => load([...marks, entries.at(-1)?.seq ?? 0]), { class: "small", disabled: true });

  function load(wanted: number[]): Promise<void> {
    const thisLoad = ++latestLoad;
    return feedback.run(async () => {
      // One entry more than is shown tells whether there is another page.
      const found = await call("searchAudit", { ...query, before: wanted.at(-1), limit: PAGE_SIZE + 1 });
      if (thisLoad !== latestLoad) {
        return;
      }
      marks = wanted;
      entries = found.entries.slice(0, PAGE_SIZE);
      rows.update(entries);
      newer.disabled = marks.length === 0;
      older.disabled = found.entries.length <= PAGE_SIZE;
    });
  }

  function search(wanted: AuditQuery): Promise<void> {
    query = wanted;
    return load([]);
  }

  /** Filters that were typed count without a search, or the file would hold more than the user meant to share. */
  async function exportTyped(format: AuditExport["format"]): Promise<void> {
    await search(typedQuery());
    await feedback.run(() => exportMatches(query, format));
  }

  const exportButton = (label: string, format: AuditExport["format"]) =>
    button(label, () => exportTyped(format), { class: "small" });
  const exports = [exportButton("Export CSV", "csv"), exportButton("Export JSON Lines", "jsonl")];
  const top = row(h("h2", { class: "grow" }, "Timeline"), ...exports, newer, older);
  return {
    element: h("section", { class: "card" }, top, feedback.element, rows.element),
    reload: () => load([]),
    search,
  };
}

/** Saves every entry that matches, not only the page that is shown. */
async function exportMatches(query: AuditQuery, format: AuditExport["format"]): Promise<string> {
  const parts: Blob[] = [];
  let entries = 0;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const part: AuditPart = await call("exportAudit", { query, format, after });
    parts.push(new Blob([part.text]));
    entries += part.entries;
    after = part.next;
  }
  // A browser changes the ending of a file's name to fit a type that it knows.
  await saveFile(datedName("audit", format), new Blob(parts, { type: "application/octet-stream" }));
  return `Exported ${count(entries, "row")}.`;
}

function entryRow(entry: AuditEntry): HTMLElement {
  const context = [
    entry.agent,
    entry.site,
    entry.tool && entry.kind,
    entry.browser,
    entry.tab !== undefined && `tab ${entry.tab}`,
    entry.channel && `asked in ${entry.channel}`,
    entry.durationMs !== undefined && duration(entry.durationMs),
  ];
  return h(
    "li",
    { class: "event", "data-seq": entry.seq },
    h("time", { class: "hint" }, clockTime(entry.time), h("br"), day(entry.time)),
    h(
      "div",
      { class: "grow" },
      h("p", {}, h("strong", {}, foreign(entry.tool ?? entry.kind)), " ", foreign(entry.target)),
      dotted(...context),
      entry.detail && h("p", { class: "detail" }, foreign(entry.detail)),
    ),
    outcomeBadge(entry.outcome, entry.kind),
  );
}
