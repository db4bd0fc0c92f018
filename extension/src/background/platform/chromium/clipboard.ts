import { Queue } from "../../signal";

const uses = new Queue();

/** Writes the text, or without one reads. */
export function exchangeClipboard(write: string | undefined): Promise<string> {
  return uses.run(async () => {
    await chrome.offscreen.createDocument({
      url: "clipboard.html",
      reasons: ["CLIPBOARD"],
      justification: "An approved use of the clipboard",
    });
    return chrome.runtime.sendMessage({ write }).finally(() => chrome.offscreen.closeDocument());
  });
}
