"""The type in which large matrices are multiplied. Weights and losses stay in 32 bits."""

import torch

# Where the processor has bfloat16 instructions, they are about four times as fast.
PRODUCT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
