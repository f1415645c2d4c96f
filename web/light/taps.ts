// A double tap is one tap. The page changes after the first, so the second would hit whatever has moved under the finger.

/** A second tap within so long, and so near, belongs to the first. */
const DOUBLE = { milliseconds: 350, pixels: 24 };
/** What people mean to tap again and again: a count, a unit's casualties, Undo. */
const REPEATED = ".stepper button, .repeating, .tools button, .buttons .quiet";

let last: { target: HTMLElement; time: number; x: number; y: number } | undefined;

export function guardAgainstDoubleTaps(root: HTMLElement) {
  const isTheSecond = ({ timeStamp, clientX, clientY }: MouseEvent) =>
    last &&
    timeStamp - last.time < DOUBLE.milliseconds &&
    Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE.pixels;
  const isElsewhere = (event: MouseEvent) => isTheSecond(event) && !last?.target.contains(event.target as Node);
  // A menu opens, and a box takes the focus, as it is pressed.
  root.addEventListener(
    "mousedown",
    (event) => {
      if (isElsewhere(event)) event.preventDefault();
    },
    { capture: true },
  );
  root.addEventListener(
    "click",
    (event) => {
      const { target, timeStamp: time, clientX: x, clientY: y, detail } = event;
      // The keyboard and scripts have no count of clicks.
      if (detail === 0 || !(target instanceof Element)) return;
      if (!last || !isTheSecond(event)) {
        const button = target.closest("button");
        last = button ? { target: button, time, x, y } : undefined;
        return;
      }
      event.preventDefault();
      event.stopPropagation();
      last.time = time;
      if (last.target.isConnected && last.target.matches(REPEATED)) last.target.click();
    },
    { capture: true },
  );
}
