// Tells a browser that it is older than the app needs. Such a browser may not even parse the app, so this is a plain
// script in old syntax. The app still starts if it can.
{
  // These are the newest features that the app cannot do without: Chrome 95, Firefox 98 and Safari 15.4 have them all.
  const supported = "reportError" in window && "showModal" in document.createElement("dialog") && "at" in [];
  const notice = document.getElementById("outdated");
  if (notice) notice.hidden = supported;
}
