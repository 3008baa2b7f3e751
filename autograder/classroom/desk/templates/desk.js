// The desk itself: one item at a time across the hand-ins, by keys or by mouse.
"use strict";

const LINE_KEYS = "123456789abdefgijlmoqrtvwyz";
const MAX_USED_COMMENTS = 8;
const NOTHING = { value: "", comment: "", work: "" };

let item = desk.items[0];
let handIn = desk.handIns[0];
let namesShown = false;
const undoable = [];

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const rounded = (number) => Number(number.toFixed(6));
const asNumber = (text) => (/^(\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : null);
const asCell = (lines) => `[${lines.join("] [")}]`;
const itemCalled = (name) => desk.items.find((one) => one.name === name);
const workFor = (one) => (item.kind === "task" ? one.works[item.name.split(".")[0]] : one.work);
const markingAs = () => byId("marker").value.trim() || desk.marker;
const titleOf = (one) => (namesShown ? one.label : `Hand-in ${desk.handIns.indexOf(one) + 1}`);

// What the current item's decision is for a hand-in, and what it comes to under today's rubric.
function standing(one) {
  const [own, given] = [decisions.of(one, item), one.given[item.name]];
  const isOwn = Boolean(own && decisions.says(own) && !given?.locked);
  const { value, work } = isOwn && own.value ? own : (given ?? NOTHING);
  const comment = isOwn ? own.comment : "";
  const found = { value, comment, given, isOwn, lines: null, lost: [], score: asNumber(value) };
  if (value.startsWith("[")) {
    const spellings = new Map(item.spellings);
    const written = value.slice(1, -1).split(/\]\s+\[/).filter(Boolean);
    const meant = written.map((line) => spellings.get(line.toLowerCase()));
    const applied = item.lines.filter(([text]) => meant.includes(text));
    const total = applied.reduce((sum, [, points]) => sum + points, item.start);
    found.lines = applied.map(([text]) => text);
    found.lost = written.filter((_, place) => meant[place] === undefined);
    if (item.lines.length && !found.lost.length) found.score = rounded(Math.min(Math.max(total, 0), item.max));
  }
  found.isOutdated = Boolean(value && work && work !== workFor(one));
  found.isMarked = found.score !== null && found.score <= item.max && !found.isOutdated;
  found.waits = !found.isMarked && (one.wanted.includes(item.name) || Boolean(value));
  found.by = own && !given?.locked && own.marker.toLowerCase() !== markingAs().toLowerCase() ? own.marker : "";
  found.isUnsaved = Boolean(own && !own.saved);
  return found;
}

/** @param {string | symbol} undoStep */
function change(fields, undoStep = Symbol()) {
  const now = standing(handIn);
  if (now.given?.locked) return;
  const before = decisions.of(handIn, item) ?? NOTHING;
  if (undoable.at(-1)?.step !== undoStep) undoable.push({ step: undoStep, handIn, item, before });
  // Only a new value, or keeping the old one, says that the new work has been looked at.
  const work = now.isOutdated && before.value && !("value" in fields) ? before.work : workFor(handIn);
  decisions.decide(handIn.ids[0], item.name, { ...(now.isOwn ? before : NOTHING), ...fields, work, marker: markingAs() });
  showStanding();
}

function toggleLine(text) {
  const applied = standing(handIn).lines ?? [];
  const lines = item.lines.map(([line]) => line).filter((line) => applied.includes(line) !== (line === text));
  change({ value: lines.length ? asCell(lines) : "" });
}

const toggleNoLine = () => change({ value: standing(handIn).value === "[]" ? "" : "[]" });

function keep() {
  const now = standing(handIn);
  if (!byId("keep").hidden) change({ value: now.lines ? asCell(now.lines) : now.value });
}

function undo() {
  const last = undoable.pop();
  if (!last) return;
  decisions.decide(last.handIn.ids[0], last.item.name, { marker: markingAs(), ...last.before });
  goTo(last.handIn, last.item);
}

function typePoints() {
  const text = byId("points").value.trim();
  const points = asNumber(text);
  const isValid = points !== null && points <= item.max && (item.kind !== "days" || Number.isInteger(points));
  // A 4 on the way to a mistyped 45 must not stay behind as the mark.
  change({ value: isValid ? String(rounded(points)) : "" }, `points ${item.name} ${handIn.code}`);
  const wanted = `Give a ${item.kind === "days" ? "whole " : ""}number from 0 to ${item.max}.`;
  byId("points-error").textContent = text && !isValid ? wanted : "";
}

function say(message) {
  byId("message").textContent = message;
  byId("message").hidden = !message;
}

function warningFor(now) {
  if (now.given?.locked) return `This is set in ${now.given.by}, which wins over the desk.`;
  if (now.lost.length) return `The rubric no longer has “${now.lost.join("” or “")}”, which was applied here. Mark this again.`;
  if (now.isOutdated) return "The work has changed since this mark was given. Look at it again.";
  if (now.value && !now.isMarked) return `The mark that was given, ${now.value}, no longer fits this item. Mark it again.`;
  if (!now.given?.value || now.given.by === "nbgrader") return "";
  return `${now.given.by} has marked this.`;
}

function showStanding() {
  const now = standing(handIn);
  const automatic = handIn.automatic[item.name] ?? null;
  const score = now.score ?? automatic;
  const ofMost = item.kind === "days" ? counted(score, "day") : `${score} of ${item.max}`;
  byId("score").textContent = score === null ? "Not marked" : ofMost;
  const source = item.kind !== "task" || automatic === null ? "" : now.score === null ? "automatic" : `was ${automatic}`;
  byId("state").textContent = [source, now.by && `${now.isOwn ? "decided" : "cleared"} by ${now.by}`, now.isUnsaved ? "not saved yet" : ""].filter(Boolean).join(" · ");
  const theirs = now.given?.comment ? `The comment from ${now.given.by}: ${now.given.comment}` : "";
  const warning = `${warningFor(now)} ${theirs}`.trim();
  byId("warning").hidden = !warning;
  byId("warning").firstChild.textContent = warning;
  const canKeep = now.lines ? item.lines.length > 0 : now.score <= item.max;
  byId("keep").hidden = !(now.value && !now.isMarked && canKeep && !now.given?.locked);
  byId("keep").firstChild.textContent = now.lost.length ? "Do without it " : "Keep the mark ";
  byId("form").disabled = byId("clear").disabled = Boolean(now.given?.locked);
  byId("undo").disabled = !undoable.length;
  [...byId("lines").children].forEach((button, place) => {
    const applies = place < item.lines.length ? now.lines?.includes(item.lines[place][0]) : now.value === "[]";
    button.setAttribute("aria-pressed", String(Boolean(applies)));
  });
  if (document.activeElement !== byId("points")) {
    byId("points").value = now.lines ? "" : now.value;
    byId("points-error").textContent = "";
  }
  if (document.activeElement !== byId("comment")) byId("comment").value = now.comment;
  showUsedComments();
  showProgress();
}

function showUsedComments() {
  const uses = new Map();
  const typed = byId("comment").value.trim();
  for (const one of desk.handIns) {
    const comment = (decisions.of(one, item) ?? one.given[item.name] ?? NOTHING).comment.trim();
    if (comment && one !== handIn && !typed.includes(comment)) uses.set(comment, (uses.get(comment) ?? 0) + 1);
  }
  const matches = (comment) => comment.toLowerCase().includes(typed.toLowerCase());
  const ranked = [...uses.keys()].sort((a, b) => matches(b) - matches(a) || uses.get(b) - uses.get(a));
  const offer = (comment) => {
    // It completes what is being typed, or else is added to it.
    const use = () => {
      byId("work").focus();
      change({ comment: matches(comment) ? comment : `${typed} ${comment}` });
    };
    return element("button", { title: comment, onclick: use }, comment);
  };
  byId("used").replaceChildren(...ranked.slice(0, MAX_USED_COMMENTS).map(offer));
}

function showProgress() {
  const standings = desk.handIns.map(standing);
  const marked = standings.filter((one) => one.isMarked).length;
  const waiting = standings.filter((one) => one.waits).length;
  Object.assign(byId("bar"), { max: marked + waiting || 1, value: marked, hidden: item.kind === "task" });
  byId("progress").textContent =
    item.kind === "task" ? `${marked} changed, ${waiting} more short of full marks` : `${marked} of ${marked + waiting} marked`;
  standings.forEach((one, place) => {
    const name = namesShown ? desk.handIns[place].label : `Hand-in ${place + 1} of ${standings.length}`;
    const label = `${name}${one.isMarked ? ` ✓ ${one.score}` : ""}${one.isUnsaved ? " (not saved)" : ""}`;
    const option = byId("hand-in").options[place];
    if (option.textContent !== label) option.textContent = label;
  });
  showSaving();
}

function showSaving() {
  const [unsaved, strays] = [decisions.unsaved().length, decisions.strays().length];
  const allSaved = decisions.all().length ? "All saved to a file" : "";
  byId("unsaved").textContent = unsaved ? `${counted(unsaved, "change")} not saved to a file` : allSaved;
  byId("unsaved").className = unsaved ? "some" : "";
  byId("no-storage").hidden = decisions.canStore();
  byId("strays").hidden = !strays;
  byId("strays").firstChild.textContent =
    `You have ${counted(strays, "unsaved decision")} on work or items that are no longer on this desk. Save keeps them with the rest.`;
}

function showItem() {
  const line = (key, text, points, onclick) =>
    element("button", { onclick }, element("kbd", { hidden: !key }, key ?? ""), element("span", {}, text), element("strong", {}, points));
  const lines = item.lines.map(([text, points], place) =>
    line(LINE_KEYS[place], text, `${points < 0 ? "−" : "+"}${Math.abs(points)}`, () => toggleLine(text)),
  );
  if (lines.length) lines.push(line("0", "No line applies", String(item.start), toggleNoLine));
  byId("lines").replaceChildren(...lines);
  const labels = { manual: lines.length ? "Or give points" : "Points", task: "Your mark in its place", days: "Days late" };
  byId("points-label").textContent = labels[item.kind];
  byId("next").firstChild.textContent = item.kind === "task" ? "Next to look at " : "Next unmarked ";
  byId("item").value = item.name;
}

async function goTo(wanted, wantedItem = item, { section = "", stay = false } = {}) {
  [handIn, item] = [wanted, wantedItem];
  const [work, place] = [byId("work"), `${handIn.code}/${encodeURIComponent(item.name)}`];
  work.focus({ preventScroll: true });
  byId("hand-in").value = handIn.code;
  decisions.notePlace(place);
  showItem();
  showStanding();
  // No key may mark one student while another's work is on the screen.
  const top = work.scrollTop;
  work.replaceChildren(element("p", { className: "soft" }, "Loading…"));
  byId("verdict").replaceChildren();
  const { page, rings } = await workOf(wanted, namesShown);
  if (wanted !== handIn || wantedItem !== item) return;
  work.replaceChildren(...page.children);
  showPdfs(work);
  work.scrollTop = stay ? top : 0;
  if (item.kind === "task") showTask(stay);
  await showRings(byId("similar"), wanted, rings, namesShown);
  if (section) byId(section)?.scrollIntoView();
}

function showTask(stay) {
  const having = (key, value) => [...byId("work").querySelectorAll(`[data-${key}]`)].filter((node) => node.getAttribute(`data-${key}`) === value);
  byId("verdict").replaceChildren(...having("task", item.name).map((node) => node.cloneNode(true)));
  const line = having("go-to", item.name)[0] ?? having("defines", item.name.split(".")[1]).at(-1) ?? byId("code");
  if (!stay) line.scrollIntoView({ block: line.getAttribute("data-go-to") ? "center" : "start" });
}

function step(by) {
  const count = desk.handIns.length;
  say("");
  goTo(desk.handIns[(desk.handIns.indexOf(handIn) + by + count) % count]);
}

function nextUnmarked() {
  const after = desk.handIns.indexOf(handIn) + 1;
  const next = [...desk.handIns.slice(after), ...desk.handIns.slice(0, after)].find((one) => standing(one).waits);
  byId("work").focus({ preventScroll: true });
  if (!next) say(`Nothing more waits for ${item.name} on this desk.${decisions.unsaved().length ? " Remember to save." : ""}`);
  else if (next === handIn) say(`This is the last that waits for ${item.name}.`);
  else say("");
  goTo(next ?? handIn, item, { stay: !next || next === handIn });
}

function showNames(shown) {
  namesShown = shown;
  byId("names").setAttribute("aria-pressed", shown);
  byId("names").firstChild.textContent = shown ? "Hide names" : "Show names";
}

function save() {
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const parts = [desk.assignment, markingAs(), now.slice(0, 10), now.slice(11, 19).replaceAll(":", "")];
  const name = `${parts.filter(Boolean).join("-").replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`;
  const { text, noteSaved } = decisions.toFile();
  download(name, text, "text/csv");
  // A page is not told whether a download was cancelled, so only the marker can say.
  say("");
  byId("downloading").hidden = false;
  byId("downloading").firstChild.textContent = `Did your browser save ${name}? If not, save again.`;
  byId("have-file").onclick = () => {
    noteSaved();
    byId("downloading").hidden = true;
    byId("work").focus({ preventScroll: true });
    say(`Give ${name} to whoever grades the class, for the folder decisions.`);
    showStanding();
  };
}

async function loadFiles() {
  const said = [];
  for (const file of [...byId("file").files]) said.push(await decisions.load(file));
  byId("file").value = "";
  say(said.join("\n"));
  showStanding();
}

// The class page links to #<code>/<section>/<item>, and any part may be empty.
function followLink() {
  const [code, section, name = ""] = location.hash.slice(1).split("/");
  const [linked, linkedItem] = [desk.handIns.find((one) => one.code === code), itemCalled(decodeURIComponent(name))];
  if (!linked && !linkedItem) return false;
  history.replaceState(null, "", "#");
  item = linkedItem ?? item;
  // Whoever follows a student's name knows it already.
  if (linked) showNames(true);
  goTo(linked ?? desk.handIns.find((one) => standing(one).waits) ?? handIn, item, { section });
  return true;
}

const ACTIONS = {
  next: ["n", nextUnmarked],
  previous: ["ArrowLeft", () => step(-1)],
  following: ["ArrowRight", () => step(1)],
  keep: ["k", keep],
  clear: ["x", () => change(NOTHING)],
  undo: ["u", undo],
  save: ["s", save],
  names: ["h", () => {
    showNames(!namesShown);
    goTo(handIn, item, { stay: true });
  }],
  points: ["p", () => byId("points").select()],
  comment: ["c", () => byId("comment").focus()],
};

function onKey(event) {
  if (event.isComposing || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  let action;
  if (event.ctrlKey || event.metaKey) {
    if (key === "s") action = save;
    if (key === "Enter" && event.target.matches("#comment")) action = nextUnmarked;
  } else if (event.target.matches("#points, #comment, #marker")) {
    const leave = () => byId("work").focus({ preventScroll: true });
    if (key === "Escape") action = leave;
    if (key === "Enter") action = { marker: leave, points: byId("points-error").textContent ? null : nextUnmarked }[event.target.id];
  } else if (!event.repeat || key.startsWith("Arrow")) {
    const line = item.lines[LINE_KEYS.indexOf(key)];
    if (line) action = () => toggleLine(line[0]);
    else if (key === "0" && item.lines.length) action = toggleNoLine;
    else action = Object.values(ACTIONS).find(([own]) => own === key)?.[1];
  }
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  decisions.open();
  byId("item").append(...desk.items.map(({ name }) => element("option", { value: name }, name)));
  byId("hand-in").append(...desk.handIns.map(({ code }) => element("option", { value: code })));
  byId("item").onchange = (event) => goTo(handIn, itemCalled(event.target.value));
  byId("hand-in").onchange = (event) => goTo(desk.handIns[event.target.selectedIndex]);
  for (const [id, [, action]] of Object.entries(ACTIONS)) {
    if (byId(id).matches("button")) byId(id).onclick = action;
  }
  byId("points").oninput = typePoints;
  byId("comment").oninput = (event) => change({ comment: event.target.value }, `comment ${item.name} ${handIn.code}`);
  byId("marker").value = decisions.visitor() || desk.marker;
  byId("marker").oninput = () => {
    decisions.noteVisitor(markingAs());
    showStanding();
  };
  byId("load").onclick = () => byId("file").click();
  byId("file").onchange = loadFiles;
  byId("drop-strays").onclick = () => {
    decisions.dropStrays();
    showStanding();
  };
  byId("work").onclick = ({ target }) => {
    if (target.dataset.file) downloadOffer(target, `${titleOf(handIn)}, file ${Number(target.dataset.file) + 1}`);
    if (target.dataset.goTo) goTo(handIn, itemCalled(target.dataset.goTo), { stay: true });
  };
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followLink);
  addEventListener("unhandledrejection", (event) => say(event.reason.message));
  addEventListener("storage", () => {
    decisions.readStorage();
    showStanding();
  });
  addEventListener("beforeunload", (event) => {
    if (!decisions.canStore() && decisions.unsaved().length) event.preventDefault();
  });
  const [code, name = ""] = (decisions.place() ?? "").split("/");
  item = itemCalled(decodeURIComponent(name)) ?? item;
  if (!followLink()) goTo(desk.handIns.find((one) => one.code === code) ?? handIn);
}

if (handIn) {
  // If a local file uses the storage before it is first drawn, Chromium now and then loses what it stores.
  requestAnimationFrame(() => setTimeout(start));
} else {
  document.querySelector("main").replaceChildren(element("p", { className: "change" }, "There is no work on this desk yet."));
  for (const control of document.querySelectorAll("header > :not(h1)")) control.setAttribute("hidden", "");
}
