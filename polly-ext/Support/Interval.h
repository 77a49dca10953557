//===- Interval.h - Ranges of numbers, without care for rounding *- C++ -*-===//

#ifndef POLLY_EXT_SUPPORT_INTERVAL_H
#define POLLY_EXT_SUPPORT_INTERVAL_H

#include <algorithm>

namespace pollyforward {

struct Interval {
  double Least = 0, Most = 0;

  static Interval around(double Size) { return {-Size, Size}; }
  static Interval of(std::initializer_list<double> Values) {
    return {std::min(Values), std::max(Values)};
  }
  double size() const { return std::max(-Least, Most); }

  Interval hull(Interval B) const { return of({Least, Most, B.Least, B.Most}); }
  Interval operator-() const { return {-Most, -Least}; }
  Interval operator+(Interval B) const {
    return {Least + B.Least, Most + B.Most};
  }
  Interval operator-(Interval B) const { return *this + -B; }
  Interval operator*(Interval B) const {
    return of({Least * B.Least, Least * B.Most, Most * B.Least, Most * B.Most});
  }
};

} // namespace pollyforward

#endif
