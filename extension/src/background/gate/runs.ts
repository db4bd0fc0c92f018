// A supervised run: what the user approves at its start, and all that it may do from then on.

import type { Commands, Released, Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { parseChord } from "../../shared/keys";
import { shorten, withoutUnseen } from "../../shared/text";
import { findTab } from "../commands/visit";
import { install } from "../install";
import type { RunGrant } from "../tabs/agent";
import { saveAgents } from "../tabs/registry";
import { currentValue } from "../vault/oauth";
import { entryOf } from "../vault/vault";
import { isBlocked } from "./access";
import type { Call } from "./call";
import { policy, siteRules } from "./policy";
import { DENY } from "./questions";
import { bestFit, isStore, isWeb, siteOf } from "./sites";

const ACTION_BUDGET = 35;
const MOST_ORIGINS = 20;
const RUN_STEPS: Array<Step["do"]> = ["click", "type", "fill", "select", "press", "scroll"];

function refusal(why: string): Failure {
  return new Failure("run_refused", why);
}

function originOf(text: string): URL {
  const url = URL.parse(text);
  if (!url || !isWeb(url) || isStore(url)) throw refusal("a run's origins must be web sites.");
  if (isBlocked(url)) throw new Failure("site_blocked", `the user has blocked ${siteOf(url)}.`);
  return url;
}

export async function beginRun(call: Call, grant: Commands["beginRun"]["args"]): Promise<Released> {
  if (grant.origins.length === 0 || grant.origins.length > MOST_ORIGINS)
    throw refusal(`a run has from 1 to ${MOST_ORIGINS} origins.`);
  const urls = grant.origins.map(originOf);
  const origins = urls.map(siteOf);
  const endpoint = URL.parse(grant.endpoint ?? "");
  if (grant.keyLabel && entryOf(grant.keyLabel).origin !== (endpoint && siteOf(endpoint))) {
    throw new Failure("secret_refused", "that key was stored for another origin than the model's endpoint.");
  }
  const isAllowed = (url: URL): boolean => bestFit(siteRules.allow, url) > bestFit(siteRules.read, url);
  const unattended = Boolean(install()?.throwaway) && policy.ask === "never" && urls.every(isAllowed);
  call.site = origins[0];
  if (!unattended || grant.keyLabel) {
    const facts = [
      { label: "Goal", value: shorten(withoutUnseen(grant.goal), 2000) },
      { label: "May act on", value: origins.join("\n") },
      ...Object.entries(grant.inputs ?? {}).map(([name, value]) => ({
        label: `Input ${shorten(name, 40)}`,
        value: shorten(value, 500),
      })),
      {
        label: "Model",
        value: endpoint
          ? `${grant.model ?? ""} at ${endpoint.origin}${endpoint.pathname}`
          : "None: a recipe is replayed.",
      },
      ...(grant.keyLabel
        ? [{ label: "Model key", value: `${grant.keyLabel}, which leaves the browser for this run` }]
        : []),
    ];
    await call.ask({
      kind: "run",
      site: origins[0] ?? "",
      title: grant.resumed ? "Resume this run?" : "Start this run?",
      facts,
      warning: endpoint ? "The model sees these sites' pages, without their secrets." : undefined,
      needsVault: Boolean(grant.keyLabel),
      choices: [{ id: "start", label: grant.resumed ? "Resume the run" : "Start the run", tone: "primary" }, DENY],
    });
  }
  call.agent.run = { origins, unattended, actionsLeft: call.agent.run?.actionsLeft ?? ACTION_BUDGET };
  saveAgents();
  return { revealed: grant.keyLabel ? [await currentValue(grant.keyLabel)] : [] };
}

/** One step on a ref, which carries the fingerprint that it was planned on. */
function isRunAction({ steps }: Commands["act"]["args"]): boolean {
  const [step] = steps;
  if (!step || steps.length > 1 || !RUN_STEPS.includes(step.do) || step.at || step.modifiers?.length || step.button)
    return false;
  if (step.do === "press") {
    const { ctrlKey, metaKey, altKey } = parseChord(step.key ?? "");
    return !ctrlKey && !metaKey && !altKey;
  }
  return step.target ? step.target.node !== undefined : step.do === "scroll";
}

export async function admitToRun(call: Call, run: RunGrant, command: keyof Commands, args: unknown): Promise<void> {
  if (["beginRun", "askUser", "closeTabs", "listTabs", "selectTab"].includes(command)) return;
  if (command === "observe" && !(args as Commands["observe"]["args"]).target) return;
  const isAction =
    command === "navigate" ||
    command === "captureSecret" ||
    (command === "act" && isRunAction(args as Commands["act"]["args"]));
  if (!isAction) throw refusal("that is not among the actions of a run.");
  if (command !== "navigate" && findTab(call)?.showsHandoff) throw refusal("this page is the user's to pass.");
  while (run.actionsLeft <= 0) {
    await call.ask({
      kind: "run",
      site: run.origins[0] ?? "",
      title: "Let this run go on?",
      facts: [
        {
          label: "So far",
          value: `It has taken ${ACTION_BUDGET} actions since you last approved it, and is not done.`,
        },
      ],
      choices: [
        { id: "more", label: `Allow ${ACTION_BUDGET} more actions`, tone: "primary" },
        { ...DENY, label: "Stop the run" },
      ],
    });
    run.actionsLeft = ACTION_BUDGET;
  }
  run.actionsLeft--;
  saveAgents();
}
