"use strict";

// The address holds either the filter, as in #subject=legacy&state=new, or a finding's signature.

const filter = document.querySelector(".filter");
const filterKeys = ["q", "subject", "invariant", "state"];
const findings = [...document.querySelectorAll(".finding")].map((element) => {
  const { subject, invariant, state } = element.dataset;
  const shown = element.querySelectorAll("summary, dd, td");
  const words = [subject, invariant, state, ...[...shown].map((part) => part.textContent)];
  return { element, text: words.join(" ").toLowerCase() };
});

function applyFilter() {
  const [q, subject, invariant, state] = filterKeys.map((key) => filter.elements[key].value);
  const words = q.toLowerCase().split(/\s+/);
  for (const { element, text } of findings) {
    const data = element.dataset;
    // A subject's or an invariant's name means that field, though a card may mention others.
    const has = (word) => {
      const field = ["subject", "invariant"].find((key) => isChoice(key, word));
      return field ? data[field].toLowerCase() === word : text.includes(word);
    };
    element.hidden = !(
      (!subject || data.subject === subject) &&
      (!invariant || data.invariant === invariant) &&
      (!state || data.state === state || (state === "urgent" && "urgent" in data)) &&
      words.every(has)
    );
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = Boolean(section.querySelector(".finding")) &&
      !section.querySelector(".finding:not([hidden]), .gap-in-checks");
  }
  const count = findings.filter(({ element }) => !element.hidden).length;
  filter.elements.count.value = `${count} of ${findings.length} shown`;
}

function isChoice(key, word) {
  return [...filter.elements[key].options].some(({ value }) => value && value.toLowerCase() === word);
}

function keepInAddress() {
  const chosen = filterKeys.map((key) => [key, filter.elements[key].value]).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  applyFilter();
}

function followAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const key of filterKeys) {
    const field = filter.elements[key];
    const value = chosen.get(key) ?? "";
    // A link may name a subject of which this report has no finding.
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
    field.value = value;
  }
  applyFilter();
  const linked = findings.find(({ element }) => chosen.get(element.id) === "")?.element;
  if (!linked) return;
  linked.open = true;
  linked.scrollIntoView();
  linked.querySelector("summary, a").focus();
}

async function copyCommand(button) {
  const command = button.parentElement.nextElementSibling;
  getSelection().selectAllChildren(command);
  // A page that comes over plain HTTP has no navigator.clipboard.
  const isCopied = await (navigator.clipboard?.writeText(command.textContent).then(() => true, () => false)) ||
    document.execCommand("copy");
  button.replaceChildren(isCopied ? "Copied" : "Press Ctrl+C");
  setTimeout(() => button.replaceChildren("Copy"), 2000);
}

filter.addEventListener("input", keepInAddress);
filter.addEventListener("submit", (event) => event.preventDefault());
filter.addEventListener("reset", (event) => {
  event.preventDefault();
  for (const key of filterKeys) filter.elements[key].value = "";
  keepInAddress();
});
window.addEventListener("hashchange", followAddress);
for (const button of document.querySelectorAll("[data-copy]"))
  button.addEventListener("click", () => copyCommand(button));
followAddress();
