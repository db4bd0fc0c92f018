// Made-up secrets, assembled at run time so that no scanner takes them for real.

import { createHash } from "node:crypto";
import fc from "fast-check";

export const HEX = "0123456789abcdef";
export const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
export const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Evenly distributed characters, the same for the same seed. */
export function random(length: number, alphabet = BASE62, seed = 0): string {
  const bytes = createHash("shake256", { outputLength: length }).update(`${seed}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

/** fast-check's own strings favour edge cases such as "aaaa", which no key generator produces. */
export function generated(length: number, alphabet = BASE62): fc.Arbitrary<string> {
  return fc.nat().map((seed) => random(length, alphabet, seed));
}

export function inGroups(text: string, size: number, gap: string): string {
  return text.replace(new RegExp(`.{${size}}(?=.)`, "g"), `$&${gap}`);
}

export const TOKEN = random(32);
export const HASH = random(40, HEX);
export const UUID = "3f2b8c1e-7a4d-4e9b-b6c5-0d1f2e3a4b5c";
export const GITHUB_TOKEN = ["ghp", random(36)].join("_");
export const CARD = `4${"1".repeat(15)}`;
export const JWT = ['{"alg":"HS256"}', '{"sub":"ada"}', TOKEN]
  .map((part) => Buffer.from(part).toString("base64url"))
  .join(".");

export function pemMarker(edge: "BEGIN" | "END", label = "RSA PRIVATE KEY"): string {
  return `-----${edge} ${label}-----`;
}
