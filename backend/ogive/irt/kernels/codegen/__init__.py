"""From a PyTensor graph to LLVM IR.

PyTensor's numba backend compiles each Op as a function of its own, which takes 5 to 25 seconds for a model.
One function of plain loops compiles in under a second. Importing a module of this package imports PyTensor.
"""
