const table = /** @type {HTMLTableElement} */ (document.getElementById("everyone"));
const body = table.tBodies[0];
const rows = [...body.rows];
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const shown = document.getElementById("shown");
const collator = new Intl.Collator(undefined, { numeric: true });
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function applyFilter() {
  const words = plain(filter.value).split(/\s+/);
  for (const row of rows) {
    const text = `${plain(row.textContent)} ${row.dataset.plain}`;  // The second has l for ł, and o for ø.
    row.hidden = !words.every((word) => text.includes(word));
  }
  const count = rows.filter((row) => !row.hidden).length;
  shown.textContent = count < rows.length ? `${count} of ${rows.length}` : "";
}
filter.addEventListener("input", applyFilter);
// After Back, a browser puts the text into the box again, and may do so after this event.
addEventListener("pageshow", () => setTimeout(applyFilter));

for (const header of table.tHead.rows[0].cells) {
  header.querySelector("button").addEventListener("click", () => {
    const rising = header.ariaSort !== "ascending";
    for (const other of table.tHead.rows[0].cells) other.ariaSort = null;
    header.ariaSort = rising ? "ascending" : "descending";
    const compare = (...pair) => {
      const [a, b] = pair.map((row) => row.cells[header.cellIndex]);
      return "order" in a.dataset
        ? a.dataset.order - b.dataset.order
        : collator.compare(a.textContent, b.textContent);
    };
    body.append(...[...rows].sort((a, b) => (rising ? compare(a, b) : compare(b, a))));
  });
}

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:not([open])")];
  for (const details of openedForPrint) details.setAttribute("open", "");
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.removeAttribute("open");
});
