// A bad network between the browser and a test's own server. It passes HTTP on as it is, and can
// delay, hold, stall, drop or rewrite what goes over the socket.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { WebSocket, WebSocketServer } from "ws";
import { test as base } from "./server.js";

/** One direction of one socket. Messages keep their order, whatever the delay. */
function lane(proxy, link, direction, target) {
  let queue = Promise.resolve();
  const inTurn = (work) => {
    const due = new Promise((resolve) => setTimeout(resolve, proxy.delay));
    queue = queue.then(async () => {
      await due;
      if (direction === "toPage") await proxy.held;
      if (!link.stalled.has(direction) && target.readyState === WebSocket.OPEN) work();
    });
  };
  return {
    pass(data) {
      const message = JSON.parse(data);
      // So the server sends JSON, which tests can read and rewrite. A page with no proxy gets compact frames.
      if (message.type === "hello") delete message.compact;
      proxy.seen[direction].push(message);
      const passed = proxy.rewrite[direction](message);
      if (passed) inTurn(() => target.send(JSON.stringify(passed)));
    },
    close: () => inTurn(() => target.close()),
  };
}

export class Proxy {
  /** Milliseconds, each way. */
  delay = 0;
  /** Every message that reached the proxy, whether or not it was passed on. */
  seen = { toServer: [], toPage: [] };
  /** Each gives the message to pass on, or nothing to swallow it. */
  rewrite = { toServer: (message) => message, toPage: (message) => message };
  links = new Set();

  async start(server) {
    const sockets = new WebSocketServer({ noServer: true });
    const behind = { host: "127.0.0.1", port: server.port };
    this.http = createServer((incoming, outgoing) => {
      const { method, url: path, headers } = incoming;
      const forward = request({ ...behind, method, path, headers, agent: false }, (answer) => {
        outgoing.writeHead(answer.statusCode, answer.headers);
        answer.on("error", () => outgoing.destroy()).pipe(outgoing);
      });
      incoming.pipe(forward.on("error", () => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end())));
    });
    this.http.on("upgrade", (incoming, stream, head) => {
      const far = new WebSocket(`ws://${behind.host}:${behind.port}${incoming.url}`);
      far.on("error", () => stream.destroy());
      stream.on("error", () => far.terminate());
      far.on("open", () => sockets.handleUpgrade(incoming, stream, head, (near) => this.#join(near, far)));
    });
    await once(this.http.listen(0, "127.0.0.1"), "listening");
    this.url = server.url.replace(`:${server.port}`, `:${this.http.address().port}`);
  }

  #join(near, far) {
    const link = { near, far, stalled: new Set() };
    this.links.add(link);
    for (const [direction, from, to] of [["toServer", near, far], ["toPage", far, near]]) {
      const { pass, close } = lane(this, link, direction, to);
      from.on("message", pass).on("close", close).on("error", close);
    }
  }

  /** Sends the page a message of the test's own. */
  push(message) {
    for (const { near } of this.links) if (near.readyState === WebSocket.OPEN) near.send(JSON.stringify(message));
  }

  /** The messages of one type that the page has sent. */
  sent(type) {
    return this.seen.toServer.filter((message) => message.type === type);
  }

  /** Keeps the server's messages back until the returned function is called. */
  hold() {
    let release;
    this.held = new Promise((resolve) => (release = resolve));
    return release;
  }

  /** The open sockets go silent for good, but still look open. New ones work. */
  stall(directions = ["toServer", "toPage"]) {
    for (const link of this.links) link.stalled = new Set(directions);
  }

  /** Cuts the open sockets with no farewell. */
  drop() {
    for (const { near, far } of this.links) [near, far].forEach((socket) => socket.terminate());
    this.links.clear();
  }

  stop() {
    this.drop();
    this.http.close();
    this.http.closeAllConnections();
  }
}

export const test = base.extend({
  /** Not `proxy`, which is an option of Playwright's own. */
  network: async ({ server }, use) => {
    const proxy = new Proxy();
    await proxy.start(server);
    await use(proxy);
    proxy.stop();
  },

  /** The browsers close before the proxy does, or they would complain of losing it. */
  newPlayer: async ({ network, newPlayer }, use) => use((options) => newPlayer({ baseURL: `${network.url}/`, ...options })),
});
