// Defines <paizhuo-table> in other sites' pages. frame.js is the other end of its messages.
(() => {
  "use strict";

  const TAG = "paizhuo-table";
  if (customElements.get(TAG)) return;

  const ROOT = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const PREFIX = `${TAG} ${ROOT} `;
  const TARGETS = ["replay", "table", "rule", "ladder"];
  const TOKEN_PATIENCE_MS = 8000;
  const OPTIONS = ["lang", "theme", "mode", "invite"];
  // Tall below 560px of width, and wide from there on.
  const STYLE =
    ":host{display:block;position:relative;width:100%;overflow:hidden}:host([hidden]){display:none}" +
    ":host::before{content:'';display:block;padding-top:clamp(320px,clamp(66%,(560px - 100%)*999,180%),90vh)}" +
    "iframe{position:absolute;top:0;left:0;width:100%;height:100%;border:0}";

  /** @type {Set<Table>} */
  const tables = new Set();

  // A frame may have no storage, so this page keeps its seat for it.
  /** @type {Record<string, string>} */
  const kept = {};
  let lasting = true;
  try {
    for (const [name, value] of Object.entries(localStorage)) note(name, value);
  } catch {
    lasting = false;
  }

  /** @param {string | null} name @param {string | null} value @param {Table} [writer] @returns {void} */
  function note(name, value, writer) {
    if (!name?.startsWith(PREFIX)) return;
    const key = name.slice(PREFIX.length);
    if (value === null) delete kept[key];
    else kept[key] = value;
    for (const table of tables) if (table !== writer) table.port?.postMessage({ key, value });
  }

  /** Empty if nobody is logged in there, and `null` if the site fails to say. @param {string} url @returns {Promise<string | null>} */
  async function fetchToken(url) {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), TOKEN_PATIENCE_MS);
    try {
      const answer = await fetch(url, { cache: "no-store", signal: limit.signal });
      if (answer.ok) return (await answer.text()).trim();
      return [401, 403].includes(answer.status) ? "" : null;
    } catch {
      return null;
    }
  }

  class Table extends HTMLElement {
    /** @returns {string[]} */
    static get observedAttributes() {
      return [...TARGETS, ...OPTIONS, "token", "token-url"];
    }

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      try {
        // Unlike a <style>, it is allowed by any content security policy.
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(STYLE);
        shadow.adoptedStyleSheets = [sheet];
      } catch {
        shadow.appendChild(document.createElement("style")).textContent = STYLE;
      }
      this.sight = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && this.load(), { rootMargin: "200px" });
    }

    /** @returns {void} */
    connectedCallback() {
      const target = TARGETS.find((name) => this.value(name));
      this.path = target ? `${target}/${encodeURIComponent(this.value(target))}` : "";
      // Alike tables on one page are told apart by their ids, or else by their order.
      // One that this replaces may not have been told yet that it is gone.
      const taken = [...tables].map((table) => table.isConnected && table.place);
      let count = 0;
      do this.place = `${this.path} ${this.id} ${count++}`;
      while (taken.includes(this.place));
      tables.add(this);
      this.sight.observe(this);
    }

    /** @returns {void} */
    disconnectedCallback() {
      tables.delete(this);
      this.sight.disconnect();
      this.frame?.remove();
      this.frame = this.port = undefined;
    }

    /** @param {string} name @param {string | null} before @param {string | null} after @returns {void} */
    attributeChangedCallback(name, before, after) {
      if (before === after || !tables.has(this)) return;
      if (name.startsWith("token")) return void this.send({});
      this.disconnectedCallback();
      this.connectedCallback();
    }

    /** @param {string} name @returns {string} */
    value(name) {
      return (this.getAttribute(name) ?? "").trim();
    }

    /** @returns {void} */
    load() {
      this.sight.disconnect();
      if (this.frame || !tables.has(this)) return;
      const url = new URL(`embed/${this.path}`, ROOT);
      for (const name of OPTIONS) if (this.value(name)) url.searchParams.set(name, this.value(name));
      url.hash = `loader=${self.origin}`;
      this.frame = Object.assign(document.createElement("iframe"), {
        src: url.href,
        title: this.title || "牌桌 Paizhuo",
        allow: "autoplay; clipboard-write; screen-wake-lock",
      });
      this.shadowRoot?.append(this.frame);
    }

    /** Sends the frame `message`, with the freshest sign-in token. @param {object} message @returns {Promise<void>} */
    async send(message) {
      const { port } = this;
      const url = this.value("token-url");
      const token = port && url ? await fetchToken(url) : this.value("token");
      port?.postMessage({ ...message, token });
    }

    /** @param {MessagePort} port @returns {void} */
    greet(port) {
      this.port = port;
      port.onmessage = ({ data: { event, detail, key, value } }) => {
        if (event) return void this.dispatchEvent(new CustomEvent(`paizhuo-${event}`, { detail, bubbles: true, composed: true }));
        if (!key) return void this.send({});
        note(PREFIX + key, value, this);
        try {
          if (value === null) localStorage.removeItem(PREFIX + key);
          else localStorage.setItem(PREFIX + key, value);
        } catch {
          lasting = false;
        }
      };
      this.send({ kept, lasting, place: this.place });
    }
  }

  addEventListener("storage", ({ key, newValue }) => note(key, newValue));
  addEventListener("message", ({ source, origin, data, ports: [port] }) => {
    // In a sandboxed page, neither it nor its frames have an origin.
    const ours = origin === ROOT.origin || (origin === "null" && self.origin === "null");
    if (!ours || data !== TAG || !port) return;
    for (const table of tables) if (source && table.frame?.contentWindow === source) table.greet(port);
  });
  customElements.define(TAG, Table);
})();
