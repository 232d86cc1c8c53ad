// What the benchmark uses of the peers that have no types.

declare module "ndarray" {
  export default function ndarray(data: Uint8Array, shape: number[], stride: number[]): object;
}

declare module "l1-path-finder" {
  export default function planner(walls: object): {
    search(x1: number, y1: number, x2: number, y2: number, corners: number[]): number;
  };
}

declare module "pathfinding" {
  class Grid {
    constructor(rows: number[][]);
    clone(): Grid;
  }
  interface AStarFinder {
    findPath(x1: number, y1: number, x2: number, y2: number, grid: Grid): number[][];
  }
  const library: { Grid: typeof Grid; AStarFinder: new () => AStarFinder };
  export default library;
}
