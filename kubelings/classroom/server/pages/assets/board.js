// The instructor's board.

import {
  ask, byId, follow, make, redraw, setText, showFailing, showHeading, showList,
} from "./shared.js";

async function instruct(path, body) {
  const refusal = byId("refusal");
  try {
    await ask(path, body);
    refusal.hidden = true;
  } catch (error) {
    setText(refusal, `Not sent. ${error.message}`);
    refusal.hidden = false;
  }
  return refusal.hidden;
}

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return `${Math.max(Math.floor(seconds), 0)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function cell(attempt, exercise, learner) {
  if (!attempt) return make("td", {}, make("span", { className: "cell" }));
  const [isSolved, hints, sawSolution] = attempt;
  const isCurrent = exercise === learner.exercise;
  const help = sawSolution ? "S" : hints || "";
  const span = make("span", { className: `cell ${isSolved ? "solved" : "begun"}` });
  const begun = isCurrent ? "●" : "○";
  span.append(`${isSolved ? "✓" : begun}${help}`);
  span.classList.toggle("peeked", sawSolution);
  span.classList.toggle("current", isCurrent);
  const facts = [`${exercise}: ${isSolved ? "solved" : "not solved"}`, `Hints: ${hints}`];
  if (sawSolution) facts.push("Saw the solution");
  if (isCurrent) facts.push(...learner.unmet.map((goal) => `Unmet: ${goal}`));
  return make("td", { title: facts.join("\n") }, span);
}

function learnerRow({ learner, columns }) {
  const name = make("th", { scope: "row", className: learner.presence, title: learner.name });
  name.append(make("span", { className: `dot ${learner.presence}` }), make("bdi", {}, learner.name));
  const now = make("td", { className: "now soft" });
  if (learner.hand) now.append(make("span", { className: "hand" }, "hand up"));
  now.append(learner.presence === "left" ? "has left" : learner.exercise);
  return [name, ...learner.cells.map((each, index) => cell(each, columns[index], learner)), now];
}

function showGrid({ exercises, learners, pointer }) {
  const grid = byId("grid");
  const columns = exercises.map(({ id }) => id);
  grid.hidden = !learners.length;
  byId("nobody").hidden = !grid.hidden;
  redraw(grid.tHead.rows[0], [columns, pointer], () => [
    make("th", { scope: "col" }, "Learner"),
    ...exercises.map(({ id, title }) => {
      const className = id === pointer ? "exercise pointed" : "exercise";
      return make("th", { scope: "col", className, title }, make("span", {}, id));
    }),
    make("th", { scope: "col", className: "now" }, "Now"),
  ]);
  const rows = learners.map((learner) => ({ id: learner.id, learner, columns }));
  showList(grid.tBodies[0], "tr", rows, learnerRow);
  redraw(grid.tFoot.rows[0], exercises, () => [
    make("th", { scope: "row" }, "Solved"),
    ...exercises.map(({ solved, started, solutions_seen }) => {
      const title = `${solved} of ${started} who began; ${solutions_seen} saw the solution`;
      return make("td", { title }, String(solved));
    }),
    make("td"),
  ]);
}

function person({ name, exercise, goal, since, note }) {
  const clock = make("time");
  clock.dataset.since = since;
  const heading = make("p", { className: "who" }, make("bdi", {}, name));
  heading.append(make("span", { className: "soft" }, exercise), clock);
  const entry = make("div", {}, heading);
  if (note) entry.append(make("bdi", { className: "note" }, note));
  if (goal) entry.append(make("small", { className: "soft" }, make("bdi", {}, goal)));
  return entry;
}

function raisedHand(hand) {
  const onclick = () => instruct("clear-hand", { learner: hand.id });
  return [person(hand), make("button", { onclick, ariaLabel: `Clear ${hand.name}` }, "Clear")];
}

async function show(state) {
  showHeading(state);
  document.title = state.hands_raised ? `(${state.hands_raised}) Class board` : "Class board";
  byId("projector").href = `../projector/${state.projector_key}`;
  setText(byId("last-message"), state.message && `Last sent: ${state.message}`);
  setText(byId("last-pointer"), state.pointer && `Pointing at ${state.pointer}`);
  showGrid(state);
  showList(byId("hands"), "li", state.hands, raisedHand);
  showList(byId("stuck"), "li", state.stuck, (each) => [person(each)]);
  showFailing(state.failing);
  for (const clock of document.querySelectorAll("time")) {
    setText(clock, duration(state.now - clock.dataset.since));
  }
  if (!byId("exercise").length) {
    const choices = await ask("exercises");
    byId("exercise").append(...choices.map(([id, title]) => new Option(`${id}: ${title}`, id)));
    if (choices.some(([id]) => id === state.pointer)) byId("exercise").value = state.pointer;
  }
}

byId("message-form").onsubmit = async (event) => {
  event.preventDefault();
  if (await instruct("message", { text: byId("message").value })) byId("message").value = "";
};
byId("point-form").onsubmit = (event) => {
  event.preventDefault();
  instruct("point", { exercise: byId("exercise").value });
};
byId("drill-form").onsubmit = (event) => {
  event.preventDefault();
  instruct("point", { exercise: `drill-${byId("seed").value}` });
};
follow(show);
