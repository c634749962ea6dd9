"""The likelihood conditional on ability, as SIMD kernels that are generated from the item families."""
