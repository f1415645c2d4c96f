// The squad that has been picked: what it is doing and why, and the orders that it can be given.

import { useMemo } from "preact/hooks";

import * as battle from "./battle.ts";

/** The orders that have a button each, if the squad can follow them. The rest are in a menu. */
const COMMON = ["charge", "hold", "fall back"];

interface Props {
  squad: battle.Squad;
  ink: string;
  /** Gives the order with that index. There is none while no orders can be given. */
  give: ((order: number) => void) | undefined;
  /** The next tap on the field says where the squad is to go. */
  isSending: boolean;
  send: () => void;
}

const capitalised = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

export function Picked({ squad, ink, give, isSending, send }: Props) {
  const orders = useMemo(() => battle.orders(squad.id), [squad.id]);
  return (
    <div class={`picked ${ink}`}>
      <p>
        <b class="inked">{squad.name}</b> {squad.standing} of {squad.size} · <b>{squad.doing}</b>
      </p>
      <p class="hint">{isSending ? "Tap the field where they are to go." : capitalised(squad.why)}</p>
      {give && (
        <div class="buttons">
          {COMMON.filter((order) => orders.includes(order)).map((order) => (
            <button
              onClick={() => {
                give(orders.indexOf(order));
              }}
            >
              {capitalised(order)}
            </button>
          ))}
          <button aria-pressed={isSending} onClick={send}>
            Go to
          </button>
          <select
            aria-label="Another order"
            value=""
            onChange={({ currentTarget }) => {
              give(Number(currentTarget.value));
            }}
          >
            <option value="" disabled>
              More
            </option>
            {orders.map((order, index) => (
              <option value={index}>{order}</option>
            ))}
          </select>
        </div>
      )}
    </div>
  );
}
