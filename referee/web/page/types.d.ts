// The shapes of docs/web-api.md and of the page's own interfaces. Only tsc reads this file.

/** What only a game's drawing looks into: its settings, setup, states, scenes and actions. */
type GameData = any;

interface Setting {
    name: string;
    help: string;
    default: number | string | boolean;
    least?: number;
    most?: number;
    step?: number;
    choices?: string[];
}

interface Game {
    name: string;
    title: string;
    settings: Setting[];
    house_bots: {name: string, help: string}[];
}

interface WaitingTable {
    game: string;
    settings: GameData;
    table: string | null;
    untimed: boolean;
    wall_ms: number | null;
    players: string[];
    needs: number;
}

interface Overview {
    title: string | null;
    phase: 'playing' | 'finished' | 'stopped' | 'file';
    decision: string | null;
    format: string | null;
    contest: boolean;
    finished: number;
    revision: number;
    standings: string[];
    /** Each flag has a space before it. A page on disk has neither. */
    curl_flags?: string;
    player_flags?: string;
    play: {port: number, roster: boolean} | null;
    paused: string | null;
    tournament: {game: string, played: number, total: number, absent: string[]} | null;
    live: {match: string, game: string, players: string[], turn: number}[];
    live_total: number;
    waiting: WaitingTable[];
    games: Game[];
}

interface FinishedMatch {
    match: string;
    game: string;
    players: string[];
    verdicts: string[];
    turns: number;
    reason: string;
    summary: string;
    winners: number[];
    date: string;
    counts: boolean | null;
}

interface MatchList {
    total: number;
    matches: FinishedMatch[];
}

/** By `name`, `against`, `game` and `verdict`. One that is empty or missing fits every match. */
type MatchFilter = Record<string, string>;

interface Standing {
    place: number;
    name: string;
    games: number;
    wins: number;
    points: number;
    forfeits: number;
    elo: number;
    elo_low: number;
    elo_high: number;
    shown: Record<string, string>;
}

type Standings = Ratings & (Rounds | {format?: undefined});

interface Ratings {
    game: string;
    games: number;
    standings: Standing[];
    /** A large contest has none. */
    cross?: number[][][];
    notes: string[];
}

interface PairedEntry {
    name: string;
    points: number;
    seed?: number;
}

interface Pairing {
    entries: PairedEntry[];
    matches: string[];
    finished: boolean;
    winner?: string | null;
    by_seed?: boolean;
}

interface Round {
    round: number;
    title: string;
    tables: Pairing[];
}

interface Rounds {
    format: 'swiss' | 'knockout';
    planned_rounds: number;
    finished: boolean;
    rounds: Round[];
}

interface Replay {
    round: Round;
    pairing: Pairing;
    game: number;
}

/** The bracket with the results of `told`, or else a game of the table that is `next`. */
interface Slide {
    told: Pairing[];
    next: Pairing | null;
    replay?: Replay;
}

interface Usage {
    cpu_ms: number | null;
    memory_mb: number | null;
}

interface Match {
    match: string;
    game: string;
    settings: GameData;
    setup: GameData;
    scene: GameData;
    warning: string | null;
    players: string[];
    budgets: (Usage & {wall_ms: number | null})[];
}

interface Frame {
    event: {turn: number, seat: number, forfeit?: string, [field: string]: GameData} | null;
    text: string | null;
    ms: number | null;
    state: GameData;
    scene: GameData;
}

interface Result {
    reason: string;
    detail?: string;
    winners: number[];
    seats: {rank: number, score: number, verdict: string, detail?: string, metered: string}[];
}

interface FramePage {
    total: number;
    frames: Frame[];
    open: {turn: number, seat: number, ms: number, idle_left_ms: number | null} | null;
    absent?: {seat: number, left_ms: number | null}[];
    usage: Usage[];
    result: Result | null;
    summary: string | null;
    counts: boolean | null;
    seed: string | null;
}

/** The protocol's `turn`. */
interface Turn {
    turn: number;
    state: GameData;
    legal: GameData[];
    /** For each legal action, the cells to click. */
    cells?: number[][][];
}

/** What a game's `board()` gives. */
interface Board {
    grid: 'square' | 'hex';
    rows: (string | {text?: string, seat?: number} | null)[][];
}

interface Candidate {
    action: GameData;
    cells: number[][];
}

interface Message {
    type: string;
    [field: string]: any;
}

type Child = Node | string | number | null | undefined | false | Child[];
type Attributes = Record<string, any>;

/** What the person has done towards a move. */
interface Draft {
    /** The action under the pointer or the focus, or null. */
    considered: GameData;
    /** The cells clicked so far. */
    picked: number[][];
    filter: string;
}

/** A turn that is the person's to take. */
interface Offer extends Turn {
    seat: number;
    draft: Draft;
    amend(changes: Partial<Draft>): void;
    take(action: GameData): void;
}

/** All that a drawing is given. `frames[index]` is `frame`. */
interface Moment {
    match: Match;
    frames: Frame[];
    index: number;
    frame: Frame;
    offer: Offer | null;
    /** The state that a seated person was last told, and the frame at which it held. */
    own: {state: GameData, index: number} | null;
    /** Null before the last frame. */
    result: Result | null;
}

interface Drawing {
    /** The object of the game, in a sentence. */
    goal: string;
    board(moment: Moment): Child;
    /** What stands beside the board while the person is to move. */
    controls(offer: Offer, moment: Moment): Child;
    seat(moment: Moment, seat: number): {note: string, score?: number};
}

/** Fills `root`, and keeps it current until `signal` says that the person has gone elsewhere. */
type View = (root: HTMLElement, words: string[], signal: AbortSignal) => void | Promise<void>;
