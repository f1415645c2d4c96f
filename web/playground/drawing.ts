// Draws SVG for the playground: its icons, the card and the picture of a field. `src/app/shell/browser.rs` asks.

import { drawn } from "../device.ts";

const finished = new Map<number, Uint8Array>();
let tickets = 0;

/** Returns a ticket for the pixels. They are clear if the picture cannot be drawn. */
export function startDrawing(svg: string, width: number, height: number): number {
  const ticket = tickets++;
  drawn(svg, [width, height]).then(
    (context) => finished.set(ticket, new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)),
    () => finished.set(ticket, new Uint8Array(4 * width * height)),
  );
  return ticket;
}

export function takeDrawing(ticket: number): Uint8Array | undefined {
  const pixels = finished.get(ticket);
  finished.delete(ticket);
  return pixels;
}
