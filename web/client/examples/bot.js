// Plays one match of Mū Tōrere: node bot.js SERVER [MATCH]
const [server, invitation] = process.argv.slice(2);
const address = `${server.replace(/^http/, "ws").replace(/\/$/, "")}/ws`;

// These two are all that a bot needs to come back after a lost connection.
let token = "";
let matchId = invitation;

let finished = false;

/**
 * The bot's brain.
 * @param {{board: string, legal: string[]}} match
 */
function choose(match) {
  return match.legal[Math.floor(Math.random() * match.legal.length)];
}

function connect() {
  const socket = new WebSocket(address);
  /** @param {object} message */
  const send = (message) => socket.send(JSON.stringify(message));

  socket.onopen = () => {
    send({ type: "hello", token: token || undefined, name: "JS Bot", bot: true });
    send(matchId ? { type: "join", match: matchId } : { type: "seek" });
  };

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "welcome") {
      token = message.token;
    } else if (message.type === "state") {
      const { match, you } = message;
      matchId = match.id;
      if (match.result) {
        finish(0, `over: ${match.result.reason} ${match.result.winner ?? ""}`);
      } else if (match.status === "playing" && match.turn === you) {
        send({ type: "move", ply: match.moves.length, move: choose(match) });
      }
    } else if (message.type === "error") {
      if (message.code === "unavailable") socket.close();
      else if (!["stale_ply", "not_playing"].includes(message.code)) finish(1, message.message);
    }
  };

  // A socket may report an error, a close or both; one new socket is enough.
  const reconnect = () => {
    socket.onclose = socket.onerror = null;
    if (token) setTimeout(connect, 200 + Math.random() * 1000);
    else finish(1, `cannot connect to ${address}`);
  };
  socket.onclose = socket.onerror = reconnect;
}

/**
 * @param {number} status
 * @param {string} text
 */
function finish(status, text) {
  if (finished) return; // Another state may come before the exit.
  finished = true;
  process.stdout.write(`${text}\n`, () => process.exit(status));
}

connect();
