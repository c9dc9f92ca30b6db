// The overview and the table. What the table shows is all in the address, so Back, a reload and a copied link restore it.
// Text from files only ever becomes `textContent`.
const ROWS = 100;
const byId = id => document.getElementById(id);
const [suite, ...problems] = byId("data").textContent.trim().split("\n").map(line => JSON.parse(line));
const byName = new Map(problems.map(problem => [problem.name, problem]));
const secondsOf = problem => (problem.microseconds / 1e6).toFixed(6);
problems.forEach((problem, rank) => {
  problem.rank = rank;
  problem.note = [problem.gist, ...problem.changes.slice(0, 3).map(change => "changed: " + change.text),
                  ...problem.warnings.slice(0, 3).map(text => "warning: " + text)].filter(Boolean).join("\n");
});

function add(parent, tag, text, className) {
  const element = parent.appendChild(document.createElement(tag));
  if (text) element.textContent = text;
  if (className) element.className = className;
  return element;
}

// ---- The address

const FILTERS = new Map([
  ["", () => true],
  ["attention", problem => problem.outcome !== "holds"],
  ["changed", problem => problem.changes.length > 0],
  ["warned", problem => problem.warnings.length > 0],
  ...suite.verifies ? [["verified", problem => problem.verified === "yes"], ["unverified", problem => problem.verified === "no"]] : [],
  ...suite.rejections ? [["rejected", problem => problem.verified === "rejected"]] : [],
  ...["fails", "refused", "unknown", "unsolved", "holds"].map(verdict => [verdict, problem => problem.verdict === verdict]),
]);
const order = (a, b) => (a > b) - (a < b);
const names = new Intl.Collator("en", {numeric: true});
// This number only orders rows. What they show is the exact text.
function sizeOf(margin) {
  const [above, below = 1] = margin.exact.replace("inf", "Infinity").split("/");
  return above / below;
}
const SORTS = new Map([
  ["verdict", (a, b) => a.rank - b.rank],
  ["name", (a, b) => names.compare(a.name, b.name)],
  ["margin", (a, b) => b.margin.in_seconds - a.margin.in_seconds || order(sizeOf(a.margin), sizeOf(b.margin))],
  ["time", (a, b) => a.microseconds - b.microseconds],
  ["note", (a, b) => order(a.note, b.note)],
]);
const USUAL = {open: "", search: "", show: "", sort: "verdict", page: ""};
let view = USUAL;
let listed = {key: null, problems: []};
let isTyping = false;

function viewInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const found = Object.fromEntries(Object.entries(USUAL).map(([key, usual]) => [key, given.get(key) ?? usual]));
  if (!FILTERS.has(found.show)) found.show = USUAL.show;
  if (!SORTS.has(found.sort.replace(/^-/, ""))) found.sort = USUAL.sort;
  return found;
}

function addressOf(wanted) {
  return "#" + new URLSearchParams(Object.entries(wanted).filter(([key, value]) => value !== USUAL[key]));
}

// An address without a page means that of the open problem, or else the first.
const impliedPage = () => 1 + Math.floor(Math.max(0, listedIn(view).indexOf(byName.get(view.open))) / ROWS);

function go(changes, replaces) {
  view = {...view, ...changes};
  if (view.page === String(impliedPage())) view.page = "";
  if (addressOf(view) !== (location.hash || "#")) history[replaces ? "replaceState" : "pushState"](null, "", addressOf(view));
  isTyping = false;
  showTable();
}

function listedIn({search, show, sort}) {
  const key = JSON.stringify([search, show, sort]);
  if (key === listed.key) return listed.problems;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const textOf = problem => problem.text ??=
    [problem.name, problem.note, problem.details, ...problem.changes.map(change => change.text)].join("\n").toLowerCase();
  const column = sort.replace(/^-/, "");
  const sign = column === sort ? 1 : -1;
  const matching = problems.filter(problem => FILTERS.get(show)(problem) && words.every(word => textOf(problem).includes(word)));
  // Those without a margin come last in either direction.
  const isBlank = problem => column === "margin" && !problem.margin;
  matching.sort((a, b) => isBlank(a) || isBlank(b) ? isBlank(a) - isBlank(b) : sign * SORTS.get(column)(a, b));
  listed = {key, problems: matching};
  return matching;
}

// Opens a problem from outside the table.
function leadTo(name) {
  go({open: name, page: "", ...listedIn(view).includes(byName.get(name)) ? {} : {search: "", show: ""}});
  revealOpen();
}

function linkTo(name) {
  const link = Object.assign(document.createElement("a"), {textContent: name, href: addressOf({open: name})});
  link.onclick = event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leadTo(name);
  };
  return link;
}

// ---- The table

const VERIFICATIONS = {yes: ["verified", "quiet"], no: ["not verified", "unknown"], rejected: ["REJECTED", "fails"]};
const rowButtons = () => [...byId("rows").querySelectorAll(".problem button")];

function revealOpen() {
  const row = document.querySelector("tr.open");
  if (!row) return;
  row.querySelector("button").focus({preventScroll: true});
  row.scrollIntoView();
  byId("evidence").dataset.isAimedAt = "true";
}

function showEvidence(problem) {
  const cell = Object.assign(add(Object.assign(add(byId("rows"), "tr"), {id: "evidence"}), "td"), {colSpan: 5});
  const changes = problem.changes.map(change => `changed (${change.kind}): ${change.text}`);
  Object.assign(add(cell, "pre", problem.details + changes.join("\n")), {tabIndex: 0});
  if (problem.no_source) add(cell, "p", "No source line: " + problem.no_source);
  problem.picture ? showPicture(cell, problem) : add(cell, "p", "No picture: " + problem.no_picture);
}

function showRow(problem, page) {
  const isOpen = problem === byName.get(view.open);
  const row = add(byId("rows"), "tr", "", isOpen ? "problem open" : "problem");
  const verdict = add(row, "td", problem.verdict, "verdict " + problem.outcome);
  if (problem.verified) add(verdict, "small", ...VERIFICATIONS[problem.verified]);
  Object.assign(add(add(row, "td", "", "name"), "button", problem.name, "link"), {ariaExpanded: isOpen, tabIndex: -1});
  add(row, "td", problem.margin?.text, "margin");
  add(row, "td", problem.verdict === "unsolved" ? "" : secondsOf(problem), "time");
  add(row, "td", problem.note, "note");
  row.onclick = event => {
    // A drag that selects a name is no click.
    if (event.detail > 0 && !getSelection().isCollapsed && row.contains(getSelection().anchorNode)) return;
    const top = row.getBoundingClientRect().top;
    const place = rowButtons().indexOf(row.querySelector("button"));
    go({open: isOpen ? "" : problem.name, page: String(page)});
    // The row stays where it was on the screen, although evidence above it may have closed.
    const button = rowButtons()[place];
    scrollBy(0, button.closest("tr").getBoundingClientRect().top - top);
    button.focus({preventScroll: true});
  };
  if (isOpen) showEvidence(problem);
}

function showTable() {
  const matching = listedIn(view);
  const pages = Math.max(1, Math.ceil(matching.length / ROWS));
  const page = Math.max(1, Math.min(pages, parseInt(view.page) || impliedPage()));
  const first = (page - 1) * ROWS;
  const shown = matching.slice(first, first + ROWS);
  byId("search").value = view.search;
  byId("filter").value = view.show;
  for (const header of document.querySelectorAll("th"))
    header.ariaSort = {[header.dataset.key]: "ascending", ["-" + header.dataset.key]: "descending"}[view.sort] ?? null;
  byId("rows").replaceChildren();
  for (const problem of shown) showRow(problem, page);
  // Tab stops at one row, and the arrow keys lead to the others.
  if (shown.length > 0) rowButtons()[Math.max(0, shown.indexOf(byName.get(view.open)))].tabIndex = 0;
  byId("count").textContent = shown.length > 0 ? `${first + 1} to ${first + shown.length} of ${matching.length}` : "No problem matches";
  byId("absent").textContent = view.open && !byName.has(view.open) ? `This run has no problem named ${view.open}` : "";
  byId("pages").hidden = pages === 1;
  byId("page").textContent = `Page ${page} of ${pages}`;
  for (const [id, goal] of [["previous", page - 1], ["next", page + 1]]) {
    byId(id).disabled = goal < 1 || goal > pages;
    byId(id).onclick = () => {
      go({page: String(goal)});
      rowButtons()[0].focus();
    };
  }
}

function listenToTable() {
  for (const header of document.querySelectorAll("th")) {
    const key = header.dataset.key;
    const [first, second] = key === "time" ? ["-" + key, key] : [key, "-" + key];
    header.onclick = () => go({sort: view.sort === first ? second : first, page: "1"});
  }
  // A whole search is one step of the history, and not each of its letters.
  byId("search").oninput = () => {
    go({search: byId("search").value, page: "1"}, isTyping);
    isTyping = true;
  };
  byId("search").onblur = () => { isTyping = false; };
  byId("search").onkeydown = event => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    rowButtons()[0]?.focus();
  };
  byId("filter").onchange = () => go({show: byId("filter").value, page: "1"});
  byId("skip").onclick = () => byId("search").focus();
  byId("rows").addEventListener("focusin", event => {
    if (event.target.closest(".problem")) for (const button of rowButtons()) button.tabIndex = button === event.target ? 0 : -1;
  });
  byId("rows").onkeydown = event => {
    if (event.key === "Escape") return document.querySelector("tr.open")?.click();
    const buttons = rowButtons();
    const place = buttons.indexOf(event.target);
    const goal = {ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: buttons.length - 1}[event.key];
    if (place < 0 || goal === undefined || event.altKey) return;
    event.preventDefault();
    buttons[goal]?.focus();
  };
  addEventListener("keydown", event => {
    if (event.key !== "/" || event.target === byId("search") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId("search").focus();
  });
}

// ---- The overview

// A long list begins with a few items, and grows on request.
function showList(parent, items, fill) {
  const list = add(parent, "ul");
  const more = add(parent, "button", "", "link");
  const grow = count => {
    for (const item of items.slice(list.children.length, list.children.length + count)) fill(add(list, "li"), item);
    more.textContent = `and ${items.length - list.children.length} more`;
    more.hidden = list.children.length === items.length;
  };
  more.onclick = () => {
    const firstNew = list.children.length;
    grow(200);
    list.children[firstNew].querySelector("a")?.focus();
  };
  grow(items.length > 6 ? 5 : 6);
}

function showChanges(section, against) {
  if (!against) return add(section, "p", "This run was not compared with another. `taut report --against DIR` does that.", "quiet");
  add(section, "p", `Since ${against.run}, started ${against.started}`, "quiet");
  for (const doubt of against.doubts) add(section, "p", doubt, "alarm");
  const all = [...problems, ...against.vanished].flatMap(problem => problem.changes.map(change => ({problem, change})));
  if (all.length === 0) add(section, "p", against.no_change);
  for (const {kind, heading} of against.kinds) {
    const own = all.filter(({change}) => change.kind === kind).sort((a, b) => b.change.worse - a.change.worse);
    if (own.length === 0) continue;
    add(section, "h3", `${heading} (${own.length})`);
    showList(section, own, (item, {problem, change}) => {
      item.append(problem.verdict ? linkTo(problem.name) : problem.name, ": ");
      if (change.worse) add(item, "span", "worse: ", "fails");
      item.append(change.text);
    });
  }
  add(section, "p", against.times, "quiet");
}

function showMargins(section, margins) {
  if (margins.length === 0) return add(section, "p", "No requirement is met with a margin.", "quiet");
  add(section, "p", "Of the requirements that are met", "quiet");
  for (const inSeconds of [true, false]) {
    const own = margins.filter(margin => margin.in_seconds === inSeconds);
    if (own.length === 0) continue;
    if (!inSeconds && own.length < margins.length) add(section, "h3", "In files without units");
    showList(section, own, (item, {problem, margin, requirement}) => {
      add(item, "strong", margin);
      item.append(" in ", linkTo(problem), ": " + requirement);
    });
  }
}

function followAddress() {
  view = viewInAddress();
  isTyping = false;
  showTable();
  revealOpen();
}

document.title = `${suite.run}, ${suite.started} · Taut report`;
byId("run").textContent = "Taut report: " + suite.run;
byId("started").textContent = "Started " + suite.started;
for (const rejection of suite.rejections ?? []) add(byId("gaps"), "p", "Error: " + rejection, "alarm");
for (const option of [...byId("filter").options]) if (!FILTERS.has(option.value)) option.remove();
for (const gap of suite.gaps) add(byId("gaps"), "p", "Incomplete: " + gap, "alarm");
byId("tally").textContent = suite.tally + ".";
showChanges(byId("changes"), suite.against);
showMargins(byId("margins"), suite.margins);
plotTimes(problems);
listenToTable();
addEventListener("popstate", followAddress);
followAddress();
