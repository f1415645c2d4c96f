// Draws each kind of node. Words are only ever set as text.

import type { ComponentChildren, FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Button, Entry, Line, Menu, PageButton, Radios, Stepper, TextBox, Tick } from "./controls.tsx";
import { Field } from "./field/field.tsx";
import { Picture } from "./picture.tsx";
import { Bar, Density, Die, HeatMap, Histogram, Progress, Shares } from "./plots.tsx";
import type { Node, Nodes } from "./view.ts";

/** One stands out in a headline. */
const PERCENTAGE = /([<>]?[\d.]+%)/;

function Text({ words, tone, ink, more }: Nodes["Text"]) {
  return (
    <p class={`${tone} ${ink ? `inked ${ink}` : ""}`} title={more ?? undefined}>
      {tone === "headline" ? words.split(PERCENTAGE).map((part, place) => (place % 2 ? <b>{part}</b> : part)) : words}
    </p>
  );
}

function Group({ arrangement, title, children }: Omit<Nodes["Group"], "name">) {
  if (arrangement !== "card") {
    return (
      <div class={arrangement} role={title ? "group" : undefined} aria-label={title || undefined}>
        <All nodes={children} />
      </div>
    );
  }
  return (
    <section class="card" tabIndex={-1}>
      {title && <h2>{title}</h2>}
      <All nodes={children} />
    </section>
  );
}

const Part = ({ layout, children }: Nodes["Part"]) => <Group arrangement={layout} title="" children={children} />;

function Fold({ title, holds, isOpen, children }: Nodes["Fold"]) {
  return (
    <details open={isOpen}>
      <summary>
        {title}
        {holds && <span class="hint">{holds}</span>}
      </summary>
      <div class="folded">
        <All nodes={children} />
      </div>
    </details>
  );
}

/** What is too wide scrolls by itself, and can then be reached by the keyboard. */
function Scrolled({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current && box.current.scrollWidth > box.current.clientWidth) box.current.tabIndex = 0;
  });
  return (
    <div class="scrolled" ref={box}>
      {children}
    </div>
  );
}

function Table({ heading, words, rows }: Nodes["Table"]) {
  const classOf = (column: number) => (column < words ? undefined : "figure");
  return (
    <Scrolled>
      <table>
        {heading.length > 0 && (
          <thead>
            <tr>{heading.map((title, column) => (title ? <th class={classOf(column)}>{title}</th> : <td />))}</tr>
          </thead>
        )}
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={cell.kind === "Bar" ? "barred" : classOf(column)}>
                  <All nodes={[cell]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolled>
  );
}

const DRAWERS: { [Kind in keyof Nodes]: FunctionComponent<Nodes[Kind]> } = {
  ...{ Text, Group, Part, Fold, Table, Picture },
  ...{ Shares, Bar, Die, Histogram, Density, Progress },
  ...{ Button, PageButton, Stepper, Tick, Menu, Radios, Line, Entry, TextBox },
  Field: (node) => <Field key={node.battle} {...node} />,
  HeatMap: (node) => (
    <Scrolled>
      <HeatMap {...node} />
    </Scrolled>
  ),
};

/** A node is known by its name and its place among its namesakes, so that what comes in above it does not remake it. */
export function All({ nodes }: { nodes: Node[] }) {
  const namesakes = new Map<string, number>();
  return nodes.map((node) => {
    const Drawer = DRAWERS[node.kind] as FunctionComponent<object>;
    const name = "id" in node ? node.id : node.kind === "Group" ? `${node.arrangement} ${node.name}` : node.kind;
    const place = namesakes.get(name) ?? 0;
    namesakes.set(name, place + 1);
    return <Drawer key={`${name} ${String(place)}`} {...node} />;
  });
}
