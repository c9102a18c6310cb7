// While two releases run side by side, a node may lack a file that another
// node's shell named. This script has one address in every release, and loads
// the page again, ever more slowly, until it gets a whole one.
{
  const rescues = history.state?.rescues ?? 0;
  let failed = false;
  const reload = () => {
    history.replaceState({ ...history.state, rescues: rescues + 1 }, "");
    location.reload();
  };
  /** @param {Event} event */
  const retry = ({ target }) => {
    const needed =
      target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel === "stylesheet");
    if (!needed || failed || document.readyState === "complete") return;
    failed = true;
    setTimeout(reload, Math.min(500 * 2 ** rescues, 30_000));
  };
  addEventListener("error", retry, true);
}
