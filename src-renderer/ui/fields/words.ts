/** "castShadows" becomes "Cast shadows". */
export function inWords(name: string): string {
  if (name === "srgb") return "sRGB";
  if (name === "ui") return "UI element";
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[._-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}
