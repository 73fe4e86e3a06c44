// A notebook's code cells: editing them, and marking outputs that no longer match their code.

class CodeCell {
  constructor(position, source) {
    this.position = position;
    this.original = source.trim();
    this.accepted = this.original; // the last version that ran without an error
    this.typed = this.original; // the version that the room sees
    this.shownFor = this.original; // the version whose outputs the room sees
    this.submitted = null; // an edit that waits for the kernel
    this.isOutdated = false; // whether it has still to be rerun after an edit

    this.element = document.querySelector(`[data-cell="${position}"]`); // null if on no slide
    this.outputs = this.element?.querySelector(".outputs");
    this.storedResult = this.result();
  }

  // What the outputs say, in text and in the alt text of figures.
  result() {
    if (!this.element) return "";
    const alts = all("img", this.outputs).map(image => image.alt);
    return [this.outputs.textContent, ...alts].join("").replace(/\s/g, "");
  }

  get showsFailedEdit() {
    return this.shownFor === this.typed && this.typed !== this.accepted;
  }

  show(html, code) {
    MathJax.typesetClear([this.outputs]);
    this.outputs.innerHTML = html;
    MathJax.typeset([this.outputs]);
    this.shownFor = code;
    this.hasNewResult = this.result() !== this.storedResult;
  }

  // It takes a double click to edit, so that after a stray click B still blanks the screen.
  allowEditing({onType, onSubmit}) {
    const editor = this.element.querySelector(".code");
    editor.title = "Double-click to edit. Ctrl+Enter runs the code.";
    editor.tabIndex = 0;
    const begin = () => {
      editor.contentEditable = "plaintext-only";
      editor.focus();
    };
    editor.ondblclick = begin;
    editor.onblur = () => editor.removeAttribute("contenteditable");
    editor.oninput = () => {
      this.typed = editor.innerText.trim();
      onType();
    };
    editor.onkeydown = event => {
      const isEnter = event.key === "Enter";
      if (isEnter && (event.ctrlKey || event.metaKey || event.shiftKey)) {
        editor.blur();
        this.submitted = this.typed;
        onSubmit();
      } else if (isEnter && !editor.isContentEditable) {
        begin();
      } else if (event.key === "Escape" && editor.isContentEditable) {
        editor.blur();
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    };
  }
}

function markSlides(cells) {
  const isEdited = cells.some(cell => cell.accepted !== cell.original);
  for (const sheet of all(".slides .sheet")) {
    const onSlide = cells.filter(cell => sheet.contains(cell.element));
    dimStaleOutputs(onSlide);
    const caution = sheet.querySelector(".caution");
    const text = cautionFor(onSlide, isEdited);
    if (caution.textContent !== text) caution.textContent = text;
  }
}

// Later slides agree with the accepted code. Below an edit on its own slide, outputs do not.
function dimStaleOutputs(onSlide) {
  let isBelowUnrunEdit = false;
  for (const cell of onSlide) {
    const isStale = isBelowUnrunEdit || cell.isOutdated || cell.typed !== cell.shownFor;
    cell.element.classList.toggle("stale", isStale);
    isBelowUnrunEdit ||= cell.typed !== cell.accepted;
  }
}

function cautionFor(onSlide, isEdited) {
  if (onSlide.some(cell => cell.isOutdated)) return "Out of date: waiting for the kernel";
  if (onSlide.some(cell => cell.showsFailedEdit)) return "The edit failed, and has no effect";
  if (onSlide.some(cell => cell.typed !== cell.shownFor)) return "Edited, and not yet run";
  const isChanged = onSlide.some(cell => cell.hasNewResult || cell.accepted !== cell.original);
  if (isEdited && isChanged) return "Changed by an edit. The text is about the original code.";
  return "";
}
