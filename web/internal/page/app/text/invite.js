// Words for inviting people to a match or a group.

export const invite = {
  link: "Link",
  copy: "Copy link",
  copyWatch: "Copy watch-only link",
  share: "Share",
  shareText: "Come and play Mū Tōrere",
  copied: "Copied.",
  copiedMessage: "Copied. Paste it into a message to your friend.",
  copyByHand: "Copy this",
  qr: "QR code of the link",
  code: "Scan, or read out:",
  /** @param {string} address */
  where: (address) => `It goes under “Enter a code” at ${address}`,
  loopback: {
    title: "Other devices cannot open this link.",
    /** @param {string} port */
    command: (port) => `mutorere serve --addr :${port}`,
    before: "It points at this computer only. To play over your local network, start the server with ",
    after: " and open the network address that it prints.",
  },
};
