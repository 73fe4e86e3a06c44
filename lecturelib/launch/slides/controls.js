// An explorer's sliders and menus. The kernel's Explorer draws each new picture.

class Controls {
  #isDrawing = false;
  #hasMoved = false;

  constructor(fieldset, kernel) {
    this.fieldset = fieldset;
    this.kernel = kernel;
    this.image = fieldset.previousElementSibling.querySelector("img");
    fieldset.disabled = false;
    fieldset.oninput = event => this.move(event.target);
    all("select:not([inert])", fieldset).forEach(openWithinPage);
  }

  move(control) {
    const menu = control.closest("label").querySelector("select");
    const index = control === menu ? menu.selectedIndex : control.valueAsNumber;
    menu.selectedIndex = index;
    for (const option of menu.options) {
      option.defaultSelected = option.index === index; // which the speaker view's copy keeps
    }
    if (control !== menu) control.ariaValueText = menu.value;

    this.#hasMoved = true;
    if (!this.#isDrawing) this.drawLatest();
  }

  // A drag makes many moves, and only the latest is worth drawing.
  async drawLatest() {
    this.#isDrawing = true;
    while (this.#hasMoved) {
      this.#hasMoved = false;
      await this.draw();
    }
    this.#isDrawing = false;
  }

  async draw() {
    this.image.classList.add("behind"); // This dims the picture, if no answer comes soon.
    const indices = all("select", this.fieldset).map(menu => menu.selectedIndex);
    const messages = await this.kernel.request("comm_msg", {
      comm_id: this.fieldset.dataset.widget,
      data: {method: "custom", content: indices},
    });

    const picture = messages.findLast(message => message.picture)?.picture;
    if (picture) {
      URL.revokeObjectURL(this.image.src);
      this.image.src = URL.createObjectURL(new Blob([picture], {type: "image/jpeg"}));
    }
    const answer = messages.find(message => message.content.data?.method === "custom");
    if (answer) {
      this.image.alt = answer.content.data.content.alt;
      this.image.classList.remove("behind");
    }
  }
}

// A browser's own open menu swallows the clicker's keys. A list in the page does not.
function openWithinPage(menu) {
  if (!matchMedia("(any-pointer: fine)").matches) return; // A phone has a picker of its own.
  menu.onmousedown = event => {
    if (menu.size) return;
    event.preventDefault();
    const {offsetWidth, offsetHeight} = menu;
    menu.size = Math.min(menu.length, 10);
    menu.style.width = `${offsetWidth}px`;
    menu.style.marginBottom = `${offsetHeight - menu.offsetHeight}px`;
    menu.focus();
  };
  const close = () => {
    menu.removeAttribute("size");
    menu.removeAttribute("style");
  };
  menu.onblur = close;
  menu.onclick = event => {
    if (event.target.matches("option")) close();
  };
  menu.onkeydown = event => {
    if (["Enter", "Escape"].includes(event.key)) close();
  };
}
