import { MAX_FILE_BYTES } from "../protocol.gen";
import type { FrameEvent } from "../shared/frame-calls";

/** Synchronous, since the page's next statement may revoke the address, or leave for it and so end it. */
function bytesAt(url: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // This encoding keeps each byte as the low half of a character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Hands a PDF that the page has made to the background, as no script can run in the browser's viewer. */
export function copyBlob(url: string, size: number, send: (event: FrameEvent) => void): void {
  if (!url.startsWith("blob:")) return;
  send({ event: "pdf", url, base64: size > MAX_FILE_BYTES ? undefined : bytesAt(url).toBase64() });
}
