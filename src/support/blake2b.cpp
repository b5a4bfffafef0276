#include "support/blake2b.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace nardy {
namespace {

using State = std::array<std::uint64_t, 8>;

constexpr std::size_t kBlockBytes = 128;
constexpr int kRounds = 12;

constexpr State kInitial{0x6A09E667F3BCC908U, 0xBB67AE8584CAA73BU, 0x3C6EF372FE94F82BU,
                         0xA54FF53A5F1D36F1U, 0x510E527FADE682D1U, 0x9B05688C2B3E6C1FU,
                         0x1F83D9ABFB41BD6BU, 0x5BE0CD19137E2179U};

/// The order in which each round takes the block's words: a hex digit each, from the left.
constexpr std::array<std::uint64_t, 10> kOrders{
    0x0123456789ABCDEFU, 0xEA489FD61C02B753U, 0xB8C052FDAE367194U, 0x7931DCBE265A40F8U,
    0x905724AFE1BC683DU, 0x2C6A0B834D75FE19U, 0xC51FED4A0763928BU, 0xDB7EC13950F4862AU,
    0x6FE9B308C2D714A5U, 0xA2847615FB9E3CD0U};

/// `counted` is the number of bytes up to the end of this block.
void compress(State& state, std::string_view block, std::uint64_t counted, bool is_last) {
  std::array<std::uint64_t, 16> words{};
  for (std::size_t at = 0; at < block.size(); ++at) {
    words[at / 8] |= std::uint64_t{static_cast<std::uint8_t>(block[at])} << (8 * (at % 8));
  }
  std::array<std::uint64_t, 16> grid{};  // Four rows of four.
  std::ranges::copy(kInitial, std::ranges::copy(state, grid.begin()).out);
  grid[12] ^= counted;
  grid[14] = is_last ? ~grid[14] : grid[14];
  for (int round = 0; round < kRounds; ++round) {
    std::uint64_t order = kOrders[round % kOrders.size()];
    for (int line = 0; line < 8; ++line) {  // The four columns, and then the four diagonals.
      const auto cell = [&](int row) -> std::uint64_t& {
        return grid[(4 * row) + ((line + (row * (line / 4))) % 4)];
      };
      for (const auto [first, second] : {std::array{32, 24}, std::array{16, 63}}) {
        order = std::rotl(order, 4);
        cell(0) += cell(1) + words[order & 15];
        cell(3) = std::rotr(cell(3) ^ cell(0), first);
        cell(2) += cell(3);
        cell(1) = std::rotr(cell(1) ^ cell(2), second);
      }
    }
  }
  for (std::size_t i = 0; i < state.size(); ++i) {
    state[i] ^= grid[i] ^ grid[i + 8];
  }
}

}  // namespace

std::uint64_t blake2b_64(std::string_view text) {
  constexpr std::uint64_t kParameters = 0x01010008;  // Sequential, with no key, to 8 bytes.
  State state = kInitial;
  state[0] ^= kParameters;
  std::size_t done = 0;
  for (; text.size() - done > kBlockBytes; done += kBlockBytes) {
    compress(state, text.substr(done, kBlockBytes), done + kBlockBytes, false);
  }
  compress(state, text.substr(done), text.size(), true);
  return state[0];
}

}  // namespace nardy
