// The `; [Name "value"]` lines at the head of a .mat file.
#pragma once

#include <string>

#include "play/match.hpp"

namespace nardy {

/// The match's notes, and then the tags from which its terms are read back.
std::string mat_tags(const Match& match);

}  // namespace nardy
