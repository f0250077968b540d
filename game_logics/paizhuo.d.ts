// Types for logic files. With this beside your file and `// @ts-check` at its top, an editor checks it.
// docs/logic-files.md is the guide, and docs/logic-table.md says how a view is drawn.

declare namespace Paizhuo {
  /** Words on screen, for every reader or in each language. `{seat:2}` shows the name of seat 2. */
  type Text = string | number | { zh: string; en: string };
  /** black, white, red, orange, yellow, green, blue or purple. `#rrggbb` is drawn as the nearest of them. */
  type Color = string;
  type Value = string | number | boolean;

  interface Meta<Config = object> {
    name: Text;
    description?: Text;
    /** From 1 to 12. Bots fill a table to `usual`, which is `max` by default. */
    seats: { min: number; max: number; usual?: number };
    /** The picture on its tile. */
    emblem?: "cards" | "poker" | "board" | "stones" | "xiangqi" | "plane" | "dice";
    /** Nothing is hidden. The state is sent to every viewer, and bots search from it. */
    open?: boolean;
    /** Partnerships. `"alternating"` makes two teams at any even number of seats from four. */
    teams?: "alternating" | number[][];
    /** What a table's owner may set. The values arrive as `config.house_rules`. */
    house_rules?: HouseRule[];
    /** With `false`, the file makes no rule of its own, and waits for a record to name it. */
    listed?: boolean;
    /** The defaults of the rule's `config_json`, which an admin may edit. */
    config?: Config & {
      /** The time for each step, unless a table sets its own. The default is 30. */
      turn_seconds?: number;
      /** `TYPE_function` names an exported {@link Validator} for actions of that type. */
      validation?: Record<`${string}_function`, string>;
    };
  }

  /** A switch, a whole number or one of a list. */
  type HouseRule = { key: string; label: Text } & (
    | { default: boolean }
    | { default: number; min: number; max: number }
    | { default: Value; options: (string | number | { value: Value; label: Text })[] }
  );

  /** The only source of chance. */
  interface Random {
    /** A whole number from 0 to n − 1. */
    int(n: number): number;
    /** Shuffles in place, and returns the array. */
    shuffle<T>(array: T[]): T[];
  }

  interface Action<Data = Record<string, unknown>> {
    action_type: string;
    /** With `cards`, a list of piece ids, the action is played by selecting those pieces. */
    action_data: Data;
  }

  /** An action as `legal` lists it. */
  interface Choice<Data = Record<string, unknown>> {
    action_type: string;
    /** `{}` if it is left out. */
    action_data?: Data;
    /** For its button. The default is `action_type`. */
    label?: Text;
    /** Fields of `action_data` that hold a piece's id or a spot's name, in the order in which they are picked. */
    pick?: string[];
    /** The spot, or the `id` of the zone, where the picked pieces land. They are drawn there at once. */
    to?: string;
    /** Fields that the player sets with a picker. The choice stands for every combination of them. */
    choose?: Dial[];
    /** One of many selections of `cards`. `judgeSelection` rules on any other of this type. */
    example?: boolean;
    /** Taken for a seat whose time is up. In a claim window, it is the pass. */
    fallback?: boolean;
    /** No bot takes it while there is another choice. */
    human?: boolean;
  }

  /** One field of `action_data`: a whole number, or one of a list. An option may be shown as a piece. */
  type Dial = { key: string; label?: Text } & (
    | { min: number; max: number }
    | { options: (Value | { value: Value; label?: Text; piece?: Piece })[] }
  );

  interface Piece {
    /** Names one piece wherever it goes, so that it glides. A piece that is picked by id needs one. */
    id?: string | number;
    /** The default is `card`. */
    kind?: "card" | "tile" | "disc" | "stone" | "pawn" | "die" | "chips";
    /** On a card, a tile, a disc or a pawn. A rank with a suit sign, such as `10♥`, makes a playing card. */
    text?: Text;
    color?: Color;
    /** A die's face from 1 to 6, or how many chips there are. */
    value?: number;
    /** A die rolls whenever this changes. Count the throws. */
    roll?: number;
    /** Face down. Leave out whatever the viewer may not know. */
    hidden?: boolean;
    /** Drawn faintly, as what does not count. */
    dim?: boolean;
    /** In a row, it begins a new group, after a gap. */
    apart?: boolean;
    /** For screen readers, where its colour and text would not say enough. */
    name?: Text;
    /** On a board: its spot. */
    at?: string;
    /** On a board: the spots that it has just passed on its way there. */
    via?: string[];
  }

  /** A piece in a zone's `cards`. */
  interface Card {
    id: string | number;
    text: Text;
    color?: Color;
  }

  /** A spot's name, or `[x, y]` in spots from the bottom left. */
  type Place = string | [number, number];

  interface Line {
    through: Place[];
    color?: Color;
    dashed?: boolean;
    /** An arrowhead at its end. */
    arrow?: boolean;
  }

  /** A shape or words under the pieces. */
  interface Mark {
    at: Place;
    /** The default is `dot`, or none if it has `text`. */
    shape?: "dot" | "ring" | "cross" | "corners" | "circle" | "square" | "triangle" | "star";
    text?: Text;
    color?: Color;
    /** In spots: one number, or a width and a height. */
    size?: number | [number, number];
    /** Quarter turns clockwise, for a triangle, which points up. */
    turn?: number;
  }

  interface ZoneBase {
    /** For a choice's `to`. */
    id?: string;
    label?: Text;
    /** Whose it is. A seat's first zone is its hand, and a zone with no seat lies in the middle. */
    seat?: number;
  }

  interface Pile extends ZoneBase {
    /** By default playing cards fan, face-down cards stack, and the rest lie in a row. */
    layout?: "row" | "fan" | "stack";
    /** `null` is a card face down. The top of a stack is the last. */
    pieces: (Piece | null)[];
    /** With `false`, a hand of playing cards stays in your order even if that looks unsorted. */
    sort?: boolean;
  }

  /** A pile of cards alone. */
  interface Cards extends ZoneBase {
    cards: (Card | null)[];
  }

  interface BoardBase extends ZoneBase {
    /** Each has `at`. Several may share a spot. */
    pieces: Piece[];
    lines?: Line[];
    marks?: Mark[];
    /** By seat: how many quarter turns clockwise the board makes for that viewer. */
    facing?: number[];
    /** The spots of the last move, which are marked. */
    last?: string[];
    /** What appears on an empty spot as soon as it is picked. */
    placing?: Piece;
  }

  /** Its spots are a column's letter and a row's number, with `a1` at the bottom left. */
  interface Grid extends BoardBase {
    layout: "grid";
    /** From 1 to 26. */
    columns: number;
    rows: number;
    /** The number of the bottom row. The default is 1. */
    firstRow?: number;
    /** The default is `cells`. */
    on?: "cells" | "crossings";
    checkered?: boolean;
    /** With `false`, only your own `lines` are drawn. */
    ruled?: boolean;
  }

  interface Spots extends BoardBase {
    layout: "spots";
    /** A spot is one unit wide, and `y` goes up. The default shape is `circle`. */
    spots: { id: string; x: number; y: number; color?: Color; shape?: "circle" | "square" | "none"; name?: Text }[];
  }

  type Zone = Pile | Cards | Grid | Spots;

  /** A line of the log with a voice. */
  interface Told {
    text: Text;
    /** Who speaks. The default is the `{seat:N}` that `text` begins with. */
    seat?: number;
    /** Spoken, and shown in the seat's bubble. */
    call?: Text;
    /** Spoken, and stamped large on the table. */
    shout?: Text;
  }

  /** All that one viewer is sent. Add any other fields that your `bot` or `guessState` needs. */
  interface View {
    /** The line above the buttons. By default it says whose turn it is. */
    status?: Text;
    zones: Zone[];
    /** What has just happened. The table shows the lines that the view before did not end with. */
    log?: (Text | Told)[];
    /** The seats that the table is known to wait for. In an open game, the default is those with a move. */
    turn?: number[];
    /** A few words on each seat's plate, by seat. */
    notes?: Text[];
    /** Play is going round to ever lower seats, so the arrows on the cloth turn. */
    reversed?: boolean;
  }

  interface Outcome {
    /** Whole numbers, by seat. */
    scores: number[];
    /** By default the highest score wins, and equal scores all round are a draw. */
    winners?: number[];
    /** Any JSON, for the `setup` of the table's next round. It is public. */
    carry?: unknown;
  }

  /** One topic of the rules page. A bare text in `body` is a paragraph. */
  interface Chapter {
    title: Text;
    body: (
      | Text
      | { list: Text[] }
      | { steps: Text[] }
      | { facts: [Text, Text][] }
      | { examples: { name: Text; note?: Text; zone: Zone }[] }
    )[];
  }

  /** `true` or nothing allows. `false` refuses, and so does a text, which the player is shown. */
  type Verdict = boolean | string | { zh: string; en: string } | null | undefined;
  type Level = "easy" | "normal" | "hard";

  /** `carry` is `null` in a table's first round. */
  type Setup<State, Config = object, Carry = never> = (inputs: { config: Config; seats: number; random: Random; carry: Carry | null }) => State;
  /** Empty if the seat owes no answer. */
  type Legal<State, Data = Record<string, unknown>> = (state: State, seat: number) => Choice<Data>[];
  /** `state` is a copy: change it and return it. */
  type Apply<State, Data = Record<string, unknown>> = (state: State, seat: number, action: Action<Data>, random: Random) => State;
  /** `seat` is `null` for a spectator. */
  type ViewOf<State, Extra = object> = (state: State, seat: number | null) => View & Extra;
  /** `null` while the round goes on. */
  type OutcomeOf<State> = (state: State) => Outcome | null;
  type Validator<State, Data = Record<string, unknown>> = (state: State, seat: number, action: Action<Data>) => Verdict;
  /** `action_data` is `{ cards }`: one or more different ids from the seat's view. Only `true` allows. */
  type JudgeSelection<State> = (state: State, seat: number, action: Action<{ cards: string[] }>) => Verdict;
  /** `null` unless a window is open. It must follow from public facts alone. `lead` is a seat that is asked whatever it holds. */
  type ClaimWindow<State> = (state: State) => { seconds?: number; lead?: number } | null;
  /** `answers` is by seat, with `null` for a seat that was not asked. */
  type ResolveClaims<State, Data = Record<string, unknown>> = (state: State, answers: (Action<Data> | null)[], random: Random) => State;
  type RulesPage<Config = object> = (config: Config) => Chapter[];

  /** Returns one of `legal`. It is not asked when there is only one. With a fourth parameter it has three levels. */
  type Bot<Extra = object, Data = Record<string, unknown>> = (view: View & Extra, legal: Action<Data>[], random: Random, level: Level) => Action<Data>;
  /** A whole state that fits what the seat sees, with the hidden parts drawn at random. */
  type GuessState<State, Extra = object> = (view: View & Extra, seat: number, random: Random) => State;
  /** How good an unfinished state is for the seat. Higher is better, on any scale. */
  type Evaluate<State> = (state: State, seat: number) => number;
  /** The legal choices that are worth searching, the best first. */
  type Promising<State, Data = Record<string, unknown>> = (state: State, seat: number) => Choice<Data>[];
}

interface Console {
  /** Goes to the workbench and the admin console. */
  log(...values: unknown[]): void;
}

declare var console: Console;
