// Words for a match that cannot be shown.

export const unopened = {
  refused: "This match cannot be opened",
  cancelled: {
    title: "This invitation was cancelled",
    help: "It was called off, or nobody joined in time. You can start a match of your own from the front page.",
  },
};
