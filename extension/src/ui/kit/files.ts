import { h } from "./dom";

const DOWNLOAD_MS = 60_000;

export function download(name: string, json: string): void {
  const url = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  // The link stays off the page, where its click would be cancelled as a made-up one.
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
}

export async function chosenText(picker: HTMLInputElement): Promise<string | undefined> {
  return picker.files?.[0]?.text();
}
