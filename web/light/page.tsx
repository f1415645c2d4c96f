// The frame of the page, round the nodes that the core gives.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { notify } from "./core.ts";
import { Crest, Icon } from "./icons.tsx";
import { All } from "./nodes.tsx";
import { goBack, hasPlayground, open, playground } from "./playground.ts";
import type { Node, View } from "./view.ts";

/** A notice stays this long, and this much longer for each letter. */
const NOTICE_MILLISECONDS = [6000, 60] as const;

function isWaiting(node: Node): boolean {
  if (node.kind === "Shares") return node.parts.some(({ figure }) => figure === null);
  return node.kind === "Progress" || (node.kind === "Group" && node.children.some(isWaiting));
}

export const gameOf = (view: View) => view.games.findIndex((node) => node.kind === "Button" && node.isChosen);

export function Page({ view }: { view: View }) {
  const masthead = useRef<HTMLElement>(null);
  const game = gameOf(view);
  // A new page starts at its top, just under the answer.
  useLayoutEffect(() => {
    scrollTo(0, Math.min(scrollY, masthead.current?.offsetHeight ?? 0));
  }, [view.page, game]);
  return (
    <>
      <header class="night" ref={masthead}>
        <div class="bar">
          <span class="brand">
            <Crest />
            Skirmish
          </span>
          <nav class="games" aria-label="Games">
            <All nodes={view.games} />
          </nav>
          <div class="tools">
            <All nodes={view.tools} />
          </div>
        </div>
        <div class="masthead">
          <h1 tabIndex={-1}>{view.title}</h1>
          <All nodes={view.masthead} />
        </div>
      </header>
      <Answer nodes={view.answer} key={`${game} ${view.page} ${view.title} ${innerWidth}`} />
      <main tabIndex={-1} key={game}>
        {view.form.length > 0 && (
          <div class="form">
            <All nodes={view.form} />
          </div>
        )}
        <div class="pages">
          <nav aria-label="Pages">
            <All nodes={view.pages} />
          </nav>
          <div class="body" key={view.page}>
            <All nodes={view.body} />
          </div>
        </div>
      </main>
      <footer>
        {hasPlayground && (
          <>
            <button class="quiet" onClick={open}>
              <Icon name="cube" />
              {playground.stage === "loading"
                ? `Loading the playground: ${Math.floor(100 * playground.progress)}%`
                : "Open the 3D playground"}
            </button>
            <p class="hint">It has every control, and comparisons. It is a much larger download.</p>
          </>
        )}
      </footer>
      <Notice notice={view.notice} />
    </>
  );
}

/** It never shrinks while a page is open, or the buttons under it would move as each answer came and went. */
function Answer({ nodes }: { nodes: Node[] }) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    box.current?.style.setProperty("min-height", `${box.current.offsetHeight}px`);
  });
  return (
    <aside
      class="answer night"
      ref={box}
      aria-label="The answer"
      aria-live="polite"
      aria-atomic
      aria-busy={nodes.some(isWaiting)}
    >
      <div>
        <All nodes={nodes} />
      </div>
    </aside>
  );
}

function dismiss() {
  notify();
}

function Notice({ notice }: { notice: string | null }) {
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(dismiss, NOTICE_MILLISECONDS[0] + NOTICE_MILLISECONDS[1] * notice.length);
    return () => {
      clearTimeout(timer);
    };
  }, [notice]);
  return (
    <div class="notices" role="status">
      {notice && (
        <div class="notice night">
          <p>{notice}</p>
          <button class="quiet" onClick={dismiss}>
            OK
          </button>
        </div>
      )}
    </div>
  );
}

/** All that is left of the page while the playground is open. */
export function PlaygroundBar() {
  return (
    <nav class="playground-bar night" aria-label="Skirmish">
      <button class="quiet" onClick={goBack}>
        <Icon name="back" />
        Back to the page
      </button>
    </nav>
  );
}
