// What the page and its worker say to each other. A `take` is one run of frames, from an opening or a seek.

export type Delivery = { take: number } & ({ bitmap: ImageBitmap; time: number } | { trouble: string });

export type ToWorker =
  | { kind: "start"; program: WebAssembly.Module }
  | { kind: "bytes"; bytes: Uint8Array }
  | { kind: "chosen"; file: File; isPhoto: boolean }
  | { kind: "duration"; seconds: number }
  | ({ kind: "delivery" } & Delivery);

export type Order =
  | { kind: "open"; take: number; isLive: boolean; name: string }
  | { kind: "seek"; take: number; time: number }
  | { kind: "used"; take: number }
  | { kind: "close" };

export type FromWorker = { kind: "ready" } | { kind: "bytes"; bytes: Uint8Array } | Order;
