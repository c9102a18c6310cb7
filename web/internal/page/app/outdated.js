// Tells a browser that it is older than the app needs. Such a browser may not even parse the app, so this is a plain
// script in old syntax. The app still starts if it can.
{
  // The newest features that the app cannot do without. Chrome 100, Firefox 98 and Safari 15.4 have them all.
  const supported =
    "reportError" in window &&
    "at" in Array.prototype &&
    "throwIfAborted" in AbortSignal.prototype &&
    "showModal" in document.createElement("dialog");
  const notice = document.getElementById("outdated");
  if (notice) notice.hidden = supported;
}
