// Text from the user or the model only ever enters the page as text nodes.
const DOUBTFUL_BELOW = 0.9;
const WORDS_AT_ONCE = 1000;

const [form, text, status, result, furigana, choices, words, more, model] = [
  "form", "#text", "#status", "#result", "#furigana", "#choices", "#words", "#more", "#model",
].map((selector) => document.querySelector(selector));

let unshown = [];
let latest = 0;

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function row(word) {
  const tags = (...names) => names.filter(Boolean).join("・");
  const cells = [
    word.surface, word.reading, word.lemma, word.canonical ?? "", tags(word.pos, word.subpos),
    tags(word.conj_type, word.conj_form), `${Math.round(word.confidence * 100)}%`,
  ];
  return element("tr", ...cells.map((cell) => element("td", cell)));
}

function hideChoices() {
  choices.hidden = true;
  document.querySelector(".chosen")?.classList.remove("chosen");
}

function showChoices(word, target) {
  hideChoices();
  const others = word.alternatives ?? [];
  choices.replaceChildren(element("table", ...[word, ...others].map(row)));
  if (!others.length) choices.append(element("small", "No other analysis of these characters."));
  target.classList.add("chosen");
  choices.hidden = false;
  const place = target.getBoundingClientRect();
  choices.style.left = "0";
  const rightmost = document.documentElement.clientWidth - choices.offsetWidth - 16;
  choices.style.left = `${scrollX + Math.max(8, Math.min(place.left, rightmost))}px`;
  choices.style.top = `${scrollY + place.bottom + 8}px`;
}

function interactive(target, word) {
  if (word.confidence < DOUBTFUL_BELOW) {
    target.classList.add("doubtful");
    target.title = "Doubtful: click for other analyses";
    target.tabIndex = 0;
  }
  target.classList.add("word");
  target.onclick = () => showChoices(word, target);
  target.onkeydown = (event) => event.key === "Enter" && showChoices(word, target);
  return target;
}

function showMore() {
  for (const word of unshown.splice(0, WORDS_AT_ONCE)) {
    if (!word.surface.trim()) {
      furigana.append(word.surface);
      continue;
    }
    const parts = word.furigana.map(([base, reading]) => (reading ? element("ruby", base, element("rt", reading)) : base));
    furigana.append(interactive(element("span", ...parts), word));
    words.append(interactive(row(word), word));
  }
  more.hidden = !unshown.length;
}

function report(message, failed = false) {
  status.textContent = message;
  status.classList.toggle("failed", failed);
}

async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The service does not answer.");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.detail ?? `The service answered ${response.status}.`);
  return body;
}

async function analyse() {
  const turn = ++latest;
  report("Analysing…");
  hideChoices();
  try {
    const body = JSON.stringify({ texts: [text.value.toWellFormed()], alternatives: 3, furigana: true });
    const answer = await call("analyze", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (turn !== latest) return;
    unshown = answer.results[0].morphemes;
    const counted = unshown.filter((word) => word.surface.trim());
    const doubtful = counted.filter((word) => word.confidence < DOUBTFUL_BELOW).length;
    report(counted.length ? `Words: ${counted.length}. Doubtful: ${doubtful}. Click a word for other analyses.` : "No words.");
    furigana.replaceChildren();
    words.replaceChildren();
    showMore();
    result.hidden = !counted.length;
  } catch (error) {
    if (turn !== latest) return;
    result.hidden = true;
    report(error.message, true);
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) form.requestSubmit();
};
more.onclick = showMore;
document.addEventListener("keydown", (event) => event.key === "Escape" && hideChoices());
document.addEventListener("click", (event) => event.target.closest(".word, #choices") || hideChoices());

const info = await call("model");
model.textContent = `${info.kind} model ${info.digest.slice(0, 8)} on ${info.device}`;
