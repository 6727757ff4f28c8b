"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = id => document.getElementById(id);
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// A page that is hours old must not pass for the present.
const age = make("b");
function showAge() {
  const minutes = Math.floor((Date.now() - Date.parse(byId("finished").dateTime)) / 60000);
  const [size, unit] = minutes < 120 ? [1, "minute"] : minutes < 2880 ? [60, "hour"] : [1440, "day"];
  age.textContent = minutes < 1 ? "" : `, ${new Intl.RelativeTimeFormat("en").format(-Math.floor(minutes / size), unit)}`;
}
byId("finished").after(age);
showAge();
setInterval(showAge, 30000);

async function copy(code, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // A page that is served over plain HTTP has no clipboard API.
    getSelection().selectAllChildren(code);
    copied = document.execCommand("copy");
  }
  button.textContent = byId("said").textContent = copied ? "Copied" : "Failed";
  setTimeout(() => { button.textContent = "Copy"; byId("said").textContent = ""; }, 2000);
}
for (const code of all(".command code")) {
  // A line that breaks at a hyphen would show "--flag" as two words.
  code.replaceChildren(...code.textContent.split(/( )/).map(word => word === " " ? word : make("span", {}, word)));
  const button = make("button", {ariaLabel: `Copy ${code.textContent}`}, "Copy");
  button.addEventListener("click", () => copy(code, button));
  code.after(button);
}

function reveal(hash) {
  const entry = byId(hash.slice(1));
  for (let fold = entry?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  return entry;
}
document.addEventListener("click", event => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash)?.scrollIntoView());
reveal(location.hash)?.scrollIntoView();

// The fleet's table. Its cells are the data.
const table = document.querySelector("#fleet table");
const [text, group, label, onlyNew] = ["text", "group", "label", "new"].map(byId);
const filters = all("[data-filter]");
const filterOf = key => filters.find(select => select.dataset.filter === key);
const rows = all("tbody tr", table).map((element, findings) => {
  const [state, name, hub, version, platform, labels] = element.cells;
  return {
    element,
    findings,
    rank: Number(element.dataset.rank),
    tone: state.firstChild.classList[1],
    state: state.textContent,
    name: name.firstChild.textContent,
    hub: hub.textContent,
    version: version.textContent,
    minor: version.textContent.match(/^\d+\.\d+/)?.[0] ?? "",
    platform: platform.textContent,
    rule: element.dataset.rules?.split(" ") ?? [],
    label: "",
    labelCell: labels,
    labels: new Map(all("i", labels).map(each => each.textContent.match(/^([^=]*)=(.*)$/s).slice(1))),
    isNew: name.querySelector(".new") !== null,
    words: [`${name.firstChild.textContent}@${hub.textContent}`, ...[...element.cells].map(cell => cell.textContent)].join(" ").toLowerCase(),
    entry: byId(name.firstChild.hash?.slice(1)),
  };
});
let sort = {key: "state", direction: 1};
const folded = new Set();

const natural = new Intl.Collator("en", {numeric: true}).compare;
/** 4.9 comes before 4.10, and 4.18.0-rc.1 before 4.18.0. */
function byVersion(a, b) {
  const [first, second] = [a, b].map(version => version.split("-")[0]);
  return natural(first, second) || (a === first) - (b === second) || natural(a, b);
}
/** Rows that lack the value come last, in either direction. */
const by = (key, direction = 1) => (a, b) => {
  if (key === "state") return direction * (a.rank - b.rank);
  if (key === "findings") return direction * (a.findings - b.findings);
  return (a[key] === "") - (b[key] === "") || direction * (key === "version" ? byVersion : natural)(a[key], b[key]);
};
function grouped(some, key) {
  const groups = new Map();
  for (const row of [...some].sort(by(key))) {
    if (!groups.has(row[key])) groups.set(row[key], []);
    groups.get(row[key]).push(row);
  }
  return groups;
}

function offer(select) {
  const key = select.dataset.filter;
  const values = key === "rule" ? [...new Set(rows.flatMap(row => row.rule))].sort() : [...grouped(rows, key).keys()];
  select.replaceChildren(new Option("Any", ""), ...values.filter(Boolean).map(value => new Option(value, value)));
}

function showLabel() {
  for (const row of rows) {
    const value = row.labels.get(label.value);
    row.labelCell.textContent = row.label = value === "" ? "(empty)" : value ?? "";
  }
  table.classList.toggle("no-label", label.value === "");
  table.querySelector("[data-key=label] button").textContent = label.value;
  offer(filterOf("label"));
  filterOf("label").parentElement.hidden = label.value === "";
}

function matches(row, terms) {
  return filters.every(({value, dataset}) => value === "" || [row[dataset.filter]].flat().includes(value))
    && (!onlyNew?.checked || row.isNew)
    && terms.every(term => row.words.includes(term)
      || (row.details ??= row.entry?.textContent.toLowerCase() ?? "").includes(term));
}

function groupOf(name, members) {
  const id = `${group.value} ${name}`;
  const tally = [...grouped(members, "state")].map(([state, some]) =>
    make("span", {className: `mark ${some[0].tone}`}, `${some.length} ${state}`));
  const button = make("button", {}, make("span", {}, name || "None"), ...tally.flatMap(each => [" ", each]));
  const fold = () => {
    button.ariaExpanded = !folded.has(id);
    members.forEach(row => { row.element.hidden = folded.has(id); });
  };
  button.addEventListener("click", () => {
    if (!folded.delete(id)) folded.add(id);
    fold();
  });
  fold();
  const heading = make("th", {colSpan: label.value === "" ? 6 : 7, scope: "rowgroup"}, button);
  return make("tbody", {}, make("tr", {}, heading), ...members.map(row => row.element));
}

function draw() {
  const terms = text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const shown = rows.filter(row => matches(row, terms)).sort(by(sort.key, sort.direction));
  shown.forEach(row => { row.element.hidden = false; });
  all("tbody", table).forEach(body => body.remove());
  table.append(...group.value === ""
    ? [make("tbody", {}, ...shown.map(row => row.element))]
    : [...grouped(shown, group.value.split(":")[0])].map(([name, members]) => groupOf(name, members)));
  all("thead th", table).forEach(heading => {
    heading.ariaSort = heading.dataset.key !== sort.key ? null : sort.direction > 0 ? "ascending" : "descending";
  });
  byId("fold").hidden = group.value === "";
  byId("shown").value = `${shown.length} of ${rows.length} shown`;
}

function reset(state) {
  [text, ...filters].forEach(control => { control.value = ""; });
  if (onlyNew) onlyNew.checked = false;
  filterOf("state").value = state;
  draw();
}

for (const heading of all("thead th", table)) {
  const button = make("button", {}, heading.textContent);
  const key = heading.dataset.key;
  button.addEventListener("click", () => {
    sort = {key, direction: sort.key === key ? -sort.direction : 1};
    draw();
  });
  heading.replaceChildren(button);
}
for (const [key, name] of Object.entries({hub: "Hub", minor: "Minor version", version: "Version", platform: "Platform", state: "State"})) {
  group.add(new Option(name, key));
}
for (const key of [...new Set(rows.flatMap(row => [...row.labels.keys()]))].sort()) {
  group.add(new Option(`Label ${key}`, `label:${key}`));
  label.add(new Option(key, key));
}
// The table has one column for a label, so grouping by a label and choosing one go together.
group.addEventListener("change", () => {
  if (group.value.startsWith("label:") && group.value !== `label:${label.value}`) {
    label.value = group.value.slice("label:".length);
    showLabel();
  }
});
label.addEventListener("change", () => {
  if (group.value.startsWith("label:")) group.value = label.value && `label:${label.value}`;
  showLabel();
});
byId("controls").addEventListener("change", event => event.target === text || draw());
text.addEventListener("input", draw);
byId("fold").addEventListener("click", () => {
  const open = all("[aria-expanded=true]", table);
  (open.length > 0 ? open : all("[aria-expanded]", table)).forEach(button => button.click());
});
byId("clear").addEventListener("click", () => reset(""));
all("a[data-state]").forEach(tile => tile.addEventListener("click", () => reset(tile.dataset.state || "")));
filters.forEach(offer);
showLabel();
label.parentElement.hidden = label.length === 1;
byId("controls").hidden = false;
draw();
