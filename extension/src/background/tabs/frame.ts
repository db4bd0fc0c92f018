import type { Block } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { FrameCalls, FrameEvent, FrameReply } from "../../shared/frame-calls";
import { learnSecrets } from "../known-secrets";

/** The content script in one document. Who it is was decided once, from what the browser said of its port. */
export class Frame {
  /** Its frame has a new document since it connected, which may or may not be this one. */
  suspect = false;
  parentId?: number;
  private lastId = 0;
  private readonly waiting = new Map<number, PromiseWithResolvers<unknown>>();
  private closed = false;
  private readonly ending = Promise.withResolvers<void>();
  readonly gone = this.ending.promise;

  constructor(
    readonly id: number,
    readonly document: string,
    private address: URL,
    /** It is sandboxed, so the browser does not tie what it opens to its host. */
    readonly isOpaque: boolean,
    private readonly port: chrome.runtime.Port,
    onEvent: (event: FrameEvent) => void,
    private readonly onClose: () => void,
  ) {
    port.onMessage.addListener((message: FrameReply | FrameEvent) =>
      "event" in message ? onEvent(message) : this.receive(message),
    );
    port.onDisconnect.addListener(() => {
      // Reading it keeps Chromium from logging the end of a port as an error.
      void chrome.runtime.lastError;
      this.close();
    });
  }

  /** Whose site the document belongs to. */
  get url(): URL {
    return this.address;
  }

  /** For a document whose whole source stands in its parent's. */
  belongTo(parent: Frame): void {
    this.address = parent.url;
  }

  /** A command goes through a Reader or an Actor, which only the gate makes. */
  send<Name extends keyof FrameCalls>(
    call: Name,
    ...args: Parameters<FrameCalls[Name]>
  ): Promise<ReturnType<FrameCalls[Name]>> {
    if (this.closed) return Promise.reject(navigated());
    const pending = Promise.withResolvers<unknown>();
    this.waiting.set(++this.lastId, pending);
    try {
      this.port.postMessage({ id: this.lastId, call, args });
    } catch {
      this.close();
    }
    return pending.promise as Promise<ReturnType<FrameCalls[Name]>>;
  }

  stamped(blocks: Block[]): Block[] {
    for (const block of blocks) block.document = this.document;
    return blocks;
  }

  private receive({ id, result, error, secrets }: FrameReply): void {
    if (secrets) learnSecrets(this.url.origin, secrets);
    const pending = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) pending?.reject(new Failure(error.code, error.message, error.blocks && this.stamped(error.blocks)));
    else pending?.resolve(result ? JSON.parse(result) : undefined);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.port.disconnect();
    for (const pending of this.waiting.values()) pending.reject(navigated());
    this.ending.resolve();
    this.onClose();
  }
}

function navigated(): Failure {
  return new Failure("navigated", "the page went away during the call. Take a snapshot to see where the tab is now.");
}
