/** Which hands a report's link asks for. */
import type { Row } from "../hands/store";
import type { Fields } from "../ui/tool";

export function matchesReport({ summary }: Row, { line, concept }: Fields): boolean {
  if (line && !summary?.line?.startsWith(line)) return false;
  return !concept || Object.hasOwn(summary?.concepts ?? {}, concept);
}
