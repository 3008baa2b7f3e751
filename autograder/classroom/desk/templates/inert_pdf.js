// A student's PDF, written out anew so that the browser's viewer finds nothing to run or load.
// Every name in the copy has passed through `written`: strings and streams are encoded, so that
// not even a viewer that repairs the file can find one in them. A text has one letter for each byte.
"use strict";

const inertPdf = (() => {
  const MAX_UNPACKED_BYTES = 50e6;
  // What the PDF standard calls its scripts, links, attachments, media and packed objects.
  const ACTIVE = new Set(
    `/JavaScript /JS /URI /Launch /Named /SubmitForm /ImportData /GoToR /GoToE /XFA /EmbeddedFiles /EF
     /FileAttachment /Rendition /Movie /Sound /RichMedia /3D /ObjStm /XRef`.split(/\s+/),
  );
  const GAP = /(?:[\0\t\n\f\r ]|%[^\r\n]*)*/y;
  const TOKEN = /(\d+)\s+\d+\s+R\b|<<|>>|<[\da-fA-F\s]*>|[[\](]|\/[^\0\t\n\f\r ()<>[\]{}/%]*|[-+.\w]+/y;
  const HEX = new TextEncoder().encode("0123456789abcdef");

  // A dictionary is read as a Map, an array as an Array, and anything else as its text.
  class Reader {
    constructor(text, at = 0) {
      this.text = text;
      this.at = at;
    }

    take(pattern) {
      pattern.lastIndex = this.at;
      const found = pattern.exec(this.text);
      if (found) this.at = pattern.lastIndex;
      return found;
    }

    value() {
      this.take(GAP);
      const [token, reference] = this.take(TOKEN);
      if (reference) return `${Number(reference)} 0 R`;
      if (token === "(") return this.string();
      if (token === "[") return this.valuesUntil("]");
      if (token !== "<<") return token.replace(/#([\da-f]{2})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
      const parts = this.valuesUntil(">>");
      return new Map(parts.flatMap((key, place) => (place % 2 ? [] : [[key, parts[place + 1] ?? "null"]])));
    }

    valuesUntil(end) {
      const values = [];
      for (let value; (value = this.value()) !== end; ) values.push(value);
      return values;
    }

    string() {
      const start = this.at - 1;
      for (let depth = 1; depth; ) depth += { "(": 1, ")": -1 }[this.take(/\\[^]|[()]/g)[0]] ?? 0;
      return this.text.slice(start, this.at).replace(/\\[^]|\//g, (part) => (part.endsWith("/") ? "\\057" : part));
    }

    stream(length) {
      this.take(GAP);
      if (!this.take(/stream *(?:\r\n|\n|\r)/y)) return null;
      const start = this.at;
      this.at += Math.max(Number(length), 0) || 0;
      if (this.take(/\s*endstream/y)) return this.text.substr(start, Number(length));
      this.at = start;
      return this.text.slice(start, this.take(/(?:\r\n|\n|\r)?endstream/g).index);
    }
  }

  async function unpacked(data, room) {
    const chunks = new Blob([bytesOf(data)]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    let text = "";
    for (let chunk; (chunk = (await chunks.read()).value); ) {
      for (const byte of chunk) text += String.fromCharCode(byte);
      if (text.length > room) throw new RangeError("It unpacks to too much.");
    }
    return text;
  }

  // Objects are read in the order of the file, so that a later version replaces an earlier one.
  async function read(text) {
    const [file, objects] = [new Reader(text), new Map()];
    let [root, room] = [null, MAX_UNPACKED_BYTES];
    for (let start; (start = file.take(/(\d{1,7})\s{1,9}\d{1,5}\s{1,9}obj|trailer/g)); ) {
      const value = file.value();
      const entry = (key) => (value instanceof Map ? value.get(key) : undefined);
      const data = value instanceof Map ? file.stream(entry("/Length")) : null;
      if (!start[1] || entry("/Type") === "/XRef") {
        if (entry("/Encrypt")) throw new RangeError("It is encrypted.");
        root = entry("/Root") ?? root;
      } else if (entry("/Type") === "/ObjStm") {
        const packed = entry("/Filter") ? await unpacked(data, room) : data;
        const [index, body] = [new Reader(packed), new Reader(packed)];
        for (let left = Number(entry("/N")); left > 0; left--) {
          const number = Number(index.value());
          const from = (body.at = Number(entry("/First")) + Number(index.value()));
          objects.set(number, { value: body.value(), data: null });
          if (!((room -= body.at - from) > 0)) throw new RangeError("It unpacks to too much.");
        }
      } else {
        objects.set(Number(start[1]), { value, data });
      }
    }
    if (!root) throw new RangeError("It has no pages.");
    return { objects, root };
  }

  function written(value) {
    if (value instanceof Map) return `<<${[...value].flat().map(written).join(" ")}>>`;
    if (Array.isArray(value)) return `[${value.map(written).join(" ")}]`;
    if (!value.startsWith("/")) return value;
    const encoded = (letter) => `#${letter.charCodeAt(0).toString(16).padStart(2, "0")}`;
    return ACTIVE.has(value) ? "/Removed" : `/${value.slice(1).replace(/[^\w+.,-]/g, encoded)}`;
  }

  function inHex(data) {
    const digits = new Uint8Array(2 * data.length);
    for (let at = 0; at < data.length; at++) {
      digits[2 * at] = HEX[data.charCodeAt(at) >> 4];
      digits[2 * at + 1] = HEX[data.charCodeAt(at) & 15];
    }
    return `${new TextDecoder().decode(digits)}>`;
  }

  function write({ objects, root }) {
    /** @param {any} value A reference to an array, an array, or one item. */
    const listed = (value = []) => [(/ R$/.test(value) && objects.get(parseInt(value))?.value) || value].flat();
    let [text, table, size] = ["%PDF-1.7\n", "xref\n0 1\n0000000000 65535 f \n", 1];
    for (const [number, { value, data }] of [...objects].sort(([a], [b]) => a - b)) {
      let stream = "";
      if (data !== null) {
        const digits = inHex(data);
        value.set("/Length", String(digits.length)).set("/Filter", ["/ASCIIHexDecode", ...listed(value.get("/Filter"))]);
        if (value.has("/DecodeParms")) value.set("/DecodeParms", ["null", ...listed(value.get("/DecodeParms"))]);
        stream = `\nstream\n${digits}\nendstream`;
      }
      table += `${number} 1\n${String(text.length).padStart(10, "0")} 00000 n \n`;
      text += `${number} 0 obj\n${written(value)}${stream}\nendobj\n`;
      size = number + 1;
    }
    return `${text}${table}trailer\n<</Size ${size} /Root ${written(root)}>>\nstartxref\n${text.length}\n%%EOF\n`;
  }

  // Rejects a file that it cannot read whole.
  return async (text) => new Blob([bytesOf(write(await read(text)))], { type: "application/pdf" });
})();
