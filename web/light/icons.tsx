// Lucide's icons, as in the window. The core names them.

import * as lucide from "lucide";
import { h } from "preact";

const ICONS: Record<string, lucide.IconNode | undefined> = {
  undo: lucide.Undo2,
  redo: lucide.Redo2,
  share: lucide.Share,
  forces: lucide.Swords,
  orders: lucide.Flag,
  odds: lucide.ChartNoAxesColumn,
  advice: lucide.Lightbulb,
  dice: lucide.Dice3,
  book: lucide.BookOpen,
  field: lucide.ShieldHalf,
  people: lucide.Users,
  up: lucide.ArrowUp,
  back: lucide.ArrowLeft,
  remove: lucide.X,
  less: lucide.Minus,
  more: lucide.Plus,
  play: lucide.Play,
  pause: lucide.Pause,
  cube: lucide.Box,
};

export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {ICONS[name]?.map(([shape, attributes]) => h(shape, attributes))}
    </svg>
  );
}

export function Crest() {
  return (
    <svg class="crest" viewBox="15 11 34 42" aria-hidden="true">
      <path d="M32 13 17 18v13q0 14 15 21z" fill="#fac428" />
      <path d="m32 13 15 5v13q0 14-15 21z" fill="#4c86f0" />
    </svg>
  );
}
