// From a file's tensors, and what its header says of them, to networks.
#pragma once

#include "engine/weights/tensor_file.hpp"
#include "eval/network/network.hpp"

namespace nardy {

// All throw Error, naming what does not fit.
Network read_format_1(const TensorFile& file, Variant variant);
Network read_format_2(const TensorFile& file, Variant variant);
Perceptron read_cube_network(const TensorFile& file, Variant variant);

}  // namespace nardy
