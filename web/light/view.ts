// What the core gives the page to draw. `src/web/ui/node.rs` and `src/web/site.rs` have the same types.

export interface View {
  title: string;
  offersField: boolean;
  notice: string | null;
  tools: Node[];
  games: Node[];
  masthead: Node[];
  answer: Node[];
  form: Node[];
  pages: Node[];
  page: string;
  body: Node[];
}

export type Effect =
  | { kind: "Copy"; text: string; what: string; warning: string | null }
  | { kind: "Share"; title: string; url: string }
  | { kind: "Save"; name: string; text: string }
  | { kind: "SavePicture"; name: string; svg: string; shares: boolean }
  | { kind: "SaveFilm"; name: string; film: { still: string; frames: string[] } }
  | { kind: "Refused"; why: string }
  | { kind: "Paste" | "Open" | "Taken" };

interface Control {
  id: string;
  label: string;
}

export interface Nodes {
  Text: { words: string; tone: string; ink: string | null; more: string | null };
  Group: { name: string; arrangement: string; title: string; children: Node[] };
  Fold: { id: string; title: string; holds: string; isOpen: boolean; children: Node[] };
  Table: { heading: string[]; words: number; rows: Node[][] };
  Shares: { parts: { title: string; figure: string | null; share: number; ink: string }[] };
  Bar: { share: number; interval: [number, number] | null; ink: string };
  Die: { face: number };
  Histogram: { bars: [number, number, string][]; barWidth: number; ends: [number, number]; isSigned: boolean };
  HeatMap: { rows: string[]; columns: string[]; cells: [number, string, string][] };
  Density: { shades: number[][] };
  Progress: { share: number | null; words: string };
  Picture: { id: string; svg: string; description: string; spots: [string, [number, number, number, number]][] };
  Field: { id: string; battle: number; waits: boolean; takesOrders: boolean };
  Part: { layout: string; children: Node[] };
  PageButton: Control & { icon: string; isOpen: boolean };
  Button: Control & { style: string; icon: string | null; isEnabled: boolean; isChosen: boolean | null };
  Stepper: Control & { value: number; least: number; most: number };
  Tick: Control & { isTicked: boolean };
  Menu: Control & { options: string[]; chosen: number | null };
  Radios: Control & { options: string[]; chosen: number | null };
  Line: Control & { text: string };
  Entry: Control & { example: string };
  TextBox: Control & { text: string };
}

export type Node = { [Kind in keyof Nodes]: { kind: Kind } & Nodes[Kind] }[keyof Nodes];
