// Pairing by a one-time code, for an extension that did not come from the binary, and ending a pairing.

import { PAIRING_BY_CODE } from "../protocol.gen";
import { ignore, messageOf } from "../shared/failure";
import { setInstall } from "./install";
import { hangUp, proof, query, shakeHands } from "./link";
import { stateChanged } from "./signal";

export async function pair(typed: string): Promise<void> {
  const [, digits, code] = /^(\d{1,5})([A-Z2-7]{16})$/.exec(typed.toUpperCase().replace(/[\s\p{Pd}]/gu, "")) ?? [];
  if (!code)
    throw new Error(
      "That is no pairing code. Run drawbridge pair, and type all that it prints, such as 17391-ABCD-EFGH-JKLM-NPQR.",
    );
  const port = Number(digits);
  const [socket, welcome, nonces] = await shakeHands({ port, browser: PAIRING_BY_CODE, secret: code }).catch(
    (error) => {
      throw new Error(`The code did not work: ${messageOf(error)}. Run drawbridge pair for a new one.`);
    },
  );
  socket.close();
  await setInstall({ port, browser: welcome.browser ?? "", secret: await proof(code, "secret", port, nonces) });
  hangUp();
  stateChanged.fire();
}

export async function unpair(): Promise<void> {
  // Without the daemon the pairing still ends here, where the secret is dropped.
  await query("unpair", {}).catch(ignore);
  await setInstall(undefined);
  hangUp();
  stateChanged.fire();
}
