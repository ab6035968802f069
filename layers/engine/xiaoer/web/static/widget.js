// The script that a shop embeds. It is a classic script, as only those can read their own tag.
(() => {
  if (window.xiaoer?.view) return; // a theme and a plug-in may each add the tag
  const tag = document.currentScript;
  const parsed = new Promise((resolve) => (document.body ? resolve() : addEventListener("DOMContentLoaded", resolve)));
  const widget = Promise.all([import(new URL("static/$VERSION/widget/mount.js", tag.src)), parsed]).then(
    ([{ mount }]) => mount(tag.dataset),
  );
  const later =
    (name) =>
    (...values) =>
      widget.then((mounted) => mounted[name](...values));
  window.xiaoer = { open: later("open"), close: later("close"), view: later("view"), reset: later("reset") };
})();
