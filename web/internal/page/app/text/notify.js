// Words for the browser's notifications.

export const notify = {
  offers: {
    found: "Notify me when an opponent is found",
    friend: "Notify me when my friend is here",
    turn: "Notify me when it is my move",
  },
  on: "Notifications are on. They come while this tab is open behind another.",
  refused: "The browser did not allow notifications. Its settings for this site can change that.",

  titles: { found: "Opponent found", friend: "Your friend is here", turn: "Your move" },
  /** @param {string} name */
  body: (name) => `Mū Tōrere against ${name}`,
};
