// A panel that shows what a worker of its own finds. It is redone once the user pauses.
import {element, make} from "./dom.js";
import {Engine, Overtaken} from "./engine.js";
import {wordsOf} from "./messages.js";

const PAUSE_MS = 200;

export class Panel {
  #id;
  #find;
  #engine = new Engine();
  /** @type {unknown[]} */
  #inputs = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /** @param {string} id @param {(engine: Engine) => Promise<HTMLElement[]>} find */
  constructor(id, find) {
    this.#id = id;
    this.#find = find;
  }

  /** @param {unknown[]} inputs all that the findings depend on @returns {boolean} whether any has changed */
  update(...inputs) {
    if (inputs.every((one, i) => one === this.#inputs[i])) return false;
    this.#inputs = inputs;
    this.#engine.stop();
    element(this.#id).ariaBusy = "true";
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#fill(), PAUSE_MS);
    return true;
  }

  async #fill() {
    const inputs = this.#inputs;
    const found = await this.#find(this.#engine)
      .catch((error) => (error instanceof Overtaken ? undefined : [make("p", {className: "bad"}, wordsOf(error))]));
    if (!found || inputs !== this.#inputs) return;
    element(this.#id).replaceChildren(...found);
    element(this.#id).ariaBusy = "false";
    element(this.#id).dispatchEvent(new Event("filled"));
  }
}
