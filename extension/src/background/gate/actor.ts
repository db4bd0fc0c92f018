// The right to act in one frame. Each method takes the input path itself, so a handler has no check to remember.

import type { Point, Step } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Aim, Handle, Intent, Press, Result } from "../../shared/frame-calls";
import { type Chord, editCommandOf } from "../../shared/keys";
import { describeControl, describeKey, factsOfFiles, factsOfValue, wordingOfTool } from "../proposals";
import { gravityOfLabels, senseOfClick, senseOfDrag, senseOfKey, senseOfTool } from "../senses";
import { copy, paste } from "../tabs/own-clipboard";
import { patiently } from "../tabs/patience";
import { ASKS_FOR_FILES } from "../tabs/ports";
import { Typist } from "../tabs/typist";
import type { Call } from "./call";
import { concernOf, SCRIPT, UPLOAD } from "./concerns";
import type { InputPath, Seen, Wording } from "./input-path";
import { Reader } from "./reader";
import { consentToCarry, shownSecretsIn, withShownValues } from "./shown-secrets";
import { consentToFill, vaultLabelsIn, withVaultValues } from "./vault-use";

/** It names a secret and composes nothing. */
const ONLY_REFERENCE = /^\{\{[^{}]+\}\}$/;

/** An element, or a point of the frame's viewport. */
export type Spot = Handle | Point;

export class Actor {
  readonly #path: InputPath;

  constructor(
    path: InputPath,
    readonly reader: Reader,
  ) {
    this.#path = path;
  }

  get #call(): Call {
    return this.#path.turn.call;
  }

  /** Waits for what the input so far has started. */
  async settle(): Promise<void> {
    await this.#path.watch.settle();
  }

  async click(spot: Spot, press: Press): Promise<void> {
    const { guardsChanges } = this.#call;
    const look = (): Promise<Aim> =>
      aimAt(this.#path, this.reader, spot, true, guardsChanges || press.button === "middle");
    const word = (intent: Intent): Wording => ({ verb: "Click", sends: true, ...senseOfClick(intent) });
    const [input, approved] = await this.#path.toControl(this.reader, look, word);
    if (press.button === "middle" && approved.intent?.editable)
      throw new Failure("secret_refused", "a middle click in a field would paste the user's selection.");
    let aimed: Aim | undefined = approved;
    await patiently(this.#call, async () => {
      const { node, point, intent } = aimed ?? (await look());
      aimed = undefined;
      if (intent?.node !== approved.intent?.node)
        throw new Failure("moving", "another control has moved under the pointer, so the click was withheld.");
      await input.click(node, point, press);
    });
  }

  /** The key goes to the element that has the focus. */
  async press(chord: Chord): Promise<void> {
    const { guardsChanges, agent } = this.#call;
    const command = editCommandOf(chord);
    const [input, { isFrame }] = await this.#path.toControl(
      this.reader,
      () => this.reader.call("focused", guardsChanges),
      (intent) => ({
        verb: `Press ${describeKey(chord)} in`,
        sends: chord.key === "Enter" || chord.key === " ",
        ...senseOfKey(chord, intent),
      }),
      { typed: chord.text.trim() || undefined, written: (command === "paste" && agent.clipboard) || chord.text },
    );
    if (isFrame)
      throw new Failure("page_changed", "the focus moved into a frame, so the key was not pressed. Try again.");
    if (/^(?:Page|Arrow|Home|End| )/.test(chord.key)) this.#path.watch.onScroll();
    if (command === "paste") await paste(this.#path.turn.tab, input);
    else if (command === "copy" || command === "cut") await copy(this.#path.turn.tab, input, command);
    else await input.key(chord);
  }

  /** Each {{vault:LABEL}} and {{secret:REF}} in the text needs the user's consent, whatever the policy. */
  async type(node: number, typed: string): Promise<Typist> {
    const labels = vaultLabelsIn(typed, this.reader.site);
    const shown = await shownSecretsIn(this.#call, typed);
    if (labels.length + shown.length === 0) return this.#enter(node, "Type into", typed);
    if (labels.length > 0 && shown.length > 0)
      throw new Failure("bad_arguments", "one text takes secrets from the vault or from a page, but not both.");
    const { site, url } = this.reader;
    const look = async (): Promise<{ intent: Intent }> => ({ intent: await this.reader.call("describe", { node }) });
    const [input] = await this.#path.toFrame(this.reader, look, ({ intent }) => ({
      what: `Type into ${describeControl(intent)}`,
      typed: "",
      written: !ONLY_REFERENCE.test(typed) && typed,
      ask: () =>
        shown.length > 0
          ? consentToCarry(this.#call, shown, site, intent)
          : consentToFill(this.#call, site, labels, intent),
    }));
    const { text, secrets } =
      shown.length > 0 ? withShownValues(typed, shown, url) : await withVaultValues(typed, labels, url);
    return new Typist(input, node, text, secrets);
  }

  /** For a field that is set rather than typed into, such as a date or a slider. */
  set(node: number, value: string): Promise<Typist> {
    return this.#enter(node, "Set", value);
  }

  /** Returns whether the native dropdown kept the choice. */
  async choose(node: number, values: string[]): Promise<boolean> {
    const labels = await patiently(this.#call, () => this.reader.call("labelsOfOptions", node, values));
    const typist = await this.#enter(node, "Choose in", labels.join(", "), labels);
    return typist.call("selectOptions", node, values);
  }

  async drag(source: Spot, goal: Spot, via: Point[]): Promise<void> {
    const { guardsChanges } = this.#call;
    const aim = (spot: Spot, describe = false) => aimAt(this.#path, this.reader, spot, spot === source, describe);
    const held = await aim(source, guardsChanges);
    await this.reader.call("requireNoSecret", held.node);
    const [input] = await this.#path.toControl(
      this.reader,
      () => aim(goal, guardsChanges),
      (intent) => ({ verb: "Drag onto", ...senseOfDrag(held.intent, intent) }),
    );
    const [from, to] = [await aim(source), await aim(goal)];
    if (to.scrolled) {
      const message = "both ends of a drag must be in view at once. Resize the viewport, or drag in stages.";
      throw new Failure("not_visible", message);
    }
    await input.drag([from.point, ...via, to.point], await this.reader.call("isNativeDrag", from.node));
  }

  /** Returns whether the element took the drop. */
  async drop(spot: Spot, { files = [], data = {} }: Pick<Step, "files" | "data">): Promise<boolean> {
    const [input, { point }] = await this.#path.toControl(
      this.reader,
      () => aimAt(this.#path, this.reader, spot, true, this.#call.guardsChanges),
      ({ labels }) => ({
        verb: "Drop on",
        facts: factsOfFiles({ files, data }),
        concern: files[0] && UPLOAD,
        gravity: gravityOfLabels(labels),
      }),
      { written: Object.values(data).join("\n") },
    );
    await input.stage(files);
    return input.call("drop", point, data);
  }

  async upload(node: number, files: NonNullable<Step["files"]>): Promise<void> {
    const proposal = {
      what: "Upload files",
      facts: factsOfFiles({ files }),
      concern: files[0] && UPLOAD,
      written: files[0] && "",
    };
    const [input] = await this.#path.toFrame(
      this.reader,
      () => this.#describe({ node }),
      () => proposal,
    );
    await input.stage(files);
    await input.call("setFiles", node);
    const { tab } = this.#path.turn;
    tab.mark({ chooserFrame: undefined });
    tab.dropNote(ASKS_FOR_FILES);
  }

  /** `wrap` makes the source run only in the document that answers to the nonce. */
  async runScript(
    source: string,
    handle: Handle | undefined,
    wrap: (source: string, nonce: string) => string,
  ): Promise<Result<"scriptResult"> | undefined> {
    const { reader } = this;
    const facts = [{ label: "Script", value: source }];
    const [input] = await this.#path.toFrame(
      reader,
      () => this.#describe(handle),
      () => ({
        what: "Run scripts in the page",
        facts,
        written: source,
        isScript: true,
        concern: SCRIPT,
        forAgentOnly: true,
      }),
    );
    // A script can read the frames of its own origin too.
    const readable = await (await Reader.open(this.#path.turn, 0)).withDescendants();
    const others = readable.filter((other) => other.frameId !== reader.frameId && other.site === reader.site);
    const [nonce] = await Promise.all([
      input.call("prepareScript", handle),
      ...others.map((other) => other.call("surveySecrets").then(ignore)),
    ]);
    return input.script(wrap(source, nonce), nonce);
  }

  /** For a tool that the page offers. Undefined if the page went away first. */
  async callTool(name: string, args: string): Promise<Result<"callPageTool"> | undefined> {
    const look = async () => ({ mark: await this.reader.call("pageTool", name) });
    const [input] = await this.#path.toFrame(this.reader, look, ({ mark: tool }) => {
      const sense = senseOfTool(tool);
      return { ...wordingOfTool(tool, args), ...sense, concern: concernOf(sense, tool, this.#path.canHold) };
    });
    return input.tool(name, args);
  }

  async #describe(handle: Handle | undefined): Promise<Seen> {
    return handle && this.#call.guardsChanges ? { intent: await this.reader.call("describe", handle) } : undefined;
  }

  async #enter(node: number, verb: string, value: string, labels: string[] = []): Promise<Typist> {
    const [input] = await this.#path.toControl(
      this.reader,
      () => this.#describe({ node }),
      (intent) => ({ verb, gravity: gravityOfLabels(labels), facts: factsOfValue(intent, value) }),
      { typed: value, written: labels.length === 0 && value },
    );
    return new Typist(input, node, value, []);
  }
}

/** Looks afresh each time. */
export async function aimAt(
  path: InputPath,
  reader: Reader,
  spot: Spot,
  enabled: boolean,
  describe: boolean,
): Promise<Aim> {
  if ("node" in spot) {
    const aimed = await patiently(path.turn.call, () => reader.call("aim", spot, { enabled, describe }));
    if (aimed.scrolled) path.watch.onScroll();
    return aimed;
  }
  const { node } = await reader.call("elementAt", spot);
  return { node, point: spot, scrolled: false, intent: describe ? await reader.call("describe", { node }) : undefined };
}
