import { platform } from "#platform";
import type { ClipboardArgs, Listing, StorageArgs } from "../../protocol.gen";
import { redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import { withoutUnseen } from "../../shared/text";
import type { Call } from "../gate/call";
import { approveUse, requireName, shownName } from "./stored-data";
import { reading } from "./visit";

export function storage(call: Call, { action, area, name: given, value = "" }: StorageArgs): Promise<Listing> {
  return reading(call, async (visit) => {
    const top = await visit.top("act");
    if (action === "list") {
      await approveUse(call, top.site, `List the site's ${area} storage`, "list");
      const lines = (await top.call("readStorage", area)).map(
        ([name, { length }]) => `${shownName(name)} (${length} characters)`,
      );
      return lines.length > 0 ? { lines: lines.sort() } : { note: `The site's ${area} storage is empty.` };
    }
    const name = requireName(given, action);
    const verb = { get: "Read", set: "Set", remove: "Remove" }[action];
    await approveUse(
      call,
      top.site,
      `${verb} ${shownName(name)} in ${area} storage`,
      action === "get" ? "reveal" : "change",
    );
    const [, stored] = (await top.call("readStorage", area)).find(([other]) => other === name) ?? [];
    if (stored === undefined && action !== "set")
      throw new Failure("not_found", "the site has stored nothing under that name.");
    if (action === "get") return { revealed: stored };
    await top.call("writeStorage", area, [[name, action === "set" ? value : null]]);
    return { note: action === "set" ? "The value is set." : "The value is removed." };
  });
}

/** What is read is still redacted: a page's "Copy" button must not be a way around that. */
export function clipboard(call: Call, { action, text = "" }: ClipboardArgs): Promise<Listing> {
  return reading(call, async (visit) => {
    const top = await visit.top("act");
    await approveUse(
      call,
      top.site,
      action === "read" ? "Read your clipboard" : "Replace your clipboard",
      action === "read" ? "reveal" : "change",
    );
    if (action === "write") {
      await platform.writeClipboard(text);
      return { note: "The clipboard holds that text." };
    }
    await top.call("surveySecrets");
    const held = await platform.readClipboard();
    return held ? { lines: [redactText(withoutUnseen(held))] } : { note: "The clipboard holds no text." };
  });
}
