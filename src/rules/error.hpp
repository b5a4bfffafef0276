// The engine's exceptions. Their messages are written for the user.
#pragma once

#include <stdexcept>

namespace nardy {

/// An argument or an option that the engine cannot work with.
class InvalidArgument : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A board that the rules do not admit.
class InvalidPosition : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

}  // namespace nardy
