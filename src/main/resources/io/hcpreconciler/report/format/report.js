"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [filters, text, mode, clear, shown] =
  ["filters", "text", "mode", "clear", "shown"].map(id => document.getElementById(id));
const toggles = all("button[aria-pressed]");
const cells = all(".map a");
const words = element => element.textContent.toLowerCase();
const clusters = all(".cluster").map(element => ({
  element,
  health: element.dataset.health,
  colours: element.dataset.colours.split(" "),
  words: words(element.querySelector("summary")),
  causes: all("article", element).map(article => ({article, words: words(article)})),
}));
const pressed = key => toggles
  .filter(button => button.getAttribute("aria-pressed") === "true" && key in button.dataset)
  .map(button => button.dataset[key]);

function filter() {
  const [health, colours, rules] = ["health", "colour", "rule"].map(pressed);
  const terms = text.value.toLowerCase().split(/\s+/);
  const matches = haystack => terms.every(term => haystack.includes(term));
  clusters.forEach((cluster, index) => {
    for (const {article, words} of cluster.causes) {
      article.hidden = !matches(cluster.words + " " + words)
        || (rules.length > 0 && !rules.includes(article.dataset.rule))
        || (mode.value !== "" && mode.value !== article.dataset.mode);
    }
    const wanted = cluster.causes.some(cause => !cause.article.hidden)
      || (rules.length === 0 && mode.value === "" && matches(cluster.words));
    const fits = (health.length === 0 || health.includes(cluster.health))
      && (colours.length === 0 || colours.some(each => cluster.colours.includes(each)));
    cluster.element.hidden = !(wanted && fits);
    cells[index].classList.toggle("out", cluster.element.hidden);
  });
  shown.value = `${clusters.filter(cluster => !cluster.element.hidden).length} of ${clusters.length} shown`;
}

function reset() {
  text.value = mode.value = "";
  toggles.forEach(button => button.setAttribute("aria-pressed", "false"));
  filter();
}

toggles.forEach(button => button.addEventListener("click", () => {
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  filter();
}));
all(".map a, .members a").forEach(link => link.addEventListener("click", () => {
  const cluster = document.querySelector(link.hash);
  if (cluster.hidden) reset();
  cluster.open = true;
}));
text.addEventListener("input", filter);
mode.addEventListener("change", filter);
clear.addEventListener("click", reset);
filters.hidden = false;
filter();
