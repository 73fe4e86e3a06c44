// The marking page. Each change goes to the browser's storage at once, under its answer's key.
// An entry there is { mark, comment, time, replaces, saved }. `replaces` names the entries that
// its marker could see while typing, and the grader lets it override only those.

const questionMenu = document.getElementById("question");
const hideIds = document.getElementById("blind");
const markerName = document.getElementById("marker");
const saveButton = document.getElementById("save");
const statusLine = document.getElementById("status");
const homework = document.querySelector("header").dataset.homework;
const sections = [...document.querySelectorAll("section")];
const forms = [...document.forms];

const recall = (name) => JSON.parse(localStorage.getItem(`${homework}:${name}`));
const store = (name, value) => localStorage.setItem(`${homework}:${name}`, JSON.stringify(value));
const words = (text) => text.split(" ").filter(Boolean);
const points = (text) => (text.trim() ? Number(text.replace(",", ".")) : "");
const isUnsaved = (form) => recall(form.id)?.saved === false;

function needsMark(form) {
  const hasMark = form.mark.value.trim() || form.mark.placeholder;
  return !hasMark || !form.checkValidity();
}

function validate(form) {
  const mark = points(form.mark.value);
  const most = Number(form.mark.dataset.max);
  const isInRange = mark >= 0 && mark <= most;
  form.mark.setCustomValidity(isInRange ? "" : `Enter a number from 0 to ${most}.`);
}

// Show this browser's entry, unless the grader had already read it when it wrote the page.
function restore(form) {
  const entry = recall(form.id);
  if (entry && !words(form.dataset.times).includes(entry.time)) {
    form.mark.value = entry.mark;
    form.comment.value = entry.comment;
  }
  validate(form);
}

function record(form) {
  const last = recall(form.id);
  const replaces = new Set(words(form.dataset.entries));
  // The entries that this marker overrode before stay overridden, and so does their own last one.
  last?.replaces.filter((name) => !name.startsWith("was:")).forEach((name) => replaces.add(name));
  if (last?.saved) replaces.add(last.time);
  store(form.id, {
    mark: form.mark.value,
    comment: form.comment.value,
    time: new Date().toISOString(),
    replaces: [...replaces],
    saved: false,
  });
  validate(form);
  refresh();
}

function refresh() {
  sections.forEach((section, index) => {
    const own = [...section.querySelectorAll("form")];
    const done = own.length - own.filter(needsMark).length;
    const label = `${section.dataset.question}: ${done} of ${own.length} marked`;
    questionMenu.options[index].text = label;
    section.hidden = index !== questionMenu.selectedIndex;
  });
  const unsaved = forms.filter(isUnsaved).length;
  statusLine.textContent = unsaved ? `Not yet saved to a file: ${unsaved}` : "Nothing to save";
  statusLine.className = unsaved ? "lost" : "quiet";
}

function storeView() {
  const question = questionMenu.selectedIndex;
  store("view", { question, blind: hideIds.checked, marker: markerName.value });
}

function offerComments() {
  const section = sections[questionMenu.selectedIndex];
  const said = new Set([...section.querySelectorAll("form")].map((form) => form.comment.value));
  section.querySelector("datalist").replaceChildren(...[...said].map((text) => new Option(text)));
}

function goToNextUnmarked(after = -1) {
  const inTurn = [...forms.slice(after + 1), ...forms];
  const next = inTurn.find((form) => form.offsetParent && needsMark(form));
  offerComments();
  // An answer is read from its top, even if it is taller than the window.
  next?.scrollIntoView();
  (next?.mark ?? saveButton).focus({ preventScroll: true });
}

function showQuestion() {
  refresh();
  goToNextUnmarked();
}

// An apostrophe stops a spreadsheet from computing a cell, as in sheets.py.
function csvCell(value) {
  const text = `${value}`.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

function download(rows) {
  const lines = rows.map((row) => row.map(csvCell).join(","));
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", lines.join("\r\n")], { type: "text/csv" }));
  link.download = `written-${homework}-${markerName.value || "marks"}-${time}.csv`;
  link.click();
}

// Each file holds all of this marker's entries, so a file that gets lost loses nothing.
function saveMarks() {
  const invalid = forms.find((form) => !form.checkValidity());
  if (invalid) {
    questionMenu.selectedIndex = sections.indexOf(invalid.closest("section"));
    refresh();
    invalid.reportValidity();
    return;
  }
  const rows = [["student_id", "question", "mark", "comment", "key", "time", "replaces"]];
  for (const form of forms.filter((form) => recall(form.id))) {
    const entry = recall(form.id);
    rows.push([
      form.dataset.student,
      form.closest("section").dataset.question,
      points(entry.mark),
      entry.comment,
      form.id,
      entry.time,
      entry.replaces.join(" "),
    ]);
    store(form.id, { ...entry, saved: true });
  }
  download(rows);
  refresh();
}

forms.forEach((form, index) => {
  restore(form);
  form.oninput = () => record(form);
  form.onchange = offerComments;
  form.onsubmit = (event) => {
    event.preventDefault();
    goToNextUnmarked(index);
  };
});

// Another tab of the same page has stored an entry.
window.onstorage = () => {
  forms.forEach(restore);
  refresh();
};
document.onkeydown = (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    event.preventDefault();
    saveMarks();
  }
};
saveButton.onclick = saveMarks;
hideIds.onchange = storeView;
markerName.oninput = storeView;
questionMenu.onchange = () => {
  storeView();
  showQuestion();
};

const view = recall("view") ?? { question: 0, blind: false, marker: "" };
questionMenu.selectedIndex = Math.min(view.question, sections.length - 1);
hideIds.checked = view.blind;
markerName.value = view.marker;
if (sections.length) showQuestion();
