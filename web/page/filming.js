// Takes frames for the worker, from the camera or from a video.

import { Camera } from "./camera.js";
import { element } from "./cover.js";
import { chosenFile } from "./files.js";
import { Reel } from "./reel.js";
import { Video } from "./video.js";

export { facesPlayers, lenses } from "./camera.js";

const video = /** @type {HTMLVideoElement} */ (element("video"));
/** @type {Camera | Video | undefined} */
let source;

export function stop() {
  source?.stop();
  source = undefined;
}

/** @param {import("../messages.js").Order} order */
export function obey(order) {
  if (order.kind === "open") {
    stop();
    const reel = new Reel(video, order.take);
    source = order.isLive ? new Camera(reel, order.name) : new Video(reel, chosenFile());
  } else if (order.kind === "close") {
    stop();
  } else if (order.kind === "used") {
    source?.reel.used(order.take);
  } else if (source instanceof Video) {
    source.seek(order.take, order.time);
  }
}
