// The one request guard. It judges what agents' pages send, whatever started it, before it leaves the browser.

import { asFailure } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import { record } from "../journal";
import type { Outgoing, RequestGuard } from "../platform/types";
import { lookForSession } from "../privacy/sessions";
import type { HeldTab } from "../tabs/held-tab";
import { heldTab, noteHost } from "../tabs/registry";
import { isUsersOwn, likelySender, suspectsOf } from "../tabs/senders";
import { reasonFor } from "../wording/common";
import { type Asker, authorize, verdictOn } from "./authorize";
import { mayCarry } from "./carries";
import { mayChange } from "./changes";
import type { Operation } from "./decide";
import { enforce } from "./enforcement";

function operationOf({ kind, url, method, from }: Outgoing): Operation & { url: URL } {
  const to = kind === "page" ? "load a page" : "request";
  return { to, url: new URL(url), method, from: URL.parse(from) ?? undefined };
}

function askerFor({ agent, navigation, holds }: HeldTab, request: Outgoing): Asker {
  return {
    agent,
    flags: {},
    interest: navigation.signal,
    awaitAnswer(pending) {
      request.onWait?.();
      return holds.hold({ reason: reasonFor(pending) }, pending.answer);
    },
  };
}

function isHarmless(request: Outgoing): boolean {
  return suspectsOf(request).every((tab) => verdictOn(askerFor(tab, request), operationOf(request)).is === "allow");
}

function refuse(tab: HeldTab, request: Outgoing, error: unknown): void {
  const failure = asFailure(error);
  // Pages ask for what is blocked all the time, as for advertisements.
  const isRoutine = request.kind !== "page" && failure.code === "site_blocked";
  if (failure.code === "navigated" || isRoutine) return;
  tab.holds.refuse(failure);
  const where = { agent: tab.agent.name, tab: tab.number, site: siteOf(new URL(request.url)) };
  record({ ...where, kind: "refusal", detail: "a page's request", outcome: failure.code });
}

async function mayGoUnclaimed(request: Outgoing): Promise<boolean> {
  if (!isHarmless(request)) return false;
  const sender = request.kind === "data" ? await likelySender(request) : undefined;
  return !sender || ((await mayCarry(sender, request, operationOf(request))) && mayChange(sender, request));
}

async function mayGo(request: Outgoing): Promise<boolean> {
  const tab = heldTab(request.tabId);
  if (!tab) return !request.isUnclaimed || mayGoUnclaimed(request);
  const operation = operationOf(request);
  const { url } = operation;
  try {
    const isUsers = await isUsersOwn(tab, request);
    if (!isUsers && !(await mayCarry(tab, request, operation))) return false;
    await authorize(askerFor(tab, request), isUsers ? { to: "know of", url } : operation);
  } catch (error) {
    refuse(tab, request, error);
    return false;
  }
  if (request.kind !== "resource" && !(await mayChange(tab, request))) return false;
  const isFirstDocument = (request.kind === "page" || request.kind === "frame") && !tab.hosts.includes(url.hostname);
  if (isFirstDocument) await lookForSession(url, tab.cookieStore);
  // The new page's popups and workers must fall under the browser's filter from its first line on.
  if (request.kind === "page") {
    noteHost(tab, url.hostname);
    await enforce();
  }
  return true;
}

export const guard: RequestGuard = { mayGo, isHarmless };
