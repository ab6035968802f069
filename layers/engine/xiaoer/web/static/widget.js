// The script that a shop embeds. It is a classic script, as only those can read their own tag.
// web/bundle.py puts the widget's modules and styles in it, so that it is the only file that a visitor fetches.
(() => {
  "use strict";
  if (window.xiaoer?.view) return; // a theme and a plug-in may each add the tag
  const tag = document.currentScript;
  const STATIC = new URL("static/$VERSION/", tag.src);
  const modules = {};
  $MODULES;
  const parsed = new Promise((resolve) => (document.body ? resolve() : addEventListener("DOMContentLoaded", resolve)));
  const widget = parsed.then(() => modules["widget/mount.js"].mount(tag.dataset, $STYLES));
  const later =
    (name) =>
    (...values) =>
      widget.then((mounted) => mounted[name](...values));
  window.xiaoer = { open: later("open"), close: later("close"), view: later("view"), reset: later("reset") };
})();
