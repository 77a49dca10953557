// Exact reductions: the least and the greatest sample of a recording, channel after channel.
#include "respelled.h"
enum { FRAMES = SCALED(3000), CHANNELS = SCALED(320) };
#define EACH_FRAME for (int f = 0; f < frames; f++)
#define EACH_CHANNEL for (int c = 0; c < channels; c++)

KERNEL kernel(int frames, int channels, const short *samples, int *range) {
  short least = 32767, most = -32768;
  SPELLED(EACH_CHANNEL EACH_FRAME, EACH_FRAME EACH_CHANNEL) {
    short value = samples[f * channels + c];
    if (value < least) least = value;
    if (value > most) most = value;
  }
  range[0] = least, range[1] = most;
}

int main(void) {
  const int frames = SIZE(FRAMES), channels = SIZE(CHANNELS);
  INTEGERS(short, samples, frames * channels, 9000);
  int range[2];
  TIME(200, kernel(frames, channels, samples, range));
  RESULT(range, 2);
  FINISH();
}
