// Decides on each top-level request of an agent's tab before it is sent, whatever started it.

import { asFailure } from "../../shared/failure";
import { record } from "../journal";
import type { HeldTab } from "../tabs/held-tab";
import { accessTo, questionFor } from "./access";
import { siteOf } from "./sites";

export async function mayLoad(tab: HeldTab, address: string, method: string): Promise<boolean> {
  const url = new URL(address);
  // While the user has the tab, they may pass through sites that the agent could not.
  if (tab.handedOver && accessTo(tab.agent, url) === "unlisted") return true;
  try {
    const how = method === "GET" ? "A link, a redirect or a script leads there." : "The page sends a form there.";
    const question = questionFor(tab.agent, url, "pass", tab.navigation.signal, how);
    if (question) {
      tab.update(() => {
        tab.question = question;
      });
      await question.decided.finally(() => {
        if (tab.question === question) tab.question = undefined;
      });
    }
    return true;
  } catch (error) {
    const failure = asFailure(error);
    if (failure.code === "navigated") return false;
    tab.refusal = failure;
    record({
      kind: "refusal",
      agent: tab.agent.name,
      tab: tab.number,
      site: siteOf(url),
      detail: "a page's request",
      outcome: failure.code,
    });
    return false;
  } finally {
    tab.changed.fire();
  }
}
