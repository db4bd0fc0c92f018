// The note of what each agent has read that is private. It is stored, since an agent outlives a browser that restarts.

import { ignore } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import { hashOf } from "../../shared/text";
import type { Cookie } from "../data/cookies";
import { record } from "../journal";
import { domainOf } from "../privacy/domains";
import { exposureOf } from "../privacy/exposure";
import { seemsPrivate } from "../privacy/sessions";
import { stateChanged } from "../signal";
import { load, save } from "../store";
import type { Agent } from "../tabs/agent";
import type { HeldTab } from "../tabs/held-tab";
import { privacyOf, type Source } from "./decide";
import { rules } from "./policy";

const KEY = "private notes";
const REST_MS = 24 * 60 * 60_000;
const STORED_EVERY_MS = 10 * 60_000;

type Note = { sources: Source[]; lastUse: number };
type Stored = { version: 1; notes: Array<[agent: string, Note]> };

/** By a digest of the agent's key, which is a credential. */
let notes = new Map<string, Note>();

function hasRested({ lastUse }: Note): boolean {
  return Date.now() - lastUse > REST_MS + STORED_EVERY_MS;
}

/** On a full disk the note still holds until the worker ends. */
function store(): Promise<void> {
  stateChanged.fire();
  return save(KEY, { version: 1, notes: [...notes].filter(([, note]) => !hasRested(note)) }).catch(ignore);
}

export async function loadNotes(): Promise<void> {
  notes = new Map((await load<Stored>(KEY))?.notes);
}

export function sourcesOf({ key }: Agent): Source[] {
  const note = notes.get(hashOf(key));
  return note && !hasRested(note) ? note.sources : [];
}

/** Without a source, it only notes that the agent is at work. */
export async function note(agent: Agent, source?: Source): Promise<void> {
  const sources = sourcesOf(agent);
  const isNew = source && !sources.some(({ site }) => site === source.site);
  const isDue = sources.length > 0 && Date.now() - (notes.get(hashOf(agent.key))?.lastUse ?? 0) > STORED_EVERY_MS;
  if (!isNew && !isDue) return;
  if (sources.length === 0 && exposureOf(agent).hasWritten) exposureOf(agent).forget();
  notes.set(hashOf(agent.key), { sources: isNew ? [...sources, source] : sources, lastUse: Date.now() });
  await store();
}

export async function noteSite(agent: Agent, url: URL): Promise<void> {
  await note(agent, { site: siteOf(url), domain: await domainOf(url) });
}

/** Returns whether that document is private. */
export async function noteReading(
  agent: Agent,
  url: URL,
  tab: HeldTab | undefined,
  cookies: Cookie[],
): Promise<boolean> {
  const listed = privacyOf(rules(), siteOf(url));
  const isPrivate = listed ? listed === "private" : await seemsPrivate(url, tab, cookies);
  if (isPrivate) await noteSite(agent, url);
  return isPrivate;
}

export async function clearNote(agent: Agent, isByUser = false): Promise<void> {
  const detail = `cleared what ${agent.name} has read`;
  if (isByUser) record({ kind: "policy", agent: "user", detail, outcome: "ok" });
  exposureOf(agent).forget();
  if (notes.delete(hashOf(agent.key))) await store();
}
