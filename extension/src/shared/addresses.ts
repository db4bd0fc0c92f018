/** What can be seen, and cannot pass for a part of the address's own structure. */
const PLAIN = /^(?![\p{Default_Ignorable_Code_Point}%/\\?#&=+;@:"])[\p{L}\p{M}\p{N}\p{P}\p{So} ]$/u;
/** The escapes of one character in UTF-8. */
const ESCAPED = /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f])+/gi;

/** An address as a person reads it: `/My%20r%C3%A9sum%C3%A9` becomes `/My résumé`. */
export function readableAddress(address: string): string {
  return address.replace(ESCAPED, (escapes) => {
    // Unlike decodeURIComponent, this gives U+FFFD for bytes that are no text.
    const character = new URLSearchParams(`c=${escapes}`).get("c") ?? "";
    return PLAIN.test(character) && character !== "\ufffd" ? character : escapes;
  });
}
