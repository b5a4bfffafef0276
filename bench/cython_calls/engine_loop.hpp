#pragma once

#include <cstddef>
#include <cstdint>

/// Writes the results of each turn over those of the last, and returns how many there were in all.
std::size_t engine_loop(bool backgammon, bool validate, const std::uint8_t* boards,
                        const std::uint8_t* dice, std::size_t turns, std::uint8_t* results);
