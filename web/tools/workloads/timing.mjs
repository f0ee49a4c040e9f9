// Compares pieces of work by CPU time.

/** A round lasts at least this long, in microseconds, so that it pays its share of garbage collection. */
const ROUND = 30_000;

/** The CPU time of this process, with its helper threads, in microseconds. */
export function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/**
 * The least microseconds that one repeat of each contestant takes. They take turns, so that noise falls on all alike.
 * @param {((repeats: number) => number | Promise<number>)[]} contestants Each works, and returns the time that it took.
 * @param {number} rounds
 */
export async function race(contestants, rounds) {
  const [repeats, least] = [contestants.map(() => 1), contestants.map(() => Infinity)];
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of contestants.entries()) {
      let time;
      while ((time = await work(repeats[index])) < ROUND) repeats[index] *= 2;
      least[index] = Math.min(least[index], time / repeats[index]);
    }
  }
  return least;
}
