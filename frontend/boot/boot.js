// Starts the wasm of the page or of the admin console, or says why it cannot.
// It is written in ES5, so that even a browser too old for the rest can show the message.
/* global Promise -- used only once the browser has been found new enough */
(function () {
  "use strict";

  var here = location.href.split(/[?#]/)[0];
  var embedded = here.indexOf(url("embed/")) === 0;
  var program = here.concat("/").indexOf(url("admin/")) === 0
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

  /** @param {string} path @returns {Promise<unknown>} */
  function load(path) {
    return new Promise(function (resolve, reject) {
      var script = document.createElement("script");
      script.src = url(path);
      script.onload = resolve;
      script.onerror = reject;
      document.head.appendChild(script);
    });
  }

  /** Waits for the page to have started, so that the two do not compete for the network. @returns {void} */
  function keepForOffline() {
    // Plain HTTP has no service workers, a frame needs none, and forbidden storage refuses them.
    if (window.isSecureContext && window.top === window && !embedded && "serviceWorker" in navigator) {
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
      var starter = url("assets/start-worker.js");
      if (self.origin !== "null") return new Worker(starter);
      // A worker must have its page's origin, which in a sandbox only a blob does.
      var code = "self.starter = " + JSON.stringify(starter) + "; importScripts(starter);";
      return new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    }
  };

  var wasm = fetch(url(program.wasm));
  wasm.catch(function () {
    fail("network");
  });
  // In a frame the wasm must not start before it has its own storage, or it would use the site's.
  var framed = embedded && load("assets/frame.js").then(function () {
    return window.paizhuo.framing || Promise.reject(new Error("frame.js did not run"));
  });
  Promise.all([load(program.script), framed]).then(function () {
    whenParsed(function () {
      start(wasm);
    });
  }, function () {
    fail("network");
  });
})();
