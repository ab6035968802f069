// Browsers may block storage, and then a value lasts as long as the page.

import { BASE } from "./api.js";

function remembered(area, name) {
  const key = `xiaoer ${BASE} ${name}`;
  let fallback = null;
  return {
    get() {
      try {
        return JSON.parse(window[area].getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        if (value == null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        fallback = null;
      } catch {
        fallback = value;
      }
    },
  };
}

export const inBrowser = (name) => remembered("localStorage", name);
export const inTab = (name) => remembered("sessionStorage", name);
