// Building elements. Every string reaches the page through here, and as text.

// Characters that show nothing or reorder their neighbours, except line breaks, tabs and the parts of an emoji.
const INVISIBLE = new RegExp(
  String.raw`((?![\n\t]|\r\n|(?<=\p{Emoji})[\ufe0e\ufe0f]|(?<=\p{ExtPict}[\ufe0f\p{EMod}]?)\u200d\p{ExtPict})` +
    String.raw`[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])`,
  "gu",
);

const byId = (id) => document.getElementById(id);

/** Returns a section, which is shown along with its link in the menu only if it has something to say. */
function offerSection(id, isShown) {
  byId(id).hidden = !isShown;
  document.querySelector(`#menu [href="#${id}"]`).hidden = !isShown;
  return byId(id);
}

const codePoint = (character) => "U+" + character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");

/** Spells out invisible characters, for places that take no elements. */
const spelled = (text) => text.replace(INVISIBLE, (character) => `[${codePoint(character)}]`);

/** Returns nodes for text, with a mark in place of each invisible character. */
function textNodes(text) {
  return text.split(INVISIBLE).map((piece, i) => (i % 2 ? el("span.invisible", codePoint(piece)) : withLanguage(piece)));
}

/** Marks Chinese, so that it gets Chinese letter forms and a screen reader's Chinese voice. */
function withLanguage(text) {
  if (!/\p{sc=Han}/u.test(text) || /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text)) return text;
  return Object.assign(document.createElement("span"), { lang: "zh", textContent: text });
}

/** Replaces an element's children with nodes, strings and lists of them. Empty values are passed over. */
function fill(element, ...children) {
  const present = children.flat(Infinity).filter(Boolean);
  element.replaceChildren(...present.flatMap((child) => (child instanceof Node ? child : textNodes(child))));
  return element;
}

/** Makes an element: el("td.figure", { title: "Tokens", onclick }, children...). The attributes may be left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.entries(value).forEach((property) => element.style.setProperty(...property));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, spelled(String(value)));
  }
  return fill(element, children);
}

const link = (label, onclick) => el("button.link", { type: "button", onclick }, label);

const pill = (kind) => el(`span.pill.${kind}`, kind);

const allClear = (text) => el("p.all-clear.good", text);

/** A drop-down list of [value, label] pairs. */
function select(label, options, onchange) {
  return el("select", { "aria-label": label, onchange }, options.map(([value, text]) => new Option(spelled(text), value)));
}

const searchBox = (label, oninput) => el("input", { type: "search", placeholder: label, "aria-label": label, oninput });

/** A bar of { kind, value } segments, as a share of whole. The figures always stand beside it as text. */
function bar(segments, whole) {
  const drawn = segments.filter(({ value }) => value > 0);
  const width = (value) => `${Math.min((100 * value) / whole, 100)}%`;
  return el("span.bar", { "aria-hidden": true }, drawn.map(({ kind, value }) => el(`span.${kind}`, { style: { width: width(value) } })));
}

const swatch = (kind, label) => el(`span.swatch.${kind}`, label);

/** A table in a box that scrolls sideways on a narrow screen. */
function table(label, head, body) {
  return el("div.scroller", { role: "group", "aria-label": label, tabindex: 0 }, el("table", el("thead", head), body));
}

const heading = (label, kind = "text") => el(`th.${kind}`, { scope: "col" }, label);
