// A clicker's keys belong to the deck, whichever control or cell was touched last.

let clickedControl = null;

addEventListener("pointerdown", event => {
  clickedControl = event.target.closest("label");
});

// Some clickers send Left and Right, so those move a control only for someone who tabbed to it.
function turnsTheSlide(event) {
  if (["PageDown", "PageUp"].includes(event.key)) return true;
  const isArrow = ["ArrowRight", "ArrowLeft"].includes(event.key);
  return isArrow && Boolean(clickedControl?.contains(event.target));
}

// On a blank screen, a key that would turn the slide brings the slide back.
function wakesTheScreen(event) {
  const isForward = ["PageDown", "ArrowRight", " "].includes(event.key);
  const isBack = ["PageUp", "ArrowLeft"].includes(event.key);
  return Reveal.isPaused() && (isForward || isBack);
}

function takeClickerKey(event) {
  const isOnControl = event.target.matches("fieldset *, button");
  const isCharacter = event.key.length === 1;
  if (turnsTheSlide(event) || (isOnControl && isCharacter)) event.target.blur();
  if (turnsTheSlide(event)) event.preventDefault();
  if (wakesTheScreen(event)) {
    Reveal.togglePause(false);
    event.stopPropagation();
  }
}

function toggleCode(cells) {
  const opening = cells.some(cell => !cell.classList.contains("open"));
  for (const cell of cells) {
    cell.classList.toggle("open", opening);
    cell.querySelector(".unfold").ariaExpanded = opening;
  }
  if (opening) cells[0].querySelector(".code").scrollIntoView({block: "nearest"});
}

Reveal.on("ready", () => {
  addEventListener("keydown", takeClickerKey, {capture: true});
  for (const button of all(".unfold")) {
    button.onclick = () => toggleCode([button.parentNode]);
  }
  const key = {keyCode: 69, key: "E", description: "Show or hide the slide's code"};
  const shownSoFar = ".hide-code:not(.fragment), .hide-code.visible";
  Reveal.addKeyBinding(key, () => toggleCode(all(shownSoFar, Reveal.getCurrentSlide())));
});
