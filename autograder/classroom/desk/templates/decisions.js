// The marker's decisions: kept in the browser, saved as a CSV, and loaded from one.
// Each is a row with who made it and when, and wherever two meet, the later counts.
"use strict";

const desk = JSON.parse(document.getElementById("index").textContent);

const decisions = (() => {
  const COLUMNS = ["student", "item", "value", "comment", "marker", "decided", "work", "assignment", "assignment_id"];
  const FORMAT = 2;
  const END = `(end of file ${FORMAT})`;
  // The letter keeps a spreadsheet from reading it as a number.
  const assignmentId = `a${desk.id}`;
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
  const isOnDesk = (row) => handInCalled.has(row.student) && items.has(row.item);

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
    storing((storage) => storage.setItem(`${prefix}${keyOf(row)}`, JSON.stringify({ ...row, format: FORMAT })));
  }

  // For a row that comes from a file. It wins a tie, since someone may have edited it there.
  function merge(row) {
    const known = rows.get(keyOf(row));
    const isLater = !known || timeOf(row) >= timeOf(known);
    if (isLater) put({ ...row, marker: row.marker || desk.marker, saved: true });
    return isLater;
  }

  function readStorage() {
    const texts = storing((storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(`${prefix}[`))
        .map((key) => storage.getItem(key)),
    );
    // In format 1, a row that was made here does not name its marker.
    for (const row of (texts ?? []).map((text) => ({ marker: desk.marker, ...JSON.parse(text) }))) {
      const known = rows.get(keyOf(row));
      const isLater = !known || timeOf(row) > timeOf(known) || (timeOf(row) === timeOf(known) && row.saved);
      if (isLater) rows.set(keyOf(row), row);
      latest = Math.max(latest, timeOf(row));
    }
  }

  function decide(student, item, { value, comment, work, marker }) {
    // Never before an earlier decision, even if the clock has been put back.
    const decided = new Date(Math.max(Date.now(), latest + 1)).toISOString();
    put({ student, item, value, comment, work, marker, decided, saved: false });
  }

  // A spreadsheet would run such a cell as a formula. An apostrophe before it stops that.
  const FORMULA = /^(?![-+]?\d+(?:[.,]\d+)?$|[-+]$)(?:\s*[-+=@]|[\t\r])/;
  function written(cell) {
    const text = (FORMULA.test(cell) ? `'${cell}` : cell).replaceAll("\0", "");
    return /[",;\t|\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  const read = (cell) => (cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell);

  // Returns the file's text, and what to call once that is known to be on the disk.
  function toFile() {
    readStorage();
    const about = { assignment: desk.assignment, assignment_id: assignmentId };
    const lines = [...rows.values()].flatMap((row) =>
      (handInCalled.get(row.student)?.ids ?? [row.student]).map((student) => {
        const whole = { ...row, ...about, student, comment: row.comment.trim() };
        return COLUMNS.map((column) => written(whole[column])).join(",");
      }),
    );
    const times = new Map([...rows].map(([key, row]) => [key, row.decided]));
    function noteSaved() {
      readStorage();
      for (const [key, row] of rows) if (!row.saved && times.get(key) === row.decided) put({ ...row, saved: true });
    }
    const end = END + ",".repeat(COLUMNS.length - 1);
    return { text: `\ufeff${[COLUMNS.join(","), ...lines, end].join("\r\n")}\r\n`, noteSaved };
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

  function tableIn(text) {
    for (const separator of [",", ";", "\t"]) {
      const lines = cellsIn(text, separator);
      const headers = lines.slice(0, 20).map((cells) => cells.map((cell) => cell.toLowerCase()));
      const at = headers.findIndex((cells) => COLUMNS.slice(0, 6).every((name) => cells.includes(name)));
      if (at < 0) continue;
      const asRow = (cells) => COLUMNS.map((name) => [name, cells[headers[at].indexOf(name)] ?? ""]);
      const found = lines.slice(at + 1).map((cells) => Object.fromEntries(asRow(cells)));
      // Format 1 has no id and no end row, so only a cut inside a row shows.
      const hasId = headers[at].includes("assignment_id");
      const endsARow = /[\r\n]$/.test(text) && text.split('"').length % 2 === 1;
      const isWhole = hasId ? lines.some(([first]) => first === END) : endsARow;
      return { found: found.filter((row) => row.item), hasId, isWhole };
    }
    return null;
  }

  // Returns what to tell the marker.
  async function load(file) {
    const refusal = (why) => `${file.name} is not loaded: ${why}.`;
    if (file.size > MAX_BYTES) return refusal("it is over the limit of 20 MB");
    const text = await file.text();
    const { found, hasId, isWhole } = tableIn(text) ?? {};
    if (!found) return refusal("it is not a file that a desk saved");
    if (!isWhole) return refusal("it is cut short. Get the whole file, or save it again on the desk that made it");
    if (text.includes("\ufffd")) return refusal("in your spreadsheet, save it as CSV UTF-8");
    const [column, ours] = hasId ? ["assignment_id", assignmentId] : ["assignment", desk.assignment];
    const elsewhere = found.find((row) => row[column] && row[column] !== ours);
    if (elsewhere) return refusal(`it was saved for another assignment${elsewhere.assignment && `, ${elsewhere.assignment}`}`);
    const here = found.filter(isOnDesk);
    const [kept, apart] = [here.filter((row) => !merge(row)).length, found.length - here.length];
    const later = kept ? ` For ${kept} of its rows, this desk has a later decision, which stays.` : "";
    const others = apart ? ` This desk does not have the work for ${apart} of its rows, so hand that file in too.` : "";
    return `Loaded ${file.name}.${later}${others}`;
  }

  const unsaved = () => [...rows.values()].filter((row) => !row.saved);
  const strays = () => unsaved().filter((row) => !isOnDesk(row));

  // They leave no row behind: an empty one would undo the mark of whoever has that work now.
  function dropStrays() {
    for (const key of strays().map(keyOf)) {
      rows.delete(key);
      storing((storage) => storage.removeItem(`${prefix}${key}`));
    }
  }

  function open() {
    storing((storage) => storage.setItem(`${prefix}trial`, "stored"));
    readStorage();
    for (const row of desk.rows) {
      merge(row);
      // The row stands for that decision from here on, or clearing it would bring the same mark back.
      const given = handInCalled.get(row.student)?.given ?? {};
      if (given[row.item]?.by === row.marker && !given[row.item].locked) delete given[row.item];
    }
  }

  return {
    canStore: () => canStore,
    of: (handIn, item) => rows.get(JSON.stringify([handIn.code, item.name])),
    all: () => [...rows.values()],
    place: () => storing((storage) => storage.getItem(`${prefix}place`)),
    notePlace: (place) => storing((storage) => storage.setItem(`${prefix}place`, place)),
    // Only for this tab, so that the desk's own marker never comes back to a visitor's name.
    visitor: () => storing(() => sessionStorage.getItem(`${prefix}visitor`)),
    noteVisitor: (name) => storing(() => sessionStorage.setItem(`${prefix}visitor`, name)),
    open, says, unsaved, strays, dropStrays, decide, readStorage, toFile, load,
  };
})();
