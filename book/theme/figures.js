// Brings each `figure.live` to life: one tab at a time, and pointing links source to output.
// Every piece of text has, in `data-at`, the bytes of the program that it came from.
"use strict";

for (const figure of document.querySelectorAll("figure.live")) {
  const all = (selector, within = figure) => [...within.querySelectorAll(selector)];
  const rangeOf = piece => piece.dataset.at.split(" ").map(Number);
  const holds = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];
  const make = (tag, className, textContent) =>
    Object.assign(document.createElement(tag), { className, textContent });

  const source = figure.querySelector(".source"), sections = all("section");
  const tabs = make("div", "tabs", ""), reasons = make("div", "reasons", "");
  const hint = "Point at the program or the listing to see what belongs together.";
  let shown, pointed;

  // A token of the source stands for the smallest thing around it that this stage has.
  function light() {
    all(".lit").forEach(piece => piece.classList.remove("lit"));
    reasons.textContent = hint;
    if (!pointed) return;
    const around = all("[data-at]", shown).map(rangeOf).filter(range => holds(range, pointed));
    const range = around.sort((a, b) => a[1] - a[0] - (b[1] - b[0]))[0] ?? pointed;
    const [above, below] = [source, shown].map(pane =>
      all("[data-at]", pane).filter(piece => holds(range, rangeOf(piece))));
    [...above, ...below].forEach(piece => piece.classList.add("lit"));
    const why = new Set(below.map(piece => piece.closest(".line").dataset.why).filter(Boolean));
    reasons.textContent = [...why].join("\n");
  }

  function show(index) {
    shown = sections[index];
    sections.forEach(section => section.classList.toggle("shut", section !== shown));
    all("button").forEach((tab, other) => tab.setAttribute("aria-pressed", other === index));
    light();
  }

  sections.forEach((section, index) => {
    const tab = make("button", "", section.querySelector(".label").textContent);
    tab.addEventListener("click", () => show(index));
    tabs.append(tab);
  });
  source.after(tabs);
  figure.append(reasons);
  show(0);

  // A tap is a `pointerover` too.
  figure.addEventListener("pointerover", ({ target }) => {
    const piece = target.closest("[data-at]");
    if (!piece?.textContent.trim()) return;
    pointed = rangeOf(piece);
    light();
  });
}
