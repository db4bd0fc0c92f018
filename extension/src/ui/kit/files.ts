import { h } from "./dom";

const DOWNLOAD_MS = 60_000;

export function download(name: string, json: string): void {
  const url = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  // The link stays off the page, where its click would be cancelled as a made-up one.
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
}

/** Unlike `Blob.text`, a FileReader follows a byte order mark, such as the one of UTF-16 that Windows tools write. */
export async function chosenText(picker: HTMLInputElement): Promise<string | undefined> {
  const file = picker.files?.[0];
  if (!file) return undefined;
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  if (reader.error) throw new Error("That file could not be read. Choose it again.");
  return String(reader.result);
}
