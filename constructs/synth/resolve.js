// CDKTF resolves the tokens of a stack five times in a synth. For each key and each value, even a plain one, it builds
// several contexts and runs three regular expressions. Nearly all of a stack is plain, so this copies those parts itself.
// All else goes to CDKTF as it is, so CDKTF alone gives tokens their meaning, and words the errors.

// These match all forms of a token: in text, as the placeholder in a map, and as a number, which is huge.
const tokenInText = /TfToken\[|Map Token Value$|\de\+\d/;
const mayBeToken = (number) => number < -1e8;

// CDKTF takes a value that is deeper than 200 levels for a cycle.
const deepest = 100;

// A list or a map that is itself a token holds it as its one element, or as its one key.
const mayBeListToken = (item) => (typeof item === "string" ? item.includes("#{TfToken[") : typeof item === "number" && mayBeToken(item));
const isSpecialKey = (key) => key === "resolve" || key === "_children" || tokenInText.test(key);

exports.skippingPlainData = (resolve) => (root, options) => {
  const path = [...(options.prefix ?? [])];

  function member(key, value) {
    if (value === undefined) return value;
    path.push(key);
    const resolved = copy(value);
    path.pop();
    return resolved;
  }

  function copy(value) {
    if (value == null || typeof value === "boolean") return value;
    if (typeof value === "string" && !tokenInText.test(value)) return value;
    if (typeof value === "number" && !mayBeToken(value)) return value;
    if (typeof value === "object" && path.length < deepest) {
      if (Array.isArray(value) && !value.some(mayBeListToken)) {
        return value.map((item, index) => member(String(index), item)).filter((item) => item !== undefined);
      }
      const keys = Object.getPrototypeOf(value) === Object.prototype ? Object.keys(value) : undefined;
      if (keys && !keys.some(isSpecialKey)) {
        const result = {};
        for (const key of keys) {
          const resolved = member(key, value[key]);
          if (resolved !== undefined) result[key] = resolved;
        }
        return result;
      }
    }
    return resolve(value, { ...options, prefix: [...path] });
  }

  return copy(root);
};
