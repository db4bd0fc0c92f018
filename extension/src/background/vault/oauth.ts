// Connects a provider by the OAuth code flow with PKCE, and keeps its token fresh.

import { asFailure, ignore } from "../../shared/failure";
import { quote, randomId } from "../../shared/text";
import type { OAuthProvider, WhenTaken } from "../../shared/ui";
import { install } from "../install";
import { checkedLabel, checkedOrigin, type Secret } from "./records";
import { complaint, requestToken, secureAddress } from "./token-request";
import * as vault from "./vault";

/** A token is renewed when less than this is left, so that it lasts for a while in the hands of a program. */
const FRESH_MS = 10 * 60_000;

/** Nothing needs to answer there: the code is read from the tab, and is useless without the verifier. */
export function redirectAddress(): string {
  return `http://127.0.0.1:${install()?.port ?? 0}/oauth/callback`;
}

function awaitRedirect(tabId: number): Promise<URL> {
  const { promise, resolve, reject } = Promise.withResolvers<URL>();
  const onUpdated = (id: number, { url }: { url?: string }): unknown =>
    id === tabId && url?.startsWith(`${redirectAddress()}?`) && resolve(new URL(url));
  const onRemoved = (id: number): unknown =>
    id === tabId && reject(new Error("The provider's tab was closed before it was done."));
  chrome.tabs.onUpdated.addListener(onUpdated);
  chrome.tabs.onRemoved.addListener(onRemoved);
  return promise.finally(() => {
    chrome.tabs.onUpdated.removeListener(onUpdated);
    chrome.tabs.onRemoved.removeListener(onRemoved);
  });
}

async function authorize(provider: OAuthProvider): Promise<URL> {
  const pending = { state: randomId(16), verifier: randomId(32) };
  await vault.swapPending(pending);
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(pending.verifier));
  const url = secureAddress(provider.authorizeUrl);
  const parameters = {
    response_type: "code",
    client_id: provider.clientId,
    redirect_uri: redirectAddress(),
    state: pending.state,
    code_challenge: new Uint8Array(digest).toBase64({ alphabet: "base64url", omitPadding: true }),
    code_challenge_method: "S256",
    ...(provider.scope ? { scope: provider.scope } : {}),
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  const { id = -1 } = await chrome.tabs.create({ url: url.href });
  return awaitRedirect(id).finally(() => chrome.tabs.remove(id).catch(ignore));
}

/** Returns the label that the token was stored under. */
export async function connectProvider(provider: OAuthProvider, whenTaken: WhenTaken): Promise<string> {
  const entry = { label: checkedLabel(provider.label), origin: checkedOrigin(provider.origin) };
  secureAddress(provider.tokenUrl);
  const { searchParams } = await authorize(provider);
  if (vault.vaultSummary().state !== "unlocked")
    throw new Error("The vault was locked before the provider answered, so nothing was stored. Connect again.");
  const pending = await vault.swapPending<{ state: string; verifier: string }>(undefined);
  const code = searchParams.get("code");
  if (!pending || searchParams.get("state") !== pending.state)
    throw new Error("The provider's answer is not for this request. Try again.");
  if (!code) {
    const said = complaint(searchParams.get("error") ?? "no code", searchParams.get("error_description"));
    throw new Error(`The provider refused: ${said}.`);
  }
  const grant = {
    grant_type: "authorization_code",
    code,
    redirect_uri: redirectAddress(),
    code_verifier: pending.verifier,
  };
  const secret = await requestToken(
    provider,
    grant,
    "Check the client ID, the client secret and the redirect address.",
  );
  // A token that the user has just signed in for is not thrown away because its label was taken meanwhile.
  return vault.add(entry, secret, whenTaken === "replace" ? "replace" : "number");
}

function refreshed(label: string, refresh: NonNullable<Secret["refresh"]>): Promise<Secret> {
  const advice = `Connect it again on the dashboard under the label ${quote(label)}, which replaces the old token.`;
  return requestToken(refresh, { grant_type: "refresh_token", refresh_token: refresh.token }, advice);
}

/** A record's value, renewed first if it is a token that is about to expire. */
export async function currentValue(label: string): Promise<string> {
  await vault.renew(label, async ({ refresh }) => {
    const expires = refresh?.expires;
    if (!refresh || !expires || expires > Date.now() + FRESH_MS) return undefined;
    return refreshed(label, refresh).catch((error) => {
      // While the provider is down, a token serves for as long as it lasts.
      if (asFailure(error).code === "provider_failed" && expires > Date.now()) return undefined;
      throw error;
    });
  });
  return (await vault.read(label)).value;
}

/** A new token in place of one that was refused, whatever its date says. A secret of another kind has none. */
export async function renewedValue(label: string): Promise<string | undefined> {
  await vault.renew(label, async ({ refresh }) => refresh && refreshed(label, refresh));
  const { value, refresh } = await vault.read(label);
  return refresh && value;
}
