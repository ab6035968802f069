// A flow as a chart: steps down a line, and each branch to the side of its step.

import { h } from "../base/dom.js";
import { inLanguage, t } from "../base/language.js";
import { remark } from "./panels.js";

const SPOKEN = ["say", "confirm", "handoff"];

/** `runs` has the places of the steps that each turn ran, up to the one shown; `task` is the one that waits, if any. */
export function diagram(flows, intent, runs, task) {
  const taken = runs.at(-1);
  const name = [taken.length && intent, taken[0]?.split(":")[0], task?.flow].find(
    (each) => each && Object.hasOwn(flows, each),
  );
  if (!name) return remark(t("No flow ran in this turn.", "本轮没有运行流程。"));
  const begun = runs.findLastIndex((places) => places.includes(`${name}:steps.0`));
  const chart = new Chart(flows, runs.slice(Math.max(begun, 0)).flat(), taken, task?.flow === name ? task.step : null);
  const meanings = {
    "earlier-turn": t("earlier", "此前"),
    taken: t("this turn", "本轮"),
    current: t("waiting", "等待中"),
  };
  const legend = h(
    "span.legend",
    Object.entries(meanings).map(([state, words]) => h(`span.${state}`, words)),
  );
  return [
    h("p.entry", h("span", h("strong", inLanguage(flows[name].title)), " ", h("code.muted", name)), legend),
    chart.block(flows[name].steps, [name]),
  ];
}

class Chart {
  constructor(flows, passed, taken, current) {
    Object.assign(this, { flows, passed, taken, current });
  }

  /** `callers` are the flows being drawn around this block; one that calls itself is drawn once. */
  block(steps, callers) {
    return h(
      "ol.steps",
      steps.map((step) => this.#step(step, callers)),
    );
  }

  #step({ place, kind, label, branches }, callers) {
    const words = inLanguage(label);
    const face = [h("b", kind), h(SPOKEN.includes(kind) ? "span" : "code", { title: words }, words)];
    const called = kind === "call" && !callers.includes(words) && this.flows[words];
    const node = called ? this.#call(face, this.block(called.steps, [...callers, words])) : h("div.node", face);
    const sides = Object.entries(branches).map(([name, steps]) =>
      h("div.branch", h("small", name), this.block(steps, callers)),
    );
    const state = this.#stateOf(place);
    return h(`li.step.${state}`, { "data-kind": kind, "aria-current": state === "current" && "step" }, node, sides);
  }

  #stateOf(place) {
    if (place === this.current) return "current";
    if (this.taken.includes(place)) return "taken";
    return this.passed.includes(place) ? "earlier-turn" : "idle";
  }

  /** A called flow is unfolded if the task waits in it, or if nothing waits and the turn went through it. */
  #call(face, block) {
    const open = Boolean(block.querySelector(this.current ? ".current" : ".taken"));
    return h("details", { open }, h("summary.node", face), h("div.branch", block));
  }
}
