// What the page and its worker say to each other. A `take` is one run of frames, from an opening or a seek.

export type Pixels = { width: number; height: number; format: string; bytes: Uint8Array<ArrayBuffer> };

export type Delivery = { take: number } & ({ pixels: Pixels; time: number } | { trouble: string });

type Either = { kind: "bytes"; bytes: Uint8Array<ArrayBuffer> } | { kind: "spare"; buffer: ArrayBuffer };

export type ToWorker =
  | { kind: "start"; program: WebAssembly.Module }
  | Either
  | { kind: "chosen"; file: File; isPhoto: boolean }
  | { kind: "duration"; seconds: number }
  | ({ kind: "delivery" } & Delivery);

export type Order =
  | { kind: "open"; take: number; isLive: boolean; name: string }
  | { kind: "seek"; take: number; time: number }
  | { kind: "used"; take: number }
  | { kind: "close" };

export type FromWorker = { kind: "ready" } | Either | Order;
