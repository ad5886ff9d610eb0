// What both pages need. Text from the server only ever becomes a text node, never markup.

const POLL_MS = 400;
const PATIENCE_MS = 5000;
const drawn = new WeakMap();

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Leaves unchanged text alone, so that a selection in it survives.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function redraw(node, data, children) {
  const summary = JSON.stringify(data);
  if (drawn.get(node) === summary) return;
  drawn.set(node, summary);
  node.replaceChildren(...children(data));
}

// Keeps the node of an item that stays, so that no button vanishes in the middle of a click.
export function showList(parent, tag, items, children) {
  const old = new Map([...parent.children].map((node) => [node.dataset.key, node]));
  const nodes = items.map((item, index) => {
    const key = String(item.id ?? index);
    const node = old.get(key) ?? make(tag);
    if (!old.delete(key)) node.dataset.key = key;
    redraw(node, item, children);
    return node;
  });
  for (const node of old.values()) node.remove();
  let place = parent.firstElementChild;
  for (const node of nodes) {
    if (node === place) place = place.nextElementSibling;
    else parent.insertBefore(node, place);
  }
}

export function showHeading(state) {
  const hands = state.hands_raised === 1 ? "1 hand" : `${state.hands_raised} hands`;
  setText(byId("title"), state.title);
  setText(byId("counts"), `${state.joined} joined · ${state.present} in touch · ${hands} up`);
  setText(byId("join-line"), state.join_line);
}

export function showFailing(failing) {
  showList(byId("failing"), "li", failing, ({ exercise, goal, learners }) => [
    make("b", { className: "count" }, String(learners)),
    make("div", {}, make("bdi", {}, goal), make("small", { className: "soft" }, exercise)),
  ]);
}

export async function ask(path, body) {
  const sending = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`${location.pathname}/${path}`, { ...sending, signal }).catch(() => {
    throw new Error("The class server does not answer.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Asking again and again needs no reconnecting: it carries on when the server is back.
export async function follow(show) {
  const banner = byId("offline");
  for (;;) {
    try {
      await show(await ask("state"));
      banner.hidden = true;
    } catch (error) {
      setText(banner, `${error.message} What you see may be out of date.`);
      banner.hidden = false;
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
