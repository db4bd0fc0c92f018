// Files that an agent's tabs have shown or downloaded. The daemon parses them, and their secrets are removed here.

import { type Commands, MAX_FILE_BYTES, type OpenedFile, type Page, type Screened } from "../../protocol.gen";
import { redactBody, redactText } from "../../secrets/redact";
import { findInRows } from "../../secrets/rows";
import { replace } from "../../secrets/spans";
import { scrubUrl } from "../../secrets/url";
import { Failure } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import type { AgentFile, Permit, Visit } from "../gate/permit";
import { findKnown, learnSecrets, mask } from "../known-secrets";
import { delay } from "../signal";

type Table = Screened["tables"][number];

/** A long file is screened a part at a time, so that the user's Pause and other agents get their turn. */
const ROWS_AT_ONCE = 2000;
/** More would push the pages' and the vault's secrets out of the last filter. */
const MOST_LEARNED = 50;
const LEAST_LEARNED_LENGTH = 12;
const BLOB_MS = 2000;

function describe({ id, name, address }: AgentFile): Pick<OpenedFile, "id" | "name" | "url"> {
  const url = address.startsWith("data:") ? "" : shorten(scrubUrl(address), 500);
  return { id, name: shorten(redactText(withoutUnseen(name)), 200), url };
}

/** A PDF has no blocks. The daemon gets its text by the file's id. */
export async function pdfPage(visit: Visit): Promise<Page | undefined> {
  const pdf = await visit.pdf();
  if (!pdf) return undefined;
  const { id, name, url } = describe(pdf);
  return { tab: visit.number, document: id, file: id, url, title: name, blocks: [] };
}

/** A tab's move to a blob: address, and the bytes behind it, may be told only after its viewer was tried as a page. */
export async function turnsOutPdf(visit: Visit, error: unknown): Promise<boolean> {
  const code = error instanceof Failure ? error.code : "";
  if (code === "unreadable") return visit.until(() => visit.showsPdf, BLOB_MS);
  return (code === "tab_unresponsive" || code === "unsupported") && visit.showsPdf;
}

export async function openFile(permit: Permit, args: Commands["openFile"]["args"]): Promise<OpenedFile> {
  const file = await permit.file(args.file);
  if ("path" in file) return { ...describe(file), path: file.path, bytes: file.bytes, ended: file.ended };
  const content = await file.content;
  if (!content) return { ...describe(file), bytes: MAX_FILE_BYTES + 1 };
  return { ...describe(file), bytes: content.size, data: new Uint8Array(await content.arrayBuffer()).toBase64() };
}

function screenJson(rows: Table): [Table, string[]] {
  if (rows.length === 0) return [rows, []];
  const text = rows.map(([line]) => line).join("\n");
  const redacted = redactBody(mask(text), "application/json");
  return [redacted.split("\n").map((line) => [line]), redacted === text ? [] : [""]];
}

/** Returns the rows, and each secret that was in them. */
async function screenRows(rows: Table, wraps: boolean): Promise<[Table, string[]]> {
  const screened: Table = [];
  const secrets: string[] = [];
  for (const spans of findInRows(rows, wraps, findKnown)) {
    const row = rows[screened.length] ?? [];
    screened.push(
      row.map((cell, column) =>
        replace(cell, spans[column] ?? [], ({ start, end, kind }) => {
          secrets.push(cell.slice(start, end));
          return `[redacted ${kind}]`;
        }),
      ),
    );
    if (screened.length % ROWS_AT_ONCE === 0) await delay(0);
  }
  return [screened, secrets];
}

export async function screen(permit: Permit, { file, layout, tables }: Commands["screen"]["args"]): Promise<Screened> {
  const { source } = await permit.file(file);
  const result: Screened = { tables: [], secrets: 0 };
  const learned: string[] = [];
  for (const table of tables) {
    const seen = table.map((row) => row.map(withoutUnseen));
    const [rows, secrets] = layout === "json" ? screenJson(seen) : await screenRows(seen, layout === "lines");
    result.tables.push(rows);
    result.secrets += secrets.length;
    learned.push(...secrets.filter(isWorthLearning).slice(0, MOST_LEARNED - learned.length));
  }
  learnSecrets(source.origin, learned);
  return result;
}

/** "password: something" in a manual must not take that word out of every page from now on. */
function isWorthLearning(value: string): boolean {
  return value.length >= LEAST_LEARNED_LENGTH && /\d/.test(value);
}
