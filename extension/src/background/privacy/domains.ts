// Which addresses are one site for private text, and which lie on a private network.

import { hostOf, isLoopback } from "../../shared/sites";

const IP_ADDRESS = /^[\d.]+$|^\[/;
const PRIVATE_V4 =
  /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01])|169\.254|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const PRIVATE_V6 = /^\[?f(?:[cd][\da-f]{2}|e[89ab][\da-f]):/i;
const PRIVATE_NAME = /^[^.[]+$|\.(?:local|localdomain|internal|intranet|lan|corp|home|home\.arpa)$/;
const MOST_KEPT = 2000;

const domains = new Map<string, Promise<string>>();

/** Loopback does not count, because that is where a proxy or a VPN client answers for any site. */
export function isPrivateAddress(ip: string): boolean {
  return PRIVATE_V4.test(ip) || PRIVATE_V6.test(ip);
}

export function isOnPrivateNetwork(url: URL): boolean {
  return isLoopback(url) || isPrivateAddress(hostOf(url)) || PRIVATE_NAME.test(hostOf(url));
}

/**
 * No API gives the browser's public suffix list, but the browser refuses a cookie for a public suffix. The cookie
 * has expired already, so nothing is stored or sent.
 */
async function registrableDomainOf(host: string): Promise<string> {
  const labels = host.split(".");
  for (let count = 2; count < labels.length; count++) {
    const domain = labels.slice(-count).join(".");
    const probe = chrome.cookies.set({ url: `https://${host}/`, domain, name: "drawbridge-probe", expirationDate: 1 });
    if (await probe.then(() => true).catch(() => false)) return domain;
  }
  return host;
}

/** The registrable domain. An IP address or a bare name has none, and each of its ports is another site. */
export function domainOf(url: URL): Promise<string> | string {
  const host = hostOf(url);
  if (!host) return url.protocol;
  if (IP_ADDRESS.test(host) || !host.includes(".")) return url.port ? `${host}:${url.port}` : host;
  if (domains.size > MOST_KEPT) domains.clear();
  if (!domains.has(host)) domains.set(host, registrableDomainOf(host));
  return domains.get(host) as Promise<string>;
}
