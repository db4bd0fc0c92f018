// A response that is not text, as a file. Its bytes cannot be redacted, so it goes whole or not at all.

import type { File } from "../../protocol.gen";
import { redactBody, redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import type { LoggedRequest, Visit } from "../gate/permit";
import { mask } from "../known-secrets";

type Response = NonNullable<LoggedRequest["response"]>;

/** Shorter runs of printable bytes occur by chance. */
const READABLE = /[\t\n\r -~]{12,}/g;
/** Formats for the data of programs, where a field's name and its value are parted by bytes that no detector reads. */
const PACKED_DATA = /proto|grpc|msgpack|cbor|bson|avro|thrift|sqlite|pkcs|x509|pem|keystore/i;
const UNPRINTABLE = /[^\P{Cc}\s]|\uFFFD/u;
const HAS_MARKUP = /<[a-z!][^<>]*>/i;

export function typeOf(headers: Response["headers"]): string {
  return headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
}

function withheld(why: string): Failure {
  return new Failure("secret_refused", `that body is withheld, as ${why}. The user can save it themselves.`);
}

/** A server may send text under any type, and then it is judged as text. */
function requireNoSecret(content: string, type: string): void {
  const isText = !UNPRINTABLE.test(content);
  const readable = isText ? content : (content.match(READABLE) ?? []).join("\n");
  if (isText && HAS_MARKUP.test(content) && !content.startsWith("%PDF"))
    throw withheld("it is markup, which may hold hidden text");
  const redacted = isText ? redactBody(readable, type) : redactText(readable);
  if (redacted !== readable || mask(content) !== content) throw withheld("it holds what looks like a secret");
}

export async function fileOf(visit: Visit, response: Response): Promise<File> {
  const mimeType = typeOf(response.headers);
  if (PACKED_DATA.test(mimeType)) throw withheld("data of that type cannot be searched for secrets");
  const body = await response.body();
  if (!body?.size)
    throw new Failure(
      "not_found",
      "the browser kept no body of that request. It keeps the newest of up to 2 MB, and Firefox only those that a script fetched. Navigate to the address, or click its link, to download it.",
    );
  const pictures = await Promise.all((await visit.readAll()).map((reader) => reader.call("showsSecretPicture")));
  if (pictures.includes(true)) throw withheld("it may be the setup code that the page shows");
  requireNoSecret(await body.text(), mimeType);
  return { name: "", mimeType, data: (await body.bytes()).toBase64() };
}
