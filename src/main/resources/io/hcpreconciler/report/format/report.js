"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [filters, text, mode, clear, shown] =
  ["filters", "text", "mode", "clear", "shown"].map(id => document.getElementById(id));
const toggles = all("button[aria-pressed]");
const cells = all(".map a");
const words = element => element.textContent.toLowerCase();
const clusters = all(".cluster").map(element => ({
  element,
  health: element.dataset.health.split(" "),
  words: words(element.querySelector("summary")),
  incidents: all("article", element).map(article => ({article, words: words(article)})),
}));
const pressed = key => toggles
  .filter(button => button.getAttribute("aria-pressed") === "true" && key in button.dataset)
  .map(button => button.dataset[key]);

function filter() {
  const [health, rules] = [pressed("health"), pressed("rule")];
  const terms = text.value.toLowerCase().split(/\s+/);
  const matches = haystack => terms.every(term => haystack.includes(term));
  clusters.forEach((cluster, index) => {
    for (const {article, words} of cluster.incidents) {
      article.hidden = !matches(cluster.words + " " + words)
        || (rules.length > 0 && !rules.includes(article.dataset.rule))
        || (mode.value !== "" && mode.value !== article.dataset.mode);
    }
    const wanted = cluster.incidents.some(incident => !incident.article.hidden)
      || (rules.length === 0 && mode.value === "" && matches(cluster.words));
    const healthFits = health.length === 0 || health.some(each => cluster.health.includes(each));
    cluster.element.hidden = !(wanted && healthFits);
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
cells.forEach((cell, index) => cell.addEventListener("click", () => {
  if (clusters[index].element.hidden) reset();
  clusters[index].element.open = true;
}));
text.addEventListener("input", filter);
mode.addEventListener("change", filter);
clear.addEventListener("click", reset);
filters.hidden = false;
filter();
