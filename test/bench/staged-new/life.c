// The game of life with dead borders; the generations alternate by parity. Bytes.
#include "staged.h"

KERNEL void kernel(int generations, int h, int w, unsigned char board[2][h][w]) {
  for (int g = 0; g < generations; g++) {
    int from = g & 1, to = 1 - from;
    for (int y = 1; y < h - 1; y++)
      for (int x = 1; x < w - 1; x++) {
        unsigned char near = board[from][y - 1][x - 1] + board[from][y - 1][x] + board[from][y - 1][x + 1] +
                             board[from][y][x - 1] + board[from][y][x + 1] + board[from][y + 1][x - 1] +
                             board[from][y + 1][x] + board[from][y + 1][x + 1];
        board[to][y][x] = (near | board[from][y][x]) == 3;
      }
  }
}

int main(void) {
  SIZE(generations, 40); SIZE(h, 7000); SIZE(w, 7100);
  ARRAY(unsigned char, board, 2L * h * w, draw(3) == 0);
  TIME(1, kernel(generations, h, w, (void *)board));
  RESULT(board, (long)h * w);
  FINISH();
}
