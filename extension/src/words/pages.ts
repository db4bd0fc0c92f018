// Reads titles, headings and button labels for signs that the page needs the user.

import { ABOUT_SIGN_IN, CHALLENGE, CHALLENGE_ALONE, SIGN_IN, SIGN_IN_ALONE } from "./page-words";
import { containing, exactly, fold } from "./phrases";

/** A longer text is prose, which may mention anything. */
const MAX_LENGTH = 200;
const MAX_SIGN_IN_WORDS = 10;

const SIGN_IN_PHRASE = containing(SIGN_IN);
const SIGN_IN_WORD = exactly(SIGN_IN_ALONE);
const SIGN_IN_TOPIC = containing(ABOUT_SIGN_IN);
const CHALLENGE_PHRASE = containing(CHALLENGE);
const CHALLENGE_TITLE = exactly(CHALLENGE_ALONE);

/** Whether a short text asks to sign in. */
export function saysSignIn(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  // A title joins the page's name and the site's.
  const parts = text.split(/[|·•]| [-–—] /).map(fold);
  return parts.some((part) => {
    if (part.split(" ").length > MAX_SIGN_IN_WORDS || SIGN_IN_TOPIC.test(part)) return false;
    return SIGN_IN_PHRASE.test(part) || SIGN_IN_WORD.test(part);
  });
}

/** Whether a short text announces a CAPTCHA or another test for humans. */
export function saysChallenge(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const words = fold(text);
  return CHALLENGE_PHRASE.test(words) || CHALLENGE_TITLE.test(words);
}
