// Copies a PDF on its way to the browser's viewer.

import { MAX_FILE_BYTES } from "../../../protocol.gen";
import { ignore } from "../../../shared/failure";
import { isTooLarge, withoutRanges } from "../pdfs";
import type { Headers } from "../types";
import { type Session, send } from "./debugger";

const PIECE = 2 << 20;

interface PausedResponse {
  requestId: string;
  responseCode: number;
  responseHeaders: Headers;
}

/** A stream, so that a response of unknown length can be given up at the limit. */
async function takeBody(session: Session, requestId: string): Promise<Blob | undefined> {
  const { stream: handle } = await send<{ stream: string }>(session, "Fetch.takeResponseBodyAsStream", { requestId });
  const pieces: Blob[] = [];
  try {
    for (let size = 0; size <= MAX_FILE_BYTES; ) {
      type Piece = { data: string; base64Encoded: boolean; eof: boolean };
      const { data, base64Encoded, eof } = await send<Piece>(session, "IO.read", { handle, size: PIECE });
      const piece = new Blob([base64Encoded ? Uint8Array.fromBase64(data) : data]);
      pieces.push(piece);
      size += piece.size;
      if (eof) return new Blob(pieces);
    }
    return undefined;
  } finally {
    send(session, "IO.close", { handle }).catch(ignore);
  }
}

/** Also lets the response go on. */
export async function copyPdf(session: Session, response: PausedResponse): Promise<Blob | undefined> {
  const { requestId, responseCode, responseHeaders } = response;
  if (isTooLarge(responseHeaders)) return send(session, "Fetch.continueRequest", { requestId }).then(ignore, ignore);
  try {
    const content = await takeBody(session, requestId);
    const body = content ? new Uint8Array(await content.arrayBuffer()).toBase64() : "";
    const whole = { requestId, responseCode, responseHeaders: withoutRanges(responseHeaders), body };
    await send(session, "Fetch.fulfillRequest", whole);
    return content;
  } catch {
    await send(session, "Fetch.failRequest", { requestId, errorReason: "ConnectionClosed" }).catch(ignore);
    return new Blob();
  }
}
