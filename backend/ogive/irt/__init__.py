"""The Bayesian engine: arrays in, arrays out. It builds no documents and no sentences."""
