"use strict";
// The frame around the views: their tabs, the address, calls to the server and its events.

// Calls a function that the server has made a route with `api_route`. A failure throws an Error.
async function api(name, args = {}) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(args) });
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

const workbench = (() => {
  const POLL_MS = 400, NOTICE_MS = 6000;
  const views = new Map(), events = new EventTarget();
  const byId = (id) => document.getElementById(id);
  let noticeTimer;

  // `view` has a `name`, a `title`, `keys` as [key, meaning] pairs, `mount(element)`, which is
  // called once before it is first shown, and `show(address)`, called whenever the address changes.
  function register(view) {
    views.set(view.name, { ...view, element: make("section", `view ${view.name}-view`) });
  }

  // The address after "#", such as {view, file, story}.
  function address() {
    const parts = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    return { ...parts, view: views.has(parts.view) ? parts.view : [...views.keys()][0] };
  }

  function go(changes, { replace = false } = {}) {
    const parts = Object.entries({ ...address(), ...changes }).filter(([, value]) => value);
    const hash = `#${new URLSearchParams(parts)}`;
    if (hash !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", hash);
    return show();
  }

  async function show() {
    const current = views.get(address().view);
    if (!current) return;
    for (const view of views.values()) {
      view.element.hidden = view !== current;
      view.tab.setAttribute("aria-current", view === current ? "page" : "false");
    }
    const keys = (current.keys ?? []).map(([key, does]) => make("span", "", make("kbd", "", key), ` ${does}`));
    byId("view-keys").replaceChildren(...keys);
    await (current.mounted ??= Promise.resolve(current.mount(current.element)));
    await current.show?.(address());
  }

  function notify(message) {
    Object.assign(byId("notice"), { textContent: message, hidden: false });
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => (byId("notice").hidden = true), NOTICE_MS);
  }

  // Short polls hold no connection open, so any number of tabs can share the browser's few.
  async function poll(number) {
    const news = await api("events", { number }).catch(() => null);
    byId("offline").hidden = news !== null;
    for (const event of news ?? []) events.dispatchEvent(new CustomEvent(event.kind, { detail: event }));
    setTimeout(poll, POLL_MS, news?.at(-1)?.number ?? number);
  }

  function switchTheme() {
    const style = document.documentElement.style;
    const isDark = style.colorScheme ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  }

  async function start() {
    const overview = await api("overview");
    workbench.stories = overview.stories;
    byId("domain-name").textContent = overview.name;
    document.title = `${overview.name} · Cascade workbench`;
    for (const view of views.values()) {
      view.tab = button("", () => go({ view: view.name }), view.title);
      byId("view-tabs").append(view.tab);
      byId("views").append(view.element);
    }
    byId("theme").onclick = switchTheme;
    addEventListener("popstate", show);
    poll(overview.last_event);
    await show();
  }

  addEventListener("DOMContentLoaded", start);
  addEventListener("unhandledrejection", (event) => notify(event.reason.message));
  const on = (kind, listener) => events.addEventListener(kind, (event) => listener(event.detail));
  return { register, address, go, notify, on, stories: [] };
})();
