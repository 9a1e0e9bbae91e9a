import * as api from "./api.js";
import { bindComposer } from "./composer.js";
import { Connection } from "./connection.js";
import { renderButtons, renderForm, renderPicker } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { capitalise, createButton, createElement, renderHtml, showError, showScreen, updateChildren } from "./dom.js";
import { Drafts } from "./drafts.js";
import { openHistory, openReplay } from "./history.js";
import { InputQueue } from "./input-queue.js";
import { findUnsentOrder, isSubpage, listVisibleRows, MORE_COMMAND, offersOrder } from "./menus.js";
import { startGame } from "./new-game.js";
import { openReplyDialog } from "./reply-dialog.js";
import { renderSelectionCard } from "./selection-card.js";
import { Selection } from "./selection.js";
import { Stage } from "./stage.js";
import { renderToolbar, switchSeat } from "./toolbar.js";

const STALE_TAP_TEXT = "The board changed before your last tap went through. Please choose again.";
const HISTORY_PATTERN = /^history( now)?$/i;

export async function showGame(gameId, requestedSeat, signal) {
  const seat = requestedSeat ?? (await findDefaultSeat(gameId, signal));
  history.replaceState(null, "", `#${gameId}/${seat}`);
  const connection = new Connection(gameId, seat, signal);
  let screen;
  await connection.pollBoards((board) => (screen ??= new GameScreen(connection)).showBoard(board));
}

async function findDefaultSeat(gameId, signal) {
  const { games } = await api.getJson("home", signal);
  const seats = games.find(({ id }) => id === Number(gameId))?.seats ?? [];
  if (!seats.length) throw new api.HttpError(404, `You have no seat in game #${gameId}.`);
  return (seats.find(({ awaited }) => awaited) ?? seats[0]).name;
}

/** One seat's screen. Another seat gets a new instance, so nothing of this one can appear under its name. */
class GameScreen {
  #root = showScreen("game");
  #stage = new Stage(this.#findElement(".stage"), (location) => this.#tapLocation(location));
  #inputs = new InputQueue((isBusy) => this.#root.classList.toggle("busy", (this.#stage.isStale = isBusy)));
  #connection;
  #drafts;
  #selection;
  /** The prompt and the abort signal of the last picker dialog. */
  #picker;

  constructor(connection) {
    this.#connection = connection;
    this.#drafts = new Drafts(connection.board);
    bindComposer(this.#root, this.#drafts, (text, onSent) => this.#submitText(text, onSent));
    this.#findElement(".replay").onclick = () => this.#inputs.enqueue("replay", () => openReplay(connection));
    this.#findElement(".rules").onclick = () => this.#submitCommand("rules");
    this.#findElement(".log").onclick = () => this.#submitCommand("log");
    this.#findElement(".more").onclick = () => this.#openMoreMenu();
    this.#root.addEventListener("keydown", ({ key }) => key === "Escape" && this.#tapLocation(undefined));
  }

  get #board() {
    return this.#connection.board;
  }

  #findElement(selector) {
    return this.#root.querySelector(selector);
  }

  showBoard(board) {
    this.#root.dataset.version = board.version;
    this.#drafts.setPrompt(board.prompt);
    if (this.#picker?.signal.aborted === false && this.#picker.prompt !== board.prompt) closeDialog();
    renderToolbar(this.#findElement(".toolbar"), board);
    this.#renderText(board);
    this.#renderControls(board);
    const retained = new Selection(board.actions, this.#selection?.targets);
    const isValid = retained.completeActions.length || retained.nextLocations.size;
    this.#setSelection(isValid ? retained : retained.withTargets([]));
  }

  #renderText({ notesHtml, questionHtml, newsHtml, footerHtml, form, actions }) {
    const canMovePiece = actions.some(({ targets, path }) => targets.length > 1 && path.length);
    const question = this.#findElement(".question");
    updateChildren(question, [notesHtml, questionHtml, form?.title, canMovePiece], () => {
      // A long text ends with its question, so that is the part to keep in view.
      queueMicrotask(() => (question.scrollTop = question.scrollHeight));
      return [
        form ? createElement("h2", {}, form.title) : renderHtml(questionHtml),
        canMovePiece && createElement("small", { className: "hint" }, "Tap a ringed piece to light its moves."),
        notesHtml.map((html) => renderHtml(html, "note")),
      ];
    });
    updateChildren(this.#findElement(".news"), [newsHtml, footerHtml], () => {
      const [newest, ...older] = newsHtml.toReversed().map((html) => renderHtml(html, "news-item"));
      return [newest, createElement("div", { className: "older-news" }, older, renderHtml(footerHtml, "footer"))];
    });
  }

  #renderControls(board) {
    const { game, seat, form, canRematch } = board;
    const rows = listVisibleRows(board);
    const awaitedSeats = game.seats.filter(({ awaited }) => awaited).map(({ name }) => name);
    const nextSeat = !awaitedSeats.includes(seat) && awaitedSeats[0];
    const onOrder = (text, values) => this.#submitChoice(text, values);
    const isOnlyPicker = isSubpage(board) && rows.filter(({ type }) => type !== "Buttons").length === 1;
    const renderRow = (row) => {
      if (row.type === "Buttons") return renderButtons(row, onOrder);
      if (isOnlyPicker) return renderPicker(row, onOrder, this.#drafts);
      const button = createButton(row.title.replace(/…$/, ""), () => this.#openPicker(row), "opens-picker");
      return Object.assign(button, { ariaHasPopup: "dialog" });
    };
    updateChildren(this.#findElement(".controls"), [rows, form, nextSeat, canRematch], () => [
      nextSeat && createButton(`Switch to ${capitalise(nextSeat)} →`, () => switchSeat(game.id, nextSeat), "lead"),
      form && renderForm(form, onOrder, this.#drafts),
      ...rows.map(renderRow),
      canRematch && createButton("Rematch", ({ target }) => startGame(target, `games/${game.id}/rematch`)),
    ]);
  }

  #setSelection(selection) {
    this.#selection = selection;
    this.#stage.showBoard(this.#board, selection);
    const { targets, completeActions } = selection;
    const callbacks = {
      onAction: ({ order }) => this.#submitChoice(order),
      onPreview: (action) => this.#stage.previewAction(action),
      onSelect: (next) => this.#setSelection(next),
    };
    updateChildren(this.#findElement(".selection"), [targets, completeActions], () =>
      targets.length ? renderSelectionCard(selection, callbacks) : [],
    );
    // If the focused control was removed, keyboard users continue from the question.
    if (document.activeElement === document.body) this.#findElement(".question").focus({ preventScroll: true });
  }

  #tapLocation(location) {
    this.#inputs.enqueue(`tap ${location}`, (wasQueued) => {
      const option = this.#selection.listOptions().get(location);
      if (!option && location && wasQueued) throw new Error(STALE_TAP_TEXT);
      if (option?.action) return this.#sendOrder(option.action.order);
      this.#setSelection(option?.selection ?? this.#selection.withTargets([]));
    });
  }

  #submitChoice(text, values) {
    this.#inputs.enqueue(text, (wasQueued) => {
      if (wasQueued && !offersOrder(this.#board, text)) throw new Error(STALE_TAP_TEXT);
      return this.#sendOrder(text, values);
    });
  }

  #submitText(text, onSent) {
    this.#inputs.enqueue(text, async () => {
      await this.#sendUnsentChecklist(text);
      await this.#sendText({ text, prompt: null });
      onSent();
    });
  }

  /** For the toolbar and dialogs, whose commands do not depend on the prompt. */
  #submitCommand(text) {
    this.#inputs.enqueue(text, () => this.#sendText({ text, prompt: this.#board.prompt }));
  }

  async #sendOrder(text, values) {
    await this.#sendUnsentChecklist(text);
    const { targets } = this.#selection;
    await this.#sendText({ text, values, prompt: this.#board.prompt });
    if (this.#selection.targets === targets) this.#setSelection(this.#selection.withTargets([]));
  }

  async #sendUnsentChecklist(nextText) {
    const text = findUnsentOrder(this.#board, this.#drafts, nextText);
    if (text) await this.#connection.sendOrder({ text, prompt: this.#board.prompt });
  }

  async #sendText(order) {
    showError("");
    if (HISTORY_PATTERN.test(order.text)) return openHistory(this.#connection);
    const reply = await this.#connection.sendOrder(order);
    await (reply ? this.#openReply(order.text, reply) : closeDialog());
  }

  #openReply(title, reply) {
    return openReplyDialog(title, reply, (text) => this.#submitCommand(text), this.#drafts);
  }

  #openMoreMenu() {
    this.#inputs.enqueue(MORE_COMMAND, async () =>
      this.#openReply(MORE_COMMAND, { rows: await this.#connection.fetchRows(MORE_COMMAND) }),
    );
  }

  async #openPicker(picker) {
    const { prompt } = this.#board;
    const onOrder = (text) => {
      closeDialog();
      this.#submitChoice(text);
    };
    this.#picker = { prompt, signal: await openDialog(picker.title, renderPicker(picker, onOrder, this.#drafts)) };
  }
}
