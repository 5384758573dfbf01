import { languages } from "monaco-editor/editor";
import { colors } from "./colors.ts";
import { completion } from "./completion.ts";
import { definition, hover, signatures } from "./lookup.ts";
import { glslConfiguration, glslTokens } from "./syntax.ts";

export function registerGlsl(): void {
  languages.register({ id: "glsl", extensions: [".vert", ".frag", ".glsl"] });
  languages.setLanguageConfiguration("glsl", glslConfiguration);
  languages.setMonarchTokensProvider("glsl", glslTokens);
  languages.registerCompletionItemProvider("glsl", completion);
  languages.registerHoverProvider("glsl", hover);
  languages.registerSignatureHelpProvider("glsl", signatures);
  languages.registerDefinitionProvider("glsl", definition);
  languages.registerColorProvider("glsl", colors);
}
