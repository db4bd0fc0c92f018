// A supervised run: what the user approves at its start, and all that it may do from then on.

import type { Commands, Released, Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { parseChord } from "../../shared/keys";
import { isStore, isWeb, siteOf } from "../../shared/sites";
import { install } from "../install";
import { currentValue, renewedValue } from "../vault/oauth";
import { entryOf } from "../vault/vault";
import { budgetQuestion, runQuestion } from "../wording/runs";
import { askUser, authorize } from "./authorize";
import type { Call } from "./call";
import { accessTo, type RunScope } from "./decide";
import { allGrants, grant } from "./grants";
import { rules } from "./policy";

const ACTION_BUDGET = 35;
const MOST_ORIGINS = 20;
const RUN_STEPS: Array<Step["do"]> = ["click", "type", "fill", "select", "press", "scroll"];

function refusal(why: string): Failure {
  return new Failure("run_refused", why);
}

function originOf(text: string): URL {
  const url = URL.parse(text);
  if (!url || !isWeb(url) || isStore(url)) throw refusal("a run's origins must be web sites.");
  return url;
}

function keep({ agent }: Call, scope: RunScope): Promise<void> {
  return grant({ holder: agent.key, scope, site: scope.origins.join(", "), what: "Carry out a run" });
}

export async function beginRun(call: Call, wanted: Commands["beginRun"]["args"]): Promise<Released> {
  if (wanted.origins.length === 0 || wanted.origins.length > MOST_ORIGINS)
    throw refusal(`a run has from 1 to ${MOST_ORIGINS} origins.`);
  const urls = wanted.origins.map(originOf);
  for (const url of urls) await authorize(call, { to: "know of", url });
  const origins = urls.map(siteOf);
  const endpoint = URL.parse(wanted.endpoint ?? "");
  if (wanted.keyLabel && entryOf(wanted.keyLabel).origin !== (endpoint && siteOf(endpoint))) {
    throw new Failure("secret_refused", "that key was stored for another origin than the model's endpoint.");
  }
  const isAllowed = (url: URL): boolean => accessTo(rules(), { scopes: [] }, url) === "act";
  const unattended = Boolean(install()?.throwaway) && rules().policy.ask === "never" && urls.every(isAllowed);
  call.site = origins[0];
  if (!unattended || wanted.keyLabel) await askUser(call, runQuestion(wanted, origins, endpoint));
  const modelKey = wanted.keyLabel && endpoint ? { label: wanted.keyLabel, origin: siteOf(endpoint) } : undefined;
  await keep(call, { kind: "run", origins, unattended, modelKey, actionsLeft: call.run?.actionsLeft ?? ACTION_BUDGET });
  return { revealed: wanted.keyLabel ? [await currentValue(wanted.keyLabel)] : [] };
}

export async function renewRunKey(call: Call): Promise<Released> {
  const key = call.run?.modelKey;
  if (!key || entryOf(key.label).origin !== key.origin) throw refusal("the run has no key in the vault.");
  call.site = key.origin;
  const token = await renewedValue(key.label);
  return { revealed: token ? [token] : [] };
}

/** A stopped run keeps its tab and its bounds, but gets no more tokens until the user resumes it. */
export async function endRunKey(agentKey: string): Promise<void> {
  const held = allGrants().find(({ holder, scope }) => holder === agentKey && scope.kind === "run");
  if (held?.scope.kind === "run") await grant({ ...held, scope: { ...held.scope, modelKey: undefined } });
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

export async function admitToRun(call: Call, run: RunScope, command: keyof Commands, args: unknown): Promise<void> {
  if (
    ["beginRun", "renewRunKey", "askUser", "closeTabs", "listTabs", "selectTab", "openFile", "screen"].includes(command)
  )
    return;
  if (command === "observe" && !(args as Commands["observe"]["args"]).target) return;
  const isAction =
    command === "navigate" ||
    command === "captureSecret" ||
    (command === "act" && isRunAction(args as Commands["act"]["args"]));
  if (!isAction) throw refusal("that is not among the actions of a run.");
  if (command !== "navigate" && call.findTab()?.marks.showsHandoff) throw refusal("this page is the user's to pass.");
  if (run.actionsLeft <= 0) await askUser(call, budgetQuestion(run.origins[0] ?? "", ACTION_BUDGET));
  await keep(call, { ...run, actionsLeft: (run.actionsLeft > 0 ? run.actionsLeft : ACTION_BUDGET) - 1 });
}
