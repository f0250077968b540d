/** What one of the oldest browsers lacks, and why the page is whole without it. */
const SPARED = [
  // Looks only.
  "properties.accent-color",
  "properties.overscroll-behavior",
  "properties.text-underline-offset",
  // They are for phones alone, or for desktops alone.
  "properties.-webkit-tap-highlight-color",
  "properties.resize",
  "properties.text-size-adjust",
  // Safari 15.0 draws its own ring, and 20-controls.css has one for the controls that lie unseen.
  "selectors.focus-visible",
];

export default {
  extends: "stylelint-config-recommended",
  // It needs tslib without saying so, which is why package.json has it.
  plugins: ["stylelint-browser-compat"],
  rules: {
    "no-descending-specificity": null,
    "plugin/browser-compat": [
      true,
      { browserslist: ["chrome 86", "safari 15", "ios_saf 15.0-15.1"], allow: { features: SPARED, partialImplementation: true } },
    ],
  },
};
