// Keeps a page's state in the address, after the "#", for links, reloads, Back and Forward.

// `read` gives the page's state as an object of strings, and `restore` takes such an object.
// The function that this returns is to be called after each change that the user makes.
function keepInAddress(read, restore) {
  // A notebook's frame has no address of its own, and the history is the notebook's.
  if (location.protocol === "about:") {
    restore({});
    return () => {};
  }
  let current, lastChanged;
  function load() {
    restore(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
    [current, lastChanged] = [read(), null];
  }
  // The page scrolls to what the address names, and the browser must not scroll it back.
  history.scrollRestoration = "manual";
  addEventListener("popstate", load);
  load();

  // A run of changes of one `kind`, such as the letters of a search, is one step in the history.
  return (kind = null) => {
    const next = read();
    if (JSON.stringify(next) === JSON.stringify(current)) return;
    const address = `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;
    try {
      history[kind && kind === lastChanged ? "replaceState" : "pushState"](null, "", address);
      [current, lastChanged] = [next, kind];
    } catch (error) {
      // Browsers refuse very frequent changes, as when a key is held down. The next one catches up.
      if (error.name !== "SecurityError") throw error;
    }
  };
}
