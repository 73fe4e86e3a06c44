// Runs the slides' cells, and moves their explorers, over Jupyter's kernel protocol.
const button = document.getElementById("kernel");
let kernel, connection; // {id, socket} while there is one, and the promise of it
const replies = new Map(); // For each open request: the messages so far, and what to do at its end.

function say(text, asks = false) {
  Object.assign(button, {textContent: text, hidden: false, className: asks ? "asks" : ""});
}

async function ask(method, path, body) {
  const options = {method, headers: {"X-XSRFToken": live.xsrf}, keepalive: method === "DELETE"};
  const response = await fetch(live.base + path, {...options, body: JSON.stringify(body)});
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

function send(msg_type, content) {
  const msg_id = `${Math.random()}`, header = {msg_id, msg_type, session: kernel.id, version: "5.3"};
  kernel.socket.send(JSON.stringify({channel: "shell", header, parent_header: {}, metadata: {}, content}));
  return new Promise(done => replies.set(msg_id, {messages: [], done}));
}

function receive({data}) {
  let picture;
  if (data instanceof ArrayBuffer) { // A count, two offsets, the message, and an explorer's picture.
    const [start, end] = [4, 8].map(place => new DataView(data).getUint32(place));
    [data, picture] = [new TextDecoder().decode(data.slice(start, end)), data.slice(end)];
  }
  const {header, parent_header: {msg_id}, content} = JSON.parse(data), state = content.execution_state;
  if (header.msg_type === "shutdown_reply" || ["restarting", "dead"].includes(state)) return lose();
  replies.get(msg_id)?.messages.push({type: header.msg_type, picture, ...content});
  if (state === "idle") {
    replies.get(msg_id)?.done(replies.get(msg_id).messages);
    replies.delete(msg_id);
  }
}

async function run(position, code) {
  const messages = await send("execute_request", {code, allow_stdin: false, stop_on_error: false});
  const outputs = messages.filter(({type}) => /^(stream|display_data|execute_result|error)$/.test(type));
  if (!outputs.some(({type}) => type === "error")) live.code[position] = code; // for the next kernel
  const place = document.querySelector(`[data-cell="${position}"] .outputs`);
  if (!place) return;
  place.innerHTML = await (await ask("POST", "slides/", {outputs})).text();
  MathJax.typeset([place]);
  all("fieldset", place).forEach(enliven);
}

function enliven(controls) {
  const image = controls.previousElementSibling.querySelector("img");
  let drawing = false; // A drag gives many moves, and only the latest is worth drawing.
  let moved = false;
  controls.disabled = false;
  controls.oninput = async ({target}) => {
    const menu = target.closest("label").querySelector("select");
    if (target !== menu) {
      menu.selectedIndex = target.value;
      target.ariaValueText = menu.value;
    }
    moved = true;
    if (drawing) return;
    drawing = true;
    while (moved) {
      moved = false;
      const content = all("select", controls).map(menu => menu.selectedIndex);
      const messages = await send("comm_msg", {comm_id: controls.dataset.widget, data: {method: "custom", content}});
      image.alt = messages.find(message => message.data?.content?.alt)?.data.content.alt ?? image.alt;
      const picture = messages.findLast(message => message.picture)?.picture;
      if (!picture) continue;
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(new Blob([picture], {type: "image/jpeg"}));
    }
    drawing = false;
  };
}

function stop() {
  all("fieldset").forEach(controls => controls.disabled = true);
  connection = null;
  if (!kernel) return;
  kernel.socket.onclose = kernel.socket.onmessage = null;
  kernel.socket.close();
  const {id} = kernel, end = () => ask("DELETE", `api/kernels/${id}`);
  end().catch(() => setTimeout(() => end().catch(() => "It has gone."), 1000)); // Jupyter refuses in mid-restart.
  kernel = null;
}

function lose(text = "The kernel has stopped. Click to start it again.") {
  stop();
  say(text, true);
}

async function connect() {
  const {id} = await (await ask("POST", "api/kernels", {name: "python3", path: live.path})).json();
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${live.base}api/kernels/${id}/channels`);
  kernel = {id, socket};
  Object.assign(socket, {binaryType: "arraybuffer", onmessage: receive, onclose: () => lose()});
  await new Promise((onopen, onerror) => Object.assign(socket, {onopen, onerror}));
}

// The whole lesson runs, so that any slide finds the names that it needs.
function start() {
  stop();
  say("Running the lesson…");
  button.disabled = true;
  connection = connect().finally(() => button.disabled = false);
  connection.then(() => Promise.all(Object.entries(live.code).map(cell => run(...cell))))
    .then(() => say("Live"), () => lose("Jupyter does not answer. Click to try again."));
}

addEventListener("keydown", async event => {
  const editor = event.target.closest(".code");
  const runs = event.key === "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey);
  if (!editor || !(runs || event.key === "Escape")) return;
  event.preventDefault();
  event.stopPropagation();
  editor.blur();
  if (!runs) return;
  if (!connection) start();
  await connection;
  say("Running… Click to restart.");
  run(editor.parentNode.dataset.cell, editor.innerText).then(() => say("Live"), () => lose());
}, true);

Reveal.on("ready", () => {
  if (/receiver|print-pdf/.test(location.search)) return; // The speaker view holds two more decks.
  const toggle = cell => cell.classList.toggle("open");
  all(".unfold").forEach(unfold => unfold.onclick = () => toggle(unfold.parentNode));
  Reveal.addKeyBinding({keyCode: 69, key: "E", description: "Show or hide the slide's code"},
    () => all(".hide-code", Reveal.getCurrentSlide()).forEach(toggle));
  button.onclick = start;
  addEventListener("pagehide", () => lose());
  if (live.trusted) start();
  else say("These outputs are stored. Click to run the notebook, if you trust it.", true);
});
