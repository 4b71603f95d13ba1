const HEAD_BYTES = 32 * 1024;
const TAIL_BYTES = 96 * 1024;

/** The start and the end of a command's output. The end gets more room, since a traceback is there. */
export class RunLog {
  #head = Buffer.alloc(0);
  #tail: Buffer[] = [];
  #tailBytes = 0;
  #totalBytes = 0;

  add(chunk: Buffer): void {
    this.#totalBytes += chunk.length;
    const room = HEAD_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    const rest = chunk.subarray(room);
    this.#tail.push(rest);
    this.#tailBytes += rest.length;
    if (this.#tailBytes > 2 * TAIL_BYTES) {
      this.#tail = [Buffer.concat(this.#tail).subarray(-TAIL_BYTES)];
      this.#tailBytes = TAIL_BYTES;
    }
  }

  text(): string {
    const tail = Buffer.concat(this.#tail).subarray(-TAIL_BYTES);
    if (this.#totalBytes === this.#head.length + tail.length) {
      return Buffer.concat([this.#head, tail]).toString();
    }
    // Whole lines where there are any, so that a cut splits neither a character nor a credential.
    const start = this.#head.subarray(0, this.#head.lastIndexOf('\n') + 1 || undefined);
    const end = tail.subarray(tail.subarray(0, -1).indexOf('\n') + 1);
    return `${start.toString()}\n[${this.#totalBytes - start.length - end.length} bytes left out]\n\n${end.toString()}`;
  }
}
