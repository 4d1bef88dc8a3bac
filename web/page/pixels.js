// A picture's pixels, as the browser decodes them.

import { copyOf } from "./spares.js";

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let paper;

/** @type {(source: CanvasImageSource, size: number[], mostPixels: number) => import("../messages.js").Pixels} */
export function pixelsOf(source, size, mostPixels) {
  const scale = Math.min(1, Math.sqrt(mostPixels / (size[0] * size[1])));
  const [width, height] = size.map((side) => Math.max(1, Math.round(side * scale)));
  // On the processor, since fetching pixels from the graphics card waits for all that is being drawn there.
  paper ??= /** @type {NonNullable<typeof paper>} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  const { canvas } = paper;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // What a clear pixel holds is anyone's guess.
  Object.assign(paper, { fillStyle: "white", imageSmoothingQuality: "medium" }).fillRect(0, 0, width, height);
  paper.drawImage(source, 0, 0, width, height);
  return { width, height, format: "RGBA", bytes: copyOf(paper.getImageData(0, 0, width, height).data) };
}
