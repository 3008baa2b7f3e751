// Showing one hand-in: its writing, its code, and any answer of its ring beside it.
"use strict";

/** @type {(id: string) => any} Which kind of element an id names is known only to the page. */
const byId = (id) => document.getElementById(id);

function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A large desk is in use while the browser still reads it, so its data may have to be waited for.
async function data(name) {
  while (document.readyState === "loading" && !byId(name)?.nextSibling) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  if (!byId(name)?.nextSibling) throw new Error("This file is cut short. Ask for the desk again.");
  return JSON.parse(byId(name).textContent);
}

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// `lines` are pairs of a number and a text, and `dress` may add to each line's element.
function listing(source, lines, dress) {
  const list = element("ol", { className: "code" });
  for (const [value, text] of lines) dress(list.appendChild(element("li", { value }, text)), value);
  return element("div", {}, element("p", { className: "soft file named" }, source), list);
}

function codeListing({ source, text, failing }) {
  const lines = text.split("\n").map((line, place) => [place + 1, line]);
  return listing(source, lines, (line, number) => {
    const defined = /^(?:def|class) +(\w+)/.exec(line.textContent);
    if (defined) line.dataset.defines = defined[1];
    for (const [, task] of failing.filter(([at]) => at === number)) {
      line.className = "failing";
      line.appendChild(element("button", { className: "at" }, `${task} fails here`)).dataset.goTo = task;
    }
  });
}

// Returns rows of two definitions. Each of ours faces its namesake, or else the one most like it.
function sideBySide(ours, theirs) {
  const hashesIn = (definitions) => new Set(definitions.flatMap((one) => one.runs.map(([hash]) => hash)));
  const [ourHashes, theirHashes] = [hashesIn(ours.definitions), new Set(theirs.hashes ?? hashesIn(theirs.definitions))];
  const inCommon = (definition, hashes) => definition.runs.filter(([hash]) => hashes.has(hash));
  const side = (definition, hashes) => {
    if (!definition) return element("div");
    const marked = new Set(inCommon(definition, hashes).flatMap(([, ...lines]) => lines));
    return listing(definition.source, definition.lines, (line, n) => line.classList.toggle("shared", marked.has(n)));
  };
  return ours.definitions
    .filter((definition) => inCommon(definition, theirHashes).length)
    .map((definition) => {
      const own = hashesIn([definition]);
      const likeness = (other) => inCommon(other, own).length * (other.name === definition.name ? 2 : 1);
      const [facing] = [...theirs.definitions].sort((a, b) => likeness(b) - likeness(a));
      return element("div", { className: "sides" }, side(definition, theirHashes), side(facing, ourHashes));
    });
}

async function ringSection(handIn, { module, first, shares }, namesShown) {
  const likeness = new Map(shares);
  const ring = await data(`ring-${module}-${first}`);
  const others = [...new Set([...likeness.keys(), ...ring, "solution"])].filter((code) => code !== handIn.code);
  const choice = element("select", { ariaLabel: `What to compare ${module} with` });
  for (const code of others) {
    const unnamed = `Answer ${ring.indexOf(code) + 1} of this ring`;
    const name = code === "solution" ? "The solution" : namesShown ? desk.labels[code] : unnamed;
    const share = likeness.has(code) ? `: ${Math.round(100 * likeness.get(code))}% alike` : "";
    choice.append(element("option", { value: code }, name + share));
  }
  const sides = element("div");
  async function compare() {
    const [ours, theirs] = await Promise.all([handIn.code, choice.value].map((code) => data(`answer-${module}-${code}`)));
    const rows = sideBySide(ours, theirs);
    if (theirs.hashes) {
      const where = `solutions/${module}.py in the kit's repository`;
      rows.unshift(element("p", {}, `The installed kit holds only hashes of it. Compare the marked lines with ${where}.`));
    }
    sides.replaceChildren(...(rows.length ? rows : [element("p", {}, "These two share no code.")]));
  }
  choice.addEventListener("change", compare);
  await compare();
  return element("div", {}, element("p", {}, `Their ${module} on the left, and on the right: `, choice), sides);
}

async function workOf(handIn, namesShown) {
  const work = await data(`work-${handIn.code}`);
  const page = element("div", { innerHTML: work.html });
  const listings = work.code.map(codeListing);
  page.querySelector("#code").append(...(listings.length ? listings : [element("p", { className: "soft" }, "No code was graded.")]));
  if (!namesShown) hideNames(page, handIn.names);
  return { page, rings: work.rings };
}

async function showRings(section, handIn, rings, namesShown) {
  if (!rings.length) return;
  const about = "This is evidence for you to judge. It changes no mark, and the student is not told.";
  const sections = await Promise.all(rings.map((ring) => ringSection(handIn, ring, namesShown)));
  section.classList.toggle("unnamed", !namesShown);
  section.append(element("h2", {}, "Similar work"), element("p", { className: "soft" }, about), ...sections);
}

const offered = async (number) => atob(await data(`file-${number}`));

async function downloadOffer(button, title) {
  download(`${title}${button.dataset.suffix}`, bytesOf(await offered(button.dataset.file)), "application/octet-stream");
}

const shownPdfs = [];

function showPdfs(root) {
  shownPdfs.splice(0).forEach(URL.revokeObjectURL);
  root.querySelectorAll("[data-pdf]").forEach(async (place) => {
    const copy = await inertPdf(await offered(place.dataset.pdf)).catch(() => null);
    if (!copy || !navigator.pdfViewerEnabled) {
      const why = copy ? "This browser is not set to show PDFs." : "This PDF is locked or damaged, so it is not shown.";
      place.append(element("p", { className: "notice" }, `${why} Download it to read it.`));
    } else if (place.isConnected) {
      shownPdfs.push(URL.createObjectURL(copy));
      place.append(element("p", { className: "soft file" }, "After a click in the PDF, click beside it to use the keys again."));
      place.append(element("iframe", { title: "Their PDF", src: `${shownPdfs.at(-1)}#navpanes=0&view=FitH` }));
    }
  });
}
