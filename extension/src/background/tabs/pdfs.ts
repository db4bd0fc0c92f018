// The PDFs of a tab's page, as they arrived. They go with that page.

export interface KeptPdf {
  id: string;
  name: string;
  address: string;
  /** Whose rules it falls under. */
  source: URL;
  /** Undefined for one that is too large. */
  content: Promise<Blob | undefined>;
}

const MOST_KEPT = 5;

export function noteOnPdf({ id }: KeptPdf): string {
  return `The page holds a PDF. To read it, pass "${id}" to browser_read as file.`;
}

export class Pdfs {
  #arriving?: KeptPdf;
  #shown?: KeptPdf;
  #within: KeptPdf[] = [];

  /** The one that is the tab's whole page. */
  get shown(): KeptPdf | undefined {
    return this.#shown;
  }

  get all(): KeptPdf[] {
    return this.#shown ? [this.#shown] : this.#within;
  }

  get notes(): string[] {
    return this.#within.map(noteOnPdf);
  }

  /** It may still become a download. */
  onArriving(pdf: KeptPdf): void {
    this.#arriving = pdf;
  }

  /** In a frame, or behind a blob: address. */
  onWithin(pdf: KeptPdf): void {
    this.#within = [...this.#within, pdf].slice(-MOST_KEPT);
  }

  /** `blob` is the PDF behind that address, if a page has made it. */
  onPage(address: string, blob: KeptPdf | undefined): void {
    this.#shown = this.#arriving?.address === address ? this.#arriving : blob;
    this.#arriving = undefined;
    this.#within = [];
  }
}
