/* exported lenses */

/** What phones call a back lens that isn't the main one, or that switches between lenses in use. */
const NOT_MAIN = /wide|ultra|tele|dual|triple|macro|depth|широк|теле|подвій|потрій/i;

/** @returns {Promise<(MediaDeviceInfo & {rank: number})[]>} the cameras, those on the back first, and of those the main one. */
async function lenses() {
  const all = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  /** @type {(camera: any) => boolean} */
  const isBack = (camera) => camera.getCapabilities?.().facingMode?.includes("environment") || /back|rear|задн/i.test(camera.label);
  // Android numbers its cameras, and the main one has the least. An iPhone's has the shortest name.
  /** @type {(camera: MediaDeviceInfo) => number} */
  const place = ({ label }) => Number(label.match(/(\d+), facing/)?.[1] ?? label.length);
  /** @type {(camera: MediaDeviceInfo) => number} */
  const rank = (camera) => (isBack(camera) ? Number(NOT_MAIN.test(camera.label)) * 1000 + place(camera) : Infinity);
  return all.map((camera) => Object.assign(camera, { rank: rank(camera) })).sort((a, b) => a.rank - b.rank || 0);
}
