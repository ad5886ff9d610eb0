// The room's view. The server sends it no names, so there are none to hide.

import { byId, follow, make, setText, showFailing, showHeading, showList } from "./shared.js";

const ROWS_PER_COLUMN = 18;

function bar({ id, solved, started, joined, isPointed }) {
  const part = (className, learners) => {
    const span = make("span", { className });
    span.style.width = `${(100 * learners) / (joined || 1)}%`;
    return span;
  };
  return [
    make("span", { className: isPointed ? "pointed" : "" }, id),
    make("div", { className: "bar" }, part("solved", solved), part("begun", started - solved)),
    make("b", {}, `${solved}/${joined}`),
  ];
}

follow((state) => {
  const { exercises, joined, pointer, message } = state;
  showHeading(state);
  const rows = exercises.map((each) => ({ ...each, joined, isPointed: each.id === pointer }));
  showList(byId("exercises"), "li", rows, bar);
  byId("exercises").classList.toggle("long", rows.length > ROWS_PER_COLUMN);
  showFailing(state.failing.slice(0, 3));
  byId("now").hidden = !pointer;
  setText(byId("pointer"), pointer);
  byId("said").hidden = !message;
  setText(byId("message"), message);
});
