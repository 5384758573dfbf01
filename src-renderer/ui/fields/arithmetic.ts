const MAX_LENGTH = 500;
const TOKEN = /(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|pi|\S/g;
const SIGNS: Record<string, string> = { "−": "-", "×": "*", "÷": "/", π: "pi" };

/** Works out typed arithmetic with + - * / ^, brackets and pi. A comma is a decimal point. NaN if it is not that. */
export function evaluate(text: string): number {
  if (text.length > MAX_LENGTH) return Number.NaN;
  const plain = text.normalize("NFKC").toLowerCase();
  const tokens: string[] = plain.replace(/[−×÷π]/g, (sign) => SIGNS[sign]).match(TOKEN) ?? [];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const atom = (): number => {
    if (take("pi")) return Math.PI;
    if (!take("(")) return Number(tokens.shift()?.replace(",", "."));
    const inner = sum();
    return take(")") ? inner : Number.NaN;
  };
  const signed = (): number => {
    if (take("-")) return -signed();
    if (take("+")) return signed();
    const base = atom();
    return take("^") ? base ** signed() : base;
  };
  const product = (): number => {
    for (let value = signed(); ; ) {
      if (take("*")) value *= signed();
      else if (take("/")) value /= signed();
      else return value;
    }
  };
  const sum = (): number => {
    for (let value = product(); ; ) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  };
  const value = sum();
  return tokens.length === 0 ? value : Number.NaN;
}

/** What typing `text` over `old` gives. `+=2` and the like start from the old value, and the unit may be typed too. */
export function typedNumber(text: string, old: number, unit = ""): number {
  const trimmed = text.trim();
  const bare = unit && trimmed.endsWith(unit) ? trimmed.slice(0, -unit.length) : trimmed;
  const relative = /^([-+*/])=(.*)$/.exec(bare);
  // Fifteen digits, so that 0.1 + 0.2 is 0.3.
  return Number(evaluate(relative ? `(${old})${relative[1]}(${relative[2]})` : bare).toPrecision(15)) + 0;
}
