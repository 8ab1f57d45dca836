// Finding and making elements. Words only ever become text nodes, so nobody's writing is read as markup.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const words = (text) => make("p", { className: "words", dir: "auto" }, text);
const quiet = (...children) => make("p", { className: "quiet" }, ...children);
const tag = (text, tone) => make("span", { className: `tag ${tone}` }, text);
const link = (text, onclick) => make("button", { type: "button", className: "link", onclick }, text);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const clamped = (value, least, most) => Math.max(least, Math.min(most, value));

function setPressed(button, isPressed) {
  button.setAttribute("aria-pressed", String(isPressed));
}

function announce(text) {
  byId("announcer").textContent = text;
}

function framesInWords(first, last) {
  return last === null || last === first ? `Frame ${first}` : `Frames ${first}–${last}`;
}

// The parts of the page tell each other of four things: "clip", "frame", "draft" and "work".
const happenings = new EventTarget();
const emit = (name) => happenings.dispatchEvent(new Event(name));
const on = (name, listener) => happenings.addEventListener(name, listener);
