// What this browser remembers: a name, the sound, the last options. Shared by its tabs.

const PREFIX = "el-grande.";
/** Stands in where the browser is set to store nothing. */
const forThisPage = new Map();

/**
 * @param {string} name
 * @returns {string | null}
 */
export function recall(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return forThisPage.get(name) ?? null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    forThisPage.set(name, value);
  }
}
