const DEEPEST = 64;
/** Several times what the most tasks that Belfry holds would need. */
const MOST_VALUES = 2_500_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\,[]{}');

/** Whether JSON is cheap to parse. Its size does not say: two bytes can cost a whole object. */
export function isModest(json: Uint8Array): boolean {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += Number(byte === BACKSLASH);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      depth += Number(byte !== COMMA);
      if (depth > DEEPEST || ++values > MOST_VALUES) return false;
    }
  }
  return true;
}
