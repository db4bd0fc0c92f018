// Apart from the other labels, since every page loads this, and building their patterns takes milliseconds.

import { exactly, fold, plain } from "./phrases";
import { DISMISSALS } from "./risky-words";

const DISMISSAL = exactly(DISMISSALS);
const CROSS = /^[×✕✖✗✘⨯╳❌]$/;

/** Whether the whole label only declines or closes. "Cancel subscription" does more. */
export function isDismissal(label: string): boolean {
  return DISMISSAL.test(fold(label)) || CROSS.test(plain(label).trim());
}
