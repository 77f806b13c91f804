// The shapes of what a computer sends and takes. They mirror web/frames.py, web/requests.py and
// present/views.py, with each phrase as its text. Only the type checker reads this file.

import type { ComponentChildren, RefObject } from "preact";

export type Command =
  | { type: "Act"; action: ActionId; target?: string; text?: string }
  | { type: "Pick"; piece: string }
  | { type: "Put" | "Lift"; place: string }
  | { type: "SetMode"; mode: string }
  | { type: "Undo" | "Clear" | "JustWatch" | "AskIn" | "Withdraw" }
  | { type: "Submit"; turn: number }
  | { type: "TypeMove"; turn: number; text: string }
  | { type: "ChooseSetting"; key: "language" | "points" | "view"; value: string }
  | { type: "SitDown"; name: string }
  | { type: "WatchAs"; name: string; place: number | null }
  | { type: "ClaimSeat"; seat: number }
  | { type: "ApproveEntry"; proposal: string };

export type ActionId =
  | "correct" | "end" | "first" | "lay"
  | "start" | "bot" | "change-bot" | "free" | "move-seat" | "game" | "switch" | "hint" | "look-back"
  | "finish" | "resign" | "hand-over" | "take-seat"
  | "take-back" | "stand-in" | "join-line" | "rematch" | "step" | "review" | "close"
  | "yes" | "no" | "name" | "learn" | "chat" | "leave" | "head-start" | "suggest" | "seat-help"
  | "next-seat" | "sit-out" | "rule" | "mistake" | "try" | "retry" | "puzzles" | "ratings";

export interface Frame {
  version: number;
  done: number;
  build: string;
  state: "idle" | "knock" | "join" | "opening" | "lobby" | "waiting" | "your-turn" | "watching" | "over";
  language: string;
  lexicon: Lexicon | null;
  table: string;
  depth: number;
  you: string | null;
  bench: OnTheBench | null;
  kept: boolean;
  asking: string | null;
  views: PageView[];
  news: News[];
  spoken: Spoken;
  signer: Signer | null;
  around: Surroundings;
  invite: Invite | null;
}

export interface Surroundings { invitation: string; others: OtherComputer[]; claims: Claim[]; has_room: boolean }
export interface OtherComputer { address: string; invitation: string }
export interface Claim { seat: number; name: string }
export interface OnTheBench { name: string; place: number | null }
export interface Invite { url: string; rows: string[] }
export interface Spoken { targets: string[]; briefing: string[]; submit: string | null; plan: string[] }
export interface Signer { epoch: number; position: string | null; proposal: string | null; staged: string | null; made: Made[] }
export interface Made { number: number; depth: number; position: string; proposal: string }
export interface Lexicon { words: Record<Word, string>; letters: Record<string, string>; games: GameEntry[]; bots: BotEntry[]; levels: BotEntry[]; languages: Record<string, string> }
export interface GameEntry { name: string; title: string; seats: number[]; rules: string[]; layout: string; pieces: Record<string, string> }
export interface BotEntry { name: string; level: string; text: string }
export interface Here { table: string; depth: number }

export interface News {
  kind: "move" | "hint" | "cheer" | "hide" | "passing" | "notice" | "refusal" | "failure" | "praise" | "nudge";
  text: string;
  detail: string | null;
}

/** The keys of web/words.py. */
export type Word =
  | "enter" | "erase" | "out" | "turns" | "turnBy" | "tapToCorrect" | "stopText" | "wins" | "pass"
  | "watchAs" | "queue" | "tonight" | "watcher"
  | "wait" | "yourName" | "sit" | "justWatch" | "idle" | "idleText" | "private" | "privateText"
  | "parting" | "theirName"
  | "askIn" | "asking" | "neverMind" | "elsewhere" | "playHere" | "reconnecting" | "lostText"
  | "gone" | "stray" | "ok" | "players" | "game" | "you" | "freeSeat" | "addBot" | "changeSeat"
  | "rename" | "up" | "down" | "free" | "start" | "invite" | "qrCode" | "scan" | "onTv" | "yourTurn"
  | "yourTurnTold" | "turnOf" | "scores" | "bag" | "board" | "places" | "hand" | "laid" | "stuck"
  | "tapPiece" | "tapPlace" | "pickToTrade" | "previousPlace" | "nextPlace" | "putHere" | "fit"
  | "undo" | "trade" | "hint" | "thinking" | "play" | "botFor" | "watching" | "iAm" | "backToSeat"
  | "backToGame" | "bestTurn" | "points" | "again" | "playGame" | "wants" | "review" | "reviewing"
  | "moveNumber" | "lookBack" | "moveOf" | "firstMove" | "previousMove" | "nextMove" | "lastMove"
  | "toStart" | "learn" | "stepOf" | "next" | "menu" | "close" | "rules" | "moves" | "noMoves" | "unseen"
  | "describe" | "sure" | "stay" | "keys" | "keyPick" | "keyStep" | "keyEnter" | "keyZoom" | "chat"
  | "newChat" | "message" | "send" | "wellPlayed" | "oops" | "oneMoment" | "goodGame" | "settings"
  | "language" | "theme" | "auto" | "light" | "dark" | "colourBlind" | "letters" | "lettersText"
  | "showPoints" | "pointsText" | "sound" | "buzz" | "buzzText" | "still" | "simple" | "simpleText"
  | "headStart" | "give" | "suggestText" | "allRows"
  | "chances" | "scoreChart" | "mistakeOf" | "previous" | "inHand" | "ratings" | "aLevel" | "timeLeft";

export type PageView = OpeningView | LobbyView | GameView | ReviewView | RatingsView | SheetView;

interface View { id: string; actions: Action[]; question: QuestionView | null }
export interface Action { id: ActionId; label: string | null; refused: string | null; warning: string | null }
export interface SeatPrompt { text: string; waiting: string[]; needed_by: ActionId[] }
export interface QuestionView { id: string; text: string; yes: string | null; no: string | null }
export interface ChatLine { name: string; text: string; watching: boolean; number: number }
export interface EveningRow { name: string; wins: number; points: number; told: string }
export interface CompanyView { watchers: string[]; evening: EveningRow[]; lineup: string[]; awaited: string | null; waits: boolean }
export interface Switch { id: string; label: string; text: string; on: boolean; is_rule: boolean; refused: string | null }
export interface OpeningView extends View { type: "OpeningView"; status: string | null; code_needed: string | null }

export interface SeatRow {
  name: string;
  presence: string | null;
  score: number;
  role: string;
  is_you: boolean;
  mine: boolean;
  bot: boolean;
  away: number | null;
  covered: boolean;
  on_turn: boolean;
  wish: string | null;
  head_start: number;
  terms: string | null;
  help: Switch[];
}

export interface LobbyView extends View {
  type: "LobbyView";
  table: string;
  game: string;
  title: string;
  summary: string;
  seats: SeatRow[];
  capacity: number;
  switches: Switch[];
  hosting: boolean;
  networked: boolean;
  invitation: string[];
  waiting: string | null;
  ready: boolean;
  company: CompanyView;
  starts_itself: boolean;
  awaited: [string, string][];
  chat: ChatLine[];
}

export interface Placed { place: string; pieces: string[]; mark: "" | "fresh" | "staged" | "feat" }
export interface Figure { piece: string; places: string[]; seat: number | null; points: number }
export interface BoardView { places: Placed[]; figures: Figure[]; drawn: string; caption: string | null }
export interface PieceView { id: string; piece: string; state: "free" | "held" | "laid" | "chosen" | "stuck" }
export interface Target { place: string; gains: number[] | null; feat: boolean }
export interface TurnRow { seat: number; stand_in: boolean; gains: number[]; terms: number[]; pieces: string[]; note: string | null }
export interface ResultRow { place: number; seat: number; feats: number; best_turn: number }
export interface ResultView { verdict: string; reason: string; feat: string; rows: ResultRow[] }
export interface Progress { at: number; of: number; task: string | null; solved: boolean; pointer: Pointer | null }
export interface Pointer { does: "pick" | "put" | "undo" | "submit"; piece: string; place: string }

export interface DraftView {
  mode: string;
  modes: string[];
  pieces: PieceView[];
  targets: Target[];
  laid: string[];
  terms: number[];
  feat: boolean;
  needs: number;
  whole: boolean;
  advice: string | null;
  cue: string | null;
}

export interface GameView extends View {
  type: "GameView";
  kind: "game" | "end" | "lesson" | "replay" | "laying" | "study";
  game: string;
  title: string;
  table: string | null;
  turn: number;
  moment: number;
  sent: boolean;
  clock: ClockView | null;
  seats: SeatRow[];
  mover: number;
  my_turn: boolean;
  cannot_move: string | null;
  watching: boolean;
  shared: boolean;
  curtain: boolean;
  board: BoardView;
  draft: DraftView | null;
  bag: number;
  unseen: [string, number][];
  no_unseen: string | null;
  terms: string[];
  simple: boolean;
  recent: TurnRow[];
  latest: string[];
  banner: string | null;
  waiting: string | null;
  held_up: string[];
  seat_prompt: SeatPrompt | null;
  asked: boolean;
  calls: number;
  knows_the_board: boolean;
  code: string | null;
  company: CompanyView;
  result: ResultView | null;
  progress: Progress | null;
  chat: ChatLine[];
}

export interface ClockView { allowed: number; left: number }
export interface Comment { text: string; shown_by: Act | null }
export interface Act { type: "Act"; action: ActionId; target: string; text: string }
export interface PlayerReport { name: string; scores: number[]; chances: number[]; title: string; comments: Comment[] }
export interface MoveShown { title: string; close_up: BoardView; told: string }
export interface MistakeView { game: string; turn: number; at: number; of: number; cost: string; hand: string[]; moves: MoveShown[]; why: string }
export interface RatingRow { name: string; title: string; rating: number; games: number; told: string }
export interface RatingsView extends View { type: "RatingsView"; headings: string[]; rows: RatingRow[]; note: string | null }

export interface ReviewView extends View {
  type: "ReviewView";
  ready: boolean;
  percent: number;
  summary: string[];
  shown: MistakeView | null;
  story: string[];
  players: PlayerReport[];
  note: string | null;
}

export interface SheetRow { number: number; turn: TurnRow; text: string; total: number; doubtful: boolean }
export interface EveningScore { name: string; games: number; wins: number; points: number }

export interface SheetView extends View {
  type: "SheetView";
  game: string;
  title: string;
  turn: number;
  moment: number;
  sent: boolean;
  seats: SeatRow[];
  mover: number;
  can_go_out: boolean;
  scores_for_others: boolean;
  rows: SheetRow[];
  result: ResultView | null;
  evening: EveningScore[];
}

// What the page draws with.

export type Point = { x: number; y: number };
export type Camera = Point & { scale: number };

/** A game's part of the page. See docs/adding-a-game.md. */
export type GameArt = {
  locate(place: string): Point;
  placeAt(point: Point): string;
  piece(piece: string): ComponentChildren;
  under(board: BoardView): ComponentChildren;
  outline: string;
  margin: number;
  growth: number;
  confetti: string[];
  emblem: BoardView;
  primer: { board: BoardView; points: number }[];
};

export type ViewportProps = {
  ref?: RefObject<unknown>;
  view: GameView;
  cursor: string;
  /** The piece that is waiting for a place. */
  carried: string;
  dragging: boolean;
  /** One for each of the draft's targets. */
  labels: string[];
  put(place: string, byKey?: boolean): void;
  lift(place: string): void;
  point(place: string): void;
  source(piece: string): Point | null;
  settled(action: () => void): void;
};

export type SheetName =
  | "turns" | "correct" | "end" | "first" | "pick"
  | "watchAs" | "queue"
  | "menu" | "settings" | "rules" | "chat" | "invite" | "leave" | "bots" | "seat" | "moves"
  | "parting" | "unseen" | "describe" | "keys";

declare global {
  interface Window { webkitAudioContext?: typeof AudioContext }
}

// What the browser keeps.

export type LinkStatus = "connecting" | "live" | "reconnecting" | "elsewhere";
export interface Kept { position: string; proposal: string; depth: number }

export interface Seat {
  ticket: string;
  /** The newest tab. */
  tab: string;
  epoch: number;
  invitation: string;
  table: string;
  depth: number;
  others: OtherComputer[];
  proposals: Kept[];
  /** Up to this depth, proposals may have been forgotten. Null until the seat is first shown. */
  floor: number | null;
  /** With a `place`, which may be null, it watches by that name. */
  lobby: { name: string; place?: number | null; at: number } | null;
  /** The address that this page last left for. */
  movedTo: string;
}

export type Carried = Pick<Seat, "ticket" | "epoch" | "table" | "proposals" | "floor" | "lobby" | "invitation"> & { ours: Settings };

export type KeptLexicon = { lexicon?: Lexicon; language?: string };

type OnOff = "on" | "off";

export interface Settings {
  name?: string;
  language?: string;
  theme?: string;
  points?: OnOff;
  view?: "full" | "simple";
  colourBlind?: OnOff;
  letters?: OnOff;
  sound?: OnOff;
  buzz?: OnOff;
  still?: OnOff;
}
