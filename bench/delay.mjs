// Passes connections on to a loopback port, and holds each direction's bytes back.
//   node delay.mjs PORT MILLISECONDS
import { connect, createServer } from "node:net";

const [port, milliseconds] = process.argv.slice(2).map(Number);

/** @type {(from: import("node:net").Socket, to: import("node:net").Socket) => void} */
const relay = (from, to) => {
  from.on("data", (bytes) => setTimeout(() => to.write(bytes), milliseconds));
  from.on("close", () => setTimeout(() => to.destroy(), milliseconds));
  from.on("error", () => to.destroy());
};

const server = createServer({ noDelay: true }, (client) => {
  const database = connect({ host: "127.0.0.1", port, noDelay: true });
  relay(client, database);
  relay(database, client);
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
