// The speaker view is a window of copies, made from this page. So it shows what the room sees,
// it can run nothing, and it needs no frames, which JupyterHub forbids.

let speakerView = null;

class SpeakerView {
  #isWaitingToCopy = false;

  constructor(popup) {
    this.popup = popup;
    popup.startedAt ??= Date.now(); // The popup keeps this while the slides reload.

    const page = popup.document;
    page.title = `Speaker view: ${document.title}`;
    page.documentElement.lang = "en";
    for (const style of all("style", page)) style.remove();
    page.head.append(...all("head style:not([media])").map(style => style.cloneNode(true)));
    page.body.replaceChildren(document.getElementById("speaker-view").content.cloneNode(true));

    popup.onkeydown = event => this.forwardKey(event);
    popup.onresize = () => this.copy();
    this.part("status").onclick = () => document.getElementById("kernel").click();
    this.part("timer").onclick = () => {
      popup.startedAt = Date.now();
    };
    this.copy();
    this.tick();
  }

  part(id) {
    return this.popup.document.getElementById(id);
  }

  forwardKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (["Tab", "Enter", "F11"].includes(event.key)) return; // for this window itself
    event.preventDefault();
    document.activeElement.blur(); // reveal.js takes no keys while a control or code has them.
    if (wakesTheScreen(event)) Reveal.togglePause(false);
    else Reveal.triggerKey(event.keyCode);
  }

  tick() {
    if (this.popup.closed) return;
    const elapsed = new Date(Date.now() - this.popup.startedAt);
    this.part("timer").textContent = elapsed.toISOString().slice(11, 19);
    this.part("clock").textContent = new Date().toLocaleTimeString([], {timeStyle: "short"});
    setTimeout(() => this.tick(), 250);
  }

  // A slider changes the page many times a second, and the room's picture comes first.
  copySoon() {
    if (this.#isWaitingToCopy || this.popup.closed) return;
    this.#isWaitingToCopy = true;
    this.popup.setTimeout(() => {
      this.#isWaitingToCopy = false;
      this.copy();
    }, 100);
  }

  copy() {
    const slide = Reveal.getCurrentSlide();
    this.showSheet("now", copyOfSheet(slide));
    this.showSheet("next", sheetAfterNextKey(slide));
    this.part("now").classList.toggle("blank", Reveal.isPaused());
    this.part("showing").textContent = Reveal.isPaused() ? "The screen is blank" : "Now";

    const notes = slide.querySelector(".notes")?.innerHTML ?? "";
    if (notes !== this.notes) this.part("notes").innerHTML = notes;
    this.notes = notes;

    const kernelButton = document.getElementById("kernel");
    if (kernelButton) {
      const {textContent, className, hidden} = kernelButton;
      Object.assign(this.part("status"), {textContent, className, hidden});
    }
  }

  showSheet(id, sheet) {
    const preview = this.part(id);
    preview.replaceChildren();
    if (!sheet) return;
    sheet.style.scale = preview.clientWidth / 1280;
    preview.append(sheet);
  }

  // When the slides reload, this script ends. The popup then asks the new page to take over.
  abandon() {
    if (this.popup.closed) return;
    this.part("showing").textContent = "Not connected. Press S on the slides.";
    this.part("status").hidden = true;
    this.popup.eval(`{
      const asking = setInterval(() => {
        if (opener?.adoptSpeakerView?.(window)) clearInterval(asking);
      }, 500);
    }`);
  }
}

function copyOfSheet(slide) {
  return slide?.querySelector(".sheet").cloneNode(true);
}

function sheetAfterNextKey(slide) {
  const sheet = copyOfSheet(slide);
  const waiting = sheet.querySelector(".fragment:not(.visible)");
  if (!waiting) {
    const slides = Reveal.getSlides();
    return copyOfSheet(slides[slides.indexOf(slide) + 1]);
  }
  for (const cell of all(`[data-fragment-index="${waiting.dataset.fragmentIndex}"]`, sheet)) {
    cell.classList.add("visible");
  }
  return sheet;
}

function openSpeakerView() {
  if (speakerView && !speakerView.popup.closed) {
    speakerView.popup.focus();
    return;
  }
  const popup = open("", "_blank", "width=1100,height=700");
  if (popup) speakerView = new SpeakerView(popup);
  else alert("The speaker view is a pop-up window. Allow those for this page, and press S again.");
}

Reveal.on("ready", () => {
  Reveal.addKeyBinding({keyCode: 83, key: "S", description: "Speaker view"}, openSpeakerView);
  window.adoptSpeakerView = popup => {
    speakerView = new SpeakerView(popup);
    return true;
  };
  addEventListener("pagehide", () => speakerView?.abandon());

  const changes = {subtree: true, childList: true, attributes: true, characterData: true};
  new MutationObserver(() => speakerView?.copySoon()).observe(Reveal.getRevealElement(), changes);
});
