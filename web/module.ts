// Loads a WebAssembly module, which `build` has packed with xz.

import { XzReadableStream } from "xz-decompress";

/** `bundle.js` fills these in, for the module that the script goes with. */
declare const MODULE_BYTES: number;
declare const WORKER_SOURCE: string;

/** As it arrives. Its size comes from the build, since a host need not give one. */
export function unpacked(response: Response, progress?: (share: number) => void) {
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      progress?.(received / MODULE_BYTES);
      controller.enqueue(chunk);
    },
  });
  return new XzReadableStream(response.body.pipeThrough(counter));
}

export const compile = (bytes: ReadableStream<Uint8Array>) =>
  WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));

/** It is held in memory, so that a worker can be replaced after the connection has gone. */
export const workerScript = () => URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
