// Checks that a screen passes axe-core in both themes, fits a small phone and can be hit with a finger.
import { expect } from "@playwright/test";
import axe from "axe-core";

/** Controls under 44 px, and anything that makes the page scroll sideways. The stage has its own tests. */
function misfits() {
  const controls = [...document.querySelectorAll("a, button, input, select, summary")].filter((control) => !control.closest(".stage, p"));
  const small = controls.filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return width > 1 && Math.min(width, height) < 43.5;
  });
  const wide = [...document.querySelectorAll("html, .table-room, .dialog-body, .result-body")].filter((box) => box.scrollWidth > box.clientWidth);
  return [...small, ...wide].map((element) => element.outerHTML.slice(0, 120));
}

export async function audit(page, screen) {
  // Evaluated, since the content security policy would refuse a script tag.
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  for (const [theme, width, height] of [["dark", 568, 320], ["light", 320, 568]]) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme: theme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", theme);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), `${screen}, ${theme}`).toEqual([]);
    expect.soft(await page.evaluate(misfits), `${screen}, ${width} by ${height}`).toEqual([]);
  }
}
