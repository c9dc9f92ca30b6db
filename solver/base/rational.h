// Whole numbers and fractions of any size, for where 64 or 128 bits do not suffice.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/rational.hpp>

namespace taut::inline base {

using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Rational = boost::rational<Whole>;

}  // namespace taut::inline base
