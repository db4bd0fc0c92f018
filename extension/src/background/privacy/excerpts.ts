// What an agent has lately read on private sites, kept only to mark those words for the user. It decides nothing.

const MOST_CHARACTERS = 2_000_000;
const LONGEST_EXCERPT = 300_000;
const WORD = /[\p{L}\p{N}]{4,}/gu;
const MOST_MARKED = 200;
const OUR_FIELDS = new Set(["role", "kind", "document", "states", "url", "data", "notes", "message", "code"]);

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "object" && value !== null)
    for (const [name, inner] of Object.entries(value)) if (!OUR_FIELDS.has(name)) yield* stringsIn(inner);
}

export class Excerpts {
  /** Newest first. */
  #kept: Array<{ sites: string[]; text: string }> = [];
  #latest?: { sites: string[]; result: unknown };

  /** The newest result is kept as it is, so that no call waits for a copy of it. */
  add(sites: string[], result: unknown): void {
    const before = this.#latest;
    this.#latest = { sites, result };
    if (before) setTimeout(() => this.#file(before.sites, before.result));
  }

  /** The words of a text that were read on one of those sites. */
  wordsSeenIn(text: string, on: string[]): string[] {
    if (this.#latest) this.#file(this.#latest.sites, this.#latest.result);
    this.#latest = undefined;
    const excerpts = this.#kept.filter(({ sites }) => sites.some((site) => on.includes(site)));
    const words = [...new Set(text.match(WORD))].slice(0, MOST_MARKED);
    return words.filter((word) => excerpts.some((excerpt) => excerpt.text.includes(word.toLowerCase())));
  }

  #file(sites: string[], result: unknown): void {
    const text = [...new Set(stringsIn(result))].join("\n").slice(0, LONGEST_EXCERPT).toLowerCase();
    let room = MOST_CHARACTERS;
    this.#kept = [{ sites, text }, ...this.#kept.filter((other) => other.text !== text)].filter((excerpt) => {
      room -= excerpt.text.length;
      return room >= 0;
    });
  }
}
