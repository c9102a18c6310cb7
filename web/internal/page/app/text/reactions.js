// The few things that players can say to each other.

export const reactions = {
  title: "Reactions",
  mute: "Mute reactions",
  sayings: { hello: "Kia ora!", good_move: "Good move!", oops: "Oops!", thanks: "Thanks!", good_game: "Good game!" },
  /** @type {(name: string, words: string) => string} */
  said: (name, words) => `${name} says: ${words}`,
};
