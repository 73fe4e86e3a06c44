// Formulas as plain text, such as μ^p, for places that cannot hold MathML: titles and PDFs.

function spell(node) {
  const parts = [...node.children].map(spell);
  const [first, second, third] = parts.map(bracketed);
  switch (node.localName) {
    case "mfrac":
      return `${first}/${second}`;
    case "msup":
      return `${first}^${second}`;
    case "msub":
    case "munder":
      return `${parts[0]}_${second} `;
    case "msubsup":
    case "munderover":
      return `${parts[0]}_${second}^${third} `;
    case "msqrt":
      return `√${bracketed(parts.join(""))}`;
    case "mtable":
      return parts.join("; ");
    case "mspace":
      return " ";
    default:
      return parts.length ? parts.join("") : spellSymbol(node.textContent);
  }
}

function spellSymbol(symbol) {
  const isInvisibleOperator = /^[\u2061-\u2064]$/.test(symbol); // as between log and x
  return isInvisibleOperator ? " " : symbol;
}

function bracketed(text) {
  const trimmed = text.trim();
  const isOneTerm = /^([\p{L}′]|[\d.]+|\([^()]*\))$/u.test(trimmed);
  return isOneTerm ? trimmed : `(${trimmed})`;
}

function spellFormulas(within) {
  for (const formula of all("mjx-container", within)) {
    const mathml = formula.querySelector("mjx-assistive-mml");
    const text = document.createElement("span");
    text.className = "spelled";
    text.textContent = spell(mathml).trim();
    mathml.remove();
    formula.prepend(text);
  }
}

function textWithFormulas(element) {
  const copy = element.cloneNode(true);
  spellFormulas(copy);
  return copy.textContent;
}
