// Starts the wasm of the page or of the admin console, or says why it cannot.
// It is written in ES5, so that even a browser too old for the rest can show the message.
/* global Promise -- used only once the browser has been found new enough */
(function () {
  "use strict";

  var here = location.href.split(/[?#]/)[0];
  var embedded = here.indexOf(url("embed/")) === 0;
  var admin = here.concat("/").indexOf(url("admin/")) === 0;
  var program = admin
    ? { script: "assets/admin.js", wasm: "assets/admin_bg.wasm" }
    : { script: "assets/page.js", wasm: "assets/page_bg.wasm" };

  /** How long the page has the network to itself, before the rest of it is fetched for later. */
  var HEAD_START_MS = 3000;
  /** The file of each part of the page's wasm that is not loaded. Only a release build has any. @type {Record<string, string>} */
  var missing = { __PARTS__: "" };
  /** The parts that wait for `style/*.later.css`, which is the part `styles`. */
  var STYLED_LATER = /^(browse|cover|extras|practice|profile|replay|rooms)$|-(guide|editor)$/;
  /** Those and these wait for the part `growth`, since they may show or change the profile. */
  var WITH_GROWTH = /-kit$/;
  /** @type {Record<string, Promise<void>>} */
  var loading = {};
  /** The exports of the wasm's core. @type {Promise<WebAssembly.Exports>} */
  var core;
  /** @type {(exports: Promise<WebAssembly.Exports>) => void} */
  var provideCore;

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

  /** xtask/src/page/split/write.rs says what a part imports. @param {WebAssembly.Module} part @returns {Promise<unknown>} */
  function link(part) {
    return core.then(function (exports) {
      var table = /** @type {WebAssembly.Table} */ (exports.table);
      /** @type {WebAssembly.ModuleImports} */
      var slots = {};
      WebAssembly.Module.imports(part).forEach(function (wanted) {
        if (wanted.module === "slots") slots[wanted.name] = table.get(Number(wanted.name));
      });
      return WebAssembly.instantiate(part, { core: exports, slots: slots });
    });
  }

  /** @param {Response} answer @returns {Promise<WebAssembly.Module>} */
  function compile(answer) {
    if (!answer.ok) return Promise.reject(answer.status);
    if (WebAssembly.compileStreaming && answer.headers.get("content-type") === "application/wasm") {
      return WebAssembly.compileStreaming(answer);
    }
    return answer.arrayBuffer().then(function (bytes) {
      return WebAssembly.compile(bytes);
    });
  }

  /** @param {string} path @returns {Promise<unknown>} */
  function addStyles(path) {
    return new Promise(function (resolve, reject) {
      var sheet = document.createElement("link");
      sheet.rel = "stylesheet";
      sheet.href = url(path);
      sheet.onload = resolve;
      sheet.onerror = reject;
      document.head.appendChild(sheet);
    });
  }

  /** @param {string} name @returns {Promise<unknown>} */
  function fetchPart(name) {
    if (name === "styles") return addStyles(missing[name]);
    var styled = STYLED_LATER.test(name);
    var needs = Promise.all([styled && loadPart("styles"), (styled || WITH_GROWTH.test(name)) && loadPart("growth")]);
    // If both fail, the wasm's status says why.
    needs.catch(function () {});
    return fetch(url(missing[name])).then(compile).then(function (part) {
      return needs.then(function () {
        return link(part);
      });
    });
  }

  /** @param {string} name @returns {Promise<void>} */
  function loadPart(name) {
    if (!missing[name]) return Promise.resolve();
    loading[name] = loading[name] || fetchPart(name).then(function () {
      delete missing[name];
    }, function (cause) {
      delete loading[name];
      throw cause;
    });
    return loading[name];
  }

  /** The part that this address shows first, if it is a way to a first deal. @returns {string} */
  function firstPart() {
    if (embedded) return "cover";
    if (here.indexOf(url("t/")) === 0) return "door";
    if (here.indexOf(url("r/")) === 0) return "rooms";
    return here === url("") ? "front" : "";
  }

  /** So that a page which is open goes on working with no network, or after the server's upgrade. @returns {void} */
  function loadEveryPart() {
    Object.keys(missing).reduce(function (before, name) {
      return before.then(function () {
        return loadPart(name);
      });
    }, Promise.resolve()).catch(function () {});
  }

  /** @returns {void} */
  function keepForOffline() {
    // A frame is a guest on another site's page, and takes only what it shows.
    if (window.top !== window || embedded) return;
    var withoutWorker = admin ? function () {} : loadEveryPart;
    // Plain HTTP has no service workers, and forbidden storage refuses them.
    if (window.isSecureContext && "serviceWorker" in navigator) {
      navigator.serviceWorker.register(url("sw.js")).catch(withoutWorker);
    } else {
      withoutWorker();
    }
  }

  /** Asks for what the front page lists, if anybody may see that. @returns {Promise<string | null> | null} */
  function askForRules() {
    var offer = /** @type {HTMLMetaElement | null} */ (document.querySelector('meta[name="paizhuo-rules"]'));
    return offer && fetch(url(offer.content)).then(function (answer) {
      return answer.ok ? answer.text() : null;
    }).catch(function () {
      return null;
    });
  }

  /** @param {Promise<Response>} wasm @returns {void} */
  function start(wasm) {
    // The script has loaded without defining this if the browser could not parse it.
    if (typeof wasm_bindgen !== "function") return fail("browser");
    provideCore(wasm_bindgen({ module_or_path: wasm }));
    core.then(function () {
      setTimeout(keepForOffline, HEAD_START_MS);
    }, function (error) {
      fail(error instanceof WebAssembly.CompileError || error instanceof WebAssembly.LinkError ? "browser" : "network");
    });
  }

  if (typeof WebAssembly !== "object" || typeof fetch !== "function" || typeof ResizeObserver !== "function") {
    return fail("browser");
  }

  var wasm = fetch(url(program.wasm));
  wasm.catch(function () {
    fail("network");
  });
  var rules = askForRules();
  core = new Promise(function (resolve) {
    provideCore = resolve;
  });
  // The page asks for it again if this fails, and then says so.
  loadPart(firstPart()).catch(function () {});

  window.paizhuo = {
    hasPart: function (name) {
      // The console's wasm is not split.
      return admin || !missing[name];
    },
    loadPart: loadPart,
    takeRules: function () {
      var taken = Promise.resolve(rules);
      rules = null;
      return taken;
    },
    startWorker: function (name) {
      var starter = url("assets/start-worker.js");
      if (self.origin !== "null") return new Worker(starter, { name: name });
      // A worker must have its page's origin, which in a sandbox only a blob does.
      var code = "self.starter = " + JSON.stringify(starter) + "; importScripts(starter);";
      return new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { name: name });
    }
  };

  // In a frame the wasm must not start before it has its own storage, or it would use the site's.
  var framed = embedded && load("assets/frame.js").then(function () {
    return window.paizhuo.framing || Promise.reject(new Error("frame.js did not run"));
  });
  Promise.all([load(program.script), load("assets/translation.js"), framed, admin && loadPart("styles")]).then(function () {
    whenParsed(function () {
      start(wasm);
    });
  }, function () {
    fail("network");
  });
})();
