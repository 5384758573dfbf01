// Damage for Diorama's own files. `draw` comes from `draws` in strain.mjs.

const VALUES = [
  ...[null, true, 0, -1, 0.5, 1e9, -1e308, "", "text", "#12", "a/b", "../..", "constructor", "__proto__"],
  ...[
    [],
    [null],
    [[]],
    [1e308, -1e308, 0],
    [{}],
    {},
    { asset: "" },
    { asset: 1 },
    { entity: "" },
    { type: "toString" },
  ],
];
const KEYS = ["", "__proto__", "constructor", "toString", "a/b", "0", "type"];
const TOKENS = [
  ...'{ } [ ] ( ) , ; : " \\ /* // # . - 1e999 0x 99999999999 \0 \u00a0 \ufeff @ uniform struct void if else'.split(
    " ",
  ),
  ...[
    "\n#if ",
    "\n#else\n",
    "\n#endif\n",
    "\n#define A A A\n",
    "\n#define ",
    '\n#include "',
    "\n<<<<<<< ours\n",
    "[0]",
  ],
  ...["[-1]", "// @range(", "// @default(", "// @enum()", "\nuniform float __proto__, constructor;\n"],
];

function placesIn(holder, found = []) {
  for (const [key, value] of Object.entries(holder)) {
    found.push([holder, key]);
    if (value && typeof value === "object") placesIn(value, found);
  }
  return found;
}

/** Still valid JSON, with a value replaced, removed, renamed or taken from elsewhere. */
export function mutateValue(text, { pick, below }) {
  const json = JSON.parse(text);
  const places = placesIn(json);
  // By name first, or a scene's many coordinates would get nearly every draw.
  const name = pick([...new Set(places.map(([, key]) => key))]);
  const [holder, key] = pick(places.filter((place) => place[1] === name));
  const [other, otherKey] = pick(places);
  const put = (at, value) => Object.defineProperty(holder, at, { value: structuredClone(value), enumerable: true });
  const how = below(8);
  if (how === 0) delete holder[key];
  else if (how === 1) put(pick(KEYS), holder[key]);
  else put(key, how === 2 ? other[otherKey] : how === 3 ? otherKey : pick(VALUES));
  return JSON.stringify(json, null, 1);
}

/** Cut short, or with a span dropped, repeated or replaced. */
export function mutateText(text, { pick, below }) {
  const from = below(text.length);
  const [head, span, tail] = [
    text.slice(0, from),
    ...((to) => [text.slice(from, to), text.slice(to)])(from + below(20)),
  ];
  return pick([
    head,
    head + tail,
    head + span.repeat(30) + tail,
    head + pick(TOKENS) + tail,
    head + pick(TOKENS) + span + tail,
  ]);
}
