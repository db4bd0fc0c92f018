// Commands that change what a tab shows.

import type { Commands, NavigateArgs, Outcome } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { EMPTY_PAGE, parseAddress } from "../../shared/sites";
import type { Permit, Visit, WhichTab } from "../gate/permit";
import { watching } from "./observe";

export function requireAddress(text: string): URL {
  const url = parseAddress(text);
  if (!url)
    throw new Failure("bad_arguments", "that is no web address. Pass a whole one, such as https://example.com/page.");
  return url;
}

async function go(visit: Visit, where: NavigateArgs): Promise<Outcome> {
  if (where.url === EMPTY_PAGE && (await visit.isEmpty()))
    return { notes: [...visit.takeNotes(), "The tab is empty."] };
  const outcome = await watching(visit, (stage) => stage.navigate(where));
  const status = visit.pageStatus ?? 0;
  if (status >= 400 && outcome.page) outcome.notes?.push(`The server answered with status ${status}.`);
  return outcome;
}

function isEmptyPage(address: string): boolean {
  return address.trim().toLowerCase() === EMPTY_PAGE;
}

async function checked(permit: Permit, address: string, tab: WhichTab): Promise<NavigateArgs> {
  if (isEmptyPage(address)) return { url: EMPTY_PAGE };
  const url = requireAddress(address);
  await permit.checkAddress(url, tab);
  return { url: url.href };
}

export async function navigate(permit: Permit, { url = "", move }: Commands["navigate"]["args"]): Promise<Outcome> {
  const tab = move ? "current" : "current or new";
  const where = move ? { move } : await checked(permit, url, tab);
  return permit.visit((visit) => go(visit, where), { tab });
}

export async function openTab(permit: Permit, { url, inWindow }: Commands["openTab"]["args"]): Promise<Outcome> {
  const tab = inWindow ? "new window" : "new";
  const where = url && !isEmptyPage(url) ? await checked(permit, url, tab) : undefined;
  const arrive = async (visit: Visit): Promise<Outcome> => {
    visit.note(`This is tab ${visit.number}.`);
    return where ? go(visit, where) : { notes: visit.takeNotes() };
  };
  return permit.visit(arrive, { tab });
}

export function handleDialog(
  permit: Permit,
  { accept, text = "" }: Commands["handleDialog"]["args"],
): Promise<Outcome> {
  return permit.visit((visit) => watching(visit, (stage) => stage.answerDialog(accept, text)), { answersDialog: true });
}

export function resize(permit: Permit, size: Commands["resize"]["args"]): Promise<Outcome> {
  return permit.visit((visit) =>
    watching(visit, async (stage) => {
      const top = await visit.read();
      await stage.resize(top, size);
      const { width, height } = await top.call("viewport");
      visit.note(`The viewport is ${width} by ${height}.`);
    }),
  );
}

export function emulateMedia(permit: Permit, media: Commands["emulateMedia"]["args"]): Promise<Outcome> {
  return permit.visit((visit) =>
    watching(visit, async (stage) => {
      await stage.emulateMedia(await visit.read(), media);
      visit.note("The page now sees that media.");
    }),
  );
}
