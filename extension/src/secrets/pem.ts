// PEM blocks, whole or spread over several blocks of a page.

import { looksRandom } from "./random";
import { matches, type Span, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";

const MARKER = /-{4,5} ?(BEGIN|END) ([A-Z\d ]{3,40}?) ?-{4,5}/g;
const PRIVATE = /PRIVATE KEY|SECRET KEY/;
const NOT_BASE64 = /[^A-Za-z\d+/=\s]/;
/** Enough for the body of the largest RSA and PGP keys. */
const MAX_BODY = 20_000;
/** Line breaks may be spaces, or escaped as in JSON. */
const GAP = /(?:\s|\\[rn])*/.source;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*/.source;
/** Only the last header may end within its line. If any could, a line of them would take exponential time. */
const HEADERS = String.raw`(?:${HEADER}(?:\n|\\[rn])${GAP})*(?:${HEADER})?`;
const LAST_LINE = /[A-Za-z\d+/]+=*(?=\s*$|\r?\n|\\n)/.source;
/** Headers, then lines of base64 and one shorter last line. */
const BODY = new RegExp(String.raw`^${GAP}${HEADERS}(?:[A-Za-z\d+/=]{16,}${GAP})+(?:${LAST_LINE})?`);

/** Every PEM block in the text, or what the text holds of it. The kind is "key" if it is private, else "public". */
export function findPemBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  const markers = matches(text, MARKER);
  for (const [i, marker] of markers.entries()) {
    const kind = PRIVATE.test(marker[0]) ? "key" : "public";
    const next = markers[i + 1];
    if (marker[1] === "END") {
      const start = i === 0 ? startOfTail(text, marker.index) : marker.index;
      if (start < marker.index) blocks.push({ start, end: endOf(marker), kind });
      continue;
    }
    const rest = text.slice(endOf(marker), Math.min(next?.index ?? text.length, endOf(marker) + MAX_BODY));
    const body = BODY.exec(rest)?.[0].trimEnd() ?? "";
    // Without a body, the marker is an instruction such as "Begins with -----BEGIN…".
    if (next?.[1] === "END" && /[A-Za-z\d+/]{16}/.test(rest)) {
      blocks.push({ start: marker.index, end: endOf(next), kind });
    } else if (body !== "") {
      blocks.push({ start: marker.index, end: endOf(marker) + body.length, kind });
    }
  }
  return blocks;
}

function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Where the base64 before an END marker starts. */
function startOfTail(text: string, marker: number): number {
  let start = marker;
  while (start > 0 && !NOT_BASE64.test(text.charAt(start - 1))) start--;
  const first = text.slice(start, marker).search(/\S{16}|\S{1,15}\s*$/);
  return first < 0 ? marker : start + first;
}

/** A block that goes on with a PEM block of the blocks before it. The kind is "key" or "public". */
export function findPemLines(text: string, surroundings: Surroundings): Span[] {
  const open = isBase64Lines(text) && openPemBlock(surroundings.textBefore);
  return open ? [spanAt(0, text, open)] : [];
}

/** Whether a block could be one or more lines from the middle or the end of a PEM body. */
function isBase64Lines(block: string): boolean {
  if (block.length < 4 || NOT_BASE64.test(block)) return false;
  const [first = "", second] = block.split(/\s+/, 2);
  if (first.length >= 60) return true;
  return second === undefined && first.length % 4 === 0 && (first.endsWith("=") || looksRandom(first));
}

/** Whether the nearest marker in the surroundings opens a private or a public block. */
function openPemBlock(surroundings: string): "key" | "public" | undefined {
  const nearest = matches(surroundings, MARKER)[0];
  if (nearest?.[1] === "BEGIN") return PRIVATE.test(nearest[0]) ? "key" : "public";
  if (nearest) return undefined;
  // Deep in a body the marker is out of reach. Certificates look the same from here, and are the lesser loss.
  const [previous = ""] = surroundings.split("\n", 1);
  const isBodyLine = /^(?=.*[g-z])(?=.*[G-Z])(?:[A-Za-z\d+/]{64}|[A-Za-z\d+/]{70})$/.test(previous.trim().slice(0, 80));
  return isBodyLine && !/public|certificate/i.test(surroundings) ? "key" : undefined;
}
