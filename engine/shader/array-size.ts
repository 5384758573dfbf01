const OPERATORS: Record<string, [precedence: number, apply: (a: number, b: number) => number]> = {
  "*": [3, (a, b) => a * b],
  "/": [3, (a, b) => Math.trunc(a / b)],
  "%": [3, (a, b) => a % b],
  "+": [2, (a, b) => a + b],
  "-": [2, (a, b) => a - b],
  "<<": [1, (a, b) => a << b],
  ">>": [1, (a, b) => a >> b],
};
const MAX_STEPS = 1000;

/** The value of an array's size: whole numbers, arithmetic, and the `const int`s of `code`. NaN for anything else. */
export function evaluateSize(expression: string, code: string): number {
  let steps = 0;
  const evaluate = (text: string): number => {
    const tokens = text.match(/\w+|<<|>>|\S/g) ?? [];
    const operand = (): number => {
      const token = tokens.shift() ?? "";
      if (steps++ > MAX_STEPS) return Number.NaN;
      if (token === "int" || token === "uint") return operand();
      if (token === "-") return -operand();
      if (/^\d/.test(token)) return Number(token.replace(/u$/i, ""));
      if (token === "(") {
        const inner = operation(0);
        return tokens.shift() === ")" ? inner : Number.NaN;
      }
      const constant = /^\w+$/.test(token) && new RegExp(`\\bconst\\s[^;(]*?\\b${token}\\s*=([^;,]*)`).exec(code);
      return constant ? evaluate(constant[1]) : Number.NaN;
    };
    const operation = (above: number): number => {
      let value = operand();
      while (OPERATORS[tokens[0] ?? ""]?.[0] > above) {
        const [precedence, apply] = OPERATORS[tokens.shift() as string];
        value = apply(value, operation(precedence));
      }
      return value;
    };
    const value = operation(0);
    return tokens.length === 0 ? value : Number.NaN;
  };
  return evaluate(expression);
}
