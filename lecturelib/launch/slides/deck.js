// Typesets the slides, and then hands them to reveal.js.

function all(selector, within = document) {
  return [...within.querySelectorAll(selector)];
}

// Printing does without reveal.js, which hides every slide but one from a PDF's tags.
const isForPrint = location.search.includes("print-pdf");

window.MathJax = {
  tex: {
    inlineMath: [["$", "$"], ["\\(", "\\)"]],
    // Without these packages a formula can neither hold a link nor fetch a script.
    packages: {"[-]": ["html", "require", "autoload"]},
  },
  svg: {scale: 0.94},
  options: {enableMenu: false},
  startup: {pageReady: startDeck},
};

async function startDeck() {
  await MathJax.startup.defaultPageReady();
  document.title = textWithFormulas(document.querySelector("h1"));
  if (isForPrint) {
    spellFormulas(document.body);
    // Chromium gives these the tags of PDF 2.0, and older readers then skip their words.
    for (const stressed of all("strong, em")) stressed.role = "none";
    return;
  }

  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    minScale: 0,
    maxScale: 9,
    center: false,
    controls: false,
    hash: true,
    scrollActivationWidth: null,
    transition: "none",
    backgroundTransition: "none",
    keyboardCondition: () => !document.activeElement.matches("select"),
  });
  // In an "application", a screen reader would not let its user read line by line.
  Reveal.getRevealElement().removeAttribute("role");
}
