// The game's console, on COM1. docs/play/console.md gives its rules.

interface Waiter {
  isAnswer: RegExp;
  resolve(line: string): void;
  reject(error: Error): void;
}

export class Console {
  /** The last line that began with `error:` and was no answer, as a panic's is. */
  lastFault: string | undefined;
  #send: (bytes: Uint8Array) => void;
  #line: number[] = [];
  #waiters: Waiter[] = [];
  #closed: Error | undefined;

  constructor(send: (bytes: Uint8Array) => void) {
    this.#send = send;
  }

  /** Takes a byte from the PC, and gives the line that it ends, if any. */
  receive(byte: number): string | undefined {
    this.#line.push(byte);
    if (byte !== 0x0a) return undefined;
    const line = new TextDecoder().decode(new Uint8Array(this.#line.splice(0))).trim();
    if (this.#waiters[0]?.isAnswer.test(line)) this.#waiters.shift()?.resolve(line);
    else if (line.startsWith("error:")) this.lastFault = line;
    return line;
  }

  async ready(): Promise<void> {
    await this.#wait(/^ready$/);
  }

  /** Gives the words after `ok`, or fails with those after `error:`. */
  async ask(command: string): Promise<string> {
    if (!/^[^\r\n]*\S[^\r\n]*$/.test(command)) throw new Error("a command is one line");
    const answer = this.#wait(/^(ok\b|error:)/);
    this.#send(new TextEncoder().encode(`${command}\n`));
    const [first, ...words] = (await answer).split(" ");
    if (first !== "ok") throw new Error(words.join(" "));
    return words.join(" ");
  }

  /** Fails all that waits, now and later. */
  close(): void {
    this.#closed = new Error(this.lastFault ?? "the PC is off");
    for (const waiter of this.#waiters.splice(0)) waiter.reject(this.#closed);
  }

  #wait(isAnswer: RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.#closed) reject(this.#closed);
      else this.#waiters.push({ isAnswer, resolve, reject });
    });
  }
}
