export const FONT = { fontFamily: '"Inter Variable", Arial, sans-serif', fontSize: "12px" };

const canvasContext = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
canvasContext.font = `${FONT.fontSize} ${FONT.fontFamily}`;

/** Return the rendered width in pixels. Character counts are inaccurate: CJK glyphs are twice as wide. */
export const measureTextWidth = (text: string) => Math.ceil(canvasContext.measureText(text).width);

export const measureMaxWidth = (texts: string[]) => Math.max(0, ...texts.map(measureTextWidth));

/** Return `text`, truncated with an ellipsis if it is wider than `maxWidth` pixels. */
export function truncateToWidth(text: string, maxWidth: number) {
  if (measureTextWidth(text) <= maxWidth) return text;
  const characters = [...text].slice(0, maxWidth / 3);
  while (characters.length > 1 && measureTextWidth(`${characters.join("")}…`) > maxWidth) characters.pop();
  return `${characters.join("")}…`;
}

/** Return an item's label. A truncated name gets its number, since names may share a prefix. */
export function formatItemLabel(name: string, index: number, maxWidth: number) {
  const isIdentifiable = measureTextWidth(name) <= maxWidth || /^\D{0,2}\d/.test(name);
  return truncateToWidth(isIdentifiable ? name : `${index + 1}. ${name}`, maxWidth);
}
