// The globals that the scripts in boot/ share with the wasm.

/** Defined by the script that wasm-bindgen writes for each binary. */
declare const wasm_bindgen: (source: { module_or_path: string | Promise<Response> }) => Promise<WebAssembly.Exports>;

/** The part of `Storage` that the wasm uses, and the way in for another window's changes. */
interface FrameStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
  follow(name: string, value: string | null): void;
}

/** What an embedded table has of the page around it. */
interface Frame {
  storage: FrameStorage;
  /** Tells this frame from the others of that page, and stays the same over a reload. */
  place: string;
  signsIn: boolean;
  /** The site was asked who the visitor is, and gave an error or no answer. */
  signInFailed: boolean;
  /** `null` after such a failure. */
  siteToken(): Promise<string | null>;
  /** `detail` is JSON. */
  raise(event: string, detail: string): void;
}

interface Window {
  paizhuo: {
    hasPart(name: string): boolean;
    loadPart(name: string): Promise<void>;
    takeRules(): Promise<string | null>;
    startWorker(name: string): Worker;
    /** It is fulfilled once `frame` is set. Both exist only under /embed/. */
    framing?: Promise<void>;
    frame?: Frame;
  };
}
