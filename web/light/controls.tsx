// The browser's own controls. Each tells the core what was done to it, and shows whatever the core then says.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { act } from "./core.ts";
import { Icon } from "./icons.tsx";
import type { Nodes } from "./view.ts";

/** A button that cannot be used keeps its place for the keyboard, which `disabled` would take from under it. */
export function Button({ id, label, style, icon, isEnabled, isChosen }: Nodes["Button"]) {
  return (
    <button
      class={style}
      aria-disabled={!isEnabled}
      aria-pressed={isChosen ?? undefined}
      title={icon ? label : undefined}
      onClick={() => act(id)}
    >
      {icon && <Icon name={icon} />}
      <span class={icon ? "spoken" : undefined}>{label}</span>
      {style === "advised" && <small>advised</small>}
    </button>
  );
}

export function PageButton({ id, label, icon, isOpen }: Nodes["PageButton"]) {
  return (
    <button class="page" aria-current={isOpen ? "page" : undefined} onClick={() => act(id)}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

/** For a box that is taken when it is left. The page is drawn again as answers come in, which must not undo typing. */
function useBox(id: string, text: string) {
  const [ref, shown] = [useRef<HTMLInputElement>(null), useRef(text)];
  const show = () => {
    if (ref.current) ref.current.value = shown.current;
  };
  shown.current = text;
  useLayoutEffect(show, [text]);
  const onChange = () => {
    act(id, ref.current?.value);
    show();
  };
  return { ref, onChange };
}

/** Nobody steps by ones through a larger figure, so it is only typed. */
const MOST_STEPPED = 999;

export function Stepper({ id, label, value, least, most }: Nodes["Stepper"]) {
  // The arrow keys step the figure itself, so these two are no stops for the keyboard.
  const step = (by: number, icon: string, words: string) => (
    <button
      tabIndex={-1}
      aria-label={`${label}, ${words}`}
      aria-disabled={value + by < least || value + by > most}
      onClick={() => act(id, value + by)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div
      class={`stepper ${value === 0 ? "none" : ""} ${value > MOST_STEPPED ? "typed" : ""}`}
      style={{ "--digits": String(value).length }}
    >
      {step(-1, "less", "one fewer")}
      <input
        type="number"
        inputMode={least < 0 ? undefined : "numeric"}
        aria-label={label}
        min={least}
        max={most}
        onFocus={({ currentTarget }) => {
          currentTarget.select();
        }}
        {...useBox(id, String(value))}
      />
      {step(1, "more", "one more")}
    </div>
  );
}

export function Tick({ id, label, isTicked }: Nodes["Tick"]) {
  return (
    <label class="setting">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={isTicked}
        onChange={({ currentTarget }) => act(id, currentTarget.checked)}
      />
    </label>
  );
}

export function Menu({ id, label, options, chosen }: Nodes["Menu"]) {
  return (
    <select aria-label={label} value={chosen ?? ""} onChange={({ currentTarget }) => act(id, currentTarget.value)}>
      {chosen === null && (
        <option value="" disabled>
          {label}
        </option>
      )}
      {options.map((option, place) => (
        <option value={place}>{option}</option>
      ))}
    </select>
  );
}

export function RadioRow(row: Nodes["Radios"] & { choose: (place: number) => unknown }) {
  return (
    <div class="radios" role="radiogroup" aria-label={row.label}>
      {row.options.map((option, place) => (
        <label>
          <input type="radio" name={row.id} checked={place === row.chosen} onChange={() => row.choose(place)} />
          <span>{option}</span>
        </label>
      ))}
    </div>
  );
}

export const Radios = (node: Nodes["Radios"]) => <RadioRow {...node} choose={(place) => act(node.id, place)} />;

export function Line({ id, label, text }: Nodes["Line"]) {
  return (
    <label class="labelled">
      {label}
      <input type="text" enterKeyHint="done" autocomplete="off" {...useBox(id, text)} />
    </label>
  );
}

/** Enter adds what it holds. It is a box of several lines only so that it can take a paste of them. */
export function Entry({ id, label, example }: Nodes["Entry"]) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [refusal, setRefusal] = useState<string>();
  const submit = (event: Event) => {
    event.preventDefault();
    const input = box.current;
    const effects = input?.value.trim() ? act(id, input.value) : [];
    if (input && effects.some(({ kind }) => kind === "Taken")) input.value = "";
    setRefusal(effects.find((effect) => effect.kind === "Refused")?.why);
  };
  return (
    <form class="entry" onSubmit={submit}>
      <label class="labelled">
        {label}
        <textarea
          ref={box}
          rows={1}
          placeholder={example}
          enterkeyhint="done"
          autocapitalize="off"
          spellcheck={false}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
          }}
        />
      </label>
      <button>Add</button>
      <p class="inked bad" role="alert">
        {refusal && `Not changed: ${refusal}.`}
      </p>
    </form>
  );
}

export function TextBox({ id, label, text }: Nodes["TextBox"]) {
  return (
    <textarea
      aria-label={label}
      rows={12}
      autocapitalize="off"
      spellcheck={false}
      value={text}
      onInput={({ currentTarget }) => act(id, currentTarget.value)}
    />
  );
}
