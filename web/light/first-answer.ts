// Answers a link on the cover, from the hollow copy of the core that comes first in the download. `hollow.js` makes it.

import { compile, workerScript } from "../module.ts";
import { newLink } from "./address.ts";

/** `bundle.js` fills it in. */
declare const HOLLOW_BYTES: number;

function part(download: ReadableStream<Uint8Array>, start: number, end: number) {
  let passed = 0;
  const cutter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      controller.enqueue(chunk.subarray(Math.max(start - passed, 0), end - passed));
      passed += chunk.length;
      if (passed >= end) controller.terminate();
    },
  });
  return download.pipeThrough(cutter);
}

/** Gives the whole core. Until then, `show` is given the link's title and its answer so far. */
export function compileAnswering(download: ReadableStream<Uint8Array>, show: (title: string, answer: string) => void) {
  if (!newLink()) return compile(part(download, HOLLOW_BYTES, Infinity));
  const [[first, second], worker] = [download.tee(), new Worker(workerScript())];
  worker.onmessage = ({ data: [title, answer] }: MessageEvent<[string, string]>) => {
    show(title, answer);
  };
  // Whatever is wrong with the link or the download, the whole core will meet it too, and say so.
  worker.onerror = (event) => {
    event.preventDefault();
  };
  compile(part(first, 0, HOLLOW_BYTES)).then(
    (module) => {
      worker.postMessage({ module });
      worker.postMessage({ link: location.hash });
    },
    () => undefined,
  );
  return compile(part(second, HOLLOW_BYTES, Infinity)).finally(() => {
    worker.onmessage = null;
    worker.terminate();
  });
}
