// Types for <paizhuo-table> and its events. A server gives this file at /embed.d.ts.

/** `scores` is by seat, and `winners` lists seats. */
export interface PaizhuoOutcome {
  scores: number[];
  winners: number[];
  ending: "played" | "surrender" | "void";
}

export interface PaizhuoRound<Outcome> {
  table_id: string;
  rule_id: string;
  round_id: string;
  round_number: number;
  /** `null` for a spectator. */
  seat: number | null;
  outcome: Outcome;
}

/** They bubble. A visitor can forge them, so award nothing on their word. */
export interface PaizhuoEventMap {
  "paizhuo-ready": CustomEvent<Record<string, never>>;
  "paizhuo-turn": CustomEvent<PaizhuoRound<null>>;
  "paizhuo-round-end": CustomEvent<PaizhuoRound<PaizhuoOutcome>>;
}

/** Give one of the first four. */
export interface PaizhuoAttributes {
  rule?: string;
  table?: string;
  replay?: string;
  ladder?: string;
  mode?: "watch";
  lang?: "zh" | "en";
  theme?: "light" | "dark" | "auto";
  invite?: string;
  token?: string;
  "token-url"?: string;
  title?: string;
}

export interface PaizhuoTableElement extends HTMLElement {
  setAttribute<Name extends keyof PaizhuoAttributes>(name: Name, value: NonNullable<PaizhuoAttributes[Name]>): void;
  setAttribute<Name extends string>(name: Exclude<Name, keyof PaizhuoAttributes>, value: string): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "paizhuo-table": PaizhuoTableElement;
  }
  interface GlobalEventHandlersEventMap extends PaizhuoEventMap {}
}
