// Unpacks the route and the cells. `src/html/pack.rs` describes the streams.

const FLAG = { wall: 1, blank: 2, cost: 4, color: 8, portal: 16, cheapest: 32 };
const JUMP = 4;

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Reads integers from a stream. They are BigInts, since costs go up to 2^63 - 1. */
class Reader {
  constructor(bytes, place = 0) {
    this.bytes = bytes;
    this.place = place;
  }

  unsigned() {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = this.bytes[this.place++];
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  signed() {
    const value = this.unsigned();
    return (value >> 1n) ^ -(value & 1n);
  }

  small() {
    return Number(this.unsigned());
  }
}

const scratch = new DataView(new ArrayBuffer(8));

/** The cost that 64 bits stand for: a BigInt on a whole-numbered map, a Number on any other. */
function costOf(bits, isWhole) {
  if (isWhole) return bits;
  scratch.setBigUint64(0, bits);
  return scratch.getFloat64(0);
}

/** A cost as the bill writes it. */
export function amount(cost) {
  if (typeof cost === "bigint") return String(cost);
  if (cost === 0 || (cost >= 0.01 && cost < 1e15)) return cost.toFixed(4).replace(/\.?0+$/, "");
  return cost.toExponential(3).replace("+", "");
}

export function cellName(data, [x, y]) {
  return { xy: `${x},${y}`, rowColumn: `r${y + 1}c${x + 1}`, index: `(${y}, ${x})` }[data.notation];
}

/** The route. Its cells, totals and jumps go by the number of moves made, from 0 to `length`. */
export async function loadRoute(data) {
  const { start, length, packed } = data.route;
  const reader = new Reader(await inflate(packed));
  const xs = new Int32Array(length + 1).fill(start[0]);
  const ys = new Int32Array(length + 1).fill(start[1]);
  const jumps = new Uint8Array(length + 1);
  const totals = data.whole ? new BigInt64Array(length + 1) : new Float64Array(length + 1);
  for (let move = 1; move <= length; move++) {
    const direction = reader.small();
    jumps[move] = direction === JUMP;
    xs[move] = jumps[move] ? reader.small() : xs[move - 1] + (direction % 3) - 1;
    ys[move] = jumps[move] ? reader.small() : ys[move - 1] + Math.floor(direction / 3) - 1;
    totals[move] = totals[move - 1] + costOf(reader.unsigned(), data.whole);
  }
  return { length, totals, jumps, cell: (move) => [xs[move], ys[move]] };
}

/** A function from a cell to the record of that cell or, on a sampled board, of one near it. */
export async function loadCells(data) {
  const { stride, chunk, chunks, packed } = data.cells;
  const bytes = await inflate(packed);
  const columns = Math.ceil(data.size[0] / stride[0]);
  return (wanted) => {
    const block = wanted.map((at, axis) => Math.floor((at - data.corner[axis]) / stride[axis]));
    const index = block[1] * columns + block[0];
    const reader = new Reader(bytes, chunks[Math.floor(index / chunk)]);
    const last = { cost: 0n, cheapest: 0n };
    for (let skipped = 0; skipped < index % chunk; skipped++) readRecord(reader, last, data);
    const cell = block.map((at, axis) => data.corner[axis] + at * stride[axis]);
    return { cell, ...readRecord(reader, last, data) };
  };
}

function readRecord(reader, last, data) {
  const flags = reader.small();
  if (flags & FLAG.wall) return { terrain: "wall" };
  if (flags & FLAG.cost) last.cost = reader.unsigned();
  const terrain = flags & FLAG.blank ? "blank" : "ground";
  const record = { terrain, cost: costOf(last.cost, data.whole) };
  if (flags & FLAG.color) record.color = data.colors[reader.small()];
  if (flags & FLAG.portal) {
    record.portal = data.portals[reader.small()];
    record.toll = costOf(reader.unsigned(), data.whole);
  }
  if (flags & FLAG.cheapest) {
    last.cheapest = BigInt.asUintN(64, last.cheapest + reader.signed());
    record.cheapest = costOf(last.cheapest, data.whole);
  }
  return record;
}
