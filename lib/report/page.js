"use strict";
// Text from the page is only ever read and written as text.
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const jobs = all(".job");
const search = document.querySelector("input[type=search]");

function press(buttons, chosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
}

function filter() {
  const standing = document.querySelector("nav [aria-pressed=true]").value;
  const words = search.value.toLowerCase().split(/\s+/);
  for (const job of jobs) {
    const row = all("summary > span:not(.time)", job).map(cell => cell.textContent).join(" ").toLowerCase();
    job.hidden = !(standing === "all" || job.classList.contains(standing)) || !words.every(w => row.includes(w));
  }
  document.getElementById("none").hidden = jobs.some(job => !job.hidden);
}

const token = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
  /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
  /(?<keyword>^[ \t]*#[ \t]*\w+|\b(?:break|case|const|continue|default|do|else|enum|extern|for|goto|if|inline)\b)/,
  /\b(?:return|sizeof|static|struct|switch|typedef|union|volatile|while)\b/,
  /\b(?:_Bool|char|double|float|int|long|short|signed|unsigned|void)\b/,
].map(part => part.source).join("|"), "gm");

// Colours a run of consecutive lines, which a comment may span.
function colour(codes) {
  const text = codes.map(code => code.textContent).join("\n");
  codes.forEach(code => code.replaceChildren());
  let line = 0, done = 0;
  const add = (piece, kind) => piece.split("\n").forEach((part, index) => {
    if (index > 0) ++line;
    codes[line].append(kind ? Object.assign(document.createElement("span"), {className: kind, textContent: part}) : part);
  });
  for (const match of text.matchAll(token)) {
    add(text.slice(done, match.index));
    add(match[0], match.groups.comment ? "comment" : match.groups.string ? "string" : "keyword");
    done = match.index + match[0].length;
  }
  add(text.slice(done));
}

function colourPane(pane) {
  const runs = [[]];
  for (const child of pane.children) {
    if (child.matches(".gap")) runs.push([]);
    if (child.matches(".line")) runs.at(-1).push(child.lastElementChild);
  }
  runs.filter(run => run.length > 0).forEach(colour);
}

// Scrolls the listing alone, so that the controls stay under the pointer.
function reveal(element) {
  const pane = element?.closest(".lines");
  if (pane) pane.scrollTop = element.offsetTop - pane.clientHeight / 2;
}

function showStep(path, lines) {
  const steps = path.dataset.steps.split(" ");
  const step = path.querySelector("input").valueAsNumber;
  const at = steps[step - 1];
  for (const [key, line] of lines) line.classList.toggle("at" + path.dataset.side, key === at);
  path.querySelector("output").textContent = `step ${step} of ${steps.length}, line ${at.split(":")[1]}`;
  reveal(lines.get(at));
}

function showExample(job, index, lines) {
  const examples = all(".example", job);
  const tabs = all(".tabs button", job);
  press(tabs, tabs[index]);
  examples.forEach((example, each) => example.hidden = each !== index);
  for (const line of lines.values()) line.classList.remove("on0", "on1", "at0", "at1");
  for (const remark of all("[data-example]", job)) remark.hidden = Number(remark.dataset.example) !== index;
  for (const path of all(".path", examples[index])) {
    for (const at of path.dataset.steps.split(" ")) lines.get(at)?.classList.add("on" + path.dataset.side);
    showStep(path, lines);
  }
  reveal(job.querySelector(`[data-example="${index}"]`));
}

// Done when a job is first opened, so that a page of thousands loads at once.
function prepare(job) {
  if (!job.open || job.dataset.ready) return;
  job.dataset.ready = true;
  const lines = new Map(all(".line", job).map(line => [line.dataset.at, line]));
  all(".lines", job).forEach(colourPane);
  for (const path of all(".path", job)) {
    const slider = path.querySelector("input");
    const count = path.dataset.steps.split(" ").length;
    Object.assign(slider, {min: 1, max: count, value: count, oninput: () => showStep(path, lines)});
    for (const button of all("button", path))
      button.onclick = () => {
        slider.stepUp(Number(button.value));
        showStep(path, lines);
      };
  }
  all(".tabs button", job).forEach((tab, index) => tab.onclick = () => showExample(job, index, lines));
  if (job.querySelector(".example")) showExample(job, 0, lines);
  else reveal(job.querySelector(".remark, .unreached"));
}

function openLinkedJob() {
  const job = jobs.find(each => "#" + each.id === location.hash);
  if (job) Object.assign(job, {open: true, hidden: false}).scrollIntoView();
}

document.body.classList.add("has-script");
for (const job of jobs) job.ontoggle = () => prepare(job);
jobs.forEach(prepare);
for (const button of all("nav button"))
  button.onclick = () => {
    press(all("nav button"), button);
    filter();
  };
if (search) search.oninput = filter;
window.onhashchange = openLinkedJob;
openLinkedJob();
