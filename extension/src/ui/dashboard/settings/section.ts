import type { UiState } from "../../../shared/ui";
import { callout } from "../../kit/dom";
import { shownIf, type View } from "../../kit/view";
import { type Section, section, viewCard } from "../section";
import { amount, policyKey, radios } from "./controls";
import { framingCard } from "./framing";
import { policyFileCard } from "./policy-file";
import { switchesCard } from "./switches";

export function settingsSection(): Section {
  return section(
    "Your policy. Only you can loosen it, and only in this browser.",
    askingCard(),
    switchesCard(),
    framingCard(),
    policyFileCard(),
  );
}

function askingCard(): View<UiState> {
  const ask = radios(policyKey("ask"), "Which actions wait for approval", {
    always: { label: "Every action", detail: "Anything that changes a page waits for you." },
    risky: {
      label: "Risky actions",
      detail: "Whatever changes something on a site, such as saving, sending or deleting. Recommended.",
    },
    never: { label: "None", detail: "Agents act on allowed sites without asking. Unlisted sites are refused." },
  });
  const approveIn = radios(policyKey("approveIn"), "Where actions are approved", {
    browser: { label: "In this browser", detail: "In a window that agents cannot reach. Recommended." },
    client: {
      label: "In the agent’s client",
      detail: "You trust the client to ask you. If it cannot ask, this browser does.",
    },
    token: { label: "By token", detail: "The agent confirms with a second call. This is no human approval." },
  });
  const tokenWarning = shownIf<UiState>(
    callout("warn", "Agents now approve their own actions. New sites, runs and the vault still ask you here."),
    ({ policy }) => policy.approveIn === "token",
  );
  const pace = amount(
    policyKey("paceMs"),
    { label: "Pace, in milliseconds", detail: "The least time between one agent’s actions. Reading never waits." },
    "Save pace",
  );
  return viewCard("Approvals and pace", ask, approveIn, tokenWarning, pace);
}
