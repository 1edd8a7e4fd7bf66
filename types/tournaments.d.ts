// Tournaments on the WebSocket. These declarations merge with those of wire.d.ts.
// An `at` is in seconds by the hub's own clock, which `Following.now` gives too.

declare namespace Wire {
  type System = "swiss" | "round-robin" | "arena";
  type Stage = "open" | "running" | "finished" | "cancelled";
  type Status = "invited" | "active" | "absent" | "withdrawn" | "removed" | "barred";
  type Awaiting = "start" | "round" | "end" | "players";
  type TieBreak = "buchholz" | "sonneborn_berger" | "direct_encounter" | "performance";
  type Bye = "allocated" | "half" | "zero";
  /** The last three are forfeits. */
  type BoardOutcome = "1-0" | "1/2-1/2" | "0-1" | "+-" | "-+" | "--";

  interface TournamentGame {
    number: number;
    name: string;
    /** 0 in an arena. */
    round: number;
    board: number;
  }

  interface TournamentRow {
    number: number;
    name: string;
    system: System;
    game: string;
    clock: TimeControl;
    options: Options;
    /** Null in an arena, and until the start if the size of the field decides. */
    rounds: number | null;
    minutes: number | null;
    casual: boolean;
    by_invitation: boolean;
    organiser: string;
    stage: Stage;
    paused: boolean;
    /** The Unix time at which it started, or is set to. */
    starts: number | null;
    ended: number | null;
    players: number;
    /** The latest that has been paired. */
    round: number;
  }

  interface PastRow {
    summary: TournamentRow;
    winners: string[];
    /** That of the account which was asked about. */
    place: number | null;
    points: number | null;
  }

  /** A result that an organiser gives their own board. */
  interface ProposalRow {
    label: string;
    names: string[];
    outcome: BoardOutcome;
    /** Of their opponent, who has to agree. */
    seat: number;
    /** It stands while this many have been made at the board's table. */
    moves: number;
  }

  interface EntryRow {
    number: number;
    name: string;
    status: Status;
    /** The rounds for which a half-point bye was asked. */
    byes: number[];
    /** Whether there is still a game to enter or come back for. */
    pairs_again: boolean;
    proposals: ProposalRow[];
  }

  interface Deadline {
    awaiting: Awaiting;
    at: number;
  }

  interface PodiumRow {
    place: number;
    name: string;
    points: number;
  }

  interface ScoreCell {
    /** Null while the game is on. */
    points: number | null;
    /** Their line in the standings. */
    opponent?: number;
    white?: boolean;
    played?: boolean;
    bye?: Bye;
  }

  interface StandingRow {
    /** From 1. Unlike a place, it is never shared. */
    line: number;
    place: number;
    name: string;
    rating: number;
    status: Status;
    bot: boolean;
    engine: boolean;
    /** They are due to be paired, and have no connection. */
    offline: boolean;
    points: number;
    tie_breaks: number[];
    /** One for each round; in an arena, the last 20 games. */
    cells: ScoreCell[];
  }

  /** One who has yet to sit down, to come back, or to make their first move. */
  interface Awaited {
    seat: number;
    /** When they forfeit, if there is a limit. */
    at: number | null;
  }

  interface BoardRow {
    label: string;
    names: string[];
    outcome: BoardOutcome | null;
    table: number | null;
    started: boolean;
    /** It is played on a real board. */
    offline: boolean;
    game_id: number | null;
    paused: boolean;
    moved: boolean;
    awaited: Awaited[];
  }

  interface ByeRow {
    name: string;
    points: number;
  }

  interface Glimpse {
    board: Board;
    scores: number[];
    turn: number | null;
    clocks: Clocks | null;
    at: number;
  }

  interface Miniature {
    pairing: BoardRow;
    position: Glimpse | null;
  }

  interface Following {
    now: number;
    /** Of the standings. */
    own_page: number | null;
    /** Null if this connection was following that tournament already. */
    chat: ChatRow[] | null;
  }

  interface Placing {
    place: number | null;
    players: number;
    paused: boolean;
    /** Until an arena stops pairing. */
    seconds_left: number | null;
  }

  interface Listing {
    unfinished: TournamentRow[];
    past: PastRow[];
    older: number | null;
  }

  interface File {
    name: string;
    text: string;
  }

  interface Events {
    featured: { tournaments: TournamentRow[]; total: number };
    entries: { entries: EntryRow[] };
    organised: { number: number };
    overview: {
      summary: TournamentRow;
      cycles: number | null;
      pause: number;
      invited: number;
      offline: number;
      playing: number;
      /** The boards whose game has not started, or is paused. */
      waiting: number;
      monrad_rounds: number[];
      deadline: Deadline | null;
      podium: PodiumRow[];
      formats: string[];
      proposals: ProposalRow[];
    };
    standings: {
      number: number;
      page: number;
      pages: number;
      tie_breaks: TieBreak[];
      rows: StandingRow[];
    };
    pairings: {
      number: number;
      page: number;
      pages: number;
      round: number;
      boards: BoardRow[];
      byes: ByeRow[];
    };
    miniatures: { number: number; page: number; pages: number; boards: Miniature[] };
    tournamentchat: { number: number; line: ChatRow };
  }

  interface Requests {
    /** It may come before `hello`. */
    preview: { number: number };
    tournaments: { name?: string | null; before?: number | null };
    /** Each part is given as the page to show, from 0. */
    follow: {
      number: number;
      standings?: number | null;
      pairings?: number | null;
      round?: number | null;
      miniatures?: number | null;
    };
    placing: { number: number };
    unfollow: Record<string, never>;
    download: { number: number; format: string };
    organise: {
      system: System;
      game: string;
      clock: TimeControl;
      options?: Options;
      rounds?: number | null;
      cycles?: number | null;
      minutes?: number | null;
      pause?: number | null;
      wait?: number | null;
      casual?: boolean;
      by_invitation?: boolean;
      starts_at?: number | null;
      title?: string;
    };
  }

  interface Results {
    preview: TournamentRow;
    tournaments: Listing;
    follow: Following;
    placing: Placing;
    download: File;
  }
}
