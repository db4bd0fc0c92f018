import type { Commands, Outcome } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { shorten } from "../../shared/text";
import { requireSite } from "../gate/access";
import { approve } from "../gate/approvals";
import type { Call } from "../gate/call";
import { siteOf } from "../gate/sites";
import { unlessNavigated } from "../tabs/frame";
import { watching } from "./settle";
import { requireTab, visiting } from "./visit";

export function handleDialog(call: Call, { accept, text = "" }: Commands["handleDialog"]["args"]): Promise<Outcome> {
  const tab = requireTab(call);
  return visiting(
    call,
    tab,
    async (visit) => {
      const { dialog } = tab;
      if (!dialog || tab.handedOver) throw new Failure("no_dialog", "no dialog is open in that tab.");
      // Dismissing, and closing an alert, are always possible: otherwise any frame could block the tab for good.
      if (accept && (dialog.kind === "confirm" || dialog.kind === "prompt")) {
        const url = new URL(dialog.url);
        await requireSite(call, url, "act");
        const facts = [
          { label: "The page asks", value: dialog.message },
          ...(text ? [{ label: "Answer", value: shorten(text, 500) }] : []),
        ];
        await approve(call, {
          site: siteOf(url),
          what: "Accept the page's question",
          facts,
          concern: { why: "It confirms something.", rememberable: false },
        });
        if (tab.dialog !== dialog)
          throw new Failure("page_changed", "the dialog closed while the user was deciding, so nothing was done.");
      }
      tab.dialog = undefined;
      return watching(visit, async (watch) => {
        watch.hasActed = true;
        await visit.wait(dialog.answer(accept, text)).catch(unlessNavigated);
      });
    },
    { answersDialog: true },
  );
}
