// Finds what large print breaks on a small screen.

/** For `addInitScript`: notes the text on the canvas's latest frame that is under 11 px. */
export function watchCanvas() {
  const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...box) {
      this.canvas.smallText = [];
      clearRect.apply(this, box);
    },
    fillText(text, ...place) {
      const { c, d } = this.getTransform();
      const size = (Number(/([\d.]+)px/.exec(this.font)[1]) * Math.hypot(c, d)) / devicePixelRatio;
      if (size < 11 && this.globalAlpha > 0) this.canvas.smallText?.push(`"${text}" is painted at ${size.toFixed(1)} px`);
      fillText.call(this, text, ...place);
    },
  });
}

/** For `page.evaluate`. */
export function misprints() {
  const found = [...document.querySelectorAll("canvas")].flatMap((canvas) => canvas.smallText ?? []);
  for (const box of document.querySelectorAll("html, body *")) {
    const { overflowX, textOverflow, fontSize } = getComputedStyle(box);
    if (box.scrollWidth <= box.clientWidth + 1 || box.matches("input, select, textarea")) continue;
    if (box.matches("html") || /auto|scroll/.test(overflowX)) found.push(`${box.className || box.tagName} scrolls sideways`);
    if (textOverflow === "ellipsis" && box.clientWidth > 1 && box.clientWidth < 3.5 * parseFloat(fontSize)) found.push(`"${box.textContent}" is cut to nothing`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const [parent, text] = [node.parentElement, node.data];
    let hidden = !text.trim() || !parent.checkVisibility({ visibilityProperty: true });
    for (let box = parent; box; box = box.parentElement) hidden ||= getComputedStyle(box).clipPath !== "none";
    if (hidden) continue;
    const scale = parent instanceof SVGElement ? parent.getScreenCTM().a : 1;
    const size = parseFloat(getComputedStyle(parent).fontSize) * scale;
    if (size < 10.95) found.push(`"${text}" is ${size.toFixed(1)} px`);
    const clipped = getComputedStyle(parent).textOverflow === "ellipsis";
    for (const { 0: word, index } of text.matchAll(/[+−]?\d+|[A-Za-z]+|\p{Script=Han}/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width > 0);
      if (new Set(pieces.map(({ top }) => Math.round(top))).size > 1 && word.length < 16) found.push(`"${word}" is split`);
      if (!clipped && pieces.some(({ left, right }) => left < -1 || right > innerWidth + 1)) found.push(`"${text}" is off the screen`);
    }
  }
  return [...new Set(found)];
}
