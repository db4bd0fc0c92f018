// Steps that give a page files or data.

import type { Step } from "../../protocol.gen";
import { redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import { shorten } from "../../shared/text";
import { approve, mayAsk, type Proposal } from "../gate/approvals";
import { concernOfLabels } from "../gate/risk";
import { Input } from "./input";
import { locate } from "./locate";
import { aiming, aimingAt, clickOn } from "./pointer";
import type { Watch } from "./settle";
import { vetted } from "./vet";
import type { Remote, Visit } from "./visit";

const UPLOAD = { why: "Files from this computer go to the site.", rememberable: false };
const CHOOSER_MS = 500;
/** Browsers limit a message to a content script to 64 MB. */
const PIECE = 8 << 20;

function factsOf({ files = [], data = {} }: Step): Proposal["facts"] {
  return [
    ...files.map(({ name, data: bytes }) => ({
      label: "File",
      value: `${name} (${Math.floor((bytes.replace(/=+$/, "").length * 3) / 4)} bytes)`,
    })),
    ...Object.entries(data).map(([type, text]) => ({ label: type, value: shorten(redactText(text), 500) })),
  ];
}

async function stage(remote: Remote, { files = [] }: Step): Promise<void> {
  await remote.call(
    "stageFiles",
    files.map(({ name, mimeType = "" }) => ({ name, mimeType })),
  );
  for (const [index, { data }] of files.entries()) {
    for (let at = 0; at < data.length; at += PIECE) await remote.call("stageBytes", index, data.slice(at, at + PIECE));
  }
}

export async function drop(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const { input, aim } = await aiming(visit, watch, step, "act");
  const vetting = {
    verb: "Drop on",
    facts: () => factsOf(step),
    concern: ({ labels }: { labels: string[] }) => (step.files?.length ? UPLOAD : concernOfLabels(labels)),
  };
  const { point } = await vetted(input, vetting, () => aim({ enabled: true, describe: mayAsk(visit.call) }));
  await stage(input.remote, step);
  if (!(await input.remote.call("drop", point, step.data ?? {}))) {
    throw new Failure(
      "wrong_target",
      "that element takes no drop. Target the drop zone itself, or use browser_file_upload.",
    );
  }
}

export async function upload(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const { tab } = visit;
  const located = step.target && (await locate(visit, step.target, "act"));
  const remote = located?.remote ?? (await visit.frame(tab.chooserFrame ?? 0, "act"));
  let node = await remote.call("fileInput", located?.handle);
  if (node === undefined && located) {
    tab.chooserFrame = undefined;
    await clickOn(aimingAt(visit, watch, located));
    if (!(await visit.until(() => tab.chooserFrame !== undefined, CHOOSER_MS))) return drop(visit, watch, step);
    node = await remote.call("fileInput", undefined);
  }
  if (node === undefined)
    throw new Failure(
      "not_found",
      "the page has no file input. Click its upload button first, or pass that as the target.",
    );
  if (
    step.files?.length &&
    (await approve(visit.call, { site: remote.site, what: "Upload files", facts: factsOf(step), concern: UPLOAD }))
  ) {
    await visit.enter(remote.frame, "act");
  }
  const input = new Input(visit, watch, remote);
  await stage(input.remote, step);
  await remote.call("setFiles", node);
  tab.chooserFrame = undefined;
  tab.notes = tab.notes.filter((note) => !note.includes("browser_file_upload"));
  tab.note(`The page has the ${step.files?.length ?? 0} file(s).`);
}
