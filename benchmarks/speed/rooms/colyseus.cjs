// A chess room on Colyseus. Given a PEM file, it serves TLS.

const fs = require("node:fs");
const http = require("node:http");
const https = require("node:https");
const { Room, defineRoom, defineServer } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { Chess } = require("chess.js");

class ChessRoom extends Room {
  // Moves go out at once, as messages, not in the next patch. With null, each room ticks at 60 Hz.
  patchRate = 60_000;
  chess = new Chess();
  players = {};

  messages = {
    move: (client, move) => {
      if (client.userData !== this.players[this.chess.turn()] || !this.play(move)) {
        client.send("refused", move);
      }
    },
  };

  onJoin(client, { name }) {
    client.userData = name;
    this.players.w ??= name;
    if (name !== this.players.w) this.players.b ??= name;
    client.send("position", this.chess.fen());
  }

  play(move) {
    try {
      this.chess.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });
    } catch {
      return false;
    }
    this.broadcast("moved", { move, over: this.chess.isGameOver() });
    return true;
  }
}

const pem = process.argv[2] && fs.readFileSync(process.argv[2]);
const server = pem ? https.createServer({ key: pem, cert: pem }) : http.createServer();

defineServer({
  rooms: { chess: defineRoom(ChessRoom) },
  // As seldom as gamehub pings. The default is every 3 s.
  transport: new WebSocketTransport({ server, pingInterval: 60_000 }),
  greet: false,
})
  .listen(0, "127.0.0.1")
  .then(() => console.log(`listens on ${server.address().port}.`));
