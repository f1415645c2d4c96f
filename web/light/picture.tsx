// A picture with places to tap.

import { useEffect } from "preact/hooks";

import { addressOfSvg } from "../device.ts";
import { act, preparePicture } from "./core.ts";
import type { Nodes } from "./view.ts";

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** The spots are for fingers. The keyboard and screen readers have a menu of the same names. */
export function Picture({ id, svg, description, spots }: Nodes["Picture"]) {
  useEffect(() => {
    if ("share" in navigator) void preparePicture(svg);
  }, [svg]);
  return (
    <div class="picture">
      <img src={addressOfSvg(svg)} alt={description} />
      {spots.map(([name, [left, top, width, height]], index) => (
        <span
          title={name}
          style={{ left: percent(left), top: percent(top), width: percent(width), height: percent(height) }}
          onClick={() => act(id, index)}
        />
      ))}
    </div>
  );
}
