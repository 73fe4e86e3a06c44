// What is cut off, too small or badly typeset on the present slide.
() => {
  const slide = Reveal.getCurrentSlide();
  const body = slide.querySelector(".body");
  const faults = [];
  const excessWidth = part => part.scrollWidth - part.clientWidth;

  const title = slide.querySelector("header h2");
  if (!title?.innerText) faults.push("no title");
  else if (excessWidth(title) > 1) faults.push("title too long");

  const excessHeight = body.scrollHeight - body.clientHeight;
  if (excessHeight > 2) faults.push(`too tall by ${excessHeight} px`);

  for (const part of all(".cell, .rich > div", body)) {
    const allowed = part.matches(".hide-code") ? 48 : 2; // Its ‹/› stands in the margin.
    if (excessWidth(part) > allowed) faults.push(`too wide by ${excessWidth(part)} px`);
  }

  for (const image of all("img", body)) {
    const width = Math.round(image.offsetHeight * image.naturalWidth / image.naturalHeight);
    if (!(width >= 750)) faults.push(`figure squeezed to ${width} px wide (750 at least)`);
  }

  for (const text of all("pre", body)) {
    text.style.whiteSpace = "pre";
    if (excessWidth(text) > 2) faults.push("a line of code or output wraps");
    text.style.whiteSpace = "";
  }

  faults.push(...all(".error", body).map(error => error.textContent));
  if (slide.querySelector("[data-mml-node=merror], [data-mml-node=mtext][fill=red]")) {
    faults.push("MathJax error");
  }

  const prose = slide.cloneNode(true);
  for (const node of all("mjx-container, code, pre, .mathjax_ignore", prose)) node.remove();
  if (/\$|\\[a-zA-Z(\[]/.test(prose.textContent)) faults.push("untypeset mathematics");
  return faults;
}
