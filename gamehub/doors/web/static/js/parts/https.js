// What stands in place of a password field when the link is not encrypted.

import { h } from "../dom.js";
import { state } from "../state.js";

export function httpsNotice() {
  return h(
    ".stack",
    h("p.muted", "This connection is not encrypted, so it takes no passwords."),
    h("a.button", { href: httpsAddress() }, "Log in over HTTPS"),
  );
}

/** The hub takes TLS on the same port. A proxy is taken to have it on the usual one. */
function httpsAddress() {
  const { hostname, port, pathname, hash } = location;
  const host = state.hub?.proxied ? hostname : `${hostname}:${port || 80}`;
  return `https://${host}${pathname}${hash}`;
}
