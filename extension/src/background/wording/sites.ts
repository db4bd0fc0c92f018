import { scrubUrl } from "../../secrets/url";
import { readableAddress } from "../../shared/addresses";
import { siteOf } from "../../shared/sites";
import { shorten } from "../../shared/text";
import { ACTING, BLOCK, DENY, PASS, READING } from "../choices";
import type { Draft } from "./common";

/** `method` is that of the page's own navigation, if that is what leads there. */
export function siteQuestion(url: URL, mayPass: boolean, method: string | undefined): Draft {
  const site = siteOf(url);
  const facts = [{ label: "Address", value: shorten(readableAddress(scrubUrl(url.href)), 400) }];
  const how = method === "GET" ? "A link, a redirect or a script leads there." : "The page sends a form there.";
  if (method) facts.push({ label: "How", value: how });
  const choices = [...ACTING, ...READING, ...(mayPass ? [PASS] : []), BLOCK, DENY];
  return { kind: "site", site, title: `Use ${site}?`, facts, choices };
}

export function actingQuestion(site: string, reason: string): Draft {
  const facts = [{ label: "So far", value: "The agent may not act on this site." }];
  return { kind: "site", site, title: `Act on ${site}?`, facts, agentWords: reason, choices: [...ACTING, DENY] };
}
