import { expect } from "@playwright/test";

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

/** The board that is played on. Its `data-board` is the position shown. */
export const board = (page) => page.locator(".board:has(.points)");

export const point = (page, at) => page.locator(`.points [data-point="${at}"]`);

export const expectBoard = (page, position) => expect(board(page)).toHaveAttribute("data-board", position);

/** Taps a move's piece, once it is marked as movable. */
export async function move(page, text) {
  const piece = point(page, text.split("-")[0]);
  await expect(piece).toHaveClass("can-move");
  await piece.click();
}

/** Plays moves in turn, starting with the first page. */
export async function playMoves(pages, moves) {
  for (const [index, text] of moves.entries()) await move(pages[index % pages.length], text);
}
