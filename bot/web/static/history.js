// The dialogs that step through past boards: the whole game, and the opponent's last turn.
import * as api from "./api.js";
import { openDialog } from "./dialog.js";
import { capitalise, createElement, renderHtml, showError } from "./dom.js";
import { PictureLoader, renderPicture } from "./picture.js";
import { Scrubber } from "./scrubber.js";

const HISTORY_STEP_MS = 1200;
const REPLAY_TITLE = "Their last turn";

export async function openHistory(connection, requestedViewer, stepIndex = Infinity) {
  const query = requestedViewer ? `?${new URLSearchParams({ viewer: requestedViewer })}` : "";
  const { viewers, viewer, steps } = await api.getJson(`${connection.path}/history${query}`, connection.signal);
  const picture = createElement("div", { className: "picture" });
  const caption = createElement("div", { className: "caption", ariaLive: "polite", tabIndex: 0 });
  const pictureLoader = new PictureLoader(picture);
  const scrubber = new Scrubber(
    steps.map(() => HISTORY_STEP_MS),
    (index) => {
      const { label, eventsHtml } = steps[index];
      pictureLoader.loadPicture(steps[index].picture);
      caption.replaceChildren(createElement("h3", {}, label), ...eventsHtml.map((html) => renderHtml(html)));
      return label;
    },
  );
  const changeViewer = ({ target }) =>
    openHistory(connection, target.value, scrubber.index).catch((error) => showError(error.message));
  const viewerSelect = createElement(
    "select",
    { ariaLabel: "Seen by", onchange: changeViewer },
    viewers.map((name) => createElement("option", { value: name, selected: name === viewer }, capitalise(name))),
  );
  await openDialog("History", [viewers.length > 1 && viewerSelect, picture, caption, scrubber.element], "player");
  scrubber.showStep(Math.min(stepIndex, steps.length - 1));
}

export async function openReplay({ board, signal }) {
  const src = board.replay;
  const alt = "The opponent’s last turn, move by move";
  if (!("ImageDecoder" in window)) return openDialog(REPLAY_TITLE, renderPicture({ src, alt }), "player");
  const frames = await fetchGifFrames(src);
  // The player may have switched to another seat meanwhile.
  signal.throwIfAborted();
  const { width, height } = frames[0].bitmap;
  const canvas = createElement("canvas", { role: "img", ariaLabel: alt, width, height });
  const scrubber = new Scrubber(
    frames.map(({ durationMs }) => durationMs),
    (index) => {
      canvas.getContext("2d").drawImage(frames[index].bitmap, 0, 0);
      return `Step ${index + 1} of ${frames.length}`;
    },
  );
  await openDialog(REPLAY_TITLE, [createElement("div", { className: "picture" }, canvas), scrubber.element], "player");
  scrubber.startPlayback();
}

async function fetchGifFrames(src) {
  const response = await fetch(src);
  if (!response.ok) throw new Error(await response.text());
  const decoder = new ImageDecoder({ data: await response.arrayBuffer(), type: "image/gif" });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    frames.push({ bitmap: await createImageBitmap(image), durationMs: image.duration / 1000 });
    image.close();
  }
  decoder.close();
  return frames;
}
