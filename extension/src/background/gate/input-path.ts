// The one path of all input. It asks, looks again after the answer, notes that input was sent, and arms the guard.

import { platform } from "#platform";
import { Failure } from "../../shared/failure";
import type { Intent } from "../../shared/frame-calls";
import { siteOf } from "../../shared/sites";
import { withoutClocks } from "../../shared/text";
import { ANY_HOST } from "../platform/types";
import { exposureOf } from "../privacy/exposure";
import { describeControl, type Facts, factsOfControl } from "../proposals";
import { generalised, type Sense } from "../senses";
import { conductIn, type Deed } from "../tabs/conduct";
import { Input } from "../tabs/input";
import { rememberFront } from "../tabs/popups";
import { noteHost } from "../tabs/registry";
import type { Turn } from "../tabs/turn";
import type { Watch } from "../tabs/watch";
import { textsOfEntry } from "../wording/carries";
import { answersIn } from "./answers";
import { keyOf, type Proposal } from "./authorize";
import type { Call } from "./call";
import { concernOf } from "./concerns";
import type { Concern } from "./decide";
import { enforce } from "./enforcement";
import { pictureOf } from "./pictures";
import { sourcesOf } from "./private-notes";
import { Reader } from "./reader";

/** An action on a control, as its actor describes it. */
export interface Wording extends Sense {
  /** The words before the control, such as "Click". */
  verb: string;
  /** Why it waits whatever it sends. */
  concern?: Concern;
  facts?: Facts;
  /** It may send the control's form, so the user is shown the values. */
  sends?: boolean;
}

/** What the page shows of an action's object. A `mark` stands for one that is no element. */
export type Seen = { intent?: Intent; mark?: unknown } | undefined;

/** An input as the user would be asked about it, and as the guard is to remember it. */
export interface Plan extends Proposal, Omit<Deed, "key" | "facts"> {
  /** What still tells the user something once the request is there to be shown. */
  context?: Facts;
  /** What the agent composed, if that is not `typed`. It is empty for files, and false for a choice that the page offers. */
  written?: string | false;
  isScript?: boolean;
  /** In place of the policy's own question. Returns whether the user was asked. */
  ask?: () => Promise<boolean>;
}

/** An approval is for the element and the values that the user was shown. */
function requireUnchanged(approved: Seen, now: Seen): void {
  const digest = (seen: Seen): string =>
    JSON.stringify({ ...seen?.intent, mark: seen?.mark, box: 0, context: withoutClocks(seen?.intent?.context ?? "") });
  if (digest(approved) !== digest(now)) {
    throw new Failure(
      "page_changed",
      "the page changed while the user was deciding, so nothing was done. Take a snapshot and try again.",
    );
  }
}

export class InputPath {
  #wasUsed = false;

  constructor(
    readonly turn: Turn<Call>,
    readonly watch: Watch,
  ) {}

  /** Whether the guard will see, and can hold, whatever an input makes the page send. */
  get canHold(): boolean {
    const { tab } = this.turn;
    return platform.holdsRequests(tab.id) && !tab.marks.sendsUnseen;
  }

  /** Whether input has gone to the page since the last call of this. */
  takeUse(): boolean {
    const wasUsed = this.#wasUsed;
    this.#wasUsed = false;
    return wasUsed;
  }

  /** For input that is aimed at a control. `look` reads that control afresh each time. */
  toControl<T extends Seen>(
    reader: Reader,
    look: () => Promise<T>,
    word: (intent: Intent) => Wording,
    given: Pick<Plan, "typed" | "written"> = {},
  ): Promise<[Input, T]> {
    return this.toFrame(reader, look, (seen) => {
      const intent = seen?.intent;
      if (!intent) return { what: "Give the page input", ...given };
      const { verb, concern, facts = [], sends = false, ...sense } = word(intent);
      return {
        ...{ what: `${verb} ${describeControl(intent)}`, ...given, gravity: sense.gravity, confirms: sense.confirms },
        facts: [...facts, ...factsOfControl(intent, sends)],
        context: [...facts, ...factsOfControl(intent, false)],
        form: intent.form?.values,
        concern: concern ?? concernOf(sense, intent, this.canHold),
        destination: generalised(intent.href ?? intent.form?.address ?? ""),
        control: { frameId: reader.frameId, node: intent.node },
        picture: () => pictureOf(this.turn, reader, intent.box),
      };
    });
  }

  /** The only source of an Input that can act. */
  async toFrame<T extends Seen>(reader: Reader, look: () => Promise<T>, plan: (seen: T) => Plan): Promise<[Input, T]> {
    const frame = Reader.frameOf(reader);
    if (frame.isOpaque) noteHost(this.turn.tab, ANY_HOST);
    const watchedLook = (): Promise<T> => {
      this.watch.include(frame, this.turn.call.guardsChanges);
      return look();
    };
    return [this.#inputTo(reader), await this.pass(reader.url, watchedLook, plan)];
  }

  /** Also for what acts on a page without its frame: a reload, or the answer to a dialog. */
  async pass<T extends Seen>(url: URL, look: () => Promise<T>, plan: (seen: T) => Plan): Promise<T> {
    const { call, tab } = this.turn;
    const lookAfresh = async (): Promise<T> => {
      await this.turn.awaitUser();
      // A step whose change was refused is the command's last.
      if (tab.holds.refusal) throw tab.holds.takeRefusal();
      await call.require("act", url);
      return look();
    };
    let seen = await lookAfresh();
    const planned = plan(seen);
    const conduct = conductIn(tab);
    const { lastCall } = conduct;
    // While the user decides, the page is theirs to look at and to touch.
    const written = planned.written ?? planned.typed ?? false;
    const composed = written === false ? undefined : textsOfEntry(written, seen?.intent);
    const proposal = { ...planned, composed, onWait: () => void this.watch.stop() };
    const wasCarried = planned.ask !== undefined && (await call.carry(url, proposal));
    const waited = (await (planned.ask?.() ?? call.approve(url, proposal))) || wasCarried;
    if (waited) {
      const approved = seen;
      seen = await lookAfresh();
      // Any other input may have changed what this one will send, in a place that the question did not show.
      requireUnchanged(approved, conduct.lastCall === lastCall ? seen : { mark: "another call" });
    }
    const { what, gravity, confirms, typed, control, form, concern, context: facts } = planned;
    tab.mark({ touched: true, composing: tab.marks.composing === "address" ? undefined : tab.marks.composing });
    if (written !== false && sourcesOf(call.agent).length > 0)
      await exposureOf(call.agent).onWriting(tab, url, written, planned.isScript ? "script" : "typed");
    conduct.onInput(call, { what, key: keyOf(url, planned), facts, gravity, confirms, typed, control, form });
    answersIn(tab).onInput(typed);
    if (call.carried?.wasAsked && call.carried.site === siteOf(url))
      answersIn(tab).onApproval(call.carried.gravity ?? "ordinary", call);
    else if (!planned.ask && (waited || concern))
      answersIn(tab).onApproval(concern?.gravity ?? gravity ?? "ordinary", call);
    rememberFront();
    await call.wait(enforce());
    this.#wasUsed = call.hasGivenInput = true;
    return seen;
  }

  /** Moving the pointer is a way of looking, and so needs no more than the reader. */
  pointerOver(reader: Reader): Pick<Input, "move"> {
    return this.#inputTo(reader);
  }

  #inputTo(reader: Reader): Input {
    return new Input(this.turn, Reader.frameOf(reader), (point) =>
      reader.inViewport({ ...point, width: 0, height: 0 }, true),
    );
  }
}
