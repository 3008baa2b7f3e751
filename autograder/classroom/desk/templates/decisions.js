// The marker's decisions: kept in the browser, saved as a CSV, and loaded from one.
// Each is a row with the time at which it was made, and wherever two meet, the later counts.
"use strict";

const desk = JSON.parse(document.getElementById("index").textContent);

const decisions = (() => {
  const COLUMNS = ["student", "item", "value", "comment", "marker", "decided", "work", "assignment"];
  const MAX_BYTES = 20e6;
  const prefix = `classification-kit ${JSON.stringify([desk.id, desk.marker.toLowerCase()])} `;
  const handInCalled = new Map(
    desk.handIns.flatMap((one) => [...one.spellings, ...one.ids].map((name) => [name, one])),
  );
  const items = new Set(desk.items.map((item) => item.name));
  const rows = new Map();
  let latest = 0;
  let canStore = true;

  const timeOf = (row) => Date.parse(row.decided) || 0;
  // A hand-in has one decision for all who share it, whatever an earlier desk called them.
  const keyOf = (row) => JSON.stringify([handInCalled.get(row.student)?.code ?? row.student, row.item]);
  const says = (row) => Boolean(row.value || row.comment);

  function storing(action) {
    try {
      return action(localStorage);
    } catch (error) {
      if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
      canStore = false;
    }
  }

  // One entry for each row, so that two tabs cannot write over each other's work.
  function put(row) {
    rows.set(keyOf(row), row);
    latest = Math.max(latest, timeOf(row));
    storing((storage) => storage.setItem(`${prefix}${keyOf(row)}`, JSON.stringify(row)));
  }

  // For a row that comes from a file. It wins a tie, since someone may have edited it there.
  function merge(row) {
    const known = rows.get(keyOf(row));
    const isLater = !known || timeOf(row) >= timeOf(known);
    if (isLater) put({ ...row, saved: true });
    return isLater;
  }

  function readStorage() {
    const texts = storing((storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(`${prefix}[`))
        .map((key) => storage.getItem(key)),
    );
    for (const row of (texts ?? []).map((text) => JSON.parse(text))) {
      const known = rows.get(keyOf(row));
      const isLater = !known || timeOf(row) > timeOf(known) || (timeOf(row) === timeOf(known) && row.saved);
      if (isLater) rows.set(keyOf(row), row);
      latest = Math.max(latest, timeOf(row));
    }
  }

  function decide(student, item, { value, comment, work }) {
    // Never before an earlier decision, even if the clock has been put back.
    const decided = new Date(Math.max(Date.now(), latest + 1)).toISOString();
    put({ student, item, value, comment, work, decided, saved: false });
  }

  // A spreadsheet would run such a cell as a formula. An apostrophe before it stops that.
  const FORMULA = /^(?![-+]?\d+(?:[.,]\d+)?$|[-+]$)(?:\s*[-+=@]|[\t\r])/;
  function written(cell) {
    const text = (FORMULA.test(cell) ? `'${cell}` : cell).replaceAll("\0", "");
    return /[",;\t|\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  const read = (cell) => (cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell);

  function toCsv() {
    readStorage();
    const about = { marker: desk.marker, assignment: desk.assignment };
    const lines = [...rows.values()].flatMap((row) =>
      (handInCalled.get(row.student)?.ids ?? [row.student]).map((student) => {
        const whole = { ...row, ...about, student, comment: row.comment.trim() };
        return COLUMNS.map((column) => written(whole[column])).join(",");
      }),
    );
    return `\ufeff${[COLUMNS.join(","), ...lines].join("\r\n")}\r\n`;
  }

  function cellsIn(text, separator) {
    const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, "g");
    const lines = [[]];
    for (const [, quoted, plain, end] of text.matchAll(cell)) {
      lines.at(-1).push(read(quoted?.replaceAll('""', '"') ?? plain).trim());
      if (end !== separator) lines.push([]);
    }
    return lines.filter((cells) => cells.some(Boolean));
  }

  function rowsIn(text) {
    for (const separator of [",", ";", "\t"]) {
      const lines = cellsIn(text, separator);
      const headers = lines.slice(0, 20).map((cells) => cells.map((cell) => cell.toLowerCase()));
      const at = headers.findIndex((cells) => COLUMNS.slice(0, 6).every((name) => cells.includes(name)));
      if (at < 0) continue;
      const asRow = (cells) => COLUMNS.map((name) => [name, cells[headers[at].indexOf(name)] ?? ""]);
      return lines.slice(at + 1).map((cells) => Object.fromEntries(asRow(cells)));
    }
    return null;
  }

  // Returns what to tell the marker.
  async function load(file) {
    const refusal = (why) => `${file.name} is not loaded: ${why}.`;
    if (file.size > MAX_BYTES) return refusal("it is over the limit of 20 MB");
    const text = await file.text();
    const found = rowsIn(text);
    if (!found) return refusal("it is not a file that a desk saved");
    if (text.includes("\ufffd")) return refusal("in your spreadsheet, save it as CSV UTF-8");
    const others = found.find((row) => row.marker && row.marker.toLowerCase() !== desk.marker.toLowerCase());
    if (others) return refusal(`it is the work of ${others.marker}, and this is the desk of ${desk.marker}`);
    const elsewhere = found.find((row) => row.assignment && row.assignment !== desk.assignment);
    if (elsewhere) return refusal(`it was saved for ${elsewhere.assignment}`);
    const kept = found.filter((row) => !merge(row)).length;
    // What the file lacks is no longer all in one file, and only a marker's last file counts.
    const inFile = new Map(found.map((row) => [keyOf(row), timeOf(row)]));
    const apart = [...rows].filter(([key, row]) => inFile.get(key) !== timeOf(row));
    for (const [, row] of apart) put({ ...row, saved: false });
    const later = kept ? ` For ${kept} of its rows, this desk has a later decision, which stays.` : "";
    return `Loaded ${file.name}.${later}${apart.length ? " Save, to have everything in one file." : ""}`;
  }

  const strays = () =>
    [...rows.values()].filter((row) => says(row) && !(handInCalled.has(row.student) && items.has(row.item)));

  storing((storage) => storage.setItem(`${prefix}trial`, "stored"));
  readStorage();
  desk.rows.forEach(merge);

  return {
    canStore: () => canStore,
    of: (handIn, item) => rows.get(JSON.stringify([handIn.code, item.name])),
    all: () => [...rows.values()],
    unsaved: () => [...rows.values()].filter((row) => !row.saved),
    noteSaved: () => [...rows.values()].forEach((row) => row.saved || put({ ...row, saved: true })),
    dropStrays: () => strays().forEach((row) => decide(row.student, row.item, { value: "", comment: "", work: "" })),
    place: () => storing((storage) => storage.getItem(`${prefix}place`)),
    notePlace: (place) => storing((storage) => storage.setItem(`${prefix}place`, place)),
    says, strays, decide, readStorage, toCsv, load,
  };
})();
