// Hiding a student's names in their work, however they are spaced, ordered or accented.
"use strict";

const hideNames = (() => {
  // These scripts put no space between a name and the next word.
  const UNSPACED = "[\\p{sc=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Mymr}]";
  const IN_A_WORD = `(?!${UNSPACED})[\\p{L}\\p{N}]`;
  const GAP = "[\\s,._'’·・-]";
  const SHORTEST_UNLIKE_A_WORD = 5;

  const isUnspaced = (name) => new RegExp(UNSPACED, "u").test(name);
  const partsOf = (name) => name.split(new RegExp(GAP, "u")).filter(Boolean);
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const alone = (pattern) => `(?<!${IN_A_WORD})(?:${pattern})(?!${IN_A_WORD})`;
  // It keeps a text's length, so that a match has the same place in the original.
  const unaccented = (text) => text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0]);

  // Canvas writes Ann Ames as amesann, so a name may be parted, and turned round, at any letter.
  function spellings(name) {
    const letters = [...partsOf(name).join("")].map(literal);
    const spaced = (some) => some.join(`${GAP}{0,2}`);
    const turned = (at) => spaced([...letters.slice(at), ...letters.slice(0, at)]);
    if (/[\d@]/.test(name)) return literal(name);
    const least = isUnspaced(name) || partsOf(name).length > 1 ? 1 : 2;
    return letters.flatMap((_, at) => (at && Math.min(at, letters.length - at) < least ? [] : [turned(at)])).join("|");
  }

  // In a file's name or a notice, any part of a name is hidden. In the student's own words only a
  // whole name or an id is, since Will and Long are words too, and a short one only with its capital.
  function patternsFor(names) {
    const [inText, inNotices, capitalised] = [[], [], []];
    for (const name of names) {
      const length = partsOf(name).join("").length;
      if (isUnspaced(name) && length > 1) inText.push(spellings(name));
      else if (/\d{4}|\p{L}\d/u.test(name) && length > 2) inText.push(alone(literal(name)));
      else if (length >= SHORTEST_UNLIKE_A_WORD) inText.push(alone(spellings(name)));
      else if (partsOf(name).length > 1) inText.push(alone([partsOf(name), partsOf(name).reverse()].map((parts) => parts.map(literal).join(`${GAP}+`)).join("|")));
      else if (/^\p{L}{3,}$/u.test(name)) capitalised.push(alone(name[0].toUpperCase() + name.slice(1)));
      if (length >= SHORTEST_UNLIKE_A_WORD) inNotices.push(spellings(name));
    }
    for (const part of names.flatMap((name) => name.split(/[\s,_]+/))) {
      if (part.length > 2 || /[^\0-\u024f]/.test(part)) inNotices.push(isUnspaced(part) ? literal(part) : alone(literal(part)));
    }
    const either = (patterns, flags) => new RegExp(patterns.join("|") || "(?!)", flags);
    return { notice: [either([...inText, ...inNotices], "giu")], text: [either(inText, "giu"), either(capitalised, "gu")] };
  }

  return (root, names) => {
    const patterns = patternsFor(names.map((name) => unaccented(name.normalize())).sort((a, b) => b.length - a.length));
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = /** @type {Text} */ (walker.currentNode);
      const isNotice = text.parentElement.closest(".named") && !text.parentElement.closest("pre, td");
      text.data = text.data.normalize();
      for (const pattern of isNotice ? patterns.notice : patterns.text) {
        for (const found of [...unaccented(text.data).matchAll(pattern)].reverse()) text.replaceData(found.index, found[0].length, "▒▒▒");
      }
    }
  };
})();
