/** Decodes a solution as pycore/preflop/charts/storage.py packs it, with the same single precision. */

/** Where a decision's rows start in the unpacked file, as pocketnash/site/walks.py finds them. */
export type Place = [freq: number, ev: number, folds: number, pot: number];

export interface StoredSolution {
  bytes: Uint8Array;
  /** From the low byte of an EV to its high one. */
  highBytes: number;
}

const HANDS = 169;
const KNEE = 0.05;
const STEP = 0.02;
const WHOLE = 250;

/** A row for each move, of each hand's frequency and EV. */
export function storedFigures({ bytes, highBytes }: StoredSolution, place: Place, moves: number) {
  const [freqAt, evAt, folds, pot] = place;
  const rows = <Row>(count: number, start: number, read: (at: number) => Row) =>
    Array.from({ length: count }, (_, row) => read(start + row * HANDS));

  const later = rows(moves - 1, freqAt, (at) => Float32Array.from(bytes.subarray(at, at + HANDS)));
  const first = new Float32Array(HANDS).map((_, hand) =>
    later.reduce((left, row) => left - row[hand], WHOLE),
  );
  const freq = [first, ...later].map((row) => row.map((share) => share / WHOLE));

  const [best, ...losses] = rows(moves + 1 - folds, evAt, (at) => {
    const steps = new Int16Array(1);
    return new Float32Array(HANDS).map((_, hand) => {
      steps[0] += bytes[at + hand] + (bytes[at + hand + highBytes] << 8) - 128;
      return pot * Math.fround(Math.sign(steps[0]) * Math.expm1(Math.abs(steps[0]) * STEP) * KNEE);
    });
  });
  const ev = losses.map((loss) => best.map((value, hand) => value - loss[hand]));
  return { freq, ev: folds ? [new Float32Array(HANDS), ...ev] : ev };
}
