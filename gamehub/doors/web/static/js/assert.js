/**
 * For a value that the order of the hub's messages, or of the screens, guarantees.
 * @template T
 * @param {T} value
 */
export function required(value) {
  if (value == null) throw new TypeError("A required value is missing.");
  return value;
}
