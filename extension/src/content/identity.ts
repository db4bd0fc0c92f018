import { KnownSecrets } from "../secrets/known";
import { randomId } from "../shared/text";

/** Names this document for as long as it lives. */
export const DOCUMENT = randomId(5);

/** What is known to be secret here, so that it also goes where the page repeats it. */
export const knownSecrets = new KnownSecrets();

const reported = new Set<string>();
let unreported: string[] = [];

export function noteSecret(value: string): void {
  if (!value || reported.has(value)) return;
  reported.add(value);
  unreported.push(value);
  knownSecrets.add(value);
}

export function takeNewSecrets(): string[] | undefined {
  const values = unreported;
  unreported = [];
  return values.length > 0 ? values : undefined;
}
