// The page's side of package protocol. A number that may be large is a string.

type Pair = [string, string];
type Box = [left: number, top: number, width: number, height: number];
type Cell = { x: bigint; y: bigint };
type Tool = "pan" | "draw" | "erase" | "select";

interface Command {
  op: string;
  text?: string;
  name?: string;
  number?: number;
  on?: boolean;
  from?: Pair;
  to?: Pair;
  dx?: number;
  dy?: number;
  light?: boolean;
  width?: number;
  height?: number;
  look?: [magnify: number, dx: number, dy: number];
  seen?: number;
  graph?: boolean;
}

interface Status {
  revision: number;
  edits: number;
  opened: number;
  name: string;
  rule: string;
  states: number;
  stateNames: string[];
  generation: string;
  population: string;
  cursor: Pair;
  selection: [x: string, y: string, width: string, height: string] | null;
  zoom: [least: number, present: number, most: number];
  graph?: Graph;
  playing: boolean;
  doubling: boolean;
  following: boolean;
  speed: number;
  canUndo: boolean;
  canRedo: boolean;
  canGoBack: boolean;
  work: string;
  job: number;
  progress: number;
  notice: string;
  noticeNumber: number;
  remark: Remark;
}

/** What the session says of the cells that are shown. Its number is 0 if there is nothing. */
interface Remark {
  number: number;
  text: string;
  offer: string;
}

interface Graph {
  samples: { generation: string; population: string; joined: boolean }[];
  filling: boolean;
}

interface Picture {
  origin: Pair;
  shift: number;
  middle: [number, number];
  dotSize: number;
  slanted: boolean;
  frame: Box;
  occupied: Box;
  grid: Box;
  selection: Box;
  cursor: Box;
  palette: string[];
  line: string;
  outside: string;
}

interface Entry {
  id: string;
  name: string;
  note: string;
  image: string;
}

interface Piece {
  id: string;
  name: string;
  time: number;
  renamed?: boolean;
  image: string;
}

interface Reply {
  error?: string;
  stopped?: boolean;
  status?: Status;
  picture?: Picture;
  about?: { name: string; author: string; comments: string[] | null };
  facts?: { label: string; value: string }[];
  patterns?: Entry[];
  pieces?: Piece[];
  missingRule?: string;
  mostInput?: number;
  body: Uint8Array<ArrayBuffer>;
}

interface Action {
  label: string;
  /** As KeyboardEvent.key spells them, after "Ctrl+" if that is held. */
  keys: string[];
  run: () => void;
}
