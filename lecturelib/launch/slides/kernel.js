// One kernel on the Jupyter server, reached over Jupyter's own protocol.

async function askServer(method, path, body) {
  const response = await fetch(live.base + path, {
    method,
    headers: {"X-XSRFToken": live.xsrf},
    body: JSON.stringify(body),
    keepalive: method === "DELETE", // so that it outlives a closed tab
  });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

// A message with a picture is binary: a count, two offsets, the JSON, and then the picture.
function parseMessage(data) {
  if (typeof data === "string") return JSON.parse(data);
  const offsets = new DataView(data);
  const start = offsets.getUint32(4);
  const end = offsets.getUint32(8);
  const json = new TextDecoder().decode(data.slice(start, end));
  return {...JSON.parse(json), picture: data.slice(end)};
}

class Kernel {
  #requests = new Map(); // for each open request, its messages so far and whom to give them to
  #count = 0;
  isStopped = false;

  constructor(onLost) {
    this.onLost = onLost;
  }

  async connect() {
    const response = await askServer("POST", "api/kernels", {name: "python3", path: live.path});
    this.id = (await response.json()).id;
    if (this.isStopped) return this.stop();

    const server = location.origin.replace("http", "ws") + live.base;
    this.socket = new WebSocket(`${server}api/kernels/${this.id}/channels`);
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = event => this.#receive(parseMessage(event.data));
    this.socket.onclose = this.onLost;
    await new Promise(resolve => {
      this.socket.onopen = resolve;
    });
  }

  // Resolves to all the messages that the request caused. After `stop`, it never resolves.
  request(type, content) {
    const id = `${this.id}-${this.#count++}`;
    const header = {msg_id: id, msg_type: type, session: this.id, version: "5.3"};
    const message = {channel: "shell", header, parent_header: {}, metadata: {}, content};
    if (!this.isStopped) this.socket.send(JSON.stringify(message));
    return new Promise(resolve => this.#requests.set(id, {messages: [], resolve}));
  }

  // Resolves to the code's outputs, in the form that a notebook stores.
  async execute(code, {silent = false} = {}) {
    const options = {silent, store_history: false, allow_stdin: false, stop_on_error: false};
    const messages = await this.request("execute_request", {code, ...options});
    const kinds = ["stream", "display_data", "execute_result", "error"];
    const outputs = messages.filter(message => kinds.includes(message.header.msg_type));
    return outputs.map(message => message.content);
  }

  #receive(message) {
    const state = message.content.execution_state;
    const hasEnded = state === "restarting" || state === "dead";
    if (hasEnded || message.header.msg_type === "shutdown_reply") return this.onLost();

    const id = message.parent_header.msg_id;
    const request = this.#requests.get(id);
    if (!request) return;
    request.messages.push(message);
    if (state === "idle") {
      this.#requests.delete(id);
      request.resolve(request.messages);
    }
  }

  stop() {
    this.isStopped = true;
    if (this.socket) {
      this.socket.onclose = null;
      this.socket.onmessage = null;
      this.socket.close();
    }
    if (this.id) this.#endOnServer({tries: 10});
  }

  // Jupyter refuses while it is restarting a crashed kernel, so ask again each second.
  async #endOnServer({tries}) {
    try {
      await askServer("DELETE", `api/kernels/${this.id}`);
    } catch {
      if (tries > 1) setTimeout(() => this.#endOnServer({tries: tries - 1}), 1000);
    }
  }
}
