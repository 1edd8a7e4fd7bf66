// A chess game on boardgame.io. Given a PEM file, it serves TLS.

const fs = require("node:fs");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const { Chess, DEFAULT_POSITION } = require("chess.js");

const chess = {
  name: "chess",
  // The state must be plain JSON. A FEN is the cheapest, though it cannot show a repetition.
  setup: () => ({ fen: DEFAULT_POSITION, over: false }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  endIf: ({ G }) => G.over || undefined,
  moves: {
    move: ({ G }, move) => {
      const board = new Chess(G.fen, { skipValidation: true });
      try {
        G.fen = board.move({
          from: move.slice(0, 2),
          to: move.slice(2, 4),
          promotion: move[4],
        }).after;
      } catch {
        return INVALID_MOVE;
      }
      G.over = board.isGameOver();
    },
  },
};

const pem = process.argv[2] && fs.readFileSync(process.argv[2]);
const transport = new SocketIO({
  https: pem && { key: pem, cert: pem },
  // As seldom as gamehub pings. The default is every 10 s.
  socketOpts: { pingInterval: 60_000 },
});

// It hands `port` to Node's `listen`, which is the only way to name an interface.
Server({ games: [chess], origins: [], transport })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(`listens on ${appServer.address().port}.`));
