"use strict";
// All HTML comes from the server, which has escaped whatever a student or a data set wrote.

const POLL_MILLISECONDS = 300;
const MOST_FAILED_POLLS = 3; // In a row. One may fail because the computer was asleep.
const TYPING_MILLISECONDS = 200;
const PEN_WIDTH = 18;
const STOPPED = "This page is no longer connected to your model. Start the explorer again.";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const kept = one("#kept") && JSON.parse(one("#kept").textContent);
const form = one("#own form");

let threshold = null; // Null stands for the model's own.
let ownInput = null;
let shownVersion = 0;

const atThreshold = () => (threshold === null ? "" : `at=${threshold}`);

function message(text) {
  const paragraph = Object.assign(document.createElement("p"), { className: "message" });
  paragraph.textContent = text;
  return paragraph.outerHTML;
}

async function ask(request, body) {
  if (kept) return kept.answers[request];
  try {
    const reply = await fetch(request, body === undefined ? {} : { method: "POST", body });
    return reply.ok ? await reply.text() : message(await reply.text());
  } catch {
    if (request === "findings") shownVersion = 0; // The next poll asks again.
    return message(STOPPED);
  }
}

// Fills a box with a reply, unless a later request for that box has overtaken it.
async function fill(box, request, body) {
  const turn = (box.turn = Symbol());
  box.classList.add("waiting");
  const html = await ask(request, body);
  if (box.turn !== turn) return;
  box.innerHTML = html;
  box.classList.remove("waiting");
  if (kept) keepWhatWorks(box);
}

// A copy offers nothing that it cannot answer.
function keepWhatWorks(box) {
  for (const part of all("#threshold, .more", box)) part.remove();
  for (const row of all(".row", box)) row.disabled = !(row.dataset.why in kept.answers);
}

// The mistakes

async function choose(button) {
  const chooser = button.closest(".chooser");
  for (const other of all("[data-rows]", chooser)) other.ariaPressed = other === button;
  const at = chooser.id === "mistakes" && threshold !== null ? `&${atThreshold()}` : "";
  await fill(one(".rows", chooser), button.dataset.rows + at);
}

async function open(row) {
  const list = row.parentElement;
  const wasOpen = row.ariaExpanded === "true";
  one(".opened", list)?.remove();
  for (const other of all(".row", list)) other.ariaExpanded = other === row && !wasOpen;
  if (wasOpen) return;
  const box = Object.assign(document.createElement("div"), { className: "opened" });
  box.textContent = "Asking your model ...";
  row.after(box);
  await fill(box, row.dataset.why);
}

function showCounts(counts) {
  const misses = counts.flatMap((line, actual) => line.filter((_, said) => said !== actual));
  const most = Math.max(...misses, 1);
  all(".matrix button").forEach((cell, place) => {
    const count = counts.flat()[place];
    cell.textContent = count;
    cell.disabled = count === 0;
    cell.style.setProperty("--heat", `${count ? 12 + (43 * count) / most : 0}%`);
  });
}

function showThreshold(isOwn) {
  const stop = JSON.parse(one("#threshold").dataset.stops)[one("#slider").value];
  const counts = isOwn ? JSON.parse(one(".matrix").dataset.counts) : stop.counts;
  const [[, alarms], [missed, found]] = counts;
  const precision = found / (found + alarms);
  const recall = found / (found + missed);
  const shown = (share) => (Number.isNaN(share) ? "none" : share.toFixed(3));
  threshold = isOwn ? null : stop.value;
  one("#at").textContent = isOwn ? `about ${stop.words} (your model's own)` : stop.words;
  one("#precision").textContent = shown(precision);
  one("#recall").textContent = shown(recall);
  one(".trade circle").setAttribute("cx", 100 * (recall || 0));
  one(".trade circle").setAttribute("cy", found + alarms ? 100 * (1 - precision) : 0);
  one("#own-threshold").hidden = isOwn;
  showCounts(counts);
}

function followThreshold() {
  choose(one('#mistakes [aria-pressed="true"]'));
  tryOn(ownInput);
}

async function showFindings() {
  await fill(one("#findings"), "findings");
  threshold = null;
  tryOn(ownInput);
  if (!one("#mistakes")) return;
  if (one(".matrix")) showCounts(JSON.parse(one(".matrix").dataset.counts));
  if (one("#threshold")) showThreshold(true);
  await Promise.all([one("#mistakes .chip"), one("#changes .chip")].filter(Boolean).map(choose));
  if (one("#mistakes .row")) await open(one("#mistakes .row"));
}

one("#findings").addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.rows) {
    await choose(button);
    // On a narrow screen, the rows lie below the matrix.
    one(".rows h3", button.closest(".chooser"))?.scrollIntoView({ block: "nearest" });
  } else if (button?.dataset.why) {
    open(button);
  } else if (button?.dataset.more) {
    button.disabled = true;
    const html = await ask(button.dataset.more);
    if (button.isConnected) button.outerHTML = html;
  } else if (button?.id === "own-threshold") {
    one("#slider").value = one("#slider").defaultValue;
    showThreshold(true);
    followThreshold();
  }
});
one("#findings").addEventListener("input", () => showThreshold(false));
one("#findings").addEventListener("change", followThreshold);

// The student's own input

function tryOn(input) {
  const box = one("#answer");
  ownInput = input;
  if (input !== null) return fill(box, threshold === null ? "try" : `try?${atThreshold()}`, input);
  box.turn = null;
  box.replaceChildren();
}

function setUpPad(pad) {
  const pen = Object.assign(pad.getContext("2d"), {
    lineWidth: PEN_WIDTH, lineCap: "round", lineJoin: "round", fillStyle: "white",
  });
  const wipe = () => pen.fillRect(0, 0, pad.width, pad.height);
  let last = null;
  const drawTo = (event) => {
    const scale = pad.width / pad.clientWidth;
    const here = [event.offsetX * scale, event.offsetY * scale];
    pen.beginPath();
    pen.moveTo(...(last ?? here));
    pen.lineTo(here[0] + 0.01, here[1]);
    pen.stroke();
    last = here;
  };
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    drawTo(event);
  };
  pad.onpointermove = (event) => last && drawTo(event);
  pad.onpointerup = pad.onpointercancel = () => {
    last = null;
    pad.toBlob(tryOn);
  };
  one("input", form).onchange = ({ target }) => {
    wipe();
    tryOn(target.files[0] ?? null);
  };
  form.addEventListener("reset", wipe);
  wipe();
}

function typedInput() {
  if (form.dataset.kind === "text") return one("textarea").value.trim() ? one("textarea").value : null;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const filled = fields.filter(([, value]) => value.trim());
  return filled.length ? new URLSearchParams(filled).toString() : null;
}

if (form.dataset.kind === "drawing") {
  setUpPad(one("canvas"));
} else {
  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => tryOn(typedInput()), TYPING_MILLISECONDS);
  });
}
form.addEventListener("reset", () => tryOn(null));
form.addEventListener("submit", (event) => event.preventDefault());
one("#to-own").addEventListener("click", (event) => {
  event.preventDefault(); // In a notebook, the link would load the notebook in this frame.
  one("#own").scrollIntoView();
});

// Following the model

async function follow() {
  const status = one("#status");
  for (let failed = 0; ; await new Promise((go) => setTimeout(go, POLL_MILLISECONDS))) {
    const state = await fetch("state").then((reply) => reply.json()).catch(() => null);
    failed = state ? 0 : failed + 1;
    if (!state && failed < MOST_FAILED_POLLS) continue;
    const words = state ? state.doing : STOPPED;
    if (status.textContent !== words) status.textContent = words;
    status.classList.toggle("busy", Boolean(state));
    if (state && state.version !== shownVersion) {
      shownVersion = state.version;
      showFindings();
    }
  }
}

if (kept) {
  one("#status").textContent = "";
  showFindings();
  fetch(`${kept.address}state`, { mode: "no-cors" }).then(
    () => location.replace(kept.address),
    () => (one("#copy").hidden = false), // Out of reach: this copy stays.
  );
} else {
  follow();
}
