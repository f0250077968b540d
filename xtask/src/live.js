// Under scripts/dev, keeps an open page up to date: new styles are swapped in, and new code reloads it.
"use strict";

setInterval(async () => {
  const html = await fetch(document.baseURI).then((answer) => answer.text(), () => "");
  const served = new DOMParser().parseFromString(html, "text/html");
  const [styles, code] = ['link[rel="stylesheet"]', 'script[src^="assets/boot"]'];
  const href = served.querySelector(styles)?.getAttribute("href");
  // The server is starting, or Trunk is writing.
  if (!href) return;
  if (served.querySelector(code).getAttribute("src") !== document.querySelector(code).getAttribute("src")) location.reload();
  else if (href !== document.querySelector(styles).getAttribute("href")) document.querySelector(styles).setAttribute("href", href);
}, 500);
