import type { UiState } from "../../../shared/ui";
import { callout } from "../../kit/dom";
import { shownIf, type View } from "../../kit/view";
import { viewCard } from "../section";
import { amount, policyKey, toggle } from "./controls";

const HISTORY_ACCESS: chrome.permissions.Permissions = { permissions: ["history", "bookmarks"] };

export function switchesCard(): View<UiState> {
  return viewCard(
    "Extra powers",
    toggle(policyKey("evaluate"), {
      label: "Page JavaScript",
      detail: "A script can do all that you can on its site, and can get around the hiding of secrets.",
    }),
    toggle(policyKey("data"), {
      label: "Cookies, storage and clipboard",
      detail: "These hold what keeps you signed in, and whatever you last copied.",
    }),
    toggle(policyKey("files"), {
      label: "Local files",
      detail: "Agents can open file:// addresses, and so read files on this computer.",
    }),
    shownIf<UiState>(
      callout(
        "warn",
        "The browser does not let Drawbridge open files. Allow file access in the browser’s extension settings.",
      ),
      ({ policy, fileAccess }) => policy.files && !fileAccess,
    ),
    historyToggle(),
    shownIf<UiState>(
      callout("warn", "Your policy allows history, but the browser does not. Turn the switch on to grant it."),
      ({ policy, historyAccess }) => policy.history && !historyAccess,
    ),
    amount(
      policyKey("historyDays"),
      { label: "Days of history", detail: "How far back agents can search." },
      "Save days",
    ),
  );
}

function historyToggle(): View<UiState> {
  const history = policyKey("history");

  // The browser asks for a permission only while the click is being handled, so nothing is awaited before that.
  async function save(wanted: boolean): Promise<void> {
    if (!wanted) {
      await Promise.all([chrome.permissions.remove(HISTORY_ACCESS), history.save(false)]);
    } else if (await chrome.permissions.request(HISTORY_ACCESS)) {
      await history.save(true);
    } else {
      throw new Error("The browser’s permission was not granted, so this stays off.");
    }
  }

  return toggle(
    { id: history.id, read: (state) => state.policy.history && state.historyAccess, save },
    { label: "History and bookmarks", detail: "Agents can see which pages you visited and saved." },
  );
}
