// Under scripts/dev, keeps an open page up to date: new styles are swapped in, and anything else reloads it.
"use strict";

setInterval(async () => {
  const html = await fetch(document.baseURI).then((answer) => answer.text()).catch(() => "");
  const [own, served] = [document, new DOMParser().parseFromString(html, "text/html")].map((page) => ({
    root: page.documentElement.dataset,
    styles: page.querySelector('link[rel="stylesheet"]'),
    // Its name changes with any of the code.
    boot: page.querySelector('script[src^="assets/boot"]')?.getAttribute("src"),
  }));
  // None is served while the server starts, or while Trunk writes.
  if (!served.root.build || served.root.build === own.root.build) return;
  const href = served.styles.getAttribute("href");
  if (served.boot !== own.boot || href === own.styles.getAttribute("href")) return location.reload();
  own.styles.setAttribute("href", href);
  own.root.build = served.root.build;
}, 500);
