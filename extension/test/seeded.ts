const FUZZ_FACTOR = Number(process.env.FUZZ_FACTOR ?? 0);

/** Repeatable runs of a property. With FUZZ_FACTOR they are that many times more, from a fresh seed. */
export function seeded(numRuns = 500): { seed?: number; numRuns: number } {
  return FUZZ_FACTOR ? { numRuns: numRuns * FUZZ_FACTOR } : { seed: 17391, numRuns };
}
