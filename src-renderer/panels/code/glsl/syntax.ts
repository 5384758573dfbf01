import type { languages } from "monaco-editor/editor";
import { KEYWORDS, TYPE } from "../../../../engine/shader/tokens.ts";

export const glslConfiguration: languages.LanguageConfiguration = {
  comments: { lineComment: "//", blockComment: ["/*", "*/"] },
  brackets: [
    ["{", "}"],
    ["[", "]"],
    ["(", ")"],
  ],
  wordPattern: /\d*\.\d\w*|\w+/g,
};

export const glslTokens: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\/\/$/, "comment"],
      [/\/\//, "comment", "@lineComment"],
      [/\/\*/, "comment", "@blockComment"],
      [/^(\s*#\s*include\s*)(.*)/, ["keyword", "string"]],
      [/^\s*#\s*\w+/, "keyword"],
      [new RegExp(`${TYPE.source.slice(1, -1)}\\b`), "type"],
      [new RegExp(`(?:${KEYWORDS.filter((word) => word !== "location").join("|")})\\b`), "keyword"],
      [/gl_\w+/, "annotation"],
      [/[a-zA-Z_]\w*(?=\s*\()/, "function"],
      [/[a-zA-Z_]\w*/, "identifier"],
      [/0x[\da-fA-F]+u?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[uf]?/, "number"],
    ],
    lineComment: [
      [/@\w+(?:\([^)]*\))?$/, "annotation", "@pop"],
      [/@\w+(?:\([^)]*\))?/, "annotation"],
      [/.$/, "comment", "@pop"],
      [/./, "comment"],
    ],
    blockComment: [
      [/\*\//, "comment", "@pop"],
      [/./, "comment"],
    ],
  },
};
