// Plays boardgame.io over bare WebSockets: node boardgame_client.cjs GAME MATCHES IN_FLIGHT PORT...
// Each line read is a number of moves for every match. Each line written is their waits in seconds.
const { createInterface } = require("node:readline");
const WebSocket = require("ws");

const [game, count, inFlight, ...ports] = process.argv.slice(2);

async function post(port, path, body) {
  const response = await fetch(`http://127.0.0.1:${port}/games/${game}/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} got ${response.status}`);
  return response.json();
}

async function seated(port) {
  const { matchID } = await post(port, "create", { numPlayers: 2 });
  const seat = { playerID: "0", playerName: "Home" };
  const credentials = (await post(port, `${matchID}/join`, seat)).playerCredentials;
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
  const emit = (...message) => socket.send(`42/${game},${JSON.stringify(message)}`);
  let heard;
  let stateID = 0;
  const news = () =>
    new Promise((resolve) => {
      heard = resolve;
    });
  socket.on("close", () => process.exit(1));
  socket.on("message", (data) => {
    const start = data.toString("latin1", 0, 30);
    if (start === "2") socket.send("3");
    else if (start.startsWith("0")) socket.send(`40/${game},`);
    else if (start.startsWith("40")) emit("sync", matchID, "0", credentials, 2);
    else if (/\["(matchData|patch|update)"/.test(start)) heard();
  });
  await news();
  const payload = { type: "count", args: [], playerID: "0", credentials };
  return () => {
    emit("update", { type: "MAKE_MOVE", payload }, stateID++, matchID, "0");
    return news();
  };
}

async function lanes(queue, work) {
  const lane = async () => {
    while (queue.length) await work(queue.shift());
  };
  await Promise.all(Array.from({ length: Number(inFlight) }, lane));
}

async function main() {
  const matches = [];
  const homes = Array.from({ length: Number(count) }, (_, n) => ports[n % ports.length]);
  await lanes(homes, async (port) => matches.push(await seated(port)));
  console.log("ready");
  for await (const line of createInterface({ input: process.stdin })) {
    const waits = [];
    const queue = matches.map((move) => ({ move, left: Number(line) }));
    await lanes(queue, async (match) => {
      const began = performance.now();
      await match.move();
      waits.push((performance.now() - began) / 1000);
      if (--match.left) queue.push(match);
    });
    console.log(JSON.stringify(waits));
  }
  process.exit(0);
}

main();
