/** Takes apart the bundle that pocketnash/site/page_bundle.py makes. */
import { type Bytes, filesIn } from "./archives";
import { decompressed } from "./xz";

const CLASS_COUNT = 169;
const GAP = "\0";
const decoder = new TextDecoder();

/** Each list of EVs, as the pages had it. */
function* evLists({ numbers, which, back, differences }: Record<string, Bytes>): Generator<string> {
  const roundingTo: Record<number, string[]> = JSON.parse(decoder.decode(numbers));
  const steps = new Int32Array(back.length * CLASS_COUNT);
  for (let row = 0, at = 0, chosen = 0; row < back.length; row++) {
    const list = [];
    for (let hundredths = 0; list.length < CLASS_COUNT; at++) {
      let difference = 0;
      for (let byte = 0; byte < 4; byte++) difference |= differences[byte * steps.length + at] << (8 * byte);
      // The first row is its own similar one, and is still zero.
      steps[at] = ((difference >>> 1) ^ -(difference & 1)) + steps[at - back[row] * CLASS_COUNT];
      hundredths += steps[at];
      const alike = roundingTo[hundredths];
      list.push(alike[alike.length > 1 ? which[chosen++] : 0]);
    }
    yield `"ev":[${list}]`;
  }
}

export async function* pagesIn(bundle: Response): AsyncGenerator<[name: string, text: string]> {
  const { evs, ...pages } = filesIn(await decompressed(bundle));
  const lists = evLists(filesIn(await decompressed(new Response(evs))));
  for (const [name, page] of Object.entries(pages))
    yield [name, decoder.decode(page).replaceAll(GAP, () => lists.next().value)];
}
