// Tells generated strings from words and identifiers, by how often one character is a surprise after another.

/** The letters that commonly follow each letter, from a to z, in words of the Latin-script languages. */
const FOLLOWERS = [
  "bcdfgiklmnprstuvwxy",
  "aeilorsuy",
  "acehiklortuy",
  "adeiorsuy",
  "abcdefgilmnpqrstuvwxy",
  "aefilortuy",
  "aeghilnorsu",
  "aeiortuy",
  "abcdefgklmnoprstvxz",
  "aeosu",
  "aeios",
  "adeilostuy",
  "abeilmopsuy",
  "acdefgiklnostuvy",
  "abcdfgiklmnoprstuvwx",
  "adehiloprstu",
  "u",
  "acdegiklmnorstuvy",
  "acehiklopstuwy",
  "acehilmoprstuy",
  "abcdegilmnprst",
  "aeio",
  "aehinos",
  "ept",
  "elmnops",
  "aei",
];

const MIN_LENGTH = 8;
/** A longer value is judged by its beginning. */
const SAMPLE = 512;
/** Random letters surprise more than half of the time, and identifiers less than a quarter. */
const MIN_SURPRISE = 0.36;
/** A part this long is judged alone, so that a readable prefix does not dilute it. */
const LONG_PART = 16;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const HEX = /^(?=\d*[a-f])(?=[a-f]*\d)[\da-f]+$/i;
const TIMESTAMP = /^\d{4}-?\d\d-?\d\dT[\d:.+-]+Z?$/;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

export function isUuid(value: string): boolean {
  return UUID.test(value);
}

/** Whether the value has the length and alphabet of an MD5, SHA-1 or SHA-2 digest. */
export function isDigest(value: string): boolean {
  return [32, 40, 64, 96, 128].includes(value.length) && HEX.test(value);
}

/** Whether a value looks generated, as keys, hashes and UUIDs do, and words, identifiers, dates and numbers do not. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (sample.length < MIN_LENGTH || /[^!-~]/.test(sample)) return false;
  if (TIMESTAMP.test(sample)) return false;
  if (isUuid(sample)) return true;
  const parts = sample.split(/[^A-Za-z\d]+/);
  return surprises(parts) || parts.some((part) => part.length >= LONG_PART && (HEX.test(part) || surprises([part])));
}

function surprises(parts: string[]): boolean {
  let steps = 0;
  let surprising = 0;
  for (const part of parts) {
    let previous = "";
    for (const piece of part.match(PIECE) ?? []) {
      if (previous !== "") {
        steps++;
        // Identifiers also change case or turn to digits, but next to whole words.
        surprising += (Number(!isWord(previous)) + Number(!isWord(piece))) / 2;
      }
      const isNumber = piece.charCodeAt(0) <= 57;
      steps += (piece.length - 1) * (isNumber ? 0.5 : 1);
      if (!isNumber) surprising += rarePairs(piece);
      previous = piece;
    }
  }
  return surprising >= 3 && surprising >= steps * MIN_SURPRISE;
}

function isWord(piece: string): boolean {
  return piece.length >= 3 && piece.charCodeAt(0) > 57 && rarePairs(piece) === 0;
}

function rarePairs(letters: string): number {
  const lower = letters.toLowerCase();
  let count = 0;
  for (let i = 1; i < lower.length; i++) {
    if (!FOLLOWERS[lower.charCodeAt(i - 1) - 97]?.includes(lower.charAt(i))) count++;
  }
  return count;
}
