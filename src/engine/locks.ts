/** Locks on top-level resources, shared by all the tasks of one worker. */
export class Locks {
  readonly #queues = new Map<string, Promise<void>>();
  readonly #releasedAt = new Map<string, number>();
  #clock = 0;

  /** A moment to pass to `heldSince` later. */
  get now(): number {
    return this.#clock;
  }

  /** Takes the locks in sorted order, so that two tasks cannot deadlock. Returns their release. */
  async acquire(keys: readonly string[]): Promise<() => void> {
    const releases: (() => void)[] = [];
    for (const key of [...new Set(keys)].sort()) releases.push(await this.#acquireOne(key));
    return () => {
      for (const release of releases.splice(0)) release();
    };
  }

  /** Whether another task has held one of these locks since a moment, which makes a read from then stale. */
  heldSince(keys: readonly string[], moment: number): boolean {
    return keys.some((key) => (this.#releasedAt.get(key) ?? 0) > moment);
  }

  async #acquireOne(key: string): Promise<() => void> {
    const previous = this.#queues.get(key);
    let open = (): void => {};
    const mine = new Promise<void>((resolve) => {
      open = resolve;
    });
    this.#queues.set(key, mine);
    await previous;
    return () => {
      this.#releasedAt.set(key, ++this.#clock);
      if (this.#queues.get(key) === mine) this.#queues.delete(key);
      open();
    };
  }
}
