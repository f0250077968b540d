// Runs under /embed/ before the wasm starts, and gives it `paizhuo.frame`: storage that is apart
// from the site's, and the way to the page around it. embed.js is the other end of its messages.
(() => {
  "use strict";

  const sandboxed = self.origin === "null";
  const watches = /^\s*watch[-_]*(?![\w-])/i.test(new URLSearchParams(location.search).get("mode") ?? "");
  const loaderOrigin = parent === self ? undefined : /^#loader=(.+)/.exec(location.hash)?.[1];

  /**
   * Whom a site's token is for. The server checks the token; this only keeps users' things apart.
   * @param {string} token
   * @returns {string}
   */
  function subject(token) {
    try {
      const { iss, sub } = JSON.parse(atob(token.split(".")[1].replace(/-/g, "+").replace(/_/g, "/")));
      return JSON.stringify([iss, sub]);
    } catch {
      return token && "unreadable";
    }
  }

  /**
   * Answers as a `Storage` does, from memory, and passes each change on to `save`, which throws if it will not last.
   * @param {Record<string, string>} kept
   * @param {(name: string, value: string | null) => void} save
   * @param {string} token
   * @returns {FrameStorage}
   */
  function storage(kept, save, token) {
    // One who only watches is another guest, or they would be shown any seat that they have.
    const scope = `${subject(token) || (watches ? "watcher" : "guest")} `;
    // The first two come anew with each load. So does a site's user, for whom logging out there is enough.
    const fleeting = ["rules", "invite", ...(token ? ["identity"] : [])];
    const values = new Map(Object.entries(kept));
    /** @param {string} name @param {string | null} value @returns {void} */
    const hold = (name, value) => void (value === null ? values.delete(name) : values.set(name, value));
    /** @param {string} key @param {string | null} value @returns {void} */
    const write = (key, value) => {
      hold(scope + key, value);
      if (!fleeting.includes(key)) save(scope + key, value);
    };
    return {
      getItem: (key) => values.get(scope + key) ?? null,
      setItem: write,
      removeItem: (key) => write(key, null),
      follow(name, value) {
        hold(name, value);
        if (name.startsWith(scope)) dispatchEvent(new StorageEvent("storage", { key: name.slice(scope.length) }));
      },
    };
  }

  /** A plain frame uses the browser's storage if it may, under names of its own. @returns {Frame} */
  function alone() {
    const prefix = `paizhuo-frame ${document.baseURI} `;
    /** @type {Record<string, string>} */
    const kept = {};
    try {
      for (const name of Object.keys(localStorage)) {
        if (name.startsWith(prefix)) kept[name.slice(prefix.length)] = localStorage[name];
      }
    } catch {
      // Saving fails too, and the player is told then.
    }
    /** @param {string} name @param {string | null} value @returns {void} */
    const save = (name, value) => (value === null ? localStorage.removeItem(prefix + name) : localStorage.setItem(prefix + name, value));
    const own = storage(kept, save, "");
    addEventListener("storage", ({ key, newValue, isTrusted }) => {
      if (isTrusted && key?.startsWith(prefix)) own.follow(key.slice(prefix.length), newValue);
    });
    return { storage: own, place: `${location.pathname} ${self.name}`, signsIn: false, signInFailed: false, siteToken: async () => null, raise() {} };
  }

  /** @param {string} origin @returns {Promise<Frame>} */
  async function withLoader(origin) {
    const { port1: port, port2 } = new MessageChannel();
    // The browser hands the port to no page but one of that origin. A local file has none to name.
    parent.postMessage("paizhuo-table", origin.startsWith("http") ? origin : "*", [port2]);
    /** @type {{ kept: Record<string, string>, lasting: boolean, place: string, token: string | null }} */
    const { kept, lasting, place, token } = await new Promise((resolve) => {
      port.onmessage = ({ data }) => data.kept && resolve(data);
    });
    /** @param {string} key @param {string | null} value @returns {void} */
    const save = (key, value) => {
      port.postMessage({ key, value });
      if (!lasting) throw new Error("the page around this frame cannot save");
    };
    const own = storage(kept, save, token ?? "");
    /** @type {((token: string | null) => void)[]} */
    const waiting = [];
    port.onmessage = ({ data }) => {
      if (data.key) own.follow(data.key, data.value);
      else if (data.token !== null && subject(data.token) !== subject(token ?? "")) location.reload();
      else for (const resolve of waiting.splice(0)) resolve(data.token);
    };
    return {
      storage: own,
      place,
      signsIn: Boolean(token),
      signInFailed: token === null,
      siteToken() {
        port.postMessage({});
        return new Promise((resolve) => waiting.push(resolve));
      },
      raise: (event, detail) => port.postMessage({ event, detail: JSON.parse(detail) }),
    };
  }

  // Screens move the focus as they change. That must not take it from the page around, or scroll that page.
  const { focus } = HTMLElement.prototype;
  /** @param {FocusOptions} [options] @returns {void} */
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };

  if (sandboxed) {
    document.documentElement.dataset.sandboxed = "";
    // Without `allow-forms`, a form never hears of its button, which Enter presses too.
    addEventListener("click", (event) => {
      const button = event.target instanceof Element && event.target.closest("button");
      if (!button || button.type !== "submit" || !button.form) return;
      event.preventDefault();
      if (button.form.reportValidity()) button.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
    });
  }

  window.paizhuo.framing = (loaderOrigin ? withLoader(loaderOrigin) : Promise.resolve(alone())).then((frame) => {
    window.paizhuo.frame = frame;
  });
})();
