// What outlasts a reload. It is kept for this tab alone, so the next user of a shared computer finds nothing.

const VERSION = 1;
const keyOf = (name) => `yomiwake-${VERSION}-${name}`;

/** Says whether there was room. A browser gives a tab about five million characters, unless storage is turned off. */
export function keep(name, value) {
  try {
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}
