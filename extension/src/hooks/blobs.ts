// Tells of each PDF that the page makes an address for.

import { post, TELL_EVENT } from "../shared/hook-messages";
import { wrap } from "./wrap";

export function watchBlobs(): void {
  wrap(URL, "createObjectURL", (original, args) => {
    const url = original(...args);
    const [blob] = args;
    if (blob instanceof Blob && blob.type.startsWith("application/pdf"))
      post(TELL_EVENT, { kind: "pdf", url: String(url), size: blob.size });
    return url;
  });
}
