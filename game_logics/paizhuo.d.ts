// Types for logic files. With this beside your file and `// @ts-check` at its top, an editor checks it.
// docs/logic-files.md is the guide.

declare namespace Paizhuo {
  /** Words on screen, for every reader or in each language. `{seat:2}` shows the name of seat 2. */
  type Text = string | number | { zh: string; en: string };

  interface Meta<Config = object> {
    name: Text;
    description?: Text;
    /** From 1 to 12. */
    seats: { min: number; max: number };
    /** The rule's default `config_json`, which an admin may edit. */
    config?: Config & {
      /** The time for each step, unless a table sets its own. The default is 30. */
      turn_seconds?: number;
      /** `TYPE_function` names an exported {@link Validator} for actions of that type. */
      validation?: Record<`${string}_function`, string>;
    };
  }

  /** The only source of chance. */
  interface Random {
    /** A whole number from 0 to n − 1. */
    int(n: number): number;
    /** Shuffles in place, and returns the array. */
    shuffle<T>(array: T[]): T[];
  }

  interface Action<Data = Record<string, unknown>> {
    action_type: string;
    /** With `cards`, a list of card ids, the action is played by selecting those cards. */
    action_data: Data;
  }

  /** An action as `legal` lists it. */
  interface Choice<Data = Record<string, unknown>> {
    action_type: string;
    /** `{}` if it is left out. */
    action_data?: Data;
    /** For its button. The default is `action_type`. */
    label?: Text;
  }

  interface Card {
    /** Names one card wherever it goes, so that the table can move it. */
    id: string | number;
    /** A rank with a suit sign, such as `10♥`, is drawn as a playing card. */
    text: Text;
    /** black, red, orange, yellow, green, blue or purple. `#rrggbb` is drawn as the nearest of them. */
    color?: string;
  }

  interface Zone {
    label: Text;
    /** Whose it is. A seat's first zone is its hand, and a zone with no seat lies in the middle. */
    seat?: number;
    /** `null` is a card face down. */
    cards: (Card | null)[];
  }

  /** All that one viewer is sent. Add any other fields that your `bot` needs. */
  interface View {
    status: Text;
    zones: Zone[];
    /** What has just happened. The table shows the lines that the view before did not end with. */
    log?: Text[];
    /** The seats that the table is known to wait for. Their plates light up and show the clock. */
    turn?: number[];
    /** A few words on each seat's plate, by seat. */
    notes?: Text[];
  }

  interface Outcome {
    /** Whole numbers, by seat. */
    scores: number[];
    /** By default the highest score wins, and equal scores all round are a draw. */
    winners?: number[];
  }

  type Setup<State, Config = object> = (inputs: { config: Config; seats: number; random: Random }) => State;
  /** Empty if the seat owes no answer. */
  type Legal<State, Data = Record<string, unknown>> = (state: State, seat: number) => Choice<Data>[];
  /** `state` is a copy: change it and return it. */
  type Apply<State, Data = Record<string, unknown>> = (state: State, seat: number, action: Action<Data>, random: Random) => State;
  /** `seat` is `null` for a spectator. */
  type ViewOf<State, Extra = object> = (state: State, seat: number | null) => View & Extra;
  /** `null` while the round goes on. */
  type OutcomeOf<State> = (state: State) => Outcome | null;
  /** Returns one of `legal`. It is not asked when there is only one. */
  type Bot<Extra = object, Data = Record<string, unknown>> = (view: View & Extra, legal: Action<Data>[], random: Random) => Action<Data>;
  /** A string refuses the action, and is shown to the player. */
  type Validator<State, Data = Record<string, unknown>> = (state: State, seat: number, action: Action<Data>) => string | null | undefined;
}

interface Console {
  /** Goes to the admin console. */
  log(...values: unknown[]): void;
}

declare var console: Console;
