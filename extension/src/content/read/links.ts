// The document's own links, which an agent may follow whatever it has read.

import { attributeOf } from "../native";
import { numberedHrefs } from "../nodes";

const told = new Set<string>();
let base = "";

/** Links in shadow roots are those that a reading has numbered, since a search for all roots takes too long. */
export function takeLinks(): string[] {
  if (base !== document.baseURI) told.clear();
  base = document.baseURI;
  const fresh: string[] = [];
  for (const href of [...Array.from(document.links, (link) => attributeOf(link, "href")), ...numberedHrefs()]) {
    if (href === null || told.has(href)) continue;
    told.add(href);
    const url = URL.parse(href, base);
    if (url?.host) fresh.push(url.href);
  }
  return fresh;
}
