// Starts the wasm of the page or of the admin console, or says why it cannot.
// It is written in ES5, so that even a browser too old for the rest can show the message.
(function () {
  "use strict";

  var program = location.href.split(/[?#]/)[0].concat("/").indexOf(url("admin/")) === 0
    ? { script: "assets/admin.js", wasm: "assets/admin_bg.wasm" }
    : { script: "assets/page.js", wasm: "assets/page_bg.wasm" };

  /** @param {string} path @returns {string} */
  function url(path) {
    return document.baseURI + path;
  }

  /** @param {() => void} then @returns {void} */
  function whenParsed(then) {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", then);
    else then();
  }

  /** @param {"network" | "browser"} cause @returns {void} */
  function fail(cause) {
    whenParsed(function () {
      var notes = document.querySelectorAll("#splash [data-note]");
      for (var i = 0; i < notes.length; i++) {
        var note = /** @type {HTMLElement} */ (notes[i]);
        note.hidden = note.getAttribute("data-note") !== cause;
      }
    });
  }

  /** Waits for the page to have started, so that the two do not compete for the network. @returns {void} */
  function keepForOffline() {
    // Plain HTTP has no service workers, a frame needs none, and forbidden storage refuses them.
    if (window.isSecureContext && window.top === window && "serviceWorker" in navigator) {
      navigator.serviceWorker.register(url("sw.js")).catch(function () {});
    }
  }

  /** @param {Promise<Response>} wasm @returns {void} */
  function start(wasm) {
    // The script has loaded without defining this if the browser could not parse it.
    if (typeof wasm_bindgen !== "function") return fail("browser");
    wasm_bindgen({ module_or_path: wasm }).then(keepForOffline, function (error) {
      fail(error instanceof WebAssembly.CompileError || error instanceof WebAssembly.LinkError ? "browser" : "network");
    });
  }

  if (typeof WebAssembly !== "object" || typeof fetch !== "function" || typeof ResizeObserver !== "function") {
    return fail("browser");
  }

  window.paizhuo = {
    startWorker: function () {
      return new Worker(url("assets/start-worker.js"));
    }
  };

  var wasm = fetch(url(program.wasm));
  wasm.catch(function () {
    fail("network");
  });
  var script = document.createElement("script");
  script.src = url(program.script);
  script.onload = function () {
    whenParsed(function () {
      start(wasm);
    });
  };
  script.onerror = function () {
    fail("network");
  };
  document.head.appendChild(script);
})();
