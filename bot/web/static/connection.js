import * as api from "./api.js";
import { BACK_COMMAND } from "./menus.js";

/** Keeps one seat's board current, and sends that seat's orders. */
export class Connection {
  board;
  #pollController = new AbortController();
  #pendingRequest;
  #onBoard;

  constructor(gameId, seat, signal) {
    this.path = `games/${gameId}/seats/${seat}`;
    this.signal = signal;
  }

  /** Calls `onBoard` for each new board until `signal` aborts or the server refuses the seat. */
  async pollBoards(onBoard) {
    this.#onBoard = onBoard;
    for (;;) {
      while (this.#pendingRequest) await Promise.allSettled([this.#pendingRequest]).then(() => api.sleep(0));
      this.signal.throwIfAborted();
      this.#pollController = new AbortController();
      const pollSignal = AbortSignal.any([this.signal, this.#pollController.signal]);
      const query = this.board ? `?after=${encodeURIComponent(this.board.version)}` : "";
      try {
        const board = await api.getJson(this.path, pollSignal, query);
        if (!pollSignal.aborted && board.version !== this.board?.version) this.#setBoard(board);
      } catch (error) {
        if (!pollSignal.aborted) throw error;
      }
    }
  }

  /** Sends an order and shows the resulting board. Returns the response's dialog, or null. */
  async sendOrder(order) {
    const { board, dialog } = await this.#postOrder(order);
    this.#setBoard(board);
    return dialog;
  }

  /** Returns the rows of the menu page that `text` opens, without showing that page. */
  async fetchRows(text) {
    const { board } = await this.#postOrder({ text, prompt: null });
    await this.sendOrder({ text: BACK_COMMAND, prompt: null });
    return board.rows;
  }

  /** Polling is suspended meanwhile, so that an older board cannot arrive after the response. */
  async #postOrder(order) {
    this.#pendingRequest = api.sendJson("POST", `${this.path}/orders`, order);
    this.#pollController.abort();
    const response = await this.#pendingRequest.finally(() => (this.#pendingRequest = null));
    this.signal.throwIfAborted();
    return response;
  }

  #setBoard(board) {
    this.board = board;
    this.#onBoard(board);
  }
}
