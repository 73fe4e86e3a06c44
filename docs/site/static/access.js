// What Sphinx, pandas and the theme leave undone for a keyboard or a screen reader.
window.addEventListener("load", async () => {
  // A table's empty corner heads no column.
  for (const heading of document.querySelectorAll("article th")) {
    if (heading.textContent.trim() || heading.querySelector(".math")) continue;
    const corner = document.createElement("td");
    corner.colSpan = heading.colSpan;
    heading.replaceWith(corner);
  }

  // A heading that is only a formula gets the plain text that searching.py put beside it.
  for (const spelled of document.querySelectorAll("article th span[hidden]")) {
    spelled.hidden = false;
    spelled.className = "visually-hidden";
  }

  // The arrow keys scroll a wide output or formula only if it can take the focus.
  await window.MathJax?.startup?.promise;
  const allowFocus = () => {
    for (const box of document.querySelectorAll("article :is(div, pre, table, mjx-container)")) {
      const scrolls = getComputedStyle(box).overflowX === "auto";
      if (scrolls && box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  };
  allowFocus();
  document.addEventListener("toggle", allowFocus, { capture: true });
});
