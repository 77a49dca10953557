//===- RealRange.h - Intervals, without care for rounding -------*- C++ -*-===//

#ifndef POLLY_EXT_SUPPORT_REALRANGE_H
#define POLLY_EXT_SUPPORT_REALRANGE_H

#include <algorithm>

namespace pollyforward {

struct RealRange {
  double Least = 0, Most = 0;

  static RealRange around(double Size) { return {-Size, Size}; }
  static RealRange of(std::initializer_list<double> Values) {
    return {std::min(Values), std::max(Values)};
  }
  double size() const { return std::max(-Least, Most); }

  RealRange hull(RealRange B) const {
    return of({Least, Most, B.Least, B.Most});
  }
  RealRange operator-() const { return {-Most, -Least}; }
  RealRange operator+(RealRange B) const {
    return {Least + B.Least, Most + B.Most};
  }
  RealRange operator-(RealRange B) const { return *this + -B; }
  RealRange operator*(RealRange B) const {
    return of({Least * B.Least, Least * B.Most, Most * B.Least, Most * B.Most});
  }
};

} // namespace pollyforward

#endif
