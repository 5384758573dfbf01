const SPELLINGS = new Map(Object.entries({ srgb: "sRGB", ui: "UI element", msaa: "MSAA", fxaa: "FXAA" }));

/** "castShadows" becomes "Cast shadows". */
export function inWords(name: string): string {
  const spelling = SPELLINGS.get(name);
  if (spelling) return spelling;
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[._-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}
