// A page is read again after every action, and little of it has changed. What the detector found in a text
// holds for as long as the words around it that it asked for are the same.

import type { Span } from "../../secrets/spans";
import type { Near, Sources } from "../../secrets/surroundings";

const MOST_CHARACTERS = 2_000_000;
/** Shorter texts are many, and mostly settled more quickly than they are filed. */
const LEAST_LENGTH = 24;

export type Around = () => Generator<Near, undefined>;

interface Verdict {
  spans: Span[];
  /** Ends in undefined if the detector read all that there was. */
  asked: Array<Near | undefined>;
}

const verdicts = new Map<string, Verdict>();
let characters = 0;

function stillHolds({ asked }: Verdict, surroundings: Around): boolean {
  if (asked.length === 0) return true;
  const lines = surroundings();
  return asked.every((then) => {
    const now = lines.next().value;
    return now?.text === then?.text && now?.place === then?.place;
  });
}

/** `key` is all that `judge` goes by, apart from the surroundings. */
export function judgedOnce(key: string, surroundings: Around, judge: (surroundings: Sources) => Span[]): Span[] {
  const earlier = verdicts.get(key);
  if (earlier && stillHolds(earlier, surroundings)) return earlier.spans;

  const asked: Verdict["asked"] = [];
  const spans = judge(function* () {
    let count = 0;
    for (const near of surroundings()) {
      asked[count++] = near;
      yield near;
    }
    asked[count] = undefined;
  });
  if (key.length < LEAST_LENGTH && asked.length === 0) return spans;
  characters += asked.reduce((sum, near) => sum + (near?.text.length ?? 0), key.length);
  if (characters > MOST_CHARACTERS) {
    verdicts.clear();
    characters = 0;
  }
  verdicts.set(key, { spans, asked });
  return spans;
}
