// Tells an address that an agent had a hand in from one that is a page's own. Pure.

import type { Outgoing } from "../platform/types";

const MOST_ADDRESSES = 50_000;
const LONGEST_TEXT = 20_000;
const MOST_PIECES = 200;
const LONGEST_BODY = 1 << 20;
const MOST_STORED = 20;
const ADDRESS = /(?:https?:)?\/\/[^\s"'<>()[\]\\&]+/gi;
/** Shorter text turns up in addresses by chance. */
const LEAST_IN_QUERY = 4;
const LEAST_IN_PATH = 12;
/** From text with any of this, a page may make a link to anywhere. */
const LINK_SYNTAX = /\/\/\S|\]\s*[([:]|<[a-z]|www\.|&#?\w+;|\\[ux\d]|\w\.[a-z]{2,}[/?#]/i;

/** How an agent gave a document text. An address counts until its next input, since it may redirect at any time. */
export type Composing = "typed" | "script" | "address";

/** What an agent composed for one site after it had read something private. */
export interface Written {
  pieces: string[];
  /** Single keys, as they follow each other. */
  keys: string;
  mayMakeLinks: boolean;
  /** Those that the site's pages had asked for anything before. */
  hosts: string[];
}

export interface Lead {
  url: URL;
  kind: Outgoing["kind"];
  /** Of a request that can have one, even if the browser does not show it. */
  body?: string;
  /** Of the document that it comes from. */
  composing?: Composing;
}

function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get("") ?? run);
}

/** As pages commonly put text into an address. Base64 is without its last character, which depends on what follows. */
function spellingsOf(piece: string): string[] {
  const bytes = new TextEncoder().encode(piece);
  const base64 = btoa(String.fromCharCode(...bytes)).replace(/.=*$/, "");
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return [piece, base64, base64.replaceAll("+", "-").replaceAll("/", "_"), hex].map(folded);
}

function folded(text: string): string {
  return text.toLowerCase().replace(/[\s+]+/g, " ");
}

function holdsText({ pieces, keys }: Written, { url, body = "" }: Lead): boolean {
  const path = folded(decoded(url.host + url.pathname));
  const query = folded(decoded(url.search + url.hash + body));
  const values = [...url.searchParams.values()].map(folded);
  const isHeld = (piece: string): boolean =>
    spellingsOf(piece).some(
      (text) =>
        (piece.length >= LEAST_IN_QUERY && query.includes(text)) ||
        (piece.length >= LEAST_IN_PATH && path.includes(text)),
    );
  return [...pieces, keys].some((piece) => piece !== "" && (values.includes(folded(piece)) || isHeld(piece)));
}

function namesHost({ pieces, keys }: Written, { hostname }: URL): boolean {
  const text = [...pieces, keys].join("\n").toLowerCase();
  return [`//${hostname}`, `${hostname}/`, `${hostname}?`].some((form) => text.includes(form));
}

/** Whether a request or a link of a site's page may hold what the agent wrote there. */
export function mayHold(written: Written, lead: Lead): boolean {
  const { url, kind, body, composing } = lead;
  if (composing === "script" || namesHost(written, url)) return true;
  // A site may pass what is typed there to those who serve it, as to its API or its statistics.
  if (kind !== "page" && composing === "address") return false;
  if (kind !== "page" && written.hosts.includes(url.host)) return kind === "frame" && holdsText(written, lead);
  if (kind === "page" && composing === "typed" && (url.search || url.hash || body !== undefined)) return true;
  return written.mayMakeLinks || holdsText(written, lead);
}

/** The addresses in a request's body that the agent wrote. Whoever looks at what it stores may load them. */
export function plantedIn(body: string, written: Written): URL[] {
  if (!written.mayMakeLinks) return [];
  const text = decoded(body.slice(0, LONGEST_BODY).replaceAll("+", " ")).replaceAll("\\/", "/");
  const addresses = [...new Set(text.match(ADDRESS))].flatMap((address) => URL.parse(address, "https://a") ?? []);
  return addresses.filter((url) => namesHost(written, url)).slice(0, MOST_STORED);
}

export function withText(before: Written | undefined, text: string, how: Composing, hosts: string[]): Written {
  const { pieces = [], keys = "", mayMakeLinks = false } = before ?? {};
  const isKey = [...text].length === 1;
  const allKeys = isKey ? (keys + text).slice(-LONGEST_TEXT) : keys;
  const lines = isKey || how === "script" ? [] : decoded(text).split("\n");
  const fresh = lines.map((line) => line.trim().slice(0, 500)).filter(Boolean);
  const allPieces = [...new Set([...pieces, ...fresh])].slice(-MOST_PIECES);
  const hasSyntax = LINK_SYNTAX.test(isKey ? allKeys : `${pieces.at(-1) ?? ""}${decoded(text)}`);
  return {
    pieces: allPieces,
    keys: allKeys,
    mayMakeLinks: mayMakeLinks || how === "script" || hasSyntax,
    hosts: before?.hosts ?? hosts,
  };
}

/** The parts of an address that its site may take for text. */
export function textOf({ pathname, searchParams, hash }: URL): string {
  const parts = [...pathname.split("/"), ...[...searchParams].map(([name, value]) => value || name), hash.slice(1)];
  return [...parts.filter((part) => part.length > 1), pathname.includes("//") ? pathname : ""].join("\n");
}

/** The addresses that tell their site nothing new: a page's links, and those that were gone to already. */
export class Addresses {
  readonly #isComposed = new Map<string, boolean>();

  add(address: string, isComposed = false): void {
    for (const known of [address, address.split("#")[0] ?? ""])
      if (!this.#isComposed.has(known)) this.#isComposed.set(known, isComposed);
    for (const oldest of this.#isComposed.keys()) {
      if (this.#isComposed.size <= MOST_ADDRESSES) break;
      this.#isComposed.delete(oldest);
    }
  }

  has({ href }: URL): boolean {
    return this.#isComposed.has(href);
  }

  /** The agent made it up, even if it has been let go there since. */
  isComposed({ href }: URL): boolean {
    return this.#isComposed.get(href) ?? true;
  }
}
