// Keeps the slides' outputs as a run of the notebook from top to bottom would give them.

const kernelButton = document.getElementById("kernel");
let cells = [];
let run = null; // while there is a kernel

function say(text, {asks = false} = {}) {
  kernelButton.textContent = text;
  kernelButton.hidden = false;
  kernelButton.classList.toggle("asks", asks);
}

// One kernel's way through the notebook. It runs one cell at a time, so that an edit or a slider
// waits only for that cell.
class Run {
  #next = 0;
  #isBusy = false;

  constructor() {
    this.kernel = new Kernel(() => lose("The kernel has stopped. Click to start it again."));
    this.connected = this.kernel.connect();
  }

  goBackTo(cell) {
    const index = cells.indexOf(cell);
    this.#next = Math.min(this.#next, index);
    for (const later of cells.slice(index)) later.isOutdated = true;
    markSlides(cells);
  }

  async finish() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    say("Running… Click to restart.");
    try {
      await this.connected;
      while (this.#next < cells.length) await this.#step();
      if (this === run) say("Live");
    } catch (error) {
      console.error(error);
      if (this === run) lose("Jupyter does not answer. Click to try again.");
    }
    this.#isBusy = false;
  }

  async #step() {
    const index = this.#next++;
    const cell = cells[index];
    const edit = cell.submitted;
    cell.submitted = null;
    const code = edit ?? cell.accepted;

    const names = "__import__('importlib').import_module('lecturelib.launch.slides.names')";
    this.kernel.execute(`${names}.set_back(globals(), ${index})`, {silent: true});
    const outputs = await this.kernel.execute(code);
    const hasFailed = outputs.some(output => output.traceback);

    if (edit !== null && !hasFailed) cell.accepted = edit;
    // The cell is run again as it was, so that later slides keep their outputs.
    if (edit !== null && hasFailed) this.goBackTo(cell);
    if (edit !== null || !cell.showsFailedEdit) await this.#show(cell, outputs, code);

    const mustRunAgain = this.#next <= index;
    if (this === run && !mustRunAgain) cell.isOutdated = false;
    markSlides(cells);
  }

  async #show(cell, outputs, code) {
    if (!cell.element) return;
    const response = await askServer("POST", "slides/", {outputs});
    const html = await response.text();
    if (this !== run) return;
    for (const old of all("fieldset:enabled", cell.outputs)) {
      this.kernel.request("comm_msg", {
        comm_id: old.dataset.widget,
        data: {method: "custom", content: "close"},
      });
    }
    cell.show(html, code);
    for (const fieldset of all("fieldset", cell.outputs)) new Controls(fieldset, this.kernel);
  }
}

function stop() {
  run?.kernel.stop();
  run = null;
  for (const fieldset of all("fieldset")) fieldset.disabled = true;
}

function lose(text) {
  stop();
  say(text, {asks: true});
}

function restart() {
  stop();
  run = new Run();
  run.finish();
}

function submit(cell) {
  run ??= new Run();
  run.goBackTo(cell);
  run.finish();
}

Reveal.on("ready", () => {
  cells = live.cells.map(([position, source]) => new CodeCell(position, source));
  for (const cell of cells.filter(cell => cell.element)) {
    cell.allowEditing({onType: () => markSlides(cells), onSubmit: () => submit(cell)});
  }
  kernelButton.onclick = restart;
  addEventListener("pagehide", () => lose("The kernel has stopped. Click to start it again."));
  if (live.trusted) restart();
  else say("These outputs are stored. Click to run the notebook, if you trust it.", {asks: true});
});
