import { Failure } from "../../../shared/failure";
import { on, requireAttached, type Session, send, sessionsOf } from "./debugger";

interface Context {
  id: number;
  origin: string;
  auxData?: { isDefault?: boolean };
}

/** The runtime is on only for this moment, because pages can tell that it is. */
async function contextsOf(tabId: number, origin: string): Promise<Array<[Session, number]>> {
  const found: Array<[Session, number]> = [];
  const stop = on<{ context: Context }>("Runtime.executionContextCreated", (session, { context }) => {
    if (session.tabId === tabId && context.auxData?.isDefault && context.origin === origin)
      found.push([session, context.id]);
  });
  await Promise.allSettled(
    sessionsOf(tabId).map((session) => send(session, "Runtime.enable").then(() => send(session, "Runtime.disable"))),
  );
  stop();
  return found;
}

/** Frames of one origin cannot be told apart from here. The source does nothing in the wrong one. */
export async function runScript(tabId: number, frame: { id: number; url: URL }, expression: string): Promise<void> {
  requireAttached(tabId, "a script");
  const places: Array<[Session, number | undefined]> =
    frame.id === 0 ? [[{ tabId }, undefined]] : await contextsOf(tabId, frame.url.origin);
  if (places.length === 0) throw new Failure("unsupported", "no script can run in that frame.");
  for (const [session, contextId] of places) {
    const { exceptionDetails } = await send<{ exceptionDetails?: { exception?: { description?: string } } }>(
      session,
      "Runtime.evaluate",
      { expression, contextId, silent: true },
    );
    if (exceptionDetails)
      throw new Failure(
        "script_error",
        `${exceptionDetails.exception?.description?.split("\n")[0] ?? "it does not parse"}.`,
      );
  }
}
