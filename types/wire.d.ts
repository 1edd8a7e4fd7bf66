// The WebSocket's messages. Keep in step with gamehub/doors/web/protocol.
// A field is optional here if its sender may leave it out.

declare namespace Wire {
  // Parts of messages

  type Cause =
    | "bad_request"
    | "too_long"
    | "too_fast"
    | "not_allowed"
    | "banned"
    | "muted"
    | "hub_full"
    | "storage"
    | "internal_error"
    | "bad_name"
    | "name_in_use"
    | "name_registered"
    | "bad_password"
    | "wrong_password"
    | "no_account"
    | "not_logged_in"
    | "tls_required"
    | "no_player"
    | "someone_else"
    | "mailbox_full"
    | "no_room"
    | "not_in_room"
    | "no_table"
    | "table_full"
    | "table_locked"
    | "at_table"
    | "not_at_table"
    | "bad_seat"
    | "cannot_follow"
    | "in_play"
    | "not_in_play"
    | "not_your_turn"
    | "illegal_move"
    | "no_event"
    | "event_full"
    | "bad_field"
    | "stopping"
    | "replaced"
    | "logged_out"
    | "kicked"
    | "timed_out";
  type Topic =
    | "answer"
    | "done"
    | "warning"
    | "storage"
    | "name"
    | "name_held"
    | "login_needed"
    | "logged_in"
    | "registered"
    | "password_changed"
    | "client_password"
    | "account_deleted"
    | "report"
    | "muted"
    | "whispered"
    | "kept"
    | "mail"
    | "someone_else"
    | "chat_missed"
    | "recent_chat"
    | "invited"
    | "challenge_declined"
    | "challenge_withdrawn"
    | "challenge_replaced"
    | "challenge_lapsed"
    | "table_expired"
    | "table_token"
    | "resume_token"
    | "seated"
    | "unseated"
    | "roster"
    | "away"
    | "back"
    | "lock"
    | "paused"
    | "your_move"
    | "games_waiting"
    | "set_aside"
    | "draw_offered"
    | "draw_declined"
    | "takeback_asked"
    | "takeback_declined"
    | "taken_back"
    | "countdown"
    | "remark"
    | "dropped_out"
    | "event"
    | "event_invited"
    | "paired"
    | "bye"
    | "scored"
    | "no_show"
    | "event_over"
    | "result";
  type Level = "easy" | "medium" | "hard";
  type SeatPlan = "me" | "open" | Level;
  type PublicScope = "room" | "table" | "shout";
  type Options = Record<string, number>;

  interface Option {
    name: string;
    default: number;
    lowest: number;
    highest: number;
  }

  interface Board {
    width: number;
    height: number;
    cells: string[];
  }

  interface TimeControl {
    seconds: number;
    increment: number;
    correspondence?: boolean;
  }

  interface Standing {
    name: string;
    game: string;
    rating: number;
    wins: number;
    losses: number;
    ties: number;
    forfeits: number;
    provisional: boolean;
    full_name: string;
    engine: boolean;
  }

  /** An account's rating when one of its rated games began. */
  interface PastRating {
    game: string;
    time: number;
    rating: number;
  }

  interface GameKind {
    key: string;
    title: string;
    description: string;
    seats: number[];
    options: Option[];
    has_rules?: boolean;
    has_tutorial?: boolean;
  }

  interface RoomRow {
    name: string;
    description: string;
    game: string | null;
  }

  interface DoorRow {
    door: string;
    port: number;
    tls: boolean;
    local: boolean;
  }

  interface PlayerRow {
    name: string;
    door: string;
    account?: boolean;
    table?: number;
    full_name?: string;
    engine?: boolean;
  }

  interface RatingRow {
    rating: number;
    provisional: boolean;
    /** At a finished table, what its game has added. */
    change?: number;
  }

  interface SeatRow {
    kind: "open" | "reserved" | "bot" | "taken";
    name: string;
    away?: boolean;
    rating?: RatingRow;
    engine?: boolean;
    full_name?: string;
  }

  interface TableRow {
    number: number;
    game: string;
    state: "waiting" | "playing" | "finished";
    seats: SeatRow[];
    clock: TimeControl | null;
    options: Options;
    description: string;
    locked: boolean;
    private: boolean;
    casual?: boolean;
    /** While it waits: if accounts take its open seats. */
    rated?: boolean;
    /** It lacks nothing but the answer to a challenge or a rematch. */
    unanswered?: boolean;
    /** The hub has seated it for a tournament: it cannot be changed, nor its game aborted. */
    arranged?: boolean;
  }

  interface OwnGame {
    table: TableRow;
    your_move: boolean;
    seconds_left: number | null;
    /** In a live game. */
    clocks: Clocks | null;
  }

  /**
   * Answer it with the command `accept N` or `decline N`, or take it back with
   * `withdraw N RECIPIENT`, where N is its table's number. The other side gets an `info` with a
   * topic that starts with `challenge_`.
   */
  interface ChallengeRow {
    kind: "challenge" | "invitation" | "rematch";
    sender: string;
    recipient: string;
    table: TableRow;
    /** The one that is held for the recipient. With none, they are asked to watch. */
    seat: number | null;
  }

  /** Where an invitation link leads. */
  interface LinkRow {
    game: string;
    state: "waiting" | "playing" | "finished";
    players: string[];
    clock: TimeControl | null;
    seat_open: boolean;
  }

  interface ChatRow {
    id: number;
    speaker: string;
    text: string;
    action: boolean;
  }

  interface ResultRow {
    verdict: "won" | "drawn" | "void" | "unfinished";
    winners: number[];
    text: string;
  }

  interface GameRow {
    id: number;
    game: string;
    names: string[];
    accounts: (number | null)[];
    dropouts: number[];
    result: ResultRow;
    ended: number;
    rated: boolean;
    private: boolean;
  }

  interface Clocks {
    left: number[];
    running: number | null;
  }

  /** Any move ends it. */
  interface Countdown {
    seat: number;
    seconds: number;
    reason: "no_first_move" | "abandonment";
  }

  /** A seat whose player is away, and for how much longer it is held. */
  interface Hold {
    seat: number;
    seconds: number;
  }

  interface Step {
    /** -1 for a move by chance. */
    seat: number;
    label: string;
    path: number[];
    changes: [cell: number, piece: string][];
    scores?: number[];
    /** Cells to mark in the position that it leads to, such as a winning line. */
    highlights?: number[];
    remark?: Remark;
  }

  /** The player in `seat` is shown `own_text`, and everyone else `text`. */
  interface Remark {
    code: string;
    text: string;
    seat: number | null;
    own_text: string;
  }

  /** A move of more than one piece. With `piece` at its start, `path` points at it too. */
  interface CompoundMove {
    move: string;
    piece: string;
    path: number[];
    changes: [cell: number, piece: string][];
  }

  interface Gestures {
    /** By seat, piece and cell: where it might go in any position. */
    reach: Record<string, Record<number, number[] | undefined> | undefined>[];
    compound_moves: CompoundMove[];
  }

  /** The file `rules/GAME.json`, which a game without rules lacks. */
  interface Rulebook {
    sections: RulesSection[];
    tutorial: Tutorial | null;
  }

  interface RulesSection {
    title: string;
    paragraphs: string[];
    figures: Figure[];
  }

  interface Figure {
    caption: string;
    board: Board;
    turn: number;
    /** The move that led to it. */
    step: Step | null;
    /** The paths of the legal moves to mark. */
    paths: number[][];
  }

  interface Tutorial {
    game: Events["game"];
    seats: number;
    tasks: Task[];
  }

  interface Task {
    title: string;
    text: string;
    comment: string;
    /** How many of the game's steps come before the answer. */
    ply: number;
    answer: string;
    choices: Events["choices"]["moves"];
    /** What `why` would answer, by the cells of a path with commas between. */
    objections: Record<string, string>;
  }

  interface ReportRow {
    id: number;
    name: string;
    text: string;
    lines: string[];
  }

  interface SanctionRow {
    penalty: "ban" | "mute";
    target: string;
    text: string;
  }

  interface Moderation {
    reports: ReportRow[];
    more_reports: boolean;
    sanctions: SanctionRow[];
    more_sanctions: boolean;
  }

  interface Profile {
    name: string;
    account: number;
    standings: Standing[];
    games: GameRow[];
    older: number | null;
    full_name: string;
    formats: string[];
    engine: boolean;
  }

  interface GamesChunk {
    text: string;
    after: number | null;
    written: number;
    missing: number;
  }

  interface Recording {
    summary: GameRow;
    game: Events["game"];
    download: string | null;
    extension: string | null;
    full_names: string[];
    analysable: boolean;
    engines: boolean[];
  }

  interface Outcome {
    winners: number[];
    reason: string;
  }

  interface Continuations {
    step: Step | null;
    turn: number | null;
    choices: Record<string, number[]>;
    outcome: Outcome | null;
  }

  interface Advice {
    move: string;
    label: string;
    path: number[];
  }

  interface Resume {
    key?: string | null;
    answered?: number;
    attempt?: number;
  }

  interface Resumed {
    key: string;
    /** Those that were missed, with null for one that had a result. Null if the hub cannot say. */
    answers: (Answer | null)[] | null;
  }

  /** What the hub sends unasked, by `type`. */
  interface Events {
    working: Record<never, never>;
    bye: { text: string; come_back: boolean; cause: Cause };
    hub: {
      name: string;
      motd: string;
      guests: boolean;
      registration: boolean;
      /** No password or login token is taken over this link, so none must be sent. */
      needs_tls: boolean;
      proxied: boolean;
      /** With `needs_tls`, their names. */
      commands: string[];
      games: GameKind[];
      rooms: RoomRow[];
      doors: DoorRow[];
      /** The limit on a line of chat or a command, in UTF-8. */
      text_bytes: number;
    };
    welcome: {
      name: string;
      room: number;
      visit: string;
      session: string | null;
      secret: string | null;
      device: string | null;
      /** The connection was another player's until now. */
      switched: boolean;
      moderator: boolean;
    };
    token: { token: string };
    chat: {
      scope: PublicScope | "private";
      speaker: string;
      text: string;
      action: boolean;
      id: number;
    };
    info: { text: string; topic: Topic };
    invitation: { table: number; game: string; by: string };
    /** All that stand, oldest first: after `hello` if there are any, and when they change. */
    challenges: { received: ChallengeRow[]; sent: ChallengeRow[] };
    /** After `hello` and `enter`, if there is any. The tab may have had some of the ids before. */
    recent: { room: number; lines: ChatRow[] };
    /** This, `people` and `tables` also come while at a table that is waiting. */
    census: { players: number; rooms: [players: number, tables: number][] };
    people: { players: PlayerRow[]; more: boolean };
    tables: { tables: TableRow[]; more: boolean };
    arrived: {
      table: number;
      invitation: string | null;
      seat: number | null;
      tournament?: TournamentGame;
    };
    games: { games: OwnGame[] };
    ended: { game: GameRow };
    left: {
      reason: "left" | "stepped_away" | "booted" | "game_over" | "annulled" | "table_closed";
    };
    table: {
      table: TableRow;
      watchers: number;
      names: string[];
      turn: number | null;
      clocks: Clocks | null;
      paused: boolean;
      rated: boolean;
      draw_offers: number[];
      takeback?: number[];
      countdown?: Countdown;
      holds?: Hold[];
      /** The seats that a bot has taken over. `names` has those who began in them. */
      dropouts?: number[];
      result: ResultRow | null;
      /** Null before the start, and after an abort. */
      game_id: number | null;
    };
    game: { board: Board; scores: number[]; steps: Step[] };
    moved: { step: Step; turn: number | null; clocks: Clocks | null };
    choices: { moves: Record<string, number[]> };
    lifted: { cell: number | null };
  }

  /** Each request gets one of these, in order. */
  interface Answers {
    done: { result?: unknown };
    refusal: { cause: Cause; text: string };
  }

  /** What the browser sends, by `type`. */
  interface Requests {
    hello: {
      name?: string | null;
      password?: string | null;
      register?: boolean;
      visit?: string | null;
      session?: string | null;
      token?: string | null;
      secret?: string | null;
      heard?: number | null;
      devices?: string[];
      resume?: Resume | null;
    };
    ping: Record<string, never>;
    say: { text: string; scope?: PublicScope | null };
    enter: { room: number };
    open: {
      game: string;
      seats: SeatPlan[];
      options?: Options;
      clock?: TimeControl | null;
      private?: boolean;
      casual?: boolean;
      /** The player's seat is drawn from among "me" and the open ones. */
      any_seat?: boolean;
    };
    /** Like `challenge`, and joining or accepting, it gives up a table where one waits alone. */
    play: {
      game: string;
      options?: Options;
      clock?: TimeControl | null;
      casual?: boolean;
      seats?: number | null;
      /** The player's own, from 0. With none it is drawn. */
      seat?: number | null;
    };
    /** The sender sits down at its table, to wait. */
    challenge: {
      name: string;
      game: string;
      options?: Options;
      clock?: TimeControl | null;
      casual?: boolean;
      private?: boolean;
      seats?: number | null;
      seat?: number | null;
    };
    /** It may come before `hello`. A link that leads nowhere is refused with `no_table`. */
    link: { token: string };
    move: { move: string; table?: number | null; ply?: number | null };
    why: { path: number[] };
    go: { table: number | null };
    quit: Record<string, never>;
    find: { start: string };
    leaders: { game: string };
    history: { name: string; before?: number | null };
    ratings: { name: string };
    replay: { id: number };
    analyse: { id: number; ply: number; moves?: string[] };
    opinion: { id: number; ply: number; moves?: string[] };
    pointing: { game: string; seats: number };
    parse: { text: string; table?: number | null };
    oversee: Record<string, never>;
    whois: { name: string };
    export: { format: string; after?: number };
  }

  /** The `result` in `done`, for the requests that have one. */
  interface Results {
    /** If it had `resume`. */
    hello: Resumed;
    link: LinkRow;
    find: Events["people"];
    leaders: Standing[];
    history: Profile;
    ratings: PastRating[];
    replay: Recording;
    analyse: Continuations;
    opinion: Advice;
    pointing: Gestures;
    parse: string;
    oversee: Moderation;
    whois: string;
    why: string | undefined;
    export: GamesChunk;
  }

  type Result<T extends keyof Requests> = T extends keyof Results ? Results[T] : undefined;
  type Tagged<Bodies> = { [T in keyof Bodies]: { type: T } & Bodies[T] }[keyof Bodies];
  type Answer = Tagged<Answers>;
  type Message = Tagged<Events & Answers>;
}
