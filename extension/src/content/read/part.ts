// What an agent is told of one control: its ref, name, states and address.

import type { Part } from "../../protocol.gen";
import { scrubUrl } from "../../secrets/url";
import type { OutlineOptions } from "../../shared/frame-calls";
import { shorten } from "../../shared/text";
import { toBox } from "../dom";
import { register } from "../nodes";
import type { Seen } from "../sight/sight";
import { detailsOf, iconOf, statesOf } from "./control";
import { statesByLook } from "./look";
import { nameOf } from "./name";
import { pictureNameOf } from "./picture";
import { roleOf } from "./role";
import { rowOf } from "./row";

export function partFor(seen: Seen, role: string, name: string, details: Partial<Part>, options: OutlineOptions): Part {
  const { element } = seen;
  const href = role === "link" ? seen.attribute("href") : null;
  const leadsAway = href !== null && !/^(?:#?$|javascript:)/i.test(href);
  const node = register(element, (earlierRow) => ({
    // Whether something looks clickable changes with hover and state.
    role: role === "clickable" ? roleOf(element) || "generic" : role,
    name: seen.wholeName ?? name,
    href,
    row: leadsAway ? undefined : rowOf(seen, name, earlierRow),
  }));
  const part: Part = { role, text: name || undefined, node, ...details };
  const states = statesOf(seen);
  if (details.states) states.push(...details.states);
  if (role === "clickable") states.push(...statesByLook(seen).filter((state) => !states.includes(state)));
  if (states.length > 0) part.states = states;
  if (options.urls && leadsAway) part.url = addressOf(href);
  if (options.boxes) part.box = toBox(seen.rect);
  return part;
}

/** For a control that holds no others, and shows that text. */
export function labelOf(seen: Seen, role: string, visibleText: string): { name: string; details: Partial<Part> } {
  const name = nameOf(seen.sight, seen, role === "clickable") || (role === "combobox" ? "" : visibleText);
  const other = name === visibleText || squeeze(name).includes(squeeze(visibleText)) ? undefined : visibleText;
  if (/box$/.test(role) && role !== "checkbox") return { name, details: { value: other } };
  if (role === "slider" || role === "spinbutton") return { name, details: { caption: other, ...detailsOf(seen) } };
  const icon = name ? undefined : (iconOf(seen.element) ?? pictureNameOf(seen));
  return { name, details: { caption: other, icon } };
}

function squeeze(text: string): string {
  return text.replaceAll(" ", "").toLowerCase();
}

/** Short for the page's own site, and without secrets. */
export function addressOf(href: string): string {
  const url = URL.parse(href, document.baseURI);
  if (!url) return "";
  if (url.protocol === "data:" || url.protocol === "javascript:") return url.protocol;
  return shorten(
    scrubUrl(url.origin === location.origin && !url.username ? url.pathname + url.search + url.hash : url.href),
    500,
  );
}
