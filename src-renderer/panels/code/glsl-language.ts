import type { languages } from "monaco-editor/editor";

export const glslConfiguration: languages.LanguageConfiguration = {
  comments: { lineComment: "//", blockComment: ["/*", "*/"] },
  brackets: [
    ["{", "}"],
    ["[", "]"],
    ["(", ")"],
  ],
};

export const glslTokens: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\/\//, "comment", "@lineComment"],
      [/\/\*/, "comment", "@blockComment"],
      [/^(\s*#\s*include\s*)(.*)/, ["keyword", "string"]],
      [/^\s*#\s*\w+/, "keyword"],
      [/(?:void|bool|u?int|float|[biu]?vec[2-4]|mat[2-4](?:x[2-4])?|[iu]?sampler\w+)\b/, "type"],
      [
        /(?:in|out|inout|uniform|const|struct|if|else|for|while|do|switch|case|default|break|continue|return|discard|true|false|precision|lowp|mediump|highp|flat|smooth|layout)\b/,
        "keyword",
      ],
      [/[a-zA-Z_]\w*(?=\s*\()/, "function"],
      [/[a-zA-Z_]\w*/, "identifier"],
      [/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[uf]?/, "number"],
    ],
    lineComment: [
      [/@\w+(?:\([^)]*\))?$/, "annotation", "@pop"],
      [/@\w+(?:\([^)]*\))?/, "annotation"],
      [/.$/, "comment", "@pop"],
      [/^/, "", "@pop"],
      [/./, "comment"],
    ],
    blockComment: [
      [/\*\//, "comment", "@pop"],
      [/./, "comment"],
    ],
  },
};
