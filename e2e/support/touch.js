// A real finger, by way of the DevTools protocol: the browser makes gestures of it, as on a phone.
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function middle(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The events carry their own times, so that a busy machine cannot turn a double tap into two. */
export async function finger(page) {
  const devtools = await page.context().newCDPSession(page);
  let time = 0;
  const send = async (type, point, after) => {
    time = after === undefined ? Math.max(Date.now(), time + 700) : time + after;
    await pause(time - Date.now());
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: point ? [point] : [], timestamp: time / 1000 });
  };
  return {
    /** `after` is the milliseconds since the finger last left the glass. Without it there is a rest first. */
    async tap(point, after) {
      await send("touchStart", point, after);
      await send("touchEnd", null, 40);
    },
    /** One quick stroke through these points, which leaves the glass at full speed. */
    async swipe(start, ...rest) {
      await send("touchStart", start);
      for (const end of rest) {
        for (const part of [0.25, 0.5, 0.75, 1]) await send("touchMove", { x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part }, 12);
        start = end;
      }
      await send("touchEnd", null, 4);
    },
  };
}

export async function doubleTap(locator, between = async () => {}) {
  const [hand, point] = [await finger(locator.page()), await middle(locator)];
  await hand.tap(point);
  await between(point);
  await hand.tap(point, 300);
  return hand;
}
